//! `--max-memory`: refusing in time, with a limit that would be enough.

use std::fmt;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use dungeon_catalog::Shape;
use dungeon_core::Grid;

use crate::output::{at_least, at_most, size};

pub const DEFAULT_LIMIT: &str = "8G";

#[derive(Clone, Copy)]
pub struct Limit(pub u64);

impl Limit {
    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let why = "a size is a number of bytes with an optional unit, such as 500M or 2GiB";
        text.parse().map(|ByteSize(bytes)| Self(bytes)).or(Err(why))
    }

    /// Refuses `what` if it needs more bytes than the limit.
    pub fn allow(self, what: impl fmt::Display, bytes: u64) -> Result<()> {
        ensure!(bytes <= self.0, "{what} needs {}, past {self}", at_least(bytes));
        Ok(())
    }

    /// The same for a grid that is in memory, and `working` bytes that are yet to be allocated.
    pub fn admit(self, what: impl fmt::Display, grid: &Grid, working: u64) -> Result<()> {
        let total = Grid::memory(grid.shape()).saturating_add(working);
        self.allow(format_args!("{what}, with the grid,"), total)?;
        // A strategy cannot report that an allocation failed, so it is tried here first.
        let trial = Vec::<u8>::new().try_reserve_exact(working.try_into().unwrap_or(usize::MAX));
        ensure!(trial.is_ok(), "{what} needs {}, more than can be allocated", size(working));
        Ok(())
    }

    /// Refuses a grid that is past the limit by itself.
    pub fn allow_grid(self, shape: Shape) -> Result<()> {
        self.allow(format_args!("a {shape} grid"), Grid::memory((shape.rows, shape.cols)))
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--max-memory {}", at_most(self.0))
    }
}
