//! Prefetching: asks memory for cells before the kernel loads them, as fast as it uses them.

use fearless_simd::prelude::*;
use prefetch_index::prefetch_index;

use crate::{front::HEIGHT, sweep::Block};

/// The cells in a cache line.
const LINE: usize = 16;

/// The cells that a turn uses, and so fetches.
const RUN: usize = 4 * HEIGHT;

/// A grid of up to this many cells is likely to be in cache already.
const CACHED: usize = 1 << 20;

/// Rows shorter than this end before the CPU has begun to follow them.
const NARROW: usize = 800;

/// Two strips of this width fill 1 MiB of second-level cache.
const WIDE: usize = 8192;

/// A walk back through the grid, in rounds of [`HEIGHT`] runs of cells.
pub struct Ahead<'a> {
    cells: &'a [i32],
    /// Where the first run starts. Like every place here, it may wrap to outside the grid.
    start: usize,
    /// How far it is from one run to the next, and from one round to the next.
    steps: [usize; 2],
    fetched: usize,
}

impl<'a> Ahead<'a> {
    /// Plans the walk for the strip that starts `top` rows into the block, if one would pay.
    #[inline(always)]
    pub fn of_strip<S: Simd>(block: &Block<'a>, top: usize) -> Option<Self> {
        let (cells, stride) = (block.grid.padded_cells(), block.grid.stride());
        let (cols, width) = (block.grid.cols(), block.cols.len());
        let end = block.offset(block.rows.start + top) + width;
        let above = end.wrapping_sub(stride + RUN);
        let (start, steps) = match width {
            _ if cells.len() <= CACHED => return None,
            // The next strip, which is all in one piece.
            _ if cols < NARROW && 2 * width > cols => (above, [RUN, HEIGHT * RUN]),
            // Fetching longer rows pays on Zen 5 and not on Zen 3; AVX-512 tells them apart.
            _ if S::i32s::LEN < 16 => return None,
            // The next strip, a run from each row in turn.
            ..=WIDE => (above, [stride, RUN]),
            // This strip, a little ahead of the kernel.
            _ => (end + (HEIGHT - 1) * stride - 3 * RUN, [stride, RUN]),
        };
        Some(Self { cells, start, steps, fetched: 0 })
    }

    /// Fetches the next run.
    #[inline(always)]
    pub fn fetch(&mut self) {
        let (run, round) = (self.fetched % HEIGHT, self.fetched / HEIGHT);
        let at = self.start.wrapping_sub(run * self.steps[0] + round * self.steps[1]);
        self.fetched += 1;
        if at < self.cells.len() {
            (0..RUN / LINE).rev().for_each(|line| prefetch_index(self.cells, at + line * LINE));
        }
    }
}
