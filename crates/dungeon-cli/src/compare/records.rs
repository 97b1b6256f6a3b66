//! A comparison for programs. New fields go at the end.

use std::io;

use dungeon_draw::words;
use dungeon_measure::{
    machine,
    race::{Dropout, Figures, Origin, Race, Series, TimeGrowth},
    ratio::{Ratio, Verdict},
};
use serde::Serialize;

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
    let mut records = Vec::new();
    for (index, row) in race.rows.iter().enumerate() {
        let mut record = Record {
            strategy: text(&row.label.name),
            config: text(&row.label.config),
            pattern: subject.pattern(),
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
        match subject.origin {
            Origin::Seed(seed) => record.seed = Some(seed),
            Origin::Input { number, .. } => {
                record.input = Some(text(&subject.source));
                record.grid = Some(number);
            }
        }
        match &row.result {
            Ok(figures) => record.add_figures(race, figures, race.speed(row)),
            Err(Dropout::Wrong { answer, .. }) => {
                record.min_health = *answer;
                record.verdict = Some("wrong");
            }
            Err(Dropout::FailedCheck(_)) => record.verdict = Some("wrong"),
            Err(dropout) => record.skipped = Some(text(&words::dropout(dropout))),
        }
        if let Some(Some(growth)) = series.map(|series| &series.growths[index]) {
            match growth.time {
                Ok(TimeGrowth::Power(power)) => record.time_growth = Some(power),
                Ok(TimeGrowth::Exponential) => record.time_order = Some("exponential"),
                Err(_) => {}
            }
            record.memory_growth = growth.memory_power;
            record.memory_order = growth.memory.as_ref().ok().map(ToString::to_string);
        }
        records.push(record);
    }
    records
}

impl<'a> Record<'a> {
    fn add_figures(&mut self, race: &Race, figures: &'a Figures, speed: Option<Ratio>) {
        let [lower, median, upper] = figures.times.quartiles();
        self.min_health = Some(race.answer);
        self.median_ns = Some(whole(median).max(1));
        self.spread_ns = Some(whole((upper - lower) / 2.0));
        self.cells_per_second = Some(whole(float(race.subject.cells()) / median * 1e9));
        self.rounds = Some(figures.times.rounds());
        self.same_code_as = figures.delegate.as_deref();
        self.peak_bytes = figures.bytes();
        self.peak_upper_bound = figures.memory.and(Some(false));
        self.cells_read = figures.reads.map(|reads| reads.value);
        self.reads_upper_bound = figures.reads.map(|reads| reads.is_upper_bound);
        self.verdict = Some(speed.map_or(Verdict::Unsure, Ratio::verdict).word());
        if let Some(Ratio { low, median, high }) = speed {
            let to_five_digits = |ratio: f64| format!("{ratio:.4e}").parse().ok();
            self.ratio = to_five_digits(median);
            self.ratio_low = to_five_digits(low);
            self.ratio_high = to_five_digits(high);
        }
    }
}
