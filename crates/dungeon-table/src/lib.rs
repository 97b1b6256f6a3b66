#![doc = include_str!("../README.md")]

mod bits;
mod memo;
mod needs;
mod table;

pub use bits::Bits;
pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver, survives,
};
pub use memo::Memo;
pub use needs::Needs;
pub use table::Table;
