//! Prefetching for narrow grids. The CPU follows sixteen long rows by itself, and does it better,
//! but short ones end before it has noticed them.

use prefetch_index::prefetch_index;

use crate::sweep::Block;

/// The cells in a cache line.
const LINE: usize = 16;

/// The width under which prefetching pays.
const NARROW: usize = 800;

/// A grid of up to this many cells is likely to be in cache already.
const CACHED: usize = 1 << 20;

/// Asks for the next strip's cells while this one is swept, at the rate that they are used.
pub struct Ahead<'a> {
    /// The cells not yet asked for.
    cells: &'a [i32],
}

impl<'a> Ahead<'a> {
    /// Starts at the end of the row above the block's row `top`.
    #[inline(always)]
    pub fn above(block: &Block<'a>, top: usize) -> Self {
        let (cells, cols) = (block.grid.padded_cells(), block.grid.cols());
        let pays = cols < NARROW && cells.len() > CACHED && 2 * block.cols.len() > cols;
        Self {
            cells: if pays {
                &cells[..(block.rows.start + top) * block.grid.stride()]
            } else {
                &[]
            },
        }
    }

    /// Fetches as many cells as a turn uses.
    #[inline(always)]
    pub fn fetch(&mut self) {
        if let Some((rest, next)) = self.cells.split_last_chunk::<{ 4 * LINE }>() {
            (0..4).rev().for_each(|line| prefetch_index(next, line * LINE));
            self.cells = rest;
        }
    }
}
