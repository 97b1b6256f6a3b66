//! What the tables and the pictures both say.

use dungeon_measure::race::Dropout;
use itertools::Itertools;

use crate::units::{at_least, at_most, elide};

/// What completes "it ...", such as `timed out, past --timeout 1s`. It is raw text.
pub fn dropout(dropout: &Dropout) -> String {
    match dropout {
        Dropout::Refused { compiles: false, .. } => "does not compile".into(),
        Dropout::Refused { why, .. } => format!("could not be checked: {why}"),
        Dropout::FailedCheck(how) | Dropout::Wrong { how, .. } | Dropout::Crashed(how) => {
            elide(how, 300)
        }
        &Dropout::Needs { bytes, limit } => {
            let need = bytes.map_or("more".into(), at_least);
            format!("needs {need} with the grid, past --max-memory {}", at_most(limit))
        }
        Dropout::TimedOut(timeout, sides) => {
            let advice = if sides.is_empty() { "" } else { "; it can race at --size " };
            let timeout = humantime::format_duration(*timeout);
            format!("timed out, past --timeout {timeout}{advice}{}", sides.iter().join(","))
        }
        Dropout::Hopeless => "timed out on a grid no larger, and was not tried again".into(),
    }
}
