//! `dungeon compare`.

mod document;
mod gate;
mod lineup;
mod records;
mod report;
mod subject;
mod tables;
mod words;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Result, ensure};
use document::Format;
use dungeon_catalog::Roster;
use dungeon_draw::chart::Charts;
use dungeon_measure::race::{Allowance, Comparison, Race, Series};
use itertools::Itertools;

use crate::{
    args,
    output::{self, NewFile, Progress, float, plain},
    status::Status,
};

/// The time for a grid unless `--time` is given, and for all of them together.
const GRID_BUDGET: Duration = Duration::from_secs(3);
const WHOLE_BUDGET: Duration = Duration::from_secs(60);

/// With more races than this there is no summary, which nobody could read, and so no growth.
const MOST_RACES: usize = 100;

/// A gate may take so many times as long. It needs that only for a contender that is near its limit.
const GATE_PATIENCE: u32 = 10;

/// Race strategies or your own files, and say which is faster and what memory each takes
#[derive(clap::Args)]
#[group(skip)]
#[command(
    after_help = "Examples:\n  dungeon compare --size 2000 --plot chart.svg\n  dungeon compare table.py row.py --format html > report.html\n  dungeon compare --size 2000 -s wavefront:tile\n  dungeon compare level1.csv --route --format csv\n  dungeon compare -s simd --against @./yesterday --max-regression 5%"
)]
pub struct Args {
    /// The strategies or files to race, separated by commas [default: every strategy]
    ///
    /// Each is a strategy (simd), a strategy at one setting (checkpoint:k=4), every value of a
    /// setting (checkpoint:k), a solution file that `dungeon check` takes (mine.cpp), or a strategy
    /// in a saved copy of this program (simd@./yesterday).
    #[arg(short, long, value_name = "NAMES", value_delimiter = ',')]
    strategy: Vec<String>,

    /// Give each speed relative to this contender's, or with @PROGRAM to that of the same strategy
    /// in a saved copy of this program [default: rolling if it races, or else the first]
    #[arg(long, value_name = "NAME")]
    against: Option<String>,

    /// The function to call in each file, if it has several or names it differently
    #[arg(long, value_name = "NAME")]
    method: Option<String>,

    /// Exit with 1 if a contender is skipped, or takes more time or memory than its
    /// reference by more than this, such as 5%
    #[arg(long, value_name = "PERCENT", value_parser = gate::percentage, allow_hyphen_values = true)]
    max_regression: Option<f64>,

    /// The time budget for each grid. Six rounds always run, and timing ends early once every verdict
    /// is settled [default: 3s, or 30s with --max-regression]
    #[arg(long, value_name = "TIME", value_parser = args::timeout)]
    time: Option<Duration>,

    /// The sizes of thread pool, such as 1,2 [default: one thread a core]
    #[arg(long, value_name = "COUNTS", value_delimiter = ',', value_parser = args::threads())]
    threads: Vec<usize>,

    /// Race to find the route, and not only the answer
    #[arg(long)]
    route: bool,

    /// Skip a contender if one run takes longer [default: 10s, and more on large grids]
    #[arg(long, value_name = "TIME", value_parser = args::timeout)]
    timeout: Option<Duration>,

    /// How to print the results
    #[arg(long, default_value = "table")]
    format: Format,

    /// Also draw the results as charts
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    grids: subject::Args,
}

impl Args {
    /// What is allowed on one of `count` grids, which has so many `cells`.
    fn allowance(&self, count: usize, cells: usize) -> Allowance {
        let mut budget = GRID_BUDGET.min(WHOLE_BUDGET.div_f64(float(count)));
        if self.max_regression.is_some() {
            budget *= GATE_PATIENCE;
        }
        Allowance {
            budget: self.time.unwrap_or(budget),
            timeout: self.timeout.unwrap_or(args::default_timeout(cells)),
            memory: self.grids.options.limit.0,
            slowdown: self.max_regression.map(gate::factor),
        }
    }
}

/// Shows who is running on which grid, until it is dropped.
fn spinner() -> impl Fn(String) {
    let bar = Progress::new("{spinner} {msg}");
    move |running| bar.show(plain(&running), 0, 0)
}

pub fn run(args: &Args, roster: &Roster, out: &mut impl Write) -> Result<()> {
    let picture = NewFile::ending_in(&["svg"], args.plot.as_deref())?;
    let names = args.strategy.iter().cloned().chain(args.grids.solutions()).collect_vec();
    let entrants = lineup::entrants(&names, args.against.as_deref(), args.route, roster)?;
    ensure!(
        args.max_regression.is_none() || entrants.len() > 1,
        "--max-regression needs a reference, as in --against @./yesterday"
    );
    let has_files = entrants.iter().any(|entrant| entrant.strategy.is_none());
    let grids = args.grids.grids(has_files)?;
    let mut pools = args.threads.clone();
    if pools.is_empty() {
        pools.push(dungeon_measure::machine::pool(0)?.current_num_threads());
    }
    if cfg!(debug_assertions) {
        output::warn("this is a debug build, so the times mislead; build with --release");
    }
    let contenders =
        entrants.into_iter().map(|entrant| entrant.into_contender(args.method.as_deref(), roster));
    let mut comparison = Comparison::new(contenders.collect(), pools.clone());
    let count = grids.len();
    let has_summary = count * pools.len() <= MOST_RACES;
    let waits_for_growth = has_summary && matches!(args.format, Format::Csv | Format::Json);
    let generate = |subject: &_| args.grids.generate(subject);

    let (mut races, mut written, mut running) = (Vec::new(), Ok(()), Ok(()));
    for (subject, grid) in grids {
        let allowance = args.allowance(count, subject.cells());
        let printed = races.len();
        running = grid.map_or_else(|| generate(&subject), Ok).and_then(|grid| {
            races.extend(comparison.race(&subject, &grid, allowance, &spinner())?);
            Ok(())
        });
        if written.is_ok() && !waits_for_growth {
            written = print(args.format, &races, printed, &[], out);
        }
        // With nobody reading, the races go on only for the sake of a picture or of the gate.
        let is_pointless = written.is_err() && picture.is_none() && args.max_regression.is_none();
        if running.is_err() || is_pointless {
            break;
        }
    }
    if races.is_empty() {
        return running;
    }
    let mut series = Vec::new();
    if has_summary && written.is_ok() {
        series = comparison.series(&races, &generate, args.allowance(count, 0), &spinner());
    }
    if waits_for_growth {
        written = print(args.format, &races, 0, &series, out);
    }

    let failures = gate::failures(&races, args.max_regression);
    // In a terminal, the failures follow on standard error.
    let mut verdicts = if args.format == Format::Table { Vec::new() } else { failures.clone() };
    if let Some(percent) = args.max_regression
        && failures.is_empty()
        && running.is_ok()
    {
        verdicts.push(format!("No row was shown to be past --max-regression {percent}%"));
    }
    let charts = || Charts::of(&races, pools.len());
    let ending = match args.format {
        Format::Table | Format::Markdown => tables::ending(args.format, &races, &series, verdicts),
        Format::Html => report::page(&races, &series, verdicts, charts().as_ref()),
        Format::Csv => String::new(),
        Format::Json => "\n]\n".into(),
    };
    written = written.and_then(|()| out.write_all(ending.as_bytes())).and_then(|()| out.flush());
    for failure in &failures {
        output::fail(Status::Failed, plain(failure));
    }
    if let Some(file) = picture {
        match charts() {
            Some(charts) => file.write(|file| file.write_all(charts.picture().as_bytes()))?,
            None => output::warn("there is nothing to plot: no contender was timed"),
        }
    }
    // What was raced before an error is printed whole.
    running?;
    Ok(written?)
}

/// Prints the `races` after the first so many, which are `printed`. A page is written only at the end.
fn print(
    format: Format,
    races: &[Race],
    printed: usize,
    series: &[Series],
    out: &mut impl Write,
) -> io::Result<()> {
    for (index, race) in races.iter().enumerate().skip(printed) {
        let is_first = index == 0;
        let text = match format {
            Format::Table | Format::Markdown => {
                format.heading(&tables::title(race)) + &tables::race(format, race, is_first)
            }
            Format::Html => continue,
            Format::Csv | Format::Json => records::race(format, race, series, is_first)?,
        };
        out.write_all(text.as_bytes())?;
    }
    out.flush()
}
