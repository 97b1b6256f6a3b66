use std::io::{Read, Seek, SeekFrom};

use dungeon_core::GridView;

use super::array::{Array, RUN, zeros};
use crate::ReadError;

/// An `.npy` file that is never held whole: a band of rows at a time, the bottom band first.
///
/// The bands are those of the grid or of [its transpose](Self::is_transposed), which has the same
/// answer. The [crate's front page](crate) shows how to solve them.
#[derive(Debug)]
pub struct Bands<R> {
    source: R,
    /// Where in the source the first element is.
    origin: u64,
    array: Array,
    /// Whether a band takes a piece of every line, since whole lines would be too long to hold.
    across: bool,
    /// The rows of a band, and those not yet given.
    height: usize,
    left: usize,
    cells: Vec<i32>,
}

impl<R: Read + Seek> Bands<R> {
    /// Reads the header at `source`'s position. The source need not be buffered.
    ///
    /// # Errors
    /// If it is not an `.npy` file of a grid, or is not as long as its header says.
    pub fn new(mut source: R) -> Result<Self, ReadError> {
        let (origin, mut start) = (source.stream_position()?, Vec::new());
        source.by_ref().take(1 << 16).read_to_end(&mut start)?;
        let array = Array::new(&start, source.seek(SeekFrom::End(0))?.checked_sub(origin))?;
        // A band has sixteen rows for the vector lanes, or takes 64 kB of each line for the disk.
        // At this ratio the two take the same memory.
        let across = array.width / 1000 > array.lines;
        let (left, width, least) = if across {
            (array.width, array.lines, 16_000)
        } else {
            (array.lines, array.width, 16)
        };
        let height = (RUN / width / 16 * 16).max(least).min(left);
        let origin = origin + array.start as u64;
        Ok(Self { source, origin, array, across, height, left, cells: Vec::new() })
    }

    /// Holds no more than this, or else one row. Bands of under sixteen rows are slower to solve.
    #[must_use]
    pub fn max_memory(self, bytes: u64) -> Self {
        let rows = usize::try_from(bytes / self.row_memory()).unwrap_or(usize::MAX);
        Self { height: rows.clamp(1, self.height), ..self }
    }

    /// The rows and columns of the grid, as `numpy` gives them.
    pub fn shape(&self) -> (usize, usize) {
        self.array.grid_order(self.array.lines, self.array.width)
    }

    /// Whether the rows of the bands are the grid's columns. They follow the file's order, C or
    /// Fortran, unless that would make them over a thousand times as long as they are many.
    pub fn is_transposed(&self) -> bool {
        self.array.by_column != self.across
    }

    /// The band above the last one, or `None` after the top band.
    ///
    /// # Errors
    /// If it cannot be read or held, or has an element that is no cell.
    pub fn next_band(&mut self) -> Result<Option<GridView<'_>>, ReadError> {
        let (rows, cols) = (self.left.saturating_sub(self.height)..self.left, self.width());
        if rows.is_empty() {
            return Ok(None);
        } else if self.cells.is_empty() {
            self.cells = zeros(rows.len(), cols)?;
        }
        let cells = &mut self.cells[..rows.len() * cols];
        let mut read = |line, at, run: &mut [i32]| {
            self.source.seek(SeekFrom::Start(self.origin + self.array.bytes(line, at)))?;
            self.array.read(&mut self.source, line, at, run)
        };
        if self.across {
            self.array.transpose(rows.clone(), cells, read)?;
        } else {
            read(rows.start, 0, cells)?;
        }
        self.left = rows.start;
        Ok(Some(GridView::new(rows.len(), cols, cells)?))
    }

    /// The columns of each band.
    #[doc(hidden)]
    pub fn width(&self) -> usize {
        if self.across { self.array.lines } else { self.array.width }
    }

    /// The bytes that each row of a band takes. One that is read across the lines is held twice.
    #[doc(hidden)]
    pub fn row_memory(&self) -> u64 {
        self.width() as u64 * if self.across { 8 } else { 4 }
    }
}
