//! A grid that the subject failed, and what can be learnt from it.

use std::{mem::discriminant, time::Duration};

use dungeon_core::Grid;
use dungeon_runner::{Reply, Response};
use dungeon_testkit::{
    Mistake,
    cases::{self, Limits},
    shrink,
};

use super::{
    size::Size,
    subject::{Subject, is_right},
};

/// The longest that a grid is shrunk for.
const SHRINKING: Duration = Duration::from_secs(17);

/// A grid on which the subject did not give the answer.
pub struct Failure {
    pub grid: Grid,
    pub reply: Reply,
    /// The case that it was found on, from 1.
    pub case: usize,
    pub cause: Cause,
}

pub enum Cause {
    Unknown,
    Mistake(&'static Mistake),
    /// The grid comes out right in a new process.
    KeptState,
    /// It timed out on a tiny grid.
    Hang,
    /// It timed out, but gave no wrong answer.
    Slow {
        /// The side of the largest square that it finished, with no timeout on a grid within it.
        right_up_to: usize,
        /// Whether it finished another grid that is as large as this one.
        depends_on_cells: bool,
    },
}

impl Failure {
    /// Whether the size of the grid could explain it.
    pub fn is_only_slow(&self) -> bool {
        matches!(self.reply.response, Response::Timeout) && !Size::of(&self.grid).is_tiny()
    }

    /// Shrinks the grid and looks for the cause. `show` is called at each step.
    pub fn investigate(&mut self, subject: &mut dyn Subject, limits: Limits, show: impl Fn()) {
        self.cause = match self.reply.response {
            // Shrinking these would cost the whole timeout at each step.
            Response::Endless => Cause::Unknown,
            Response::Timeout => Cause::Hang,
            _ if subject.is_right_afresh(&self.grid) => Cause::KeptState,
            _ => {
                self.shrink(subject, show);
                self.known_mistake(subject, limits).map_or(Cause::Unknown, Cause::Mistake)
            }
        };
    }

    /// Moves on to a smaller grid that fails in the same way.
    fn shrink(&mut self, subject: &mut dyn Subject, show: impl Fn()) {
        let kind = discriminant(&self.reply.response);
        let mut last_reply = None;
        let grid = shrink(self.grid.clone(), SHRINKING, |smaller| {
            show();
            let Ok(reply) = subject.ask(smaller) else { return false };
            let fails_alike = discriminant(&reply.response) == kind && !is_right(smaller, &reply);
            if fails_alike {
                last_reply = Some(reply);
            }
            fails_alike
        });
        // State that is kept between calls can lead to a grid with nothing wrong about it.
        if let Some(reply) = last_reply
            && !subject.is_right_afresh(&grid)
        {
            self.grid = grid;
            self.reply = reply;
        }
    }

    /// The one known mistake that gives this wrong answer, and also the subject's answers on the
    /// grids that tell the mistakes apart. Those that it is too slow for are left out.
    fn known_mistake(&self, subject: &mut dyn Subject, limits: Limits) -> Option<&'static Mistake> {
        let Response::Answer(health) = self.reply.response else { return None };
        let mut answers = vec![(self.grid.clone(), health)];
        let mut suspects: Vec<_> = Mistake::ALL.iter().collect();
        let mut grids = cases::telling(limits);
        grids.sort_by_key(Size::of);
        for grid in grids {
            match subject.ask(&grid).ok()?.response {
                Response::Answer(health) => answers.push((grid, health)),
                Response::Timeout if !Size::of(&grid).is_tiny() => break,
                _ => return None,
            }
            suspects.retain(|mistake| mistake.explains(&answers));
            if suspects.is_empty() {
                break;
            }
        }
        match suspects[..] {
            [mistake] => Some(mistake),
            _ => None,
        }
    }
}
