//! `dungeon solve`.

use std::{
    ffi::{OsStr, OsString},
    fmt,
    io::Write,
};

use anyhow::{Context, Result, bail};
use dungeon_catalog::{Roster, Solved, Task};
use dungeon_core::{BandSource, Grid};
use serde::Serialize;

use crate::{args, input, metered::Metered, output};

const EXAMPLES: &str = "Examples:
  dungeon solve --route '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'
  dungeon solve -s rolling level1.csv level2.npy
  dungeon solve --route --max-memory 50M large.npy

The default strategies read an .npy file in pieces, so it may be larger than memory.";

/// Print the least starting health for each grid
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(value_name = "INPUT", help = input::HELP, value_hint = clap::ValueHint::FilePath)]
    inputs: Vec<OsString>,

    /// The strategy to use, such as rolling or checkpoint:k=4; `dungeon strategies` lists them
    /// [default: wavefront, or checkpoint with --route]
    #[arg(short, long, value_name = "NAME")]
    strategy: Option<String>,

    /// Also print the best route, as R for right and D for down
    #[arg(long)]
    route: bool,

    /// The number of threads for a parallel strategy [default: one for each core]
    #[arg(long, value_name = "N", value_parser = args::threads())]
    threads: Option<usize>,

    /// Print one line of JSON for each grid
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: input::Options,
}

#[derive(Serialize)]
struct Answer<'a> {
    min_health: i64,
    rows: usize,
    cols: usize,
    strategy: &'a str,
    /// It goes straight to the output: as a string it would take memory past the limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<fmt::Arguments<'a>>,
}

/// A bad input is reported, and the rest are still solved.
pub fn run(args: &Args, roster: &Roster, out: &mut (impl Write + Send)) -> Result<()> {
    // These are the fastest on large grids.
    let default = if args.route { "checkpoint" } else { "wavefront" };
    let name = args.strategy.as_deref().unwrap_or(default);
    let task = roster.task(name, args.route).map_err(anyhow::Error::msg)?;
    input::refuse_pieces(&args.inputs)?;
    // Estimates of memory are made in the pool too, since they depend on its size.
    let pool = dungeon_measure::machine::pool(args.threads.unwrap_or(0))?;
    let named = args.inputs.iter().map(|input| Some(&**input));
    for input in named.chain(args.inputs.is_empty().then_some(None)) {
        match pool.install(|| args.solve(input, &task, out)) {
            Err(error) if !output::is_closed_pipe(&error) => output::error(error),
            solved => solved?,
        }
        out.flush()?;
    }
    Ok(())
}

impl Args {
    fn solve(&self, input: Option<&OsStr>, task: &Task, out: &mut impl Write) -> Result<()> {
        let (label, limit) = (&task.label, self.options.limit);
        if let Some((name, mut bands)) = self.options.open_npy(input, Metered::new) {
            let (stream, bytes) = task.plan(&bands, limit.0);
            limit.allow(label, bytes).context(name.clone())?;
            if let Some(stream) = stream {
                if !label.config.is_empty() || self.threads > Some(1) {
                    output::note(format_args!(
                        "{name}: the file is streamed on one thread, so settings and --threads have no effect"
                    ));
                }
                let solved = stream.run(&mut bands, limit.0).context(name)?;
                let shape = bands.shape();
                // This clears the progress bar.
                drop(bands);
                return self.print(solved, shape, stream.name(), out);
            }
        }

        let (name, grids) = self.options.load(input)?;
        let held = |grid: &Grid| Grid::memory(grid.shape());
        let total = |grid: &&Grid| held(grid).saturating_add(task.memory(grid.shape()));
        if let Some(costliest) = grids.iter().max_by_key(total) {
            limit.admit(label, costliest, task.memory(costliest.shape())).context(name.clone())?;
        }
        for (grid, number) in grids.iter().zip(1..) {
            let Some(solved) = task.run(grid.view(), limit.0 - held(grid)) else {
                bail!("{name}: {label} reached {limit} on grid {number}");
            };
            self.print(solved, grid.shape(), &label.name, out)?;
        }
        Ok(())
    }

    fn print(
        &self,
        (min_health, route): Solved,
        (rows, cols): (usize, usize),
        strategy: &str,
        out: &mut impl Write,
    ) -> Result<()> {
        let answer = Answer { min_health, rows, cols, strategy, route: None };
        match route {
            Some(route) if self.json => {
                output::json_line(&Answer { route: Some(format_args!("{route}")), ..answer }, out)?;
            }
            None if self.json => output::json_line(&answer, out)?,
            Some(route) if !route.moves().is_empty() => writeln!(out, "{min_health} {route}")?,
            _ => writeln!(out, "{min_health}")?,
        }
        Ok(())
    }
}
