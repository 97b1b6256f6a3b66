//! `dungeon check`.

mod failure;
mod program;
mod record;
mod report;
mod search;
mod size;
mod solution;
mod subject;

use std::{
    ffi::{OsStr, OsString},
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use clap::{ValueHint, builder::RangedU64ValueParser};
use dungeon_runner::{Build, Mode};
use dungeon_testkit::cases::{DEFAULT_COUNT, Limits};
use failure::Failure;
use program::{Form, Program};
use record::Record;
use report::{Checked, Report};
use search::{Plan, TELLING, search};
use solution::Solution;

use crate::{args, output, status::Status};

/// How long a command gets by default, since it is started anew for each case.
const COMMAND_BUDGET: Duration = Duration::from_secs(10);

const PATIENCE: Duration = Duration::from_millis(300);

/// The first cases of a default check, which are tried before a race.
const SCREENING: Plan = Plan {
    limits: Limits::Classic,
    seed: 0,
    cases: TELLING,
    timeout: Duration::from_secs(2),
    budget: Duration::MAX,
    patience: PATIENCE,
};

/// Test your own solution on thousands of grids
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  dungeon check solution.py\n  dungeon check *.cpp *.py --format csv > marks.csv\n  dungeon check --send judge -- ./a.out"
)]
#[command(
    override_usage = "dungeon check [OPTIONS] <FILE>...\n       dungeon check [OPTIONS] -- <COMMAND>..."
)]
pub struct Args {
    /// Solutions as you would submit them to a judge: .py, .js, .cpp, .c, .java, .rs or .go
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with_all = ["command", "send"])]
    files: Vec<PathBuf>,

    /// The function to call, if the file has several or names it differently
    #[arg(long, value_name = "NAME", conflicts_with = "command")]
    method: Option<String>,

    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    #[arg(help = format!("How many grids to try [default: {DEFAULT_COUNT}; fewer for a slow command]"))]
    cases: Option<usize>,

    /// The seed of the random grids
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How long one grid may take
    #[arg(long, value_name = "TIME", default_value = "2s", value_parser = args::timeout)]
    timeout: Duration,

    /// How the grid is written to a command's standard input
    #[arg(long, value_name = "FORM", value_enum, default_value_t)]
    send: Form,

    /// Also try grids beyond the judge's 200x200 and ±1000: sides up to 300, and any 32-bit cell
    #[arg(long)]
    wide: bool,

    /// How to print the results: as reports, or as one record for each file
    #[arg(long, value_enum, default_value_t)]
    format: Format,

    /// A whole program in any language, which reads one grid and prints one integer
    #[arg(last = true, value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Csv,
    Json,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let hurried = args.files.is_empty() && args.cases.is_none();
    let plan = Plan {
        limits: if args.wide { Limits::Wide } else { Limits::Classic },
        seed: args.seed,
        cases: args.cases.unwrap_or(DEFAULT_COUNT),
        timeout: args.timeout,
        budget: if hurried { COMMAND_BUDGET } else { Duration::MAX },
        patience: PATIENCE,
    };
    let mut records = Vec::new();
    if args.files.is_empty() {
        let command = args.command.join(" ".as_ref());
        records.push(conclude(&command, check_program(args, &plan), args.format, out)?);
    }
    let has_headings = args.format == Format::Text && args.files.len() > 1;
    for file in &args.files {
        if has_headings {
            writeln!(out, "{}:", output::path(file))?;
        }
        records.push(conclude(file.as_ref(), check_file(file, args, &plan), args.format, out)?);
        if has_headings {
            writeln!(out)?;
        }
    }
    match args.format {
        Format::Text if has_headings => record::lines(&records, out),
        Format::Text => Ok(()),
        Format::Csv => record::csv(records, out),
        Format::Json => record::json(&records, out),
    }
}

/// Sets the exit status, prints what need not wait for the other files, and returns the rest.
fn conclude(
    name: &OsStr,
    report: Result<Report>,
    format: Format,
    out: &mut impl Write,
) -> Result<Record> {
    match &report {
        Ok(report) => {
            if report.outcome.failure.is_some() {
                Status::Failed.record();
            }
            if format == Format::Text {
                write!(out, "{}", report.text())?;
            }
        }
        Err(error) => output::error(error),
    }
    Ok(Record::new(name.to_string_lossy().into(), report))
}

fn check_program<'a>(args: &Args, plan: &'a Plan) -> Result<Report<'a>> {
    let mut program = Program { command: &args.command, form: args.send, timeout: plan.timeout };
    let outcome = search(&mut program, plan)?;
    if outcome.failure.is_none() && outcome.cases < plan.cases {
        output::note(format!(
            "the program is slow to start, so the check ended early; `--cases {}` tries every case",
            plan.cases
        ));
    }
    Ok(Report { outcome, plan, checked: Checked::Program { hint: program.hint() } })
}

fn check_file<'a>(file: &Path, args: &Args, plan: &'a Plan) -> Result<Report<'a>> {
    let build = Build::new(file, Mode::Judged, args.method.as_deref())?;
    build.notes.iter().for_each(output::note);
    check_build(&build, plan)
}

fn check_build<'a>(build: &Build, plan: &'a Plan) -> Result<Report<'a>> {
    let outcome = search(&mut Solution { build, timeout: plan.timeout, harness: None }, plan)?;
    Ok(Report { outcome, plan, checked: Checked::Function(build.function.clone()) })
}

/// Tries the first hundred cases, before a race. To be slow is no fault there. A failure is told in
/// one short line, such as `said 1 for [[0],[-1]]`.
pub fn screen(build: &Build) -> Result<Option<String>> {
    let report = check_build(build, &SCREENING)?;
    if report.outcome.failure.as_ref().is_some_and(Failure::is_only_slow) {
        return Ok(None);
    }
    Ok(report.summary())
}
