//! What a check found, and how to tell it. The first line of a failure is the grid alone, or the file
//! that holds it, so that it can be passed on to `explain`.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use dungeon_catalog::teaching::REFERENCE;
use dungeon_core::{Grid, Solver};
use dungeon_runner::{Response, excerpt};

use super::{
    failure::{Cause, Failure},
    plan::Plan,
    subject::Checked,
};
use crate::output::{elide, plain};

/// A grid of more characters than this is saved, not printed.
const PRINTABLE: usize = 1000;

const KEPT_STATE: &str = "It gets this grid right in a new process, so something outlives a call: \
    look for a global, a static variable, a class attribute or a default argument. A judge, too, runs \
    all its cases in one process.";

const HANG: &str =
    "Even trying every route is quick on so small a grid, so look for an endless loop.";

const FORGETFUL: &str = "It finished other grids that are as large. If it has a memo, see that the \
    mark for \"unknown\" is never a real value.";

pub struct Report {
    pub checked: Checked,
    pub plan: Plan,
    /// How many cases were tried.
    pub cases: usize,
    pub failure: Option<Failure>,
}

impl Report {
    pub fn verdict(&self) -> &'static str {
        let Some(failure) = &self.failure else { return "passed" };
        match failure.reply.response {
            Response::Answer(_) | Response::NoInteger(_) | Response::Endless => "wrong",
            Response::Crash(_) | Response::Fault(_) | Response::Lacks(_) => "crashed",
            Response::Timeout => "too slow",
        }
    }

    /// A failure in one short line with no subject, such as `said 1 for [[0],[-1]]`.
    pub fn summary(&self) -> Option<String> {
        let failure = self.failure.as_ref()?;
        let (what, grid) = (self.what_happened(failure), &failure.grid);
        let short = elide(&grid.to_string(), 40);
        Some(plain(&match failure.cause {
            Cause::Slow { right_up_to: side, .. } => {
                format!("was right up to {side}x{side}, but {what} on {}", shape(grid))
            }
            Cause::Mistake(mistake) => format!("{what} for {short} ({})", mistake.name()),
            _ => format!("{what} for {short}"),
        }))
    }

    /// The whole report, fit for a terminal.
    pub fn text(&self) -> String {
        let (cases, seed) = (self.cases, self.plan.seed);
        let place = match &self.checked {
            Checked::Function(function) => format!(" Checked {function}."),
            Checked::Program { .. } => String::new(),
        };
        let text = match &self.failure {
            None => format!("All {cases} cases passed (seed {seed}).{place}"),
            Some(failure) => format!(
                "{}\nVerdict: {}. Found at case {} with seed {seed}.{place}",
                self.story(failure),
                self.verdict(),
                failure.case
            ),
        };
        text.lines().map(|line| plain(line) + "\n").collect()
    }

    fn story(&self, failure: &Failure) -> String {
        let Failure { grid, reply, case, cause } = failure;
        let (subject, printed) = match self.checked {
            Checked::Function(_) => ("solution", "Its output on this grid ends:"),
            Checked::Program { .. } => ("program", "Its standard error ends:"),
        };
        let end = match &reply.response {
            Response::NoInteger(text) if !text.is_empty() => format!(":{}", excerpt::tail(text)),
            Response::Timeout => "; --timeout allows more.".into(),
            _ => ".".into(),
        };
        let what = self.what_happened(failure);
        let mut lines = vec![with_answer(grid), format!("The {subject} {what}{end}")];
        if !reply.printed.trim().is_empty() {
            lines.push(format!("{printed}{}", excerpt::tail(&reply.printed)));
        }
        match cause {
            Cause::Unknown => {}
            Cause::Mistake(mistake) => lines.push(format!(
                "Its answers match the known mistake `{}`. {}",
                mistake.name(),
                mistake.why()
            )),
            Cause::KeptState => lines.push(KEPT_STATE.into()),
            Cause::Hang => lines.push(HANG.into()),
            Cause::Slow { right_up_to: side, depends_on_cells } => {
                lines.push(format!("It was right on the smaller grids, up to {side}x{side}."));
                if *depends_on_cells {
                    lines.push(FORGETFUL.into());
                }
            }
        }
        if let Checked::Program { hint } = &self.checked
            && *case == 1
            && matches!(cause, Cause::Unknown | Cause::Hang)
        {
            lines.push(hint.clone());
        }
        lines.join("\n")
    }

    fn what_happened(&self, failure: &Failure) -> String {
        match &failure.reply.response {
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
                format!("timed out after {}", humantime::format_duration(self.plan.timeout))
            }
            Response::Endless => "printed endless output, and was stopped".into(),
        }
    }
}

fn shape(grid: &Grid) -> String {
    format!("{}x{}", grid.rows(), grid.cols())
}

fn with_answer(grid: &Grid) -> String {
    let (text, route) = (grid.to_string(), REFERENCE.route(grid));
    let health = route.health();
    if text.len() > PRINTABLE
        && let Ok(path) = save(&text)
    {
        let (path, shape) = (path.display(), shape(grid));
        return format!("{path}\nThat file holds a {shape} grid. The right answer is {health}.");
    }
    let by = if route.moves().is_empty() { String::new() } else { format!(", by {route}") };
    format!("{text}\nThe right answer is {health}{by}.")
}

/// Writes a grid to a new temporary file, which is left for the user.
pub fn save(grid: &str) -> Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("dungeon-grid-").suffix(".json").tempfile()?;
    writeln!(file, "{grid}")?;
    Ok(file.keep()?.1)
}
