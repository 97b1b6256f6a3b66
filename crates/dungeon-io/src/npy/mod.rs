//! The array file of `numpy`: read whole, in little more memory than its grid, or in [`Bands`].

mod array;
mod bands;
mod element;
mod header;

use std::io::Read;

use array::{Array, RUN};
pub use bands::Bands;
use dungeon_core::Grid;
pub use header::{MAGIC, of_grid as header};

use crate::ReadError;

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
    let mut cells = array::zeros(rows, cols)?;
    let mut data = start[array.start..].chain(rest);
    if array.by_column && cols > 1 {
        // A tile is whole columns, or a piece of one, and so is one run of the file.
        let (height, width) = (rows.min(RUN), (RUN / rows).clamp(1, cols));
        let mut tile = array::zeros(height, width)?;
        for left in (0..cols).step_by(width) {
            for top in (0..rows).step_by(height) {
                let height = height.min(rows - top);
                let tile = &mut tile[..height * width.min(cols - left)];
                array.read(&mut data, left, top, tile)?;
                array::transpose(tile, cells[top * cols + left..].chunks_mut(cols).take(height));
            }
        }
    } else {
        array.read(&mut data, 0, 0, &mut cells)?;
    }
    if data.read(&mut [0])? > 0 {
        return Err(ReadError::NpyGoesOn);
    }
    Ok(Grid::new(rows, cols, cells)?)
}
