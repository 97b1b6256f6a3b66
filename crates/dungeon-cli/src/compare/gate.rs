//! What makes a comparison fail.

use std::{collections::HashSet, fmt, str::FromStr};

use dungeon_measure::race::{Dropout, Race, Row};

use super::{tables::memory, words};
use crate::status::Status;

/// The percentage of `--max-regression`.
#[derive(Clone, Copy)]
pub struct Gate(f64);

impl FromStr for Gate {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Without the sign, 0.05 could mean 5%.
        match text.trim().strip_suffix('%').map(|number| number.trim().parse()) {
            Some(Ok(percent @ 0.0..=f64::MAX)) => Ok(Self(percent)),
            _ => Err("a percentage is a number from 0 up and a % sign, such as 5%"),
        }
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--max-regression {}%", self.0)
    }
}

impl Gate {
    /// How many times its reference's time or memory a contender may take.
    pub fn factor(self) -> f64 {
        1.0 + self.0 / 100.0
    }

    /// How a row is worse than its reference by more than is allowed, if both were timed.
    fn regressions(self, race: &Race, row: &Row) -> Vec<String> {
        let reference = race.reference(row);
        let (Ok(own), Ok(theirs)) = (&row.result, &reference.result) else { return Vec::new() };
        let (label, other) = (&row.label, &reference.label);
        let speed = own.times.speed_over(&theirs.times);
        let mut ways = Vec::new();
        if speed.is_slower_by(self.factor()) {
            ways.push(words::difference(label, other, speed));
        }
        if own.outweighs(theirs, self.factor()) {
            ways.push(format!(
                "{label} takes {}, and {other} takes {}",
                memory(own),
                memory(theirs)
            ));
        }
        if own.memory.is_none() {
            ways.push(format!("{label} could not be weighed, so it may take more memory"));
        }
        ways.iter().map(|way| format!("{}: {way}, past {self}", race.title())).collect()
    }
}

/// A sentence for each reason why a comparison fails, and the exit status if it does.
pub fn judge(races: &[Race], gate: Option<Gate>) -> (Status, Vec<String>) {
    let (mut status, mut failures) = (Status::Failed, Vec::new());
    // A contender that fails in one way on many grids is named for the first of them.
    let mut named = HashSet::new();
    for race in races {
        for row in &race.rows {
            if let Some(gate) = gate {
                failures.extend(gate.regressions(race, row));
            }
            if let Err(dropout) = &row.result
                && (gate.is_some() || !dropout.is_skip())
                && named.insert((&row.label, dropout.word()))
            {
                failures.push(words::dropout(race, row, dropout));
                if let Dropout::Refused { .. } = dropout {
                    status = Status::Refused;
                }
            }
        }
        if failures.is_empty() && !race.has_figures() {
            failures.push(format!("nothing was timed on {}", race.title()));
        }
    }
    (status, failures)
}
