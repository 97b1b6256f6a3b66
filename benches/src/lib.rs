//! What the benchmarks share: the grids, and the references that strategies are measured against.

use dungeon_core::{Grid, Health};
use dungeon_testkit::Pattern;
use rayon::prelude::*;

/// Runs the examples in the workspace's README, which no published crate can reach.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

/// A grid to measure on.
#[derive(Clone, Copy, Debug)]
pub struct Case(pub Pattern, pub usize, pub usize);

impl Case {
    /// Such as `mixed/2000x2000`.
    #[must_use]
    pub fn id(self) -> String {
        format!("{}/{}x{}", self.0, self.1, self.2)
    }

    /// The grid, the same every time.
    ///
    /// # Panics
    /// If it does not fit in memory.
    #[must_use]
    pub fn grid(self) -> Grid {
        self.0.grid(self.1, self.2, 1).expect("a benchmark's grid fits in memory")
    }
}

/// The shapes on which the sweep is tuned: in cache and from memory, rows that collide in the
/// cache, thin grids, and needs past 32 bits.
pub const CASES: [Case; 13] = {
    use Pattern::{Corridor, Heavy, Mixed};
    [
        Case(Mixed, 200, 200),
        Case(Mixed, 1000, 1000),
        Case(Mixed, 1024, 1024),
        Case(Mixed, 2000, 2000),
        Case(Corridor, 2000, 2000),
        Case(Mixed, 8192, 8192),
        Case(Mixed, 12_000, 12_000),
        Case(Mixed, 100, 640_000),
        Case(Mixed, 640_000, 100),
        Case(Mixed, 1, 4_000_000),
        Case(Mixed, 4_000_000, 1),
        Case(Mixed, 3, 1_000_000),
        Case(Heavy, 4000, 4000),
    ]
};

/// The usual solution: one indexed row of `i32`. It is wrong once a need passes 32 bits.
#[must_use]
pub fn textbook(grid: &Grid) -> Health {
    let cols = grid.cols();
    let mut needs = vec![i32::MAX; cols + 1];
    needs[cols - 1] = 1;
    for row in (0..grid.rows()).rev() {
        let cells = grid.row(row);
        for col in (0..cols).rev() {
            needs[col] = needs[col].min(needs[col + 1]).wrapping_sub(cells[col]).max(1);
        }
    }
    needs[0].into()
}

/// Reads every cell once, in order: the speed of memory on one thread.
#[must_use]
pub fn sum(grid: &Grid) -> i32 {
    add(grid.padded_cells())
}

/// [`sum`] on every thread of the pool.
#[must_use]
pub fn parallel_sum(grid: &Grid) -> i32 {
    grid.padded_cells().par_chunks(1 << 18).map(add).reduce(|| 0, i32::wrapping_add)
}

fn add(cells: &[i32]) -> i32 {
    cells.iter().copied().fold(0, i32::wrapping_add)
}
