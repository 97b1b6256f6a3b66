//! `dungeon check`.
//!
//! The *subject* is what is checked: a solution in its harness, or a whole program. `search.rs` tries
//! the cases of a plan on it, and `failure.rs` looks into the grid that it fails. `report.rs` tells
//! that in full, and `record.rs` in one line.

mod failure;
mod plan;
mod program;
mod record;
mod report;
mod search;
mod size;
mod solution;
mod subject;

use std::{
    ffi::OsString,
    io::Write,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Result;
use clap::{ValueHint, builder::RangedU64ValueParser};
use dungeon_runner::{Build, Mode};
use dungeon_testkit::cases::{DEFAULT_COUNT, Limits};
use failure::Failure;
use plan::{Plan, SCREENING};
use program::{Form, Program};
use record::Record;
use report::Report;
use search::search;
use solution::Solution;

use crate::{args, output, status::Status};

/// How long a command gets by default, since it is started anew for each case.
const COMMAND_BUDGET: Duration = Duration::from_secs(10);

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
    let is_text = args.format == Format::Text;
    let has_headings = is_text && args.files.len() > 1;
    let command = [args.command.join(" ".as_ref()).into()];
    let names = if args.files.is_empty() { &command[..] } else { &args.files };
    let mut records = Vec::new();
    for name in names {
        if has_headings {
            writeln!(out, "{}:", output::path(name))?;
        }
        let report =
            if args.files.is_empty() { args.check_program() } else { args.check_file(name) };
        match &report {
            Ok(report) if report.failure.is_some() => Status::Failed.record(),
            Ok(_) => {}
            Err(error) => output::error(error),
        }
        if is_text && let Ok(report) = &report {
            write!(out, "{}", report.text())?;
        }
        if has_headings {
            writeln!(out)?;
        }
        records.push(Record::new(name, report));
    }
    match args.format {
        Format::Text if has_headings => record::lines(&records, out),
        Format::Text => Ok(()),
        Format::Csv => record::csv(records, out),
        Format::Json => record::json(&records, out),
    }
}

impl Args {
    fn plan(&self) -> Plan {
        Plan {
            limits: if self.wide { Limits::WIDE } else { Limits::CLASSIC },
            seed: self.seed,
            cases: self.cases.unwrap_or(DEFAULT_COUNT),
            timeout: self.timeout,
            ..SCREENING
        }
    }

    fn check_program(&self) -> Result<Report> {
        let mut plan = self.plan();
        if self.cases.is_none() {
            plan.budget = COMMAND_BUDGET;
        }
        let report = search(
            &mut Program { command: &self.command, form: self.send, timeout: self.timeout },
            plan,
        )?;
        if report.failure.is_none() && report.cases < plan.cases {
            output::note(format!(
                "the program is slow to start, so the check ended early; `--cases {}` tries every case",
                plan.cases
            ));
        }
        Ok(report)
    }

    fn check_file(&self, file: &Path) -> Result<Report> {
        let build = Build::new(file, Mode::Judged, self.method.as_deref())?;
        build.notes.iter().for_each(output::note);
        search(&mut Solution { build: &build, timeout: self.timeout, harness: None }, self.plan())
    }
}

/// Tries the first hundred cases, before a race. To be slow is no fault there. A failure is told in
/// one short line, such as `said 1 for [[0],[-1]]`.
pub fn screen(build: &Build) -> Result<Option<String>> {
    let report =
        search(&mut Solution { build, timeout: SCREENING.timeout, harness: None }, SCREENING)?;
    if report.failure.as_ref().is_some_and(Failure::is_only_slow) {
        return Ok(None);
    }
    Ok(report.summary())
}
