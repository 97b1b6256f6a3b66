#![doc = include_str!("../README.md")]
//!
//! # How it works
//!
//! Each cell depends on the cells below it and to its right, so the cells of one row cannot be
//! worked out at once. Those of a slanted line can:
//!
//! ```text
//!                  <- the sweep moves left       #### this turn    .... done
//!   lane 0, rows  0 to  3  |                            ####....|  \
//!   lane 1, rows  4 to  7  |                        ####........|   |
//!     :                    |            ####....................|   |  a strip
//!   lane 6, rows 24 to 27  |    ####............................|   |
//!   lane 7, rows 28 to 31  |####................................|  /
//!                          |....................................|  the top row of the strip below
//!                          '------------- a block --------------'
//! ```
//!
//! The source uses these words:
//!
//! - A *need* is the least health on entering a cell: `max(1, min(below, right) - cell)`.
//! - A *block* is a rectangle of the grid. Sweeping it turns the needs just below it and just right
//!   of it into the needs of its top row and its left column.
//! - A *strip* is 32 rows of a block, four for each of a vector's eight lanes.
//! - A *layer* is one row of each lane.
//! - A *turn* is one pass of the inner loop. It takes four columns of every row, a *step* for each.
//! - A *seam* is the eight turns in which the lanes leave one strip and enter the next.
//!
//! Read `kernel.rs` first, then `strip.rs`, which drives it, and then `sweep.rs`, which chooses
//! between 32-bit lanes, 64-bit lanes and, by the costs in `cost.rs`, no vectors at all.
#![expect(
    clippy::inline_always,
    reason = "vector code must be inlined into the dispatched function"
)]

mod choices;
mod cost;
mod kernel;
mod lanes;
mod layout;
mod prefetch;
mod scalar;
#[doc(hidden)]
pub mod slab;
#[doc(hidden)]
pub mod small;
mod stream;
mod strip;
#[doc(hidden)]
pub mod sweep;

pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver, survives,
};
pub use stream::BandStream;

/// Sweeps 32 rows at a time in vector registers, on the best instruction set that the CPU has.
///
/// ```
/// use dungeon_simd::{Simd, Solver};
///
/// let dungeon = vec![vec![-2, -3, 3], vec![-5, -10, 1], vec![10, 30, -5]];
/// assert_eq!(Simd.calculate_minimum_hp(&dungeon), Ok(7));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Simd;

impl Solver for Simd {
    fn name(&self) -> &'static str {
        "simd"
    }

    #[inline]
    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        small::min_health(grid).unwrap_or_else(|| sweep_whole(grid))
    }

    #[inline]
    fn calculate_minimum_hp(&self, dungeon: &[Vec<i32>]) -> Result<Health, GridError> {
        // Both shortcuts give up on a bad shape, so that the error always comes from the view.
        match small::min_health_of_rows(dungeon).or_else(|| stream::min_health_of_rows(dungeon)) {
            Some(health) => Ok(health),
            None => GridView::from_vecs(dungeon).map(sweep_whole),
        }
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        let (height, width) = slab::shape(rows, cols);
        Some(sweep::memory(height, width).0)
    }
}

/// The answer for a grid of any shape.
fn sweep_whole(grid: GridView) -> Health {
    scalar::line(grid, 1).unwrap_or_else(|| {
        slab::each(grid, |_, slab, below, right| sweep::Sweep::best().block(slab, below, right))
    })
}
