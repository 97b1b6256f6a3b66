//! What a check found, and how to tell it. The first line of a failure is the grid alone, or the file
//! that holds it, so that it can be passed on to `explain`.

use std::{io::Write, path::PathBuf, time::Duration};

use anyhow::Result;
use dungeon_catalog::teaching::REFERENCE;
use dungeon_core::{Grid, Solver};
use dungeon_runner::{Reply, Response, excerpt};
use dungeon_testkit::Mistake;

use crate::output::{elide, plain};

/// A grid of more characters than this is saved, not printed.
const PRINTABLE: usize = 1000;

pub struct Report {
    /// How many cases were tried.
    pub cases: usize,
    pub failure: Option<Failure>,
    /// The name and place of what was called, or `None` for a whole program.
    pub function: Option<String>,
    /// Whole lines of advice, in case it fails on the very first grid.
    pub hint: String,
}

/// A grid on which the subject did not give the answer.
pub struct Failure {
    pub grid: Grid,
    pub reply: Reply,
    /// The case that it was found on, from 1.
    pub case: usize,
    /// The time that it was allowed.
    pub timeout: Duration,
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

impl Report {
    /// The whole report, fit for a terminal.
    pub fn text(&self, seed: u64) -> String {
        let mut text = match &self.failure {
            None => format!("All {} cases passed (seed {seed}).", self.cases),
            Some(failure) => format!(
                "{}Verdict: {}. Found at case {} with seed {seed}.",
                failure.story(self),
                failure.verdict(),
                failure.case
            ),
        };
        if let Some(function) = &self.function {
            text = format!("{text} Checked {function}.");
        }
        text.lines().map(|line| plain(line) + "\n").collect()
    }
}

impl Failure {
    /// Whether the size of the grid could explain it.
    pub fn is_only_slow(&self) -> bool {
        matches!(self.reply.response, Response::Timeout) && !matches!(self.cause, Cause::Hang)
    }

    pub fn verdict(&self) -> &'static str {
        match self.reply.response {
            Response::Answer(_) | Response::NoInteger(_) | Response::Endless => "wrong",
            Response::Crash(_) | Response::Fault(_) | Response::Lacks(_) => "crashed",
            Response::Timeout => "too slow",
        }
    }

    /// One short line with no subject, such as `said 1 for [[0],[-1]]`.
    pub fn summary(&self) -> String {
        let (what, short) = (self.what_happened(), elide(&self.grid.to_string(), 40));
        plain(&match self.cause {
            Cause::Slow { right_up_to: side, .. } => {
                let (rows, cols) = self.grid.shape();
                format!("was right up to {side}x{side}, but {what} on {rows}x{cols}")
            }
            Cause::Mistake(mistake) => format!("{what} for {short} ({})", mistake.name()),
            _ => format!("{what} for {short}"),
        })
    }

    /// The grid, what became of it, and what to look for, in whole lines.
    fn story(&self, report: &Report) -> String {
        let (noun, output) = match report.function {
            Some(_) => ("solution", "output on this grid"),
            None => ("program", "standard error"),
        };
        let end = match &self.reply.response {
            Response::NoInteger(text) if !text.is_empty() => format!(":{}", excerpt::tail(text)),
            Response::Timeout => "; --timeout allows more.".into(),
            _ => ".".into(),
        };
        let mut story =
            format!("{}\nThe {noun} {}{end}\n", self.grid_with_answer(), self.what_happened());
        let printed = excerpt::tail(&self.reply.printed);
        if !printed.is_empty() {
            story = format!("{story}Its {output} ends:{printed}\n");
        }
        story += &self.cause.advice();
        if self.case == 1 && matches!(self.cause, Cause::Unknown | Cause::Hang) {
            story += &report.hint;
        }
        story
    }

    fn what_happened(&self) -> String {
        match &self.reply.response {
            Response::Answer(health) => format!("said {health}"),
            Response::NoInteger(text) if text.is_empty() => {
                "printed nothing, where one integer was expected".into()
            }
            Response::NoInteger(_) => "gave an answer that is not an integer".into(),
            Response::Crash(Some(status)) if status.success() => "exited before it returned".into(),
            Response::Crash(Some(status)) => format!("crashed ({status})"),
            Response::Crash(None) | Response::Lacks(_) => "crashed".into(),
            Response::Fault(fault) => format!("was stopped by a sanitizer at {fault}"),
            Response::Timeout => {
                format!("timed out after {}", humantime::format_duration(self.timeout))
            }
            Response::Endless => "printed endless output, and was stopped".into(),
        }
    }

    fn grid_with_answer(&self) -> String {
        let (text, route) = (self.grid.to_string(), REFERENCE.route(&self.grid));
        let health = route.health();
        if text.len() > PRINTABLE
            && let Ok(path) = save(&text)
        {
            let (rows, cols) = self.grid.shape();
            format!(
                "{}\nThat file holds a {rows}x{cols} grid. The right answer is {health}.",
                path.display()
            )
        } else if route.moves().is_empty() {
            format!("{text}\nThe right answer is {health}.")
        } else {
            format!("{text}\nThe right answer is {health}, by {route}.")
        }
    }
}

impl Cause {
    /// Whole lines.
    fn advice(&self) -> String {
        match self {
            Self::Unknown => String::new(),
            Self::Mistake(mistake) => format!(
                "Its answers match the known mistake `{}`. {}\n",
                mistake.name(),
                mistake.why()
            ),
            Self::KeptState => "It gets this grid right in a new process, so something outlives a \
                call: look for a global, a static variable, a class attribute or a default argument. \
                A judge, too, runs all its cases in one process.\n".into(),
            Self::Hang => "Even trying every route is quick on so small a grid, so look for an \
                endless loop.\n".into(),
            Self::Slow { right_up_to: side, depends_on_cells } => {
                let memo = if *depends_on_cells {
                    "It finished other grids that are as large. If it has a memo, see that the mark \
                    for \"unknown\" is never a real value.\n"
                } else {
                    ""
                };
                format!("It was right on the smaller grids, up to {side}x{side}.\n{memo}")
            }
        }
    }
}

/// Writes a grid to a new temporary file, which is left for the user.
pub fn save(grid: &str) -> Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("dungeon-grid-").suffix(".json").tempfile()?;
    writeln!(file, "{grid}")?;
    Ok(file.keep()?.1)
}
