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

use std::{io::Write, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser};
use cli::{Cli, Command, Limited};
use dungeon_catalog::Roster;
pub use dungeon_catalog::Strategy;
pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver,
};
use dungeon_measure::watch;
use status::Status;

#[global_allocator]
static HEAP: &watch::Heap = &watch::HEAP;

/// Runs the whole command line on this process's arguments, with `extra` strategies added to the
/// catalog's. Return the result from `main`.
///
/// This crate sets the global allocator, to measure peak memory, so the program cannot set another.
pub fn run(extra: impl IntoIterator<Item = Strategy>) -> ExitCode {
    let roster = Roster::with(extra).map_err(anyhow::Error::msg);
    if let Err(error) = roster.and_then(|roster| dispatch(&roster))
        && !output::is_closed_pipe(&error)
    {
        output::error(error);
    }
    Status::worst()
}

fn dispatch(roster: &Roster) -> Result<()> {
    compare::serve_if_worker(roster);
    let cli = Cli::parse();
    let out = &mut std::io::BufWriter::new(std::io::stdout());
    match cli.command {
        Command::Solve(Limited { args, limit }) => solve::run(&args, roster, limit, out)?,
        Command::Explain(Limited { args, limit }) => explain::run(&args, roster, limit, out)?,
        Command::Compare(Limited { args, limit }) => compare::run(&args, roster, limit, out)?,
        Command::Gen(Limited { args, limit }) => generate::run(&args, limit, out)?,
        Command::Convert(Limited { args, limit }) => convert::run(&args, limit, out)?,
        Command::Check(args) => check::run(&args, out)?,
        Command::Strategies => strategies::list(roster, out)?,
        Command::Completions { shell } => {
            // Generating straight into a closed pipe would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "dungeon", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(out.flush()?)
}
