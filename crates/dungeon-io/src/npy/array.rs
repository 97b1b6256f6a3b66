//! Where an array's cells lie in its file, and reading runs of them.

use std::{
    io::{self, Read},
    ops::Range,
};

use super::{element, header};
use crate::ReadError;

/// The cells that are read at a time: enough to hide the system call, and few enough to stay in cache.
pub const RUN: usize = 1 << 18;

/// The elements that are converted at a time.
const BUFFER: usize = 1 << 13;

/// A file holds `lines` of `width` elements. They are the grid's rows, or in Fortran order its columns.
#[derive(Debug)]
pub struct Array {
    pub lines: usize,
    pub width: usize,
    pub by_column: bool,
    /// The bytes before the first element.
    pub start: usize,
    /// The bytes of one element.
    pub size: usize,
    swapped: bool,
    /// None if the elements are cells as they stand.
    convert: Option<element::Convert>,
}

impl Array {
    /// The array of a file that begins with `start`, and has `len` bytes if that is known.
    pub fn new(start: &[u8], len: Option<u64>) -> Result<Self, ReadError> {
        let (text, start) = header::text(start).ok_or(ReadError::NpyHeader)?;
        let (descr, by_column, shape) = header::parse(&text).ok_or(ReadError::NpyHeader)?;
        let [rows, cols] = shape[..] else { return Err(ReadError::NpyAxes(shape)) };
        let kind = descr.trim_start_matches(['<', '>', '=', '|']);
        let (size, convert) = element::converter(kind).ok_or(ReadError::NpyType(descr.into()))?;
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
    pub fn grid_order<T>(&self, line: T, at: T) -> (T, T) {
        if self.by_column { (at, line) } else { (line, at) }
    }

    /// The bytes of the elements before this one.
    pub fn bytes(&self, line: usize, at: usize) -> u64 {
        (line as u64 * self.width as u64 + at as u64).saturating_mul(self.size as u64)
    }

    /// Fills `cells` from `source`, which stands at this element. They may run over several lines.
    pub fn read(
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
        let mut buffer = vec![0; cells.len().min(BUFFER) * self.size];
        for (cells, at) in cells.chunks_mut(BUFFER).zip((at..).step_by(BUFFER)) {
            let bytes = &mut buffer[..cells.len() * self.size];
            fill(bytes)?;
            convert(bytes, self.swapped, cells).map_err(|(index, why)| {
                let at = at + index;
                let (row, col) = self.grid_order(line + at / self.width + 1, at % self.width + 1);
                ReadError::NpyCell(row, col, why)
            })?;
        }
        Ok(())
    }
}

/// Fills `cells` with these `rows` and `cols` of a grid that is stored column after column.
///
/// They pass through tiles of `width` columns and at most [`RUN`] rows, which `read` fills with a
/// part of each column from a given one.
pub fn transpose(
    rows: Range<usize>,
    cols: Range<usize>,
    width: usize,
    cells: &mut [i32],
    mut read: impl FnMut(usize, Range<usize>, &mut [i32]) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let mut tile = Vec::new();
    for left in cols.clone().step_by(width) {
        for (top, band) in
            rows.clone().step_by(RUN).zip(cells.chunks_mut(RUN.saturating_mul(cols.len())))
        {
            let height = band.len() / cols.len();
            tile.resize(height * width.min(cols.end - left), 0);
            read(left, top..top + height, &mut tile)?;
            for (at, row) in band[left - cols.start..].chunks_mut(cols.len()).enumerate() {
                for (cell, column) in row.iter_mut().zip(tile.chunks_exact(height)) {
                    *cell = column[at];
                }
            }
        }
    }
    Ok(())
}
