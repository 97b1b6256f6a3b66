//! The array file of `numpy`: read whole, in little more memory than its grid, or in [`Bands`].

mod array;
mod bands;
mod element;
mod header;

use std::io::Read;

use array::{Array, RUN, transpose};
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
    // These touch no page until it is written, which keeps a false promise cheap.
    let mut cells =
        bytemuck::try_zeroed_vec(rows.saturating_mul(cols)).or(Err(ReadError::OutOfMemory))?;
    let mut data = start[array.start..].chain(rest);
    if array.by_column {
        // A tile is whole columns, or a piece of one, and so is the next run of the file.
        transpose(0..rows, 0..cols, (RUN / rows).max(1), &mut cells, |line, part, tile| {
            array.read(&mut data, line, part.start, tile)
        })?;
    } else {
        array.read(&mut data, 0, 0, &mut cells)?;
    }
    if data.read(&mut [0])? > 0 {
        return Err(ReadError::NpyGoesOn);
    }
    Ok(Grid::new(rows, cols, cells)?)
}
