//! The verdicts on many files, in one line each.

use std::{io::Write, path::Path};

use anyhow::Result;
use dungeon_core::Solver;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::report::{Cause, Report, save};
use crate::output::{plain, spreadsheet_text};

/// The most characters that a spreadsheet's cell can hold.
const CELL: usize = 32_767;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

/// New fields go at the end.
#[derive(Default, Serialize)]
pub struct Record {
    file: String,
    verdict: &'static str,
    cases: usize,
    mistake: Option<&'static str>,
    grid: Option<Value>,
    /// What went wrong, in a few words.
    detail: Option<String>,
}

impl Record {
    pub fn new(name: &Path, report: Result<Report>) -> Self {
        let mut record =
            Self { file: name.to_string_lossy().into(), verdict: "passed", ..Self::default() };
        match report {
            Ok(report) => {
                record.cases = report.cases;
                if let Some(failure) = report.failure {
                    record.verdict = failure.verdict();
                    record.grid = Some(json!(failure.grid));
                    record.detail = Some(format!("it {}", failure.summary()));
                    if let Cause::Mistake(mistake) = failure.cause {
                        record.mistake = Some(mistake.name());
                    }
                }
            }
            Err(error) => {
                record.verdict = "not checked";
                let message = format!("{error:#}");
                record.detail =
                    message.lines().next().map(|line| plain(line.trim_end_matches(':')));
            }
        }
        record
    }
}

pub fn write(records: Vec<Record>, format: Format, out: &mut impl Write) -> Result<()> {
    match format {
        // The report on a single file has said it all.
        Format::Text if records.len() == 1 => {}
        Format::Text => {
            for Record { file, verdict, detail, .. } in records {
                let detail = detail.map_or(String::new(), |detail| format!(": {detail}"));
                writeln!(out, "{}: {verdict}{detail}", plain(&file))?;
            }
        }
        Format::Json => {
            let objects: Vec<_> = records.iter().map(serde_json::to_string).try_collect()?;
            writeln!(out, "[\n  {}\n]", objects.join(",\n  "))?;
        }
        Format::Csv => {
            let mut csv = csv::Writer::from_writer(Vec::new());
            for record in records {
                csv.serialize(Record {
                    file: spreadsheet_text(&record.file),
                    grid: record.grid.as_ref().map(grid_in_a_cell),
                    detail: record.detail.as_deref().map(spreadsheet_text),
                    ..record
                })?;
            }
            out.write_all(&csv.into_inner()?)?;
        }
    }
    Ok(())
}

/// The grid as text, or the path of a file that holds a long one.
fn grid_in_a_cell(grid: &Value) -> Value {
    let text = grid.to_string();
    if text.len() > CELL
        && let Ok(path) = save(&text)
    {
        return spreadsheet_text(&path.to_string_lossy()).into();
    }
    text.into()
}
