#![doc = include_str!("../README.md")]

mod diagonal;
mod relay;
mod tiling;
mod wavefront;

pub use diagonal::Diagonal;
use dungeon_core::Bytes;
pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver, survives,
};
pub use wavefront::Wavefront;

/// A bound on what rayon allocates to queue work. What it takes to start a pool is the pool's, and
/// asking how many threads that has would start it.
const QUEUEING: Bytes = Bytes(16 << 10);
