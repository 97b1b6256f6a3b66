//! `dungeon solve`.

use std::{
    ffi::{OsStr, OsString},
    io::Write,
};

use anyhow::{Context, Result, anyhow};
use dungeon_catalog::{Roster, Solved, Stream, Task};
use dungeon_core::{BandSource, Grid, Route};
use dungeon_io::Bands;
use serde::{Serialize, Serializer};

use crate::{
    args,
    input::{self, Loaded},
    memory::Limit,
    metered::Metered,
    output,
};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    route: Option<Moves>,
}

/// A route that goes straight to the output: as a string it would take memory past the limit.
struct Moves(Route);

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A bad input is reported, and the rest are still solved.
pub fn run(
    args: &Args,
    roster: &Roster,
    limit: Limit,
    out: &mut (impl Write + Send),
) -> Result<()> {
    let name = args.strategy.as_deref().unwrap_or(Roster::default_name(args.route));
    let task = roster.task(name, args.route).map_err(anyhow::Error::msg)?;
    input::refuse_pieces(&args.inputs)?;
    let job = Job { args, task, limit };
    // Estimates of memory are made in the pool too, since they depend on its size.
    let pool = args::pool(args.threads)?;
    let named = args.inputs.iter().map(|input| Some(&**input));
    for input in named.chain(args.inputs.is_empty().then_some(None)) {
        match pool.install(|| job.solve(input, out)) {
            Err(error) if !output::is_closed_pipe(&error) => output::error(error),
            solved => solved?,
        }
        out.flush()?;
    }
    Ok(())
}

struct Job<'a> {
    args: &'a Args,
    task: Task,
    limit: Limit,
}

impl Job<'_> {
    fn solve(&self, input: Option<&OsStr>, out: &mut impl Write) -> Result<()> {
        let Self { args, task, limit } = self;
        if let Some((name, bands)) = args.options.open_npy(input, Metered::new) {
            let (stream, bytes) = task.plan(&bands, limit.0);
            limit.allow(&task.label, bytes).with_context(|| name.clone())?;
            if let Some(stream) = stream {
                return self.stream(name, bands, stream, out);
            }
        }
        let Loaded { name, grids } = args.options.load(input, *limit)?;
        self.solve_in_memory(&grids, out).context(name)
    }

    fn stream(
        &self,
        name: String,
        mut bands: Bands<Metered>,
        stream: Stream,
        out: &mut impl Write,
    ) -> Result<()> {
        if !self.task.label.config.is_empty() || self.args.threads > Some(1) {
            output::note(format_args!(
                "{name}: the file is streamed on one thread, so settings and --threads have no effect"
            ));
        }
        let solved = stream.run(&mut bands, self.limit.0).context(name)?;
        let shape = bands.shape();
        // This clears the progress bar.
        drop(bands);
        self.print(solved, shape, stream.name(), out)
    }

    fn solve_in_memory(&self, grids: &[Grid], out: &mut impl Write) -> Result<()> {
        let Self { task, limit, .. } = self;
        let held = |grid: &Grid| Grid::memory(grid.shape());
        let working = |grid: &Grid| task.memory(grid.shape());
        if let Some(costliest) =
            grids.iter().max_by_key(|grid| held(grid).saturating_add(working(grid)))
        {
            limit.admit(&task.label, costliest, working(costliest))?;
        }
        for (grid, number) in grids.iter().zip(1..) {
            let solved = task.within(limit.0 - held(grid)).run(grid.view());
            let solved =
                solved.map_err(|_| anyhow!("{} reached {limit} on grid {number}", task.label))?;
            self.print(solved, (grid.rows(), grid.cols()), &task.label.name, out)?;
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
        match route {
            route if self.args.json => {
                let route = route.map(Moves);
                output::json_line(&Answer { min_health, rows, cols, strategy, route }, out)?;
            }
            Some(route) if !route.moves().is_empty() => writeln!(out, "{min_health} {route}")?,
            _ => writeln!(out, "{min_health}")?,
        }
        Ok(())
    }
}
