//! The primitive that `Simd`, `Wavefront` and `Checkpoint` are made of: given the needs along the
//! bottom and right of a block, find those along its top and left.
//!
//! This is for sibling crates, and may change in any release.

use std::{array::from_fn, hint::select_unpredictable, ops::Range};

use dungeon_core::{Grid, Health, WALL, exit_row, need, sum_of_products};
use fearless_simd::{Level, dispatch, i32x8, i64x8};

pub use crate::front::HEIGHT;
use crate::{lanes::LONGEST_ROUTE, strip};

/// A rectangle of a grid.
#[derive(Clone, Debug)]
pub struct Block<'a> {
    pub grid: &'a Grid,
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Block<'_> {
    /// A part of this block, counted from its first cell.
    #[must_use]
    pub fn part(&self, rows: &Range<usize>, cols: &Range<usize>) -> Self {
        let (top, left) = (self.rows.start, self.cols.start);
        Self {
            grid: self.grid,
            rows: top + rows.start..top + rows.end,
            cols: left + cols.start..left + cols.end,
        }
    }

    /// Where the block's part of a row starts in the grid's buffer.
    #[inline]
    pub(crate) fn offset(&self, row: usize) -> usize {
        row * self.grid.stride() + self.cols.start
    }
}

/// The sweep on one instruction set.
#[derive(Clone, Copy, Debug)]
pub struct Sweep(Level);

impl Sweep {
    /// On the best instruction set that this CPU has.
    #[must_use]
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// On each instruction set that this CPU has, with its name.
    #[must_use]
    pub fn all() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("sse2", best.as_sse2().map(Level::Sse2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("avx512", best.as_avx512().map(Level::Avx512)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("native", Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some((name, Self(level?)))).collect()
    }

    /// Turns `below`, the needs just under `block`, into those of its top row, and `right`, the
    /// needs just right of it, into those of its left column.
    ///
    /// # Panics
    /// If the edges are not as long as the block's sides.
    pub fn block(self, block: &Block, below: &mut [Health], right: &mut [Health]) {
        assert_eq!((right.len(), below.len()), (block.rows.len(), block.cols.len()));
        let grid = block.grid;
        // Under this size most lanes would be idle.
        if right.len() >= 4 && below.len() >= 8 {
            if grid.fits_i32() {
                return dispatch!(self.0, simd => strip::sweep::<_, i32x8<_>>(simd, block, below, right));
            } else if grid.rows() + grid.cols() <= LONGEST_ROUTE {
                return dispatch!(self.0, simd => strip::sweep::<_, i64x8<_>>(simd, block, below, right));
            }
        }
        let (single, pairs) = right.as_rchunks_mut::<2>();
        for (index, right) in pairs.iter_mut().enumerate().rev() {
            plain(block, single.len() + 2 * index, below, right);
        }
        if let Some(right) = single.first_chunk_mut::<1>() {
            plain(block, 0, below, right);
        }
    }

    /// The answer for a whole grid.
    #[must_use]
    pub fn min_health(self, grid: &Grid) -> Health {
        if grid.rows() == 1 || grid.cols() == 1 {
            return line(grid.padded_cells());
        }
        // Only one of the two loops runs more than once.
        let (height, width) = slab(grid.rows(), grid.cols());
        let (mut below, mut right) = (exit_row(width), vec![WALL; height]);
        for rows in pieces(grid.rows(), height) {
            let right = &mut right[..rows.len()];
            right.fill(WALL);
            for cols in pieces(grid.cols(), width) {
                let below = &mut below[..cols.len()];
                if cols.end < grid.cols() {
                    below.fill(WALL);
                }
                self.block(&Block { grid, rows: rows.clone(), cols }, below, right);
            }
        }
        right[0]
    }
}

/// A bound on the bytes that sweeping a block takes: its two edges, and the kernel's copies of one
/// edge and one row.
#[must_use]
pub fn memory(rows: usize, cols: usize) -> u64 {
    let (need, cell) = (size_of::<Health>(), size_of::<i32>());
    sum_of_products(&[
        &[rows, need],
        &[cols, need],
        &[cols.saturating_add(2 * strip::REACH), need + cell],
    ])
}

/// The shape of the pieces in which a whole grid is swept. Its long side is cut, so that the
/// edges stay in cache and their memory follows the short side.
pub(crate) fn slab(rows: usize, cols: usize) -> (usize, usize) {
    if cols > rows.max(1 << 14) { (rows, 1 << 14) } else { (rows.min(1 << 10), cols) }
}

/// Cuts `0..len` into pieces of `size`, last first; the first piece takes the remainder.
pub fn pieces(len: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (1..=len).rev().step_by(size).map(move |end| end.saturating_sub(size)..end)
}

/// Sweeps the `N` rows that start `top` rows into the block, without vectors. The CPU overlaps them.
fn plain<const N: usize>(block: &Block, top: usize, below: &mut [Health], edge: &mut [Health; N]) {
    let cells: [_; N] = from_fn(|row| {
        &block.grid.row(block.rows.start + top + row)[block.cols.start..][..below.len()]
    });
    let mut right = *edge;
    for col in (0..below.len()).rev() {
        let mut under = below[col];
        for row in (0..N).rev() {
            under = need(cells[row][col], under, right[row]);
            right[row] = under;
        }
        below[col] = under;
    }
    *edge = right;
}

/// A single row or column has one route, and the lowest point of its running sum decides.
fn line(cells: &[i32]) -> Health {
    // Four minimums side by side, since one would wait for itself.
    let (mut total, mut lowest) = (0, [0; 4]);
    let mut walk = |cells: &[i32]| {
        for (lowest, &cell) in lowest.iter_mut().zip(cells) {
            total += Health::from(cell);
            *lowest = select_unpredictable(total < *lowest, total, *lowest);
        }
    };
    let (quads, rest) = cells.as_chunks::<4>();
    for quad in quads {
        walk(quad);
    }
    walk(rest);
    1 - lowest.into_iter().fold(0, Health::min)
}
