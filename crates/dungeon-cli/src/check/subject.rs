//! What is being checked, and what it can do with a grid.

use anyhow::Result;
use dungeon_catalog::teaching::REFERENCE;
use dungeon_core::Grid;
use dungeon_runner::{Reply, Response};

/// A whole program, or a solution in its harness.
pub trait Subject {
    /// Fails only if it cannot be run here.
    fn ask(&mut self, grid: &Grid) -> Result<Reply>;

    fn checked(&self) -> Checked;

    /// Whether a grid that it failed comes out right in a process that has made no other call.
    fn is_right_afresh(&self, _grid: &Grid) -> bool {
        false
    }
}

/// What a report says of its subject.
pub enum Checked {
    /// Its name and place.
    Function(String),
    /// With the advice to give if it fails on the very first grid.
    Program { hint: String },
}

pub fn is_right(grid: &Grid, reply: &Reply) -> bool {
    matches!(reply.response, Response::Answer(health) if REFERENCE.min_health(grid) == health)
}
