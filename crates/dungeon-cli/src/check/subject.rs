//! What is being checked, and what it can do with a grid.

use std::time::Duration;

use anyhow::{Result, bail};
use dungeon_catalog::teaching::REFERENCE;
use dungeon_core::Grid;
use dungeon_runner::{Build, Harness, Reply, Response};

/// A whole program, or a solution in its harness.
pub trait Subject {
    /// Fails only if it cannot be run here.
    fn ask(&mut self, grid: &Grid) -> Result<Reply>;

    /// Whether a grid that it failed comes out right in a process that has made no other call.
    fn is_right_afresh(&self, _grid: &Grid) -> bool {
        false
    }
}

pub fn is_right(grid: &Grid, reply: &Reply) -> bool {
    matches!(reply.response, Response::Answer(health) if REFERENCE.min_health(grid) == health)
}

/// A solution in its harness: one process that answers grid after grid.
pub struct Solution<'a> {
    pub build: &'a Build,
    pub timeout: Duration,
    /// `None` at first, and after a crash or a timeout.
    pub harness: Option<Harness>,
}

impl Subject for Solution<'_> {
    fn ask(&mut self, grid: &Grid) -> Result<Reply> {
        let mut harness = self.harness.take().map_or_else(|| self.build.start(), Ok)?;
        let reply = harness.ask(grid, self.timeout);
        match &reply.response {
            Response::Answer(_) | Response::NoInteger(_) => self.harness = Some(harness),
            Response::Lacks(what) => bail!("{what}"),
            _ => {}
        }
        Ok(reply)
    }

    fn is_right_afresh(&self, grid: &Grid) -> bool {
        self.build.start().is_ok_and(|mut new| is_right(grid, &new.ask(grid, self.timeout)))
    }
}
