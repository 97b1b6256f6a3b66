#![doc = include_str!("../README.md")]
#![expect(
    clippy::inline_always,
    reason = "vector code must be inlined into the dispatched function"
)]

mod ahead;
mod choices;
mod front;
mod lanes;
mod load;
mod notes;
mod plain;
mod skew;
#[doc(hidden)]
pub mod slab;
#[doc(hidden)]
pub mod small;
mod stream;
mod strip;
#[doc(hidden)]
pub mod sweep;
mod taps;

pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver,
};
pub use stream::BandStream;

/// Sweeps sixteen rows at a time in vector registers, on the best instruction set that the CPU has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Simd;

impl Solver for Simd {
    fn name(&self) -> &'static str {
        "simd"
    }

    fn min_health(&self, grid: &Grid) -> Health {
        self.min_health_of(grid.view())
    }

    #[inline]
    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        small::min_health(grid).unwrap_or_else(|| sweep::Sweep::best().min_health(grid))
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        let (height, width) = slab::shape(rows, cols);
        Some(sweep::memory(height, width))
    }
}
