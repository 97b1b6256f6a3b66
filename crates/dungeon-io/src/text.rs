//! What the readers of text share: lines, places, and a store of cells that keeps to the limit.

use std::fmt::Display;

use dungeon_core::{Grid, GridError};

use crate::{ReadError, Reader, cell};

/// A decoded input. Every line and token is a slice of it, and so knows its own place.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub all: &'a str,
    pub reader: &'a Reader,
}

impl<'a> Text<'a> {
    pub fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.all.as_ptr().addr()
    }

    /// Everything from the start of `part` on.
    pub fn from(self, part: &str) -> &'a str {
        &self.all[self.offset(part)..]
    }

    /// What stands before `part` on its line.
    pub fn before(self, part: &str) -> &'a str {
        self.all[..self.offset(part)].rsplit(['\n', '\r']).next().unwrap_or_default()
    }

    /// The number of the line on which `part` starts.
    pub fn line(self, part: &str) -> usize {
        let before = &self.all[..self.offset(part)];
        1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
    }

    pub fn error(self, part: &str, message: impl Display) -> ReadError {
        self.error_in_column(part, 1 + self.before(part).chars().count(), message)
    }

    pub fn error_in_column(self, part: &str, column: usize, message: impl Display) -> ReadError {
        ReadError::At { line: self.line(part), column, message: message.to_string() }
    }
}

/// The lines of `text`, but for blank ones, `#` comments and Markdown's code fences.
pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    // Splitting at one character is much the quicker, so `\r` is a second step.
    text.split('\n').flat_map(|line| line.split('\r')).filter(|line| {
        let line = line.trim_start_matches(cell::is_space);
        // `#,a,b` is a header, and `#N/A,1,2` or `###,1,2` a row.
        let is_comment = line.starts_with('#')
            && !line.trim_start_matches('#').starts_with([',', ';', '\t'])
            && !cell::is_sheet_error(line);
        let is_fence = line
            .strip_prefix("```")
            .is_some_and(|tag| tag.trim_end().chars().all(char::is_alphabetic));
        !(line.is_empty() || is_comment || is_fence)
    })
}

/// The first part of `text` between spaces, and what follows it.
#[inline]
pub fn first_token(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(cell::is_space);
    // Bytes are quicker to pass over than characters, and usually the token ends with them.
    let plain = text.bytes().position(|byte| !byte.is_ascii_graphic()).unwrap_or(text.len());
    let len = text[plain..].find(cell::is_space).map_or(text.len(), |more| plain + more);
    (len > 0).then(|| text.split_at(len))
}

/// The parts of `text` between spaces.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::successors(first_token(text), |(_, rest)| first_token(rest)).map(|(token, _)| token)
}

/// Collects cells into rows, and rows into grids.
pub struct Grids<'a> {
    text: Text<'a>,
    done: Vec<Grid>,
    /// The bytes that `done` holds.
    held: u64,
    cells: Vec<i32>,
    rows: usize,
    cols: usize,
}

impl<'a> Grids<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, done: Vec::new(), held: 0, cells: Vec::new(), rows: 0, cols: 0 }
    }

    /// The rows ended so far in this grid, and the length of the first.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.cols)
    }

    /// Adds the cell that `token` stands for.
    #[inline]
    pub fn push(&mut self, cell: i32, token: &str) -> Result<(), ReadError> {
        if self.cells.len() == self.cells.capacity() {
            self.grow()?;
        }
        if self.cells.len() % (1 << 18) == 1 << 17 {
            self.text.reader.report(
                "parsing",
                self.text.offset(token),
                Some(self.text.all.len() as u64),
            );
        }
        self.cells.push(cell);
        Ok(())
    }

    /// Doubles the room for cells, as far as the limit allows.
    #[cold]
    fn grow(&mut self) -> Result<(), ReadError> {
        let (limit, len) = (self.text.reader.max_memory, self.cells.len());
        let room = (limit.saturating_sub(self.held) / 4).saturating_sub(len as u64);
        if room == 0 {
            return Err(ReadError::past_limit("the grid", limit));
        }
        let more = len.max(4).min(room.try_into().unwrap_or(usize::MAX));
        self.cells.try_reserve_exact(more).map_err(|_| ReadError::out_of_memory())
    }

    /// Ends the row that began at `start`.
    pub fn end_row(&mut self, start: &str) -> Result<(), ReadError> {
        let len = self.cells.len() - self.rows * self.cols;
        if self.rows > 0 && len != self.cols {
            return Err(self
                .text
                .error(start, GridError::Ragged { row: self.rows, len, expected: self.cols }));
        }
        (self.rows, self.cols) = (self.rows + 1, len);
        Ok(())
    }

    /// Ends the grid that began at `start`.
    pub fn end_grid(&mut self, start: &str) -> Result<(), ReadError> {
        let mut cells = std::mem::take(&mut self.cells);
        cells.shrink_to_fit();
        self.held += (size_of_val(&cells[..]) + size_of::<Grid>()) as u64;
        let grid = Grid::new(std::mem::take(&mut self.rows), self.cols, cells);
        self.done.try_reserve(1).map_err(|_| ReadError::out_of_memory())?;
        self.done.push(grid.map_err(|error| self.text.error(start, error))?);
        Ok(())
    }

    pub fn finish(self) -> Vec<Grid> {
        self.done
    }
}
