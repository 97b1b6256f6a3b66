//! Who races, and what they are allowed.

use std::time::Duration;

use dungeon_catalog::Label;
use dungeon_runner::Build;

use super::figures::Dropout;

pub struct Contender {
    /// Such as `checkpoint k=4`, `mine@./yesterday` or `mine.cpp`.
    pub label: Label,
    /// The contender that its speed is relative to, or `None` for the first that is timed.
    pub reference: Option<Label>,
    /// An error if it is out before the start.
    pub code: Result<Code, Dropout>,
    /// Whether it may share its work among a pool's threads.
    pub is_parallel: bool,
}

pub enum Code {
    /// As it is labelled in a saved `program`, or else in this one.
    Strategy {
        program: Option<String>,
        label: Label,
        route: bool,
    },
    File(Box<Build>),
}

/// What the contenders are allowed on one grid.
#[derive(Clone, Copy)]
pub struct Allowance {
    /// The time for all the timed rounds.
    pub budget: Duration,
    /// The time for one run.
    pub timeout: Duration,
    /// The bytes for the grid and one contender.
    pub memory: u64,
    /// How many times as long as its reference a contender may take, if a gate is to judge that.
    pub slowdown: Option<f64>,
}
