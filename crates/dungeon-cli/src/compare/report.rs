//! A comparison as text: tables for people, and records for programs.

use std::io::{self, Write};

use clap::ValueEnum;
use comfy_table::presets;
use serde::Serialize;

use super::{Comparison, Origin, measure::Race};
use crate::output::{self, COUNT, NANOS, scaled, size, whole};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Markdown,
    Csv,
    Json,
}

pub fn write(comparison: &Comparison, format: Format, out: &mut impl Write) -> io::Result<()> {
    match format {
        Format::Table | Format::Markdown => tables(comparison, format == Format::Markdown, out),
        Format::Json => writeln!(out, "{}", serde_json::to_string_pretty(&records(comparison))?),
        Format::Csv => {
            let mut csv = csv::Writer::from_writer(Vec::new());
            for mut record in records(comparison) {
                // A spreadsheet would take such a name for a formula.
                if record.strategy.starts_with(['=', '+', '-', '@', '\t', '\r']) {
                    record.strategy.insert(0, '\'');
                }
                csv.serialize(record)?;
            }
            out.write_all(&csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
        }
    }
}

fn tables(comparison: &Comparison, markdown: bool, out: &mut impl Write) -> io::Result<()> {
    const HEADER: [&str; 8] =
        ["strategy", "answer", "median", "spread", "cells/s", "vs rolling", "peak heap", ""];
    let escape = |text: String| {
        let special = |c| markdown && "\\`*_[]<>|&~".contains(c);
        text.chars()
            .flat_map(|c| special(c).then_some('\\').into_iter().chain([c]))
            .collect::<String>()
    };
    for race in &comparison.races {
        let mut table = output::table(HEADER, rows(race).map(|row| row.map(escape)), 1..7);
        if markdown {
            table.load_style(presets::ASCII_MARKDOWN).column_iter_mut().for_each(|column| {
                column.set_padding((1, 1));
            });
        }
        writeln!(out, "{}\n\n{}\n", escape(comparison.title(race)), table.trim_fmt())?;
        for (contender, result) in &race.results {
            if let Err(why) = result {
                writeln!(out, "{} was skipped: it {why}.\n", escape(contender.label()))?;
            }
        }
    }
    writeln!(
        out,
        "{}",
        escape("* No other beats it on both time and memory. The heap is beyond the grid.".into())
    )
}

fn rows(race: &Race) -> impl Iterator<Item = [String; 8]> {
    race.results.iter().map(|(contender, result)| match result {
        Ok(figures) => [
            contender.label(),
            figures.answers[0].to_string(),
            scaled(figures.median_ns(), NANOS),
            format!("±{:.0}%", 100.0 * figures.spread_ns() / figures.median_ns()),
            scaled(race.cells_per_second(figures), COUNT),
            race.baseline_ns.map_or_else(String::new, |baseline| {
                format!("{:.2}x", baseline / figures.median_ns())
            }),
            size(figures.peak_bytes),
            if race.is_unbeaten(figures) { "*" } else { "" }.into(),
        ],
        Err(_) => [&contender.label(), "skipped", "", "", "", "", "", ""].map(String::from),
    })
}

/// One strategy on one grid and pool. What was not measured is null, or empty in CSV.
#[derive(Serialize)]
struct Record<'a> {
    strategy: String,
    config: &'a str,
    pattern: Option<&'a str>,
    seed: Option<u64>,
    rows: usize,
    cols: usize,
    threads: usize,
    min_health: Option<i64>,
    median_ns: Option<u64>,
    spread_ns: Option<u64>,
    cells_per_second: Option<u64>,
    vs_rolling: Option<f64>,
    peak_bytes: Option<u64>,
    unbeaten: bool,
    skipped: Option<&'a str>,
}

fn records<'a>(comparison: &'a Comparison) -> Vec<Record<'a>> {
    let (pattern, seed) = match comparison.origin {
        Origin::Input(_) => (None, None),
        Origin::Generated(pattern, seed) => (Some(pattern.name()), Some(seed)),
    };
    let results = comparison
        .races
        .iter()
        .flat_map(|race| race.results.iter().map(move |result| (race, result)));
    let records = results.map(|(race, (contender, result))| {
        let figures = result.as_ref().ok();
        Record {
            strategy: contender.task.name().into(),
            config: contender.config,
            pattern,
            seed,
            rows: race.rows,
            cols: race.cols,
            threads: race.threads,
            min_health: figures.map(|figures| figures.answers[0]),
            median_ns: figures.map(|figures| whole(figures.median_ns())),
            spread_ns: figures.map(|figures| whole(figures.spread_ns())),
            cells_per_second: figures.map(|figures| whole(race.cells_per_second(figures))),
            vs_rolling: figures
                .zip(race.baseline_ns)
                .map(|(figures, baseline)| (1e4 * baseline / figures.median_ns()).round() / 1e4),
            peak_bytes: figures.map(|figures| figures.peak_bytes),
            unbeaten: figures.is_some_and(|figures| race.is_unbeaten(figures)),
            skipped: result.as_ref().err().map(String::as_str),
        }
    });
    records.collect()
}
