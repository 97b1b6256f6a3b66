//! What is read, and the collector that every reader of text fills.

use std::mem;

use dungeon_core::{Grid, GridError};

use crate::{
    ReadError,
    error::{Fault, Result},
    fields::Delimiter,
    text::{Text, is_break},
};

/// The bytes that a grid takes besides its cells: its fields, and the most that an allocator adds.
const OVERHEAD: u64 = size_of::<Grid>() as u64 + 32;

/// What one input held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// At least one grid.
    pub grids: Vec<Grid>,
    /// Facts about the reading, such as a header that was skipped. None of them is a doubt.
    pub notes: Vec<String>,
}

/// Collects cells into rows and rows into grids, within the limit.
pub struct Collector<'a> {
    pub text: Text<'a>,
    pub input: Input,
    /// The rows ended so far in this grid, and the length of the first.
    pub rows: usize,
    pub cols: usize,
    pub cells: Vec<i32>,
    /// The bytes that the finished grids leave of the limit.
    bytes_left: u64,
    /// What parts the fields, if the text is a table.
    pub delimiter: Option<Delimiter>,
}

impl<'a> Collector<'a> {
    pub fn new(text: Text<'a>, bytes_left: u64) -> Self {
        let input = Input { grids: vec![], notes: vec![] };
        Self { text, input, rows: 0, cols: 0, cells: vec![], bytes_left, delimiter: None }
    }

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
            let factor = if self.input.grids.is_empty() { 2 } else { 2 + OVERHEAD / 6 };
            let enough = Some(factor * (self.text.0.len() as u64 + 1));
            return Err(Fault::Whole(ReadError::TooLarge { enough }));
        }
        self.cells.try_reserve(cells).map_err(|_| Fault::Whole(ReadError::OutOfMemory))
    }

    /// The cells so far in this row.
    pub fn len(&self) -> usize {
        self.cells.len() - self.rows * self.cols
    }

    /// Says that the next cell is empty.
    pub fn hole(&self, at: &str) -> Fault {
        Fault::at(at, format!("row {}, column {} is empty", self.rows + 1, self.len() + 1))
    }

    /// Ends the row that began at `start`.
    pub fn end_row(&mut self, start: &str) -> Result {
        let (row, len, expected) = (self.rows, self.len(), self.cols);
        if row > 0 && len != expected {
            return Err(Fault::at(start, GridError::Ragged { row, len, expected }));
        }
        self.rows += 1;
        self.cols = len;
        Ok(())
    }

    /// Ends the grid that began at `start`.
    pub fn end_grid(&mut self, start: &str) -> Result {
        let (rows, mut cells) = (mem::take(&mut self.rows), mem::take(&mut self.cells));
        cells.shrink_to_fit();
        let grid = Grid::new(rows, self.cols, cells).map_err(|error| Fault::at(start, error))?;
        self.bytes_left =
            self.bytes_left.saturating_sub(Grid::memory((rows, self.cols)) + OVERHEAD);
        self.input.grids.push(grid);
        Ok(())
    }

    /// Gives the fault its line, and its column: the field in a table, and otherwise the character.
    pub fn locate(&self, fault: Fault) -> ReadError {
        match fault {
            Fault::Whole(error) => error,
            Fault::At { address, message, doubt } => {
                let (before, part) = self.text.0.split_at(address - self.text.0.as_ptr().addr());
                let left = before.rsplit(is_break).next().unwrap_or(before);
                let column = match self.delimiter {
                    None => left.chars().count() + 1,
                    Some(by) => by.fields(left).count() + usize::from(by == Delimiter::Space),
                };
                ReadError::At { line: self.text.line(part), column, message, doubt }
            }
        }
    }
}
