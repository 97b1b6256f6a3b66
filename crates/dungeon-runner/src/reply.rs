//! Why a call gave no figure.

use dungeon_core::Health;

use crate::harness::{Reply, Response};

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
