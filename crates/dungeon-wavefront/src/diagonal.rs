use dungeon_core::{Bytes, GridView, Health, Solver, WALL, need};
use rayon::prelude::*;

/// The textbook parallel form: the cells of an anti-diagonal at once, on the caller's rayon pool.
///
/// It is slower than one plain loop. [`Wavefront`](crate::Wavefront) applies the same idea to
/// tiles of many cells, and is far faster.
///
/// ```
/// use dungeon_wavefront::{Diagonal, Solver};
///
/// let dungeon = vec![vec![-2, -3, 3], vec![-5, -10, 1], vec![10, 30, -5]];
/// assert_eq!(Diagonal.calculate_minimum_hp(&dungeon), Ok(7));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Diagonal;

/// The fewest cells that are worth handing to another thread.
const GRAIN: usize = 512;

impl Solver for Diagonal {
    fn name(&self) -> &'static str {
        "diagonal"
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        let (rows, cols) = grid.shape();
        // Both are indexed by row. A row is a wall until the diagonals reach it.
        let (mut last, mut next) = (vec![WALL; rows + 1], vec![WALL; rows + 1]);
        last[rows - 1] = 1;
        // Entering the pool once spares every diagonal a hand-over from the calling thread.
        rayon::scope(|_| {
            for diagonal in (0..rows + cols - 1).rev() {
                let (top, bottom) = (diagonal.saturating_sub(cols - 1), diagonal.min(rows - 1));
                // Each thread takes a run, so that it looks into the view once and not for each cell.
                next[top..=bottom].par_chunks_mut(GRAIN).enumerate().for_each(|(run, slots)| {
                    let (grid, last) = (grid, &last[..]);
                    for (slot, row) in slots.iter_mut().zip(top + run * GRAIN..) {
                        *slot = need(grid[(row, diagonal - row)], last[row + 1], last[row]);
                    }
                });
                std::mem::swap(&mut last, &mut next);
            }
        });
        last[0]
    }

    fn working_memory(&self, rows: usize, _cols: usize) -> Option<u64> {
        Some((Bytes::NEED * rows.saturating_add(1) * 2 + crate::QUEUEING).0)
    }
}
