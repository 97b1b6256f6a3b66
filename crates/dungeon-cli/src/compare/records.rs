//! A comparison for programs. New fields go at the end.

use std::io;

use dungeon_draw::words;
use dungeon_measure::{
    machine,
    race::{Dropout, Growth, Race, Row, Series},
    ratio::{Ratio, Verdict},
};
use serde::Serialize;

use super::document::Format;
use crate::output::{float, plain, spreadsheet_text, whole};

/// One contender on one grid and pool. What was not measured is null, or empty in CSV.
#[derive(Default, Serialize)]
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

/// The race's lines of CSV, or its items of a JSON array after the bracket or comma that leads to them.
pub fn race(format: Format, race: &Race, series: &[Series], is_first: bool) -> io::Result<String> {
    let series = series.iter().find(|series| series.holds(race));
    let text = if format == Format::Csv { spreadsheet_text } else { plain };
    let records = race.rows.iter().enumerate().map(|(index, row)| {
        record(race, row, series.and_then(|series| series.growths[index].as_ref()), text)
    });
    if format == Format::Json {
        let array = serde_json::to_string_pretty(&records.collect::<Vec<_>>())?;
        let open = array.trim_end_matches("\n]");
        return Ok(if is_first { open.into() } else { open.replacen('[', ",", 1) });
    }
    let mut csv = csv::WriterBuilder::new().has_headers(is_first).from_writer(Vec::new());
    for record in records {
        csv.serialize(record)?;
    }
    csv.flush()?;
    Ok(String::from_utf8_lossy(csv.get_ref()).into())
}

/// `text` makes a name safe in the format.
fn record<'a>(
    race: &'a Race,
    row: &'a Row,
    growth: Option<&Growth>,
    text: fn(&str) -> String,
) -> Record<'a> {
    let (subject, speed) = (&race.subject, race.speed(row));
    let mut record = Record {
        strategy: text(&row.label.name),
        config: text(&row.label.config),
        pattern: subject.pattern(),
        seed: subject.seed,
        rows: subject.shape.rows,
        cols: subject.shape.cols,
        threads: race.threads,
        unbeaten: race.is_unbeaten(row),
        against: text(&race.reference(row).label.to_string()),
        cpu: &machine::CPU,
        instruction_set: machine::instruction_set(),
        version: machine::VERSION,
        profile: machine::PROFILE,
        ..Record::default()
    };
    if subject.seed.is_none() {
        record.input = Some(text(&subject.source));
        record.grid = Some(subject.number);
    }
    match &row.result {
        Ok(figures) => {
            let [lower, median, upper] = figures.times.quartiles();
            record.min_health = Some(race.answer);
            record.median_ns = Some(whole(median).max(1));
            record.spread_ns = Some(whole((upper - lower) / 2.0));
            record.cells_per_second = Some(whole(float(subject.cells()) / median * 1e9));
            record.rounds = Some(figures.times.rounds());
            record.same_code_as = figures.delegate.as_deref();
            record.peak_bytes = figures.bytes();
            record.peak_upper_bound = figures.memory.and(Some(false));
            record.cells_read = figures.reads.map(|reads| reads.value);
            record.reads_upper_bound = figures.reads.map(|reads| reads.is_upper_bound);
            record.verdict = Some(speed.map_or(Verdict::Unsure, Ratio::verdict).word());
        }
        Err(Dropout::Wrong { answer, .. }) => {
            record.min_health = *answer;
            record.verdict = Some("wrong");
        }
        Err(Dropout::FailedCheck(_)) => record.verdict = Some("wrong"),
        Err(dropout) => record.skipped = Some(text(&words::dropout(dropout))),
    }
    if let Some(Ratio { low, median, high }) = speed {
        let to_five_digits = |ratio: f64| format!("{ratio:.4e}").parse().ok();
        record.ratio = to_five_digits(median);
        record.ratio_low = to_five_digits(low);
        record.ratio_high = to_five_digits(high);
    }
    if let Some(growth) = growth {
        match growth.time {
            Ok(f64::INFINITY) => record.time_order = Some("exponential"),
            Ok(power) => record.time_growth = Some(power),
            Err(_) => {}
        }
        record.memory_growth = growth.memory_power;
        record.memory_order = growth.memory.as_ref().ok().map(ToString::to_string);
    }
    record
}
