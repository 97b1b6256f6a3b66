//! What the benchmarks share: the grids, and the references that strategies are measured against.

use std::hint::select_unpredictable;

use dungeon_core::Health;
use dungeon_testkit::Pattern;

/// Runs the examples in the workspace's README and manual, which no published crate can reach.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/library.md")]
#[doc = include_str!("../../docs/large-grids.md")]
#[doc = include_str!("../../docs/tutorial.md")]
struct Manual;

/// The shapes on which the sweep is tuned: tiny, in cache and from memory, rows that collide in the
/// cache, thin grids, and needs past 32 bits.
pub const CASES: [(Pattern, usize, usize); 13] = {
    use Pattern::{Heavy, Mixed};
    [
        (Mixed, 10, 10),
        (Mixed, 200, 200),
        (Mixed, 1000, 1000),
        (Mixed, 1024, 1024),
        (Mixed, 1500, 1500),
        (Mixed, 2000, 2000),
        (Mixed, 4000, 4000),
        (Mixed, 4096, 4096),
        (Mixed, 12_000, 12_000),
        (Mixed, 100, 640_000),
        (Mixed, 640_000, 100),
        (Mixed, 1_000_000, 3),
        (Heavy, 4000, 4000),
    ]
};

/// The usual solution: one indexed row of `i32`. It is wrong once a need passes 32 bits.
#[must_use]
pub fn textbook(dungeon: &[Vec<i32>]) -> Health {
    let cols = dungeon[0].len();
    let mut needs = vec![i32::MAX; cols + 1];
    needs[cols - 1] = 1;
    for cells in dungeon.iter().rev() {
        for col in (0..cols).rev() {
            needs[col] = needs[col].min(needs[col + 1]).wrapping_sub(cells[col]).max(1);
        }
    }
    needs[0].into()
}

/// The same with `right` carried in a register, which spares some CPUs a trip through memory.
#[must_use]
pub fn carried(dungeon: &[Vec<i32>]) -> Health {
    let cols = dungeon[0].len();
    let mut needs = vec![i32::MAX; cols];
    needs[cols - 1] = 1;
    for cells in dungeon.iter().rev() {
        let (cells, mut right) = (&cells[..cols], i32::MAX);
        for col in (0..cols).rev() {
            // With `min` and `max`, this compiles to a branch that random cells mispredict.
            let (below, cell) = (needs[col], cells[col]);
            let via = |next: i32| select_unpredictable(next > cell, next.wrapping_sub(cell), 1);
            right = select_unpredictable(right < below, via(right), via(below));
            needs[col] = right;
        }
    }
    needs[0].into()
}
