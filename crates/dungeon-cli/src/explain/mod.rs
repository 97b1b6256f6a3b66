//! `dungeon explain`.

mod json;
mod text;

use std::{ffi::OsString, io::Write, path::PathBuf, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use dungeon_catalog::{Roster, Task, teaching};
use dungeon_core::{Grid, Health, Route, Router, Solver};
use dungeon_draw::{
    explain::{
        Explanation, Work, page,
        panels::{self, MOST_PANELS},
        picture,
    },
    words,
};
use dungeon_measure::{
    race::{self, Dropout},
    trace::Trace,
};
use dungeon_testkit::{
    Mistake,
    study::{Study, is_small},
};
use itertools::Itertools;

use crate::{
    args, input,
    output::{self, NewFile},
    status::Status,
};

/// Show how the answer comes about, and how strategies work, in the terminal or on a page
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("watching").args(["strategy", "html"]).multiple(true))]
#[command(after_help = "Examples:
  dungeon explain '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --moves DDRR
  dungeon gen 16 --range -9..5 | dungeon explain --html lesson.html
  dungeon explain '[[0,-1,2],[0,0,0]]' --mistake best-sum
  dungeon gen 400 | dungeon explain -s bisect,checkpoint:k=3 --route --svg work.svg")]
pub struct Args {
    #[arg(help = input::HELP, value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    /// Write the lesson, a web page that steps through the strategies, for this grid
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Also draw the grid and its route, or with -s how each strategy reads the grid
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Show where these known wrong methods fail on the grid
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = args::one_of(Mistake::ALL, Solver::name))]
    mistake: Vec<Mistake>,

    /// Replay a route of your own, written with R for right and D for down
    #[arg(long, value_name = "RRDD")]
    moves: Option<String>,

    /// Watch these strategies at work, such as rolling,wavefront:tile=4. Without this, --html watches
    /// table, rolling, checkpoint, wavefront, memo and bisect
    #[arg(short, long, value_name = "NAMES", value_delimiter = ',')]
    strategy: Vec<String>,

    /// Ask the strategies for the route, if they can find one
    #[arg(long, requires = "watching")]
    route: bool,

    /// The number of threads for a parallel strategy [default: one for each core]
    #[arg(long, value_name = "N", requires = "watching", value_parser = args::threads())]
    threads: Option<usize>,

    /// Skip a strategy that takes longer than this [default: 10s, and more on large grids]
    #[arg(long, value_name = "TIME", requires = "watching", value_parser = args::timeout)]
    timeout: Option<Duration>,

    /// Print one line of JSON for each grid, with the whole table, the route and the health along it
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: input::Options,
}

pub fn run(args: &Args, roster: &Roster, out: &mut impl Write) -> Result<()> {
    let picks = tasks(&args.strategy, args.route, roster)?;
    let mut svg = NewFile::ending_in(&["svg"], args.svg.as_deref())?;
    let mut html = NewFile::ending_in(&["html", "htm"], args.html.as_deref())?;
    let (name, grids) = args.options.load(args.input.as_deref())?;
    if svg.is_some() || html.is_some() {
        let flag = if html.is_some() { "--html" } else { "--svg" };
        ensure!(picks.len() <= MOST_PANELS, "{flag} draws at most {MOST_PANELS} strategies");
        ensure!(grids.len() == 1, "{name} holds {} grids, and {flag} draws one", grids.len());
    }
    // Whatever is refused is refused before anything is printed.
    for grid in &grids {
        args.admit(grid, &picks).with_context(|| name.clone())?;
    }

    for (index, grid) in grids.into_iter().enumerate() {
        let mut watched = picks.clone();
        if html.is_some() && picks.is_empty() {
            watched = tasks(&teaching::set(grid.rows(), grid.cols()), true, roster)?;
            watched.retain(|task| args.admit_watching(task, &grid).is_ok());
        }
        let explanation = args.explain(grid, watched).with_context(|| name.clone())?;
        if let Some(svg) = svg.take() {
            let draw = if picks.is_empty() { picture::draw } else { panels::draw };
            svg.write(|file| write!(file, "{}", draw(&explanation)))?;
        }
        if let Some(html) = html.take() {
            let page = page::draw(&json::given(&explanation, &picks));
            html.write(|file| write!(file, "{page}"))?;
        }
        if args.json {
            output::json_line(&json::record(&explanation), out)?;
        } else if args.html.is_some() {
            writeln!(out, "{}", text::brief(&explanation))?;
        } else {
            let gap = if index > 0 { "\n" } else { "" };
            writeln!(out, "{gap}{}", text::full(&explanation))?;
        }
    }
    if let Some(page) = &args.html {
        out.flush()?;
        output::note(format_args!("wrote {}; open it in a browser", page.display()));
    }
    Ok(())
}

/// For the route, a strategy that has none gives its answer, unless no other has one either.
fn tasks(names: &[String], route: bool, roster: &Roster) -> Result<Vec<Task>> {
    let any_routes = names.iter().any(|name| roster.task(name, route).is_ok());
    let tasks = names.iter().map(|name| match roster.task(name, route) {
        Err(_) if any_routes => roster.task(name, false),
        task => task,
    });
    tasks.try_collect().map_err(anyhow::Error::msg)
}

impl Args {
    fn admit(&self, grid: &Grid, picks: &[Task]) -> Result<()> {
        let (rows, cols) = grid.shape();
        let limit = self.options.limit;
        let route = teaching::Checkpoint::default().route_memory(rows, cols);
        limit.admit("the route", grid, route.unwrap_or(0))?;
        if self.json {
            let table = teaching::REFERENCE.route_memory(rows, cols);
            limit.admit("the table for --json", grid, table.unwrap_or(0))?;
        }
        if !self.mistake.is_empty() {
            limit.admit("showing a mistake", grid, Study::memory(grid))?;
        }
        picks.iter().try_for_each(|task| self.admit_watching(task, grid))?;
        self.moves(grid).map(drop)
    }

    fn admit_watching(&self, task: &Task, grid: &Grid) -> Result<()> {
        let working = task.memory(grid.shape()).saturating_add(Trace::memory(grid));
        self.options.limit.admit(format_args!("watching {}", task.label), grid, working)
    }

    fn moves(&self, grid: &Grid) -> Result<Option<Route>> {
        let moves = self.moves.as_deref().map(|moves| Route::parse(grid.view(), moves));
        moves.transpose().context("--moves")
    }

    fn explain(&self, grid: Grid, tasks: Vec<Task>) -> Result<Explanation> {
        let route = teaching::Checkpoint::default().route(&grid);
        Ok(Explanation {
            needs: (self.json || is_small(&grid)).then(|| teaching::Table.needs(&grid)),
            works: self.watch(tasks, &grid, route.health())?,
            studies: self.mistake.iter().map(|mistake| Study::of(mistake, &grid, &route)).collect(),
            moves: self.moves(&grid)?,
            grid,
            route,
        })
    }

    fn watch(&self, tasks: Vec<Task>, grid: &Grid, least: Health) -> Result<Vec<Work>> {
        let limit = self.options.limit;
        let board = panels::board(grid, tasks.len());
        let timeout = self.timeout.unwrap_or(args::default_timeout(board.cells()));
        let watch = |task: Task| {
            let label = &task.label;
            let trace =
                race::trace(&task, grid, board, limit.0, timeout, self.threads.unwrap_or(0));
            let note = match &trace {
                Ok(Trace { answer, .. }) if *answer != least => {
                    Status::Failed.record();
                    Some(format!("{label} answers {answer}, but the right answer is {least}."))
                }
                Ok(Trace { delegate: Some(other), .. }) => {
                    Some(format!("On this grid, {label} ran the same code as {other}."))
                }
                Ok(_) => None,
                Err(Dropout::Needs { .. }) => {
                    bail!("watching {label} would go past {limit} on this grid")
                }
                Err(dropout) => {
                    if !dropout.is_skip() {
                        Status::Failed.record();
                    }
                    Some(format!("{label} {}.", words::dropout(dropout)))
                }
            };
            Ok(Work { task, trace: trace.ok(), note })
        };
        tasks.into_iter().map(watch).collect()
    }
}
