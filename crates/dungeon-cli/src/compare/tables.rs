//! A comparison for people.

use dungeon_measure::{
    machine::{self, CPU, PROFILE, VERSION},
    race::{self, Dropout, Figures, Race, Row, Series},
    ratio::Verdict,
};
use itertools::{Itertools, chain};

use super::{document::Format, words};
use crate::output::{NANOS, multiple, scaled, size};

/// The most grids in one table of the summary.
const COLUMNS: usize = 6;

/// The longest name of a reference that fits in the header.
const REFERENCE: usize = 16;

pub fn title(race: &Race) -> String {
    format!("{}: the answer is {}", race.title(), race.answer)
}

/// All the figures of one race. A file that was out before the start, since it was refused or failed
/// the check, has a row only in the first.
pub fn race(format: Format, race: &Race, is_first: bool) -> String {
    let references = race.rows.iter().map(|row| race.reference(row).label.to_string());
    let against = match references.dedup().exactly_one() {
        Ok(name) if name.len() <= REFERENCE => format!("vs {name}"),
        _ => "vs reference".into(),
    };
    let has_reads =
        race.rows.iter().filter_map(Row::figures).any(|figures| figures.reads.is_some());
    let reads = if has_reads { "reads" } else { "" };
    let header = ["strategy", "median", &against, "likely range", "verdict", "memory", reads, ""];

    let mut lines = vec![header.map(String::from).into()];
    for row in &race.rows {
        if is_first || !matches!(row.result, Err(Dropout::Refused { .. } | Dropout::FailedCheck(_)))
        {
            lines.push(cells(race, row).into());
        }
    }
    format.table(lines) + &format.sentences(&words::remarks(race))
}

fn cells(race: &Race, row: &Row) -> [String; 8] {
    let name = row.label.to_string();
    let figures = match &row.result {
        Ok(figures) => figures,
        Err(dropout) => return [&name, "", "", "", dropout.word(), "", "", ""].map(String::from),
    };
    let [speed, range, verdict] = match race.speed(row) {
        None => Default::default(),
        Some(_) if row.label == race.reference(row).label => {
            ["1.00x", "", "reference"].map(String::from)
        }
        Some(ratio) => {
            let [low, median, high] = [ratio.low, ratio.median, ratio.high].map(words::times);
            [format!("{median}x"), format!("{low} to {high}"), ratio.verdict().word().into()]
        }
    };
    let reads = figures.reads.map_or(String::new(), |reads| {
        multiple(reads.value, race.subject.cells(), reads.is_upper_bound)
    });
    let star = if race.is_unbeaten(row) { "*" } else { "" };
    [name, time(figures), speed, range, verdict, memory(figures), reads, star.into()]
}

pub fn time(figures: &Figures) -> String {
    scaled(figures.times.median(), NANOS)
}

pub fn memory(figures: &Figures) -> String {
    figures.bytes().map_or("?".into(), size)
}

/// What follows the last race: a summary, the key, what each race comes to, and the `verdicts`.
pub fn ending(format: Format, races: &[Race], series: &[Series], verdicts: Vec<String>) -> String {
    let mut conclusions = Vec::new();
    if !series.is_empty() {
        for (race, caption) in races.iter().zip(race::captions(&races.iter().collect_vec()).1) {
            let place = if caption.is_empty() { caption } else { format!("{caption}: ") };
            conclusions
                .extend(words::conclusions(race).iter().map(|said| format!("{place}{said}")));
        }
    }
    conclusions.extend(verdicts);
    let mut text = summary(format, races, series)
        + &key(format, races, series)
        + &format.sentences(&conclusions);
    // No blank line follows the last part.
    text.pop();
    text
}

/// The time and the memory against whatever varied, and how both grow over each of the `series`.
pub fn summary(format: Format, races: &[Race], series: &[Series]) -> String {
    let mut text = String::new();
    if races.len() > 1 && !series.is_empty() && races.iter().any(Race::has_figures) {
        let races = races.iter().collect_vec();
        text += &across(format, "Median time", time, &races);
        text += &across(format, "Peak memory", memory, &races);
    }
    text + &series.iter().map(|series| growth(format, series)).join("")
}

/// One `figure` of each contender that ran, with a column for each race.
fn across(format: Format, what: &str, figure: fn(&Figures) -> String, all: &[&Race]) -> String {
    let (common, captions) = race::captions(all);
    let mut text = format.heading(format!("{what}: {common}").trim_end_matches(": "));
    for (races, captions) in all.chunks(COLUMNS).zip(captions.chunks(COLUMNS)) {
        let mut lines = vec![[&["strategy".into()], captions].concat()];
        for (index, row) in all[0].rows.iter().enumerate() {
            let cell = |race: &&Race| match &race.rows[index].result {
                Ok(figures) if race.is_unbeaten(&race.rows[index]) => {
                    format!("* {}", figure(figures))
                }
                Ok(figures) => figure(figures),
                Err(dropout) => dropout.word().into(),
            };
            if all.iter().any(|race| race.rows[index].result.is_ok()) {
                lines.push(chain([row.label.to_string()], races.iter().map(cell)).collect());
            }
        }
        text += &format.table(lines);
    }
    text
}

/// How each contender that ran grows over a series, if there is anything to tell.
fn growth(format: Format, series: &Series) -> String {
    let Series { races, growths } = series;
    if !growths.iter().flatten().any(|growth| series.shows_time() || growth.memory.is_ok()) {
        return String::new();
    }
    let mut common = race::captions(races).0;
    let mut header = vec!["strategy".into(), "memory".into()];
    if series.shows_time() {
        let (first, last) = (races[0], races[races.len() - 1]);
        common = format!("{} to {}, {common}", first.subject.shape, last.subject.shape);
        header.insert(1, "time".into());
    }
    let mut lines = vec![header];
    for (row, growth) in races[0].rows.iter().zip(growths) {
        if let Some(growth) = growth {
            lines.push(chain([row.label.to_string()], words::growth(series, growth)).collect());
        }
    }
    format.heading(&format!("Growth with m rows and n columns: {common}"))
        + &format.table(lines)
        + &format.sentences(&words::doubts(series))
}

/// What the marks in the tables mean, and what they were measured on.
pub fn key(format: Format, races: &[Race], series: &[Series]) -> String {
    let rows = races.iter().flat_map(|race| &race.rows);
    let reads = rows.filter_map(|row| row.figures()?.reads).collect_vec();
    let mut growths = series.iter().flat_map(|series| &series.growths).flatten();
    let mut speeds =
        races.iter().flat_map(|race| race.rows.iter().filter_map(|row| race.speed(row)));

    let mut lines = vec![
        "* No other row was shown to be faster on as little memory, or as fast on less",
        "Memory is the most that is alive at once, beyond the grid",
    ];
    if growths.any(|growth| matches!(&growth.memory, Ok(order) if order.is_fixed)) {
        lines.push(words::FIXED);
    }
    if !reads.is_empty() {
        lines.push(
            "A strategy's memory is its heap, and its reads are a multiple of the grid's cells",
        );
    }
    if reads.iter().any(|reads| reads.is_upper_bound) {
        lines.push("≤ marks an upper bound");
        lines.push("`view.row(r)` and `view[r]` read a whole row, and `view[(r, c)]` one cell");
    }
    if speeds.any(|speed| speed.verdict() == Verdict::Unsure) {
        lines.push("An unsure verdict needs a quieter machine or a longer --time");
    }
    let measured = format!(
        "Measured on {} with {}, by a {PROFILE} build of dungeon {VERSION}",
        *CPU,
        machine::instruction_set()
    );
    lines.push(&measured);
    format.sentences(&lines)
}
