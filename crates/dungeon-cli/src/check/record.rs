//! The verdicts on many files, in one line each.

use std::io::Write;

use anyhow::Result;
use dungeon_core::{Grid, Solver};
use serde_json::json;

use super::{
    failure::Cause,
    report::{Report, save},
};
use crate::output::{plain, spreadsheet_text};

/// The most characters that a spreadsheet's cell can hold.
const CELL: usize = 32_767;

pub struct Record {
    file: String,
    verdict: &'static str,
    cases: usize,
    mistake: Option<&'static str>,
    grid: Option<Grid>,
    /// What went wrong, in a few words.
    detail: Option<String>,
}

impl Record {
    pub fn new(file: String, report: Result<Report>) -> Self {
        let unchecked = Self {
            file,
            verdict: "not checked",
            cases: 0,
            mistake: None,
            grid: None,
            detail: None,
        };
        let report = match report {
            Ok(report) => report,
            Err(error) => {
                let first_line = format!("{error:#}").lines().next().map(plain);
                return Self { detail: first_line, ..unchecked };
            }
        };
        let failure = report.outcome.failure.as_ref();
        Self {
            verdict: report.verdict(),
            cases: report.outcome.cases,
            mistake: match failure.map(|failure| &failure.cause) {
                Some(&Cause::Mistake(mistake)) => Some(mistake.name()),
                _ => None,
            },
            grid: failure.map(|failure| failure.grid.clone()),
            detail: report.summary().map(|summary| format!("it {summary}")),
            ..unchecked
        }
    }
}

pub fn lines(records: &[Record], out: &mut impl Write) -> Result<()> {
    for Record { file, verdict, mistake, detail, .. } in records {
        let mistake = mistake.map_or(String::new(), |name| format!(" ({name})"));
        let detail = detail.as_ref().map_or(String::new(), |detail| format!(": {detail}"));
        writeln!(out, "{}: {verdict}{mistake}{detail}", plain(file))?;
    }
    Ok(())
}

pub fn json(records: &[Record], out: &mut impl Write) -> Result<()> {
    let object = |Record { file, verdict, cases, mistake, grid, detail }: &Record| {
        let rows = grid.as_ref().map(|grid| grid.iter_rows().collect::<Vec<_>>());
        json!({
            "file": file,
            "verdict": verdict,
            "cases": cases,
            "mistake": mistake,
            "grid": rows,
            "detail": detail,
        })
        .to_string()
    };
    let objects: Vec<_> = records.iter().map(object).collect();
    Ok(writeln!(out, "[\n  {}\n]", objects.join(",\n  "))?)
}

pub fn csv(records: &[Record], out: &mut impl Write) -> Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["file", "verdict", "cases", "mistake", "grid", "detail"])?;
    for Record { file, verdict, cases, mistake, grid, detail } in records {
        let mut grid = grid.as_ref().map_or(String::new(), Grid::to_string);
        if grid.len() > CELL
            && let Ok(path) = save(&grid)
        {
            grid = spreadsheet_text(&path.to_string_lossy());
        }
        let detail = detail.as_deref().map(spreadsheet_text);
        csv.serialize((spreadsheet_text(file), verdict, cases, mistake, grid, detail))?;
    }
    Ok(out.write_all(&csv.into_inner()?)?)
}
