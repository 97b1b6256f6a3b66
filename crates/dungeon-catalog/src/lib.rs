#![doc = include_str!("../README.md")]

mod label;
mod list;
mod roster;
mod shape;
mod solved;
mod strategy;
mod stream;
mod task;
#[doc(hidden)]
pub mod teaching;

pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver, survives,
};
pub use list::strategies;
pub use strategy::Strategy;
#[doc(hidden)]
pub use {
    label::Label, roster::Roster, shape::Shape, solved::Solved, strategy::Setting, stream::Stream,
    task::Task,
};
