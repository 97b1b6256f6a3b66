//! A comparison for people.

use dungeon_measure::{
    machine::{Machine, PROFILE, VERSION},
    race::{self, Dropout, FEWEST_SIZES, Figures, Race, Row},
    ratio::Verdict,
};

use super::{document::Block, words};
use crate::output::{NANOS, multiple, scaled, size};

/// The most grids in one table of the summary.
const COLUMNS: usize = 6;

/// The longest name of a reference that fits in the header.
const REFERENCE: usize = 16;

/// All the figures of one race. A file that was out before the start has a row only in the first.
pub fn race(race: &Race, is_first: bool) -> Vec<Block> {
    let reference = |row| race.reference(row).label.to_string();
    let name = reference(&race.rows[0]);
    let is_named = name.len() <= REFERENCE && race.rows.iter().all(|row| reference(row) == name);
    let against = format!("vs {}", if is_named { &name } else { "reference" });
    let has_reads =
        race.rows.iter().filter_map(Row::figures).any(|figures| figures.reads.is_some());
    let reads = if has_reads { "reads" } else { "" };
    let header = ["strategy", "median", &against, "likely range", "verdict", "memory", reads, ""];
    let cells = |index: usize| {
        let row = &race.rows[index];
        let is_shown = is_first || !row.result.as_ref().is_err_and(Dropout::is_before_the_start);
        is_shown.then(|| cells(race, row))
    };
    let mut blocks = vec![
        Block::Heading(format!("{}: the answer is {}", race.title(), race.answer)),
        table(header.map(String::from).into(), &race.rows, cells),
    ];
    let remarks = words::remarks(race);
    if !remarks.is_empty() {
        blocks.push(Block::Sentences(remarks));
    }
    blocks
}

/// A line for each of the `rows` whose index has `cells`: its name, and those.
fn table(header: Vec<String>, rows: &[Row], cells: impl Fn(usize) -> Option<Vec<String>>) -> Block {
    let line =
        |(index, row): (_, &Row)| Some([vec![row.label.to_string()], cells(index)?].concat());
    Block::Table([header].into_iter().chain(rows.iter().enumerate().filter_map(line)).collect())
}

fn cells(race: &Race, row: &Row) -> Vec<String> {
    let figures = match &row.result {
        Ok(figures) => figures,
        Err(dropout) => return ["", "", "", dropout.word(), "", "", ""].map(String::from).into(),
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
    let reads = figures.reads.map(|reads| {
        let mark = if reads.is_upper_bound { "≤" } else { "" };
        format!("{mark}{}", multiple(reads.value, race.subject.cells()))
    });
    let star = if race.is_unbeaten(row) { "*" } else { "" };
    vec![
        time(figures),
        speed,
        range,
        verdict,
        memory(figures),
        reads.unwrap_or_default(),
        star.into(),
    ]
}

pub fn time(figures: &Figures) -> String {
    scaled(figures.times.median(), NANOS)
}

pub fn memory(figures: &Figures) -> String {
    figures.bytes().map_or("?".into(), size)
}

/// The time and the memory against whatever varied, and how both grow.
pub fn summary(races: &[Race]) -> Vec<Block> {
    let mut blocks = Vec::new();
    let all: Vec<_> = races.iter().collect();
    if races.len() > 1 && races.iter().any(Race::has_figures) {
        blocks.extend(across("Median time", time, &all));
        blocks.extend(across("Peak memory", memory, &all));
    }
    for places in race::series(races) {
        blocks.extend(growth(&places.iter().map(|&place| all[place]).collect::<Vec<_>>()));
    }
    blocks
}

fn heading(what: &str, common: &str) -> Block {
    Block::Heading([what, common].join(": ").trim_end_matches(": ").into())
}

/// One `figure` of each contender that ran, with a column for each race.
fn across(what: &str, figure: fn(&Figures) -> String, all: &[&Race]) -> Vec<Block> {
    let (common, captions) = race::captions(all);
    let cell = |race: &Race, row: &Row| match &row.result {
        Ok(figures) if race.is_unbeaten(row) => format!("* {}", figure(figures)),
        Ok(figures) => figure(figures),
        Err(dropout) => dropout.word().into(),
    };
    let mut blocks = vec![heading(what, &common)];
    for (races, captions) in all.chunks(COLUMNS).zip(captions.chunks(COLUMNS)) {
        let cells = |index| {
            let cells = races.iter().map(|race| cell(race, &race.rows[index]));
            words::ever_ran(all, index).then(|| cells.collect())
        };
        blocks.push(table([&["strategy".into()], captions].concat(), &all[0].rows, cells));
    }
    blocks
}

/// How each contender that ran grows over a series. With few sizes, only its memory can be told.
fn growth(series: &[&Race]) -> Vec<Block> {
    let (rows, has_times) = (&series[0].rows, series.len() >= FEWEST_SIZES);
    let has_figures = series.iter().any(|race| race.has_figures());
    let has_orders = rows.iter().any(|row| row.growth.memory.is_ok());
    if !(has_times && has_figures || has_orders) {
        return Vec::new();
    }
    let mut common = race::captions(series).0;
    let mut columns = vec![("memory", words::memory_growth as fn(&Row) -> String)];
    if has_times {
        let (first, last) = (series[0], series[series.len() - 1]);
        common = format!("{} to {}, {common}", first.subject.shape, last.subject.shape);
        columns.insert(0, ("time", words::time_growth));
    }
    let header = ["strategy"].into_iter().chain(columns.iter().map(|&(name, _)| name));
    let cells = |index| {
        let cells = columns.iter().map(|(_, cell)| cell(&rows[index]));
        words::ever_ran(series, index).then(|| cells.collect())
    };
    let mut blocks = vec![
        heading("Growth with m rows and n columns", &common),
        table(header.map(String::from).collect(), rows, cells),
    ];
    let doubts = words::doubts(series);
    if !doubts.is_empty() {
        blocks.push(Block::Sentences(doubts));
    }
    blocks
}

/// What each race comes to.
pub fn conclusions(races: &[Race]) -> Vec<String> {
    let mut conclusions = Vec::new();
    if races.is_empty() {
        return conclusions;
    }
    for (race, caption) in races.iter().zip(race::captions(&races.iter().collect::<Vec<_>>()).1) {
        let place = if caption.is_empty() { caption } else { format!("{caption}: ") };
        conclusions.extend(words::conclusions(race).iter().map(|said| format!("{place}{said}")));
    }
    conclusions
}

/// What the marks in the tables mean, and what they were measured on.
pub fn key(races: &[Race], machine: &Machine) -> Block {
    let rows = || races.iter().flat_map(|race| &race.rows);
    let reads = || rows().filter_map(|row| row.figures()?.reads);
    let mut speeds =
        races.iter().flat_map(|race| race.rows.iter().filter_map(|row| race.speed(row)));
    let mut lines = vec![
        "* No other row was shown to be faster on as little memory, or as fast on less",
        "Memory is the most that is alive at once, beyond the grid",
    ];
    if rows().any(|row| row.growth.memory.is_ok_and(|order| order.is_fixed)) {
        lines.push("Fixed memory is set aside for the largest grid, whatever grid is given");
    }
    if reads().next().is_some() {
        lines.push(
            "A strategy's memory is its heap, and its reads are a multiple of the grid's cells",
        );
    }
    if reads().any(|reads| reads.is_upper_bound) {
        lines.push("≤ marks an upper bound");
        lines.push("`view.row(r)` and `view[r]` read a whole row, and `view[(r, c)]` one cell");
    }
    if speeds.any(|speed| speed.verdict() == Verdict::Unsure) {
        lines.push("An unsure verdict needs a quieter machine or a longer --time");
    }
    let Machine { cpu, instruction_set } = machine;
    let measured = format!(
        "Measured on {cpu} with {instruction_set}, by a {PROFILE} build of dungeon {VERSION}"
    );
    Block::Sentences(lines.into_iter().map(String::from).chain([measured]).collect())
}
