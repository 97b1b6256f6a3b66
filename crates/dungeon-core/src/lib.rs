#![doc = include_str!("../README.md")]

mod grid;
mod route;
mod rules;
mod solver;

pub use grid::{Grid, GridError};
pub use route::{Move, Route, RouteError};
pub use rules::survives;
pub use solver::{Router, Solver};

#[doc(hidden)]
pub use {
    rules::{WALL, floor, need},
    solver::bytes,
};

/// An amount of health, wide enough for the answer on any [`Grid`].
pub type Health = i64;
