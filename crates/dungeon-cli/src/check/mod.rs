//! `dungeon check`.

mod process;
mod report;

use std::{ffi::OsString, io::Write, mem::discriminant, time::Duration};

use anyhow::Result;
use clap::ValueEnum;
use dungeon_core::{Grid, Health, Router};
use dungeon_io::Format;
use dungeon_table::Table;
use dungeon_testkit::{
    Mistake,
    cases::{self, Limits},
    shrink,
};
use process::{Program, Reply};

use crate::{args::Shape, memory::Limit, output::Progress, status::Status};

/// The longest that shrinking goes on.
const SHRINKING: Duration = Duration::from_secs(17);

#[derive(clap::Args)]
pub struct Args {
    /// How many grids to try
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..))]
    cases: usize,

    /// The seed of the random grids
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How long the command may take on one grid
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = timeout)]
    timeout: Duration,

    /// How the grid is written to the command's standard input
    #[arg(long, value_name = "FORM", value_enum, default_value_t)]
    send: Form,

    /// Go past 200x200 and ±1000, to every 32-bit cell
    #[arg(long)]
    wide: bool,

    /// The command, which reads one grid and prints one integer
    #[arg(last = true, required = true, value_hint = clap::ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Form {
    /// One line: [[1,2],[3,4]]
    #[default]
    Json,
    /// The rows and the columns, then a row a line
    Judge,
}

fn timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    time.filter(|time| !time.is_zero()).ok_or("a time is above zero, such as 2s or 500ms")
}

/// A grid on which the program did not give the answer.
pub struct Failure {
    grid: Grid,
    reply: Reply,
    /// The case that it was found on, from 1.
    case: usize,
    mistake: Option<&'static Mistake>,
}

pub fn run(args: &Args, limit: Limit, out: &mut impl Write) -> Result<Status> {
    let limits = if args.wide { Limits::Wide } else { Limits::Classic };
    limit.hold(Shape { rows: limits.side(), cols: limits.side() })?;
    let program = Program::new(&args.command, args.timeout)?;
    let ask = |grid: &Grid| program.ask(encode(grid, args.send)?);
    if let Some(failure) = search(args, limits, &ask)? {
        // The status matters even if nobody reads the report.
        let _ = report::write(&failure, args, out).and_then(|()| out.flush());
        return Ok(Status::Failed);
    }
    writeln!(out, "All {} cases passed (seed {}).", args.cases, args.seed)?;
    Ok(Status::Done)
}

fn encode(grid: &Grid, form: Form) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match form {
        Form::Json => dungeon_io::write(grid, Format::Bracketed, &mut bytes)?,
        Form::Judge => {
            // A program gets one case, so it is not sent the count.
            dungeon_io::write(grid, Format::Judge, &mut bytes)?;
            bytes.drain(.."1\n".len());
        }
    }
    Ok(bytes)
}

fn is_right(grid: &Grid, reply: &Reply) -> bool {
    matches!(reply, Reply::Answer(health) if Table.route(grid).health() == *health)
}

/// The first failure, shrunk.
fn search(
    args: &Args,
    limits: Limits,
    ask: &dyn Fn(&Grid) -> Result<Reply>,
) -> Result<Option<Failure>> {
    let bar = Progress::new("{msg} {wide_bar} {pos}/{len}");
    for (grid, case) in cases::for_program(limits, args.seed).zip(1..=args.cases) {
        let show = |stage| bar.show(stage, case as u64, Some(args.cases as u64));
        show("checking");
        let mut reply = ask(&grid)?;
        if is_right(&grid, &reply) {
            continue;
        }
        // A smaller grid must fail in the same way. Each try at a hang would cost the whole timeout.
        let time = if matches!(reply, Reply::Timeout | Reply::Endless) {
            Duration::ZERO
        } else {
            SHRINKING
        };
        let grid = shrink(grid, time, |smaller| {
            show("shrinking");
            let same = ask(smaller)
                .ok()
                .filter(|new| discriminant(new) == discriminant(&reply) && !is_right(smaller, new));
            same.map(|new| reply = new).is_some()
        });
        let mistake = if let Reply::Answer(health) = reply {
            diagnose((grid.clone(), health), limits, ask)
        } else {
            None
        };
        return Ok(Some(Failure { grid, reply, case, mistake }));
    }
    Ok(None)
}

/// The known mistake that gives the `wrong` answer, and the program's answers on grids that tell
/// the mistakes apart.
fn diagnose(
    wrong: (Grid, Health),
    limits: Limits,
    ask: &dyn Fn(&Grid) -> Result<Reply>,
) -> Option<&'static Mistake> {
    let mut answers = vec![wrong];
    let suspect = |answers: &[_]| Mistake::ALL.iter().find(|mistake| mistake.explains(answers));
    for grid in cases::telling(limits) {
        suspect(&answers)?;
        let Ok(Reply::Answer(health)) = ask(&grid) else { return None };
        answers.push((grid, health));
    }
    suspect(&answers)
}
