//! What a race asks of a worker, and what the worker replies.
//!
//! A worker is this program, or a saved build of it, started with [`WORKER`] set. It speaks through
//! `dungeon-runner` as a solution's harness does, but in JSON, since it holds many strategies.

use dungeon_catalog::Label;
use dungeon_core::Health;
use serde::{Deserialize, Serialize};

use crate::{timing::Turn, trace::Board};

/// The environment variable that makes a program a worker.
pub const WORKER: &str = "DUNGEON_COMPARE_WORKER";

/// A worker's first message, before the name of its profile. Saved builds speak this protocol too,
/// so the number must change whenever the JSON of a race's requests or replies does. `Job::Trace`
/// is exempt, since only this program is asked for it.
pub const GREETING: &str = "worker 2";

/// One strategy on one pool.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub label: Label,
    pub route: bool,
    /// 0 for one a core.
    pub threads: usize,
    /// The bytes for it and the grid.
    pub limit: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The labels of the strategies that the text picks, or why it picks none.
    Find { text: String, route: bool },
    /// What the job gives on the grid that was sent, or a `Dropout`.
    Run(Entry, Job),
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    /// The time of a turn, if every run gave this answer.
    Time(Turn, Health),
    /// The `Figures` of one watched run, if it gave this answer.
    Weigh(Health),
    /// The `Trace` of one watched run.
    Trace(Board),
}
