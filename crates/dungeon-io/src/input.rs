//! What is read, and the collector that every reader of text fills.

use dungeon_core::{Grid, GridError};

use crate::{
    ReadError,
    error::{Result, quoted},
    skip::{self, Verdict},
    text::{Text, is_break},
};

/// The most notes on skipped text.
const NOTES: usize = 8;
const NOT_RUN: &str = "as code, it may change the grid";

/// What one input held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// At least one grid.
    pub grids: Vec<Grid>,
    /// What a person should know about the reading, such as a header that was skipped.
    pub notes: Vec<String>,
}

/// Collects cells into rows and rows into grids, within the limit, and notes what is skipped.
pub struct Found<'a> {
    pub text: Text<'a>,
    pub input: Input,
    /// The rows ended so far in this grid, and the length of the first.
    pub rows: usize,
    pub cols: usize,
    cells: Vec<i32>,
    /// The bytes that the finished grids hold.
    held: u64,
}

impl<'a> Found<'a> {
    pub fn new(text: Text<'a>) -> Self {
        let input = Input { grids: Vec::new(), notes: Vec::new() };
        Self { text, input, rows: 0, cols: 0, cells: Vec::new(), held: 0 }
    }

    /// Adds the cell that `token` stands for.
    #[inline]
    pub fn push(&mut self, cell: i32, token: &str) -> Result {
        if self.cells.len() == self.cells.capacity() {
            self.grow()?;
        }
        if self.cells.len() % (1 << 18) == 1 << 17 {
            (self.text.progress)(self.text.offset(token));
        }
        self.cells.push(cell);
        Ok(())
    }

    /// Doubles the room for cells, as far as the limit allows.
    #[cold]
    fn grow(&mut self) -> Result {
        let (limit, len) = (self.text.limit, self.cells.len());
        let room = (limit.saturating_sub(self.held) / 4).saturating_sub(len as u64);
        let more = len.max(4).min(room.try_into().unwrap_or(usize::MAX));
        if more == 0 {
            let grids = self.input.grids.len() + 1;
            let what = if grids == 1 { "the grid" } else { &format!("the sum of {grids} grids") };
            return Err(ReadError::past_limit(what, limit));
        }
        self.cells.try_reserve_exact(more).map_err(|_| ReadError::out_of_memory())
    }

    /// The cells so far in this row.
    pub fn len(&self) -> usize {
        self.cells.len() - self.rows * self.cols
    }

    /// Says that the next cell is empty.
    pub fn hole(&self) -> String {
        format!("row {}, column {} is empty", self.rows + 1, self.len() + 1)
    }

    /// Ends the row that began at `start`.
    pub fn end_row(&mut self, start: &str) -> Result {
        let (row, len, expected) = (self.rows, self.len(), self.cols);
        if row > 0 && len != expected {
            return Err(self.text.error(start, GridError::Ragged { row, len, expected }));
        }
        (self.rows, self.cols) = (row + 1, len);
        Ok(())
    }

    /// Ends the grid that began at `start`.
    pub fn end_grid(&mut self, start: &str) -> Result {
        let mut cells = std::mem::take(&mut self.cells);
        cells.shrink_to_fit();
        self.held += (size_of_val(&cells[..]) + size_of::<Grid>()) as u64;
        let grid = Grid::new(std::mem::take(&mut self.rows), self.cols, cells);
        self.input.grids.try_reserve(1).map_err(|_| ReadError::out_of_memory())?;
        self.input.grids.push(grid.map_err(|error| self.text.error(start, error))?);
        Ok(())
    }

    /// Judges the lines that start as comments. In code, `//` and `/*` start them too.
    pub fn skip_comments(&mut self, is_code: bool) -> Result {
        let (text, slash) = (self.text, if is_code { b'/' } else { b'#' });
        let marks =
            memchr::memchr2_iter(b'#', slash, text.all.as_bytes()).map(|at| &text.all[at..]);
        let lines =
            marks.filter(|mark| text.starts_line(mark)).flat_map(|it| it.split(is_break).take(1));
        let mut comments = lines.filter(|line| is_code || skip::is_aside(line));
        comments.try_for_each(|line| self.skip(line, skip::comment(line)))
    }

    /// Judges the call whose name `before` ends with.
    pub fn call(&mut self, before: &str) -> Result {
        let (name, verdict) = skip::call(before);
        self.skip(name, verdict)
    }

    /// Carries out the verdict on a `part` that is not read.
    pub fn skip(&mut self, part: &str, verdict: Verdict) -> Result {
        let (text, shown) = (self.text, || quoted(part));
        let line = || text.line(part);
        let note = match verdict {
            Verdict::Refuse(why) => return Err(text.error(part, format!("{} {why}", shown()))),
            Verdict::Silent => return Ok(()),
            _ if self.input.notes.len() > NOTES => return Ok(()),
            _ if self.input.notes.len() == NOTES => format!("skipped more text (line {})", line()),
            Verdict::Line(what) => format!("skipped line {} as {what}: {}", line(), shown()),
            Verdict::Code => format!("skipped {} on line {}: {NOT_RUN}", shown(), line()),
        };
        self.input.notes.push(note);
        Ok(())
    }
}
