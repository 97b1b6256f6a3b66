use std::{
    io::{BufReader, Read, Seek, SeekFrom},
    ops::Range,
};

use dungeon_core::{BandSource, GridView};

use super::{Array, RUN, transpose};
use crate::ReadError;

/// To read all of a line this short costs less than the system calls that would skip a part of it.
const SHORT_LINE: usize = 1024;

/// An `.npy` file that is never held whole: a band of rows at a time, the bottom band first.
///
/// The bands are those of the grid or of [its transpose](BandSource::is_transposed), which has the same
/// answer. The [crate's front page](crate) shows how to solve them. For the route, pass this to
/// `route_in_bands` in dungeon-checkpoint.
#[derive(Debug)]
pub struct Bands<R> {
    source: R,
    /// Where in the source the first element is.
    origin: u64,
    array: Array,
    /// Whether a band takes a piece of every line, since whole lines would be too long to hold.
    across: bool,
    /// The rows that have been given, from the bottom.
    given: usize,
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
        // At this ratio, the least band takes about the same memory either way.
        let across = array.width / 1000 > array.lines;
        let origin = origin + array.start as u64;
        Ok(Self { source, origin, array, across, given: 0, cells: Vec::new() })
    }

    /// Makes the bands those of the grid itself and never of its transpose, even if that is slower.
    #[doc(hidden)]
    #[must_use]
    pub fn untransposed(self) -> Self {
        Self { across: self.array.by_column, ..self }
    }

    /// The band above the last one, or `None` after the top band.
    ///
    /// # Errors
    /// If it cannot be read, or has an element that is no cell.
    pub fn next_band(&mut self) -> Result<Option<GridView<'_>>, ReadError> {
        let (height, cols) = self.read_shape();
        let end = height - self.given;
        let rows = end.saturating_sub(self.band_height())..end;
        if rows.is_empty() {
            return Ok(None);
        }
        let mut cells = std::mem::take(&mut self.cells);
        cells.resize(rows.len() * cols, 0);
        self.read_band(rows.clone(), 0..cols, &mut cells)?;
        self.cells = cells;
        self.given += rows.len();
        Ok(Some(GridView::new(rows.len(), cols, &self.cells)?))
    }

    /// Fills `cells` with `len` elements from place `at` of each line from the `first`, in the
    /// order of the file.
    fn read_lines(
        &mut self,
        first: usize,
        at: usize,
        len: usize,
        cells: &mut [i32],
    ) -> Result<(), ReadError> {
        let Self { source, array, origin, .. } = self;
        let buffer = if array.width <= SHORT_LINE { 16 * SHORT_LINE } else { 0 };
        let mut source = BufReader::with_capacity(buffer, source);
        source.seek(SeekFrom::Start(*origin + array.bytes(first, at)))?;
        let gap = array.bytes(0, array.width - len).cast_signed();
        let run = if gap == 0 { cells.len() } else { len };
        for (run, line) in cells.chunks_mut(run).zip(first..) {
            array.read(&mut source, line, at, run)?;
            source.seek_relative(gap)?;
        }
        Ok(())
    }
}

impl<R: Read + Seek> BandSource for Bands<R> {
    type Error = ReadError;

    fn shape(&self) -> (usize, usize) {
        self.array.grid_order(self.array.lines, self.array.width)
    }

    /// The bands follow the file's order, C or Fortran, unless that would make their rows over a
    /// thousand times as long as they are many.
    fn is_transposed(&self) -> bool {
        self.array.by_column != self.across
    }

    /// # Panics
    /// If the band reaches outside the grid.
    fn read_band(
        &mut self,
        rows: Range<usize>,
        cols: Range<usize>,
        cells: &mut [i32],
    ) -> Result<(), ReadError> {
        let (height, width) = self.read_shape();
        assert!(rows.end <= height && cols.end <= width, "the band reaches outside the grid");
        GridView::new(rows.len(), cols.len(), cells)?;
        if !self.across {
            return self.read_lines(rows.start, cols.start, cols.len(), cells);
        }
        // Each line is a column of the band. Sixteen of them fill a cache line of each row, and
        // more are taken if they are so short that the system calls would show.
        let lines = (16 * SHORT_LINE / rows.len()).max(16);
        transpose(cells, cols.len(), lines, |left, top, height, tile| {
            self.read_lines(cols.start + left, rows.start + top, height, tile)
        })
    }

    /// A band has 32 rows for the vector lanes, or takes 64 kB of each line for the disk.
    fn band_height(&self) -> usize {
        let (rows, cols) = self.read_shape();
        let least = if self.across { 16_000 } else { 32 };
        (RUN / cols / 32 * 32).max(least).min(rows)
    }

    /// A band that is read across the lines may be held twice.
    fn cell_memory(&self) -> usize {
        size_of::<i32>() * if self.across { 2 } else { 1 }
    }
}
