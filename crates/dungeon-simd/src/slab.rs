//! Cuts a whole grid along its long side, so that the edges of the sweep stay in cache and their
//! memory follows the short side.

use std::ops::Range;

use dungeon_core::{GridView, Health, WALL};

/// The most rows and columns of a slab, whichever is cut.
pub const TALL: usize = 1 << 10;
pub const WIDE: usize = 1 << 14;

/// The shape of a grid's slabs.
#[must_use]
pub fn shape(rows: usize, cols: usize) -> (usize, usize) {
    if cols > rows.max(WIDE) { (rows, WIDE) } else { (rows.min(TALL), cols) }
}

/// Cuts `0..len` into pieces of `size`, last first; the first piece takes the remainder.
#[inline]
pub fn pieces(len: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (1..=len).rev().step_by(size).map(move |end| end.saturating_sub(size)..end)
}

/// Has `sweep` turn the edges of each slab, last first, and returns the need of the first cell.
/// It is given the row and column at which the slab starts, the slab, `below` and `right`.
#[inline]
pub fn each(
    grid: GridView,
    mut sweep: impl FnMut((usize, usize), GridView, &mut [Health], &mut [Health]),
) -> Health {
    let (height, width) = shape(grid.rows(), grid.cols());
    // Slabs that lie one above another have only the wall on their right.
    let right_len = if width < grid.cols() { height } else { 0 };
    let mut edges = vec![WALL; width + right_len];
    let (below, right) = edges.split_at_mut(width);
    below[width - 1] = 1;
    // Only one of the two loops runs more than once.
    for rows in pieces(grid.rows(), height) {
        for cols in pieces(grid.cols(), width) {
            let below = &mut below[..cols.len()];
            if cols.end < grid.cols() {
                below.fill(WALL);
            }
            sweep((rows.start, cols.start), grid.part(rows.clone(), cols), below, right);
        }
    }
    below[0]
}
