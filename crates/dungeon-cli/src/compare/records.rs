//! A comparison for programs. New fields go at the end.

use std::io;

use dungeon_measure::{
    machine,
    race::{Dropout, Origin, Race, Series, TimeGrowth},
    ratio::{Ratio, Verdict},
};
use serde::Serialize;

use super::words;
use crate::output::{float, plain, spreadsheet_text, whole};

/// One contender on one grid and pool. What was not measured is null, or empty in CSV.
#[derive(Serialize)]
struct Record<'a> {
    strategy: String,
    config: String,
    pattern: Option<&'a str>,
    seed: Option<u64>,
    rows: usize,
    cols: usize,
    threads: usize,
    min_health: Option<i64>,
    median_ns: Option<u64>,
    spread_ns: Option<u64>,
    cells_per_second: Option<u64>,
    peak_bytes: Option<u64>,
    unbeaten: bool,
    skipped: Option<String>,
    cells_read: Option<u64>,
    input: Option<String>,
    grid: Option<usize>,
    against: String,
    ratio: Option<f64>,
    ratio_low: Option<f64>,
    ratio_high: Option<f64>,
    verdict: Option<&'static str>,
    rounds: Option<usize>,
    cpu: &'static str,
    instruction_set: &'static str,
    version: &'static str,
    profile: &'static str,
    reads_upper_bound: Option<bool>,
    peak_upper_bound: Option<bool>,
    same_code_as: Option<&'a str>,
    time_growth: Option<f64>,
    memory_growth: Option<f64>,
    memory_order: Option<String>,
    time_order: Option<&'static str>,
}

/// The race's items of an array, after the bracket or comma that leads to them.
pub fn json(race: &Race, series: &[Series], is_first: bool) -> io::Result<String> {
    let array = serde_json::to_string_pretty(&records(race, series, plain))?;
    let open = array.trim_end_matches("\n]");
    Ok(if is_first { open.into() } else { open.replacen('[', ",", 1) })
}

pub fn csv(race: &Race, series: &[Series], is_first: bool) -> io::Result<String> {
    let mut csv = csv::WriterBuilder::new().has_headers(is_first).from_writer(Vec::new());
    for record in records(race, series, spreadsheet_text) {
        csv.serialize(record)?;
    }
    csv.flush()?;
    Ok(String::from_utf8_lossy(csv.get_ref()).into())
}

/// `text` makes a name safe in the format.
fn records<'a>(race: &'a Race, series: &[Series], text: fn(&str) -> String) -> Vec<Record<'a>> {
    let series = series.iter().find(|series| series.holds(race));
    let subject = &race.subject;
    let (seed, grid) = match subject.origin {
        Origin::Seed(seed) => (Some(seed), None),
        Origin::Input { number, .. } => (None, Some(number)),
    };
    let round = |ratio: f64| format!("{ratio:.4e}").parse().unwrap_or(ratio);
    let records = race.rows.iter().enumerate().map(|(index, row)| {
        let (figures, ratio) = (row.figures(), race.speed(row));
        let quartiles = figures.map(|figures| figures.times.quartiles());
        let memory = figures.and_then(|figures| figures.memory);
        let reads = figures.and_then(|figures| figures.reads);
        let growth = series.and_then(|series| series.growths[index].as_ref());
        let (time_growth, time_order) = match growth.map(|growth| &growth.time) {
            Some(&Ok(TimeGrowth::Power(power))) => (Some(power), None),
            Some(Ok(TimeGrowth::Exponential)) => (None, Some("exponential")),
            _ => (None, None),
        };
        let (min_health, verdict, skipped) = match &row.result {
            Ok(_) => (
                Some(race.answer),
                Some(ratio.map_or(Verdict::Unsure, Ratio::verdict).word()),
                None,
            ),
            Err(Dropout::Wrong { answer, .. }) => (*answer, Some("wrong"), None),
            Err(Dropout::FailedCheck(_)) => (None, Some("wrong"), None),
            Err(dropout) => (None, None, Some(text(&words::cause(row, dropout)))),
        };
        Record {
            strategy: text(&row.label.name),
            config: text(&row.label.config),
            pattern: subject.pattern(),
            seed,
            rows: subject.shape.rows,
            cols: subject.shape.cols,
            threads: race.threads,
            min_health,
            median_ns: quartiles.map(|[_, median, _]| whole(median).max(1)),
            spread_ns: quartiles.map(|[lower, _, upper]| whole((upper - lower) / 2.0)),
            cells_per_second: quartiles
                .map(|[_, median, _]| whole(float(subject.cells()) / median * 1e9)),
            peak_bytes: memory.map(|memory| memory.value),
            unbeaten: race.is_unbeaten(row),
            skipped,
            cells_read: reads.map(|reads| reads.value),
            input: grid.map(|_| text(&subject.source)),
            grid,
            against: text(&race.reference(row).label.to_string()),
            ratio: ratio.map(|ratio| round(ratio.median)),
            ratio_low: ratio.map(|ratio| round(ratio.low)),
            ratio_high: ratio.map(|ratio| round(ratio.high)),
            verdict,
            rounds: figures.map(|figures| figures.times.rounds()),
            cpu: &machine::CPU,
            instruction_set: machine::instruction_set(),
            version: machine::VERSION,
            profile: machine::PROFILE,
            reads_upper_bound: reads.map(|reads| reads.is_upper_bound),
            peak_upper_bound: memory.map(|memory| memory.is_upper_bound),
            same_code_as: figures.and_then(|figures| figures.delegate.as_deref()),
            time_growth,
            memory_growth: growth.and_then(|growth| growth.memory_power),
            memory_order: growth.and_then(|growth| Some(growth.memory.as_ref().ok()?.to_string())),
            time_order,
        }
    });
    records.collect()
}
