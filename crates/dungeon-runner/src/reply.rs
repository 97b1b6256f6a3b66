//! What becomes of a call: a reply for `check` to judge, or a failure that leaves no figure.

use std::process::ExitStatus;

use dungeon_core::Health;

/// What a solution or a program made of a grid.
pub struct Reply {
    /// Its answer, or what happened instead.
    pub response: Response,
    /// The end of what else it printed on this grid.
    pub printed: String,
}

/// An answer, or what happened instead.
pub enum Response {
    /// An integer.
    Answer(Health),
    /// Anything else.
    NoInteger(String),
    /// With no status if the harness caught an exception.
    Crash(Option<ExitStatus>),
    /// Where a sanitizer stopped it, and for what.
    Fault(String),
    /// It needs something that is not here, so it cannot be judged.
    Lacks(String),
    /// It took too long.
    Timeout,
    /// It would not stop printing.
    Endless,
}

impl Response {
    /// The answer that a text gives.
    pub(crate) fn parse(text: &str) -> Self {
        // The driver at GeeksforGeeks prints a line of `~` after each answer.
        let text = text.trim_end().trim_end_matches("\n~").trim();
        text.parse().map_or_else(|_| Self::NoInteger(text.into()), Self::Answer)
    }
}

/// Why a call gave no figure.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    /// It gave another answer than the right one for the grid of that call.
    Wrong {
        /// Its answer, which may be no integer.
        said: String,
        /// The right one.
        right: Health,
    },
    /// What happened, in one line.
    Crashed(String),
    /// It took too long.
    TimedOut,
}

impl Failure {
    pub(crate) fn unless_right(said: &str, right: Health) -> Result<(), Self> {
        if said == right.to_string() {
            Ok(())
        } else {
            Err(Self::Wrong { said: said.into(), right })
        }
    }
}

impl From<Reply> for Failure {
    fn from(Reply { response, printed }: Reply) -> Self {
        let what = match response {
            Response::Timeout => return Self::TimedOut,
            Response::Lacks(what) => return Self::Crashed(what),
            Response::Crash(Some(status)) => format!("crashed ({status})"),
            _ => "threw an exception".into(),
        };
        // A stack trace is indented.
        let cause = printed.lines().rfind(|line| line.starts_with(|c| c > ' '));
        Self::Crashed(cause.map_or(what.clone(), |cause| format!("{what}: {cause:.200}")))
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Crashed(format!("could not be started: {error:#}").replace('\n', " "))
    }
}
