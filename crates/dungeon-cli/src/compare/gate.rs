//! What makes a comparison fail.

use std::collections::HashSet;

use dungeon_measure::race::{Race, Row};

use super::{tables::memory, words};

/// The value of `--max-regression`.
pub fn percentage(text: &str) -> Result<f64, &'static str> {
    // Without the sign, 0.05 could mean 5%.
    match text.trim().strip_suffix('%').map(|number| number.trim().parse()) {
        Some(Ok(percent @ 0.0..=f64::MAX)) => Ok(percent),
        _ => Err("a percentage is a number from 0 up and a % sign, such as 5%"),
    }
}

/// How many times its reference's time or memory a contender may take.
pub fn factor(percent: f64) -> f64 {
    1.0 + percent / 100.0
}

/// A sentence for each reason why a comparison fails.
pub fn failures(races: &[Race], max_regression: Option<f64>) -> Vec<String> {
    let mut failures = Vec::new();
    // A contender that fails in one way on many grids is named for the first of them.
    let mut named = HashSet::new();
    for race in races {
        for row in &race.rows {
            if let Some(percent) = max_regression {
                for way in regressions(row, race.reference(row), factor(percent)) {
                    failures
                        .push(format!("{}: {way}, past --max-regression {percent}%", race.title()));
                }
            }
            if let Err(dropout) = &row.result
                && (max_regression.is_some() || !dropout.is_skip())
                && named.insert((&row.label, dropout.word()))
            {
                failures.push(words::dropout(race, row, dropout));
            }
        }
        if failures.is_empty() && !race.has_figures() {
            failures.push(format!("nothing was timed on {}", race.title()));
        }
    }
    failures
}

/// How a row is worse than its reference by more than the `factor`, if both were timed.
fn regressions(row: &Row, reference: &Row, factor: f64) -> Vec<String> {
    let mut ways = Vec::new();
    let (Ok(own), Ok(theirs)) = (&row.result, &reference.result) else { return ways };
    let (label, other) = (&row.label, &reference.label);
    let speed = own.times.speed_over(&theirs.times);
    if speed.is_slower_by(factor) {
        ways.push(words::difference(label, other, speed));
    }
    if own.outweighs(theirs, factor) {
        ways.push(format!("{label} takes {}, and {other} takes {}", memory(own), memory(theirs)));
    }
    if own.memory.is_none() {
        ways.push(format!("{label} could not be weighed, so it may take more memory"));
    }
    ways
}
