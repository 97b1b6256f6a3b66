#![doc = include_str!("../README.md")]

mod args;
mod check;
mod cli;
mod compare;
mod convert;
mod destination;
mod explain;
mod generate;
mod input;
mod memory;
mod metered;
mod output;
mod solve;
mod status;
mod strategies;

use std::process::ExitCode;

pub use dungeon_catalog::Strategy;
pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver,
};
use dungeon_measure::trace;
use status::Status;

#[global_allocator]
static HEAP: &trace::Heap = &trace::HEAP;

/// Runs the whole command line on this process's arguments, with `extra` strategies added to the
/// catalog's. Return the result from `main`.
///
/// This crate sets the global allocator, to measure peak memory, so the program cannot set another.
pub fn run(extra: impl IntoIterator<Item = Strategy>) -> ExitCode {
    if let Err(error) = cli::run(Vec::from_iter(extra))
        && !output::is_closed_pipe(&error)
    {
        output::error(error);
    }
    Status::worst()
}
