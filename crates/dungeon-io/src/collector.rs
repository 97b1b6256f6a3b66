//! The collector that every reader of text fills.

use std::mem;

use dungeon_core::{Grid, GridError};

use crate::{
    ReadError,
    error::{Fault, Result, fault},
};

/// The bytes that a grid takes besides its cells: its fields, and the most that an allocator adds.
const OVERHEAD: u64 = size_of::<Grid>() as u64 + 32;

/// Collects cells into rows and rows into grids, within the limit.
#[derive(Default)]
pub struct Collector<'a> {
    pub text: &'a str,
    pub grids: Vec<Grid>,
    pub notes: Vec<String>,
    /// The rows ended so far in this grid, and the length of the first.
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<i32>,
    /// The bytes that the finished grids leave of the limit.
    pub bytes_left: u64,
    /// What parts the fields, if the text is a table.
    pub delimiter: Option<char>,
}

impl Collector<'_> {
    #[inline]
    pub fn push(&mut self, cell: i32) -> Result {
        self.reserve(1)?;
        self.cells.push(cell);
        Ok(())
    }

    #[inline]
    pub fn reserve(&mut self, cells: usize) -> Result {
        if 4 * (self.cells.len() + cells) as u64 > self.bytes_left {
            // A cell takes two bytes of text at least, and a grid six.
            let factor = if self.grids.is_empty() { 2 } else { 2 + OVERHEAD / 6 };
            let enough = Some(factor * (self.text.len() as u64 + 1));
            return Err(Fault::Whole(ReadError::TooLarge { enough }));
        }
        self.cells.try_reserve(cells).map_err(|_| Fault::Whole(ReadError::OutOfMemory))
    }

    /// The cells so far in this row.
    pub fn len(&self) -> usize {
        self.cells.len() - self.rows * self.cols
    }

    /// Fails, since the next cell is empty.
    pub fn hole(&self, at: &str) -> Result {
        Err(fault(at, format!("row {}, column {} is empty", self.rows + 1, self.len() + 1)))
    }

    /// Ends the row that began at `start`.
    pub fn end_row(&mut self, start: &str) -> Result {
        let (row, len, expected) = (self.rows, self.len(), self.cols);
        if row > 0 && len != expected {
            return Err(fault(start, GridError::Ragged { row, len, expected }));
        }
        self.rows += 1;
        self.cols = len;
        Ok(())
    }

    /// Ends the grid that began at `start`.
    pub fn end_grid(&mut self, start: &str) -> Result {
        self.cells.shrink_to_fit();
        let grid = Grid::new(mem::take(&mut self.rows), self.cols, mem::take(&mut self.cells))
            .map_err(|error| fault(start, error))?;
        self.bytes_left = self.bytes_left.saturating_sub(Grid::memory(grid.shape()) + OVERHEAD);
        self.grids.push(grid);
        Ok(())
    }
}
