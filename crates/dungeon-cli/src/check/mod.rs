//! `dungeon check`.
//!
//! The *subject* is what is checked: a solution in its harness, or a whole program. `search.rs` tries
//! the cases of a plan on it, and looks into the grid that it fails. `report.rs` tells that in full,
//! and `record.rs` in one line.

mod record;
mod report;
mod search;
mod size;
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
use record::{Format, Record};
use report::{Failure, Report};
use search::{Plan, SCREENING, search};
use subject::{Form, Program, Solution};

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
    #[arg(long, value_name = "FORM", default_value = "json")]
    send: Form,

    /// Also try grids beyond the judge's 200x200 and ±1000: sides up to 300, and any 32-bit cell
    #[arg(long)]
    wide: bool,

    /// How to print the results: as reports, or as one record for each file
    #[arg(long, default_value = "text")]
    format: Format,

    /// A whole program in any language, which reads one grid and prints one integer
    #[arg(last = true, value_hint = ValueHint::CommandWithArguments)]
    command: Vec<OsString>,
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
        let report = args.check(name).inspect_err(|error| output::error(error));
        if let Ok(report) = &report {
            if report.failure.is_some() {
                Status::Failed.record();
            }
            if is_text {
                write!(out, "{}", report.text(args.seed))?;
            }
        }
        if has_headings {
            writeln!(out)?;
        }
        records.push(Record::new(name, report));
    }
    record::write(records, args.format, out)
}

impl Args {
    /// Checks the file, or else the command.
    fn check(&self, file: &Path) -> Result<Report> {
        let limits = if self.wide { Limits::WIDE } else { Limits::CLASSIC };
        let cases = self.cases.unwrap_or(DEFAULT_COUNT);
        let mut plan = Plan { limits, cases, seed: self.seed, timeout: self.timeout, ..SCREENING };
        if self.command.is_empty() {
            let build = Build::new(file, Mode::Judged, self.method.as_deref())?;
            build.notes.iter().for_each(output::note);
            let report = search_file(&build, plan)?;
            return Ok(Report { function: Some(build.function), ..report });
        }
        if self.cases.is_none() {
            plan.budget = COMMAND_BUDGET;
        }
        let mut program =
            Program { command: &self.command, form: self.send, timeout: self.timeout };
        let report = search(&mut program, plan)?;
        if report.failure.is_none() && report.cases < cases {
            output::note(format!(
                "the program is slow to start, so the check ended early; `--cases {cases}` tries every case"
            ));
        }
        Ok(Report { hint: program.hint(), ..report })
    }
}

/// Tries the first hundred cases, before a race. To be slow is no fault there.
pub fn screen(build: &Build) -> Result<Option<Failure>> {
    let report = search_file(build, SCREENING)?;
    Ok(report.failure.filter(|failure| !failure.is_only_slow()))
}

fn search_file(build: &Build, plan: Plan) -> Result<Report> {
    search(&mut Solution { build, timeout: plan.timeout, harness: None }, plan)
}
