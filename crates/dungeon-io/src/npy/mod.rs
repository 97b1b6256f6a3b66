//! The array file of `numpy`: read whole, in little more memory than its grid, or in [`Bands`].

mod bands;
mod element;
mod header;

use std::io::{self, Read};

pub use bands::Bands;
use dungeon_core::Grid;
pub use header::{MAGIC, of_grid as header};

use crate::ReadError;

/// The cells that are read at a time: enough to hide the system call, and few enough to stay in cache.
const RUN: usize = 1 << 18;

/// The elements that are converted at a time.
const BUFFER: usize = 1 << 13;

/// Reads a file that has `len` bytes, if that is known: `start`, then the `rest`. Its cells may take
/// `limit` bytes.
pub fn read(
    start: &[u8],
    rest: &mut dyn Read,
    len: Option<u64>,
    limit: u64,
) -> Result<Grid, ReadError> {
    let array = Array::new(start, len)?;
    let (rows, cols) = array.grid_order(array.lines, array.width);
    let bytes = Grid::memory((rows, cols));
    if bytes > limit {
        return Err(ReadError::TooLarge { enough: Some(bytes) });
    }
    let mut cells = zeros(rows.saturating_mul(cols))?;
    let mut data = start[array.start..].chain(rest);
    if array.by_column {
        // A tile is whole columns, or a piece of one, and so is the next run of the file.
        transpose(&mut cells, cols, (RUN / rows).max(1), |left, top, _, tile| {
            array.read(&mut data, left, top, tile)
        })?;
    } else {
        array.read(&mut data, 0, 0, &mut cells)?;
    }
    if data.read(&mut [0])? > 0 {
        return Err(ReadError::NpyGoesOn);
    }
    Ok(Grid::new(rows, cols, cells)?)
}

/// A file holds `lines` of `width` elements. They are the grid's rows, or in Fortran order its columns.
#[derive(Debug)]
struct Array {
    lines: usize,
    width: usize,
    by_column: bool,
    /// The bytes before the first element.
    start: usize,
    /// The bytes of one element.
    size: usize,
    swapped: bool,
    /// None if the elements are cells as they stand.
    convert: Option<element::Convert>,
}

impl Array {
    /// The array of a file that begins with `start`, and has `len` bytes if that is known.
    fn new(start: &[u8], len: Option<u64>) -> Result<Self, ReadError> {
        let (descr, by_column, shape, start) = header::parse(start).ok_or(ReadError::NpyHeader)?;
        let [rows, cols] = shape[..] else { return Err(ReadError::NpyAxes(shape)) };
        let kind = descr.trim_start_matches(['<', '>', '=', '|']);
        let (size, convert) = element::converter(kind).ok_or(ReadError::NpyType(descr.clone()))?;
        dungeon_core::check_shape(rows, cols)?;

        let (lines, width) = if by_column { (cols, rows) } else { (rows, cols) };
        // A type with no mark of its byte order has the machine's.
        let swapped = descr.starts_with(if cfg!(target_endian = "big") { '<' } else { '>' });
        let convert = (swapped || kind != "i4").then_some(convert);
        let array = Self { lines, width, by_column, start, size, swapped, convert };
        let end = array.bytes(lines, 0).saturating_add(start as u64);
        match len {
            Some(len) if len < end => Err(ReadError::NpyCutOff),
            Some(len) if len > end => Err(ReadError::NpyGoesOn),
            _ => Ok(array),
        }
    }

    /// A line and a place in it, as a row and a column.
    fn grid_order(&self, line: usize, at: usize) -> (usize, usize) {
        if self.by_column { (at, line) } else { (line, at) }
    }

    /// The bytes of the elements before this one.
    fn bytes(&self, line: usize, at: usize) -> u64 {
        (line as u64 * self.width as u64 + at as u64).saturating_mul(self.size as u64)
    }

    /// Fills `cells` from `source`, which stands at this element. They may run over several lines.
    fn read(
        &self,
        source: &mut impl Read,
        line: usize,
        at: usize,
        cells: &mut [i32],
    ) -> Result<(), ReadError> {
        let mut fill = |bytes: &mut [u8]| {
            source.read_exact(bytes).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => ReadError::NpyCutOff,
                _ => error.into(),
            })
        };
        let Some(convert) = self.convert else { return fill(bytemuck::cast_slice_mut(cells)) };
        let mut bytes = Vec::new();
        for (cells, at) in cells.chunks_mut(BUFFER).zip((at..).step_by(BUFFER)) {
            bytes.resize(cells.len() * self.size, 0);
            fill(&mut bytes)?;
            convert(&mut bytes, self.swapped, cells).map_err(|(index, why)| {
                let at = at + index;
                let (row, col) = self.grid_order(line + at / self.width + 1, at % self.width + 1);
                ReadError::NpyCell(row, col, why)
            })?;
        }
        Ok(())
    }
}

/// Fills `cells`, in rows of `cols`, from a file that has them column after column.
///
/// They pass through tiles of `width` columns and at most [`RUN`] rows. `read` fills each, given its
/// left column, its top row and its height.
fn transpose(
    cells: &mut [i32],
    cols: usize,
    width: usize,
    mut read: impl FnMut(usize, usize, usize, &mut [i32]) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut buffer = zeros(RUN.min(cells.len() / cols) * width.min(cols))?;
    for left in (0..cols).step_by(width) {
        for (index, band) in cells.chunks_mut(RUN.saturating_mul(cols)).enumerate() {
            let height = band.len() / cols;
            let tile = &mut buffer[..height * width.min(cols - left)];
            read(left, index * RUN, height, tile)?;
            for (at, row) in band[left..].chunks_mut(cols).enumerate() {
                for (cell, column) in row.iter_mut().zip(tile.chunks_exact(height)) {
                    *cell = column[at];
                }
            }
        }
    }
    Ok(())
}

/// These touch no page until it is written, which keeps a false promise cheap.
fn zeros(len: usize) -> Result<Vec<i32>, ReadError> {
    bytemuck::try_zeroed_vec(len).or(Err(ReadError::OutOfMemory))
}
