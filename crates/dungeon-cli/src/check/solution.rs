//! A solution in its harness: one process that answers grid after grid.

use std::time::Duration;

use anyhow::{Result, bail};
use dungeon_core::Grid;
use dungeon_runner::{Build, Harness, Reply, Response};

use super::subject::{Checked, Subject, is_right};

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

    fn checked(&self) -> Checked {
        Checked::Function(self.build.function.clone())
    }

    fn is_right_afresh(&self, grid: &Grid) -> bool {
        self.build.start().is_ok_and(|mut new| is_right(grid, &new.ask(grid, self.timeout)))
    }
}
