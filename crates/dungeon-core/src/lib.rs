#![doc = include_str!("../README.md")]

mod bytes;
mod grid;
mod route;
mod rules;
#[cfg(feature = "serde")]
mod serialize;
mod shape;
mod solver;
mod source;
mod view;

pub use grid::Grid;
pub use route::{Move, Route, RouteError};
pub use rules::{WALL, exit_row, need, survives};
pub use shape::GridError;
pub use solver::{Router, Solver};
pub use source::BandSource;
pub use view::GridView;
#[doc(hidden)]
pub use {bytes::Bytes, shape::check_shape};

/// An amount of health, wide enough for the answer on any [`Grid`].
pub type Health = i64;
