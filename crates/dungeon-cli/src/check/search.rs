//! Finding a grid that the subject gets wrong, and the cause.
//!
//! The cases are tried in order, up to the first failure, which is shrunk and held against the known
//! mistakes. If it is only a timeout, the subject may still be wrong as well, so the search goes on
//! from the smallest grid up:
//!
//! 1. Smaller copies of the grid that timed out join the cases, to find the size that it can reach.
//! 2. Once a grid has been slow, those that are as large are left out, so few time out.
//! 3. The copies and the telling cases go first. The other cases get a few seconds in all.

use std::{
    mem::discriminant,
    time::{Duration, Instant},
};

use anyhow::Result;
use dungeon_core::Grid;
use dungeon_runner::Response;
use dungeon_testkit::{
    Mistake,
    cases::{DEFAULT_COUNT, Limits, for_program, telling},
    shrink,
};
use itertools::Itertools;

use super::{
    report::{Cause, Failure, Report},
    size::{Size, smaller_copies},
    subject::{Subject, is_right},
};
use crate::output::Progress;

/// The first cases are the most telling. This many are tried, however long they take.
const TELLING: usize = 100;

/// The longest that a grid is shrunk for.
const SHRINKING: Duration = Duration::from_secs(17);

/// Which cases to try, and for how long.
#[derive(Clone, Copy)]
pub struct Plan {
    pub limits: Limits,
    pub seed: u64,
    pub cases: usize,
    pub timeout: Duration,
    /// After this time and the telling cases, the rest are left out.
    pub budget: Duration,
    /// After a timeout, a grid that takes this long is slow, and the budget is ten times this.
    pub patience: Duration,
}

/// The first cases of a default check, which are tried before a race.
pub const SCREENING: Plan = Plan {
    limits: Limits::CLASSIC,
    seed: 0,
    cases: TELLING,
    timeout: Duration::from_secs(2),
    budget: Duration::MAX,
    patience: Duration::from_millis(300),
};

/// Fails only if the subject cannot be run here.
pub fn search(subject: &mut dyn Subject, plan: Plan) -> Result<Report> {
    let bar = Progress::new("{msg} {wide_bar} {pos}/{len}");
    let mut search = Search { subject, plan, bar, tried: 0, passed: Vec::new() };
    let mut cases = for_program(plan.limits, plan.seed).zip(1..=plan.cases);
    let mut failure = None;
    let start = Instant::now();
    while failure.is_none()
        && let Some((grid, case)) = cases.next()
        && (case <= TELLING || start.elapsed() < plan.budget)
    {
        search.tried += 1;
        failure = search.attempt(&grid, case)?;
    }
    if let Some(timeout) = failure.take_if(|failure| failure.is_only_slow()) {
        failure = Some(search.smallest_first(timeout, cases)?);
    }
    Ok(Report { cases: search.tried, failure, function: None, hint: String::new() })
}

struct Search<'a> {
    subject: &'a mut dyn Subject,
    plan: Plan,
    bar: Progress,
    tried: usize,
    /// The sizes of the grids that it got right.
    passed: Vec<Size>,
}

impl Search<'_> {
    /// A worse failure among the `cases` that are small enough, or else the `timeout` with its cause.
    fn smallest_first(
        &mut self,
        mut timeout: Failure,
        cases: impl Iterator<Item = (Grid, usize)>,
    ) -> Result<Failure> {
        let is_optional = |case| case > TELLING.max(timeout.case);
        let copies = smaller_copies(&timeout.grid).map(|copy| (copy, timeout.case));
        let queue = copies
            .chain(cases.take(DEFAULT_COUNT))
            .sorted_by_key(|(grid, case)| (is_optional(*case), Size::of(grid)));

        let timed_out = Size::of(&timeout.grid);
        let mut slow_sizes = vec![timed_out];
        // No square that holds a grid that timed out is tried later, so this never rises past one.
        let mut right_up_to = 1;
        // The quickest reply shows what it costs to start a program, whatever the grid.
        let mut quickest = Duration::MAX;
        let start = Instant::now();
        for (grid, case) in queue {
            let size = Size::of(&grid);
            if is_optional(case) && start.elapsed() / 10 > self.plan.patience {
                break;
            }
            if slow_sizes.iter().any(|&slow| size.covers(slow)) {
                continue;
            }
            self.tried += usize::from(case != timeout.case);
            let asked = Instant::now();
            match self.attempt(&grid, case)? {
                None => {
                    right_up_to = right_up_to.max(grid.rows().min(grid.cols()));
                    let time = asked.elapsed();
                    quickest = quickest.min(time);
                    if time.abs_diff(quickest) > self.plan.patience && !size.is_tiny() {
                        slow_sizes.push(size);
                    }
                }
                Some(failure) if failure.is_only_slow() => {
                    right_up_to = right_up_to.min(grid.rows().max(grid.cols()) - 1);
                    slow_sizes.push(size);
                }
                Some(failure) => return Ok(failure),
            }
        }
        let depends_on_cells = self.passed.iter().any(|passed| passed.covers(timed_out));
        timeout.cause = Cause::Slow { right_up_to, depends_on_cells };
        Ok(timeout)
    }

    /// Tries one grid, and looks into a failure.
    fn attempt(&mut self, grid: &Grid, case: usize) -> Result<Option<Failure>> {
        self.show("checking");
        let reply = self.subject.ask(grid)?;
        if is_right(grid, &reply) {
            self.passed.push(Size::of(grid));
            return Ok(None);
        }
        let timeout = self.plan.timeout;
        let mut failure =
            Failure { grid: grid.clone(), reply, case, timeout, cause: Cause::Unknown };
        failure.cause = match failure.reply.response {
            Response::Timeout if Size::of(grid).is_tiny() => Cause::Hang,
            // Shrinking these would cost the whole timeout at each step.
            Response::Timeout | Response::Endless => Cause::Unknown,
            _ if self.subject.is_right_afresh(grid) => Cause::KeptState,
            _ => {
                self.shrink(&mut failure);
                self.known_mistake(&failure).map_or(Cause::Unknown, Cause::Mistake)
            }
        };
        Ok(Some(failure))
    }

    /// Moves on to a smaller grid that fails in the same way.
    fn shrink(&mut self, failure: &mut Failure) {
        let mut last_reply = None;
        let grid = shrink(failure.grid.clone(), SHRINKING, |smaller| {
            self.show("shrinking");
            if let Ok(reply) = self.subject.ask(smaller)
                && discriminant(&reply.response) == discriminant(&failure.reply.response)
                && !is_right(smaller, &reply)
            {
                last_reply = Some(reply);
                return true;
            }
            false
        });
        // State that is kept between calls can lead to a grid with nothing wrong about it.
        if let Some(reply) = last_reply
            && !self.subject.is_right_afresh(&grid)
        {
            failure.grid = grid;
            failure.reply = reply;
        }
    }

    /// The one known mistake that gives this wrong answer, and also the subject's answers on the
    /// grids that tell the mistakes apart. Those that it is too slow for are left out.
    fn known_mistake(&mut self, failure: &Failure) -> Option<&'static Mistake> {
        let Response::Answer(health) = failure.reply.response else { return None };
        let mut answers = vec![(failure.grid.clone(), health)];
        let mut suspects = Mistake::ALL.iter().collect_vec();
        for grid in telling(self.plan.limits).into_iter().sorted_by_key(Size::of) {
            match self.subject.ask(&grid).ok()?.response {
                Response::Answer(health) => answers.push((grid, health)),
                Response::Timeout if !Size::of(&grid).is_tiny() => break,
                _ => return None,
            }
            // The larger grids may take a slow subject seconds, so it is spared them if it can be.
            suspects.retain(|mistake| mistake.explains(&answers));
            if suspects.is_empty() {
                return None;
            }
        }
        suspects.into_iter().exactly_one().ok()
    }

    fn show(&self, stage: &str) {
        self.bar.show(stage, self.tried as u64, self.plan.cases as u64);
    }
}

#[cfg(test)]
mod tests;
