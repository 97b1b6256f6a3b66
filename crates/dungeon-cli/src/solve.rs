//! `dungeon solve`.

use std::{ffi::OsString, io::Write};

use anyhow::{Result, anyhow};
use dungeon_core::{Grid, Route};
use serde::{Serialize, Serializer};

use crate::{
    args,
    input::{self, Loaded},
    memory::Limit,
    output,
    status::Status,
    strategies::{Strategies, Task},
};

#[derive(clap::Args)]
pub struct Args {
    #[arg(value_name = "INPUT", help = input::HELP, value_hint = clap::ValueHint::FilePath)]
    inputs: Vec<OsString>,

    /// One of `dungeon strategies` [default: wavefront, or checkpoint with --route]
    #[arg(short, long, value_name = "NAME")]
    strategy: Option<String>,

    /// Print the moves too, as R and D
    #[arg(long)]
    route: bool,

    /// The threads for a parallel strategy [default: one a core]
    #[arg(long, value_name = "N", value_parser = args::threads())]
    threads: Option<usize>,

    /// Print a JSON object a line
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
    strategies: &Strategies,
    limit: Limit,
    out: &mut (impl Write + Send),
) -> Result<Status> {
    let default = if args.route { "checkpoint" } else { "wavefront" };
    let (_, task) = strategies.find(args.strategy.as_deref().unwrap_or(default), args.route)?;
    input::refuse_pieces(&args.inputs)?;
    let pool = args::pool(args.threads)?;
    let mut status = Status::Done;
    let inputs = args
        .inputs
        .iter()
        .map(|input| Some(&**input))
        .chain(args.inputs.is_empty().then_some(None));
    for input in inputs {
        let loaded = args.options.load(input, limit);
        match pool.install(|| admit(loaded?, task, strategies, limit)) {
            Ok(grids) => pool.install(|| {
                grids.iter().try_for_each(|grid| print(&solve(task, grid), args.json, out))
            })?,
            Err(error) => {
                output::error(error);
                status = Status::Refused;
            }
        }
        out.flush()?;
    }
    Ok(status)
}

/// The grids, if the task has room for every one of them.
fn admit(
    Loaded { name, grids }: Loaded,
    task: Task,
    strategies: &Strategies,
    limit: Limit,
) -> Result<Vec<Grid>> {
    let admit = |task| grids.iter().try_for_each(|grid| limit.admit(task, grid));
    let Err(why) = admit(task) else { return Ok(grids) };
    let route = matches!(task, Task::Route(_));
    let tasks = strategies.able(route).filter_map(|strategy| Task::of(strategy, route));
    // One that gives no estimate is never refused, but may not fit.
    let tasks = tasks.filter(|task| grids.iter().all(|grid| task.memory(grid) > 0));
    let fitting: Vec<_> = tasks.filter(|&task| admit(task).is_ok()).map(Task::name).collect();
    let advice = match &fitting[..] {
        [] => "no strategy fits, so raise the limit".into(),
        names => format!("these would fit with --strategy: {}", names.join(", ")),
    };
    Err(anyhow!("{name}: {} {why}; {advice}", task.name()))
}

fn solve<'a>(task: Task<'a>, grid: &Grid) -> Answer<'a> {
    let (min_health, route) = task.run(grid);
    let route = route.map(Moves);
    Answer { min_health, rows: grid.rows(), cols: grid.cols(), strategy: task.name(), route }
}

fn print(answer: &Answer, json: bool, out: &mut impl Write) -> std::io::Result<()> {
    match &answer.route {
        _ if json => serde_json::to_writer(&mut *out, answer)?,
        Some(Moves(route)) if !route.moves().is_empty() => {
            write!(out, "{} {route}", answer.min_health)?;
        }
        _ => write!(out, "{}", answer.min_health)?,
    }
    writeln!(out)
}
