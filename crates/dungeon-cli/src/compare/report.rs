//! A comparison as one page that needs no other file.
//!
//! The first screen answers the question, with one table and a conclusion. The charts follow, and
//! then, folded away, every figure and each file's source.

use std::{fs, path::Path};

use dungeon_draw::chart::Charts;
use dungeon_measure::race::{Dropout, Race, Row, Series};
use dungeon_runner::Build;
use itertools::Itertools;

use super::{document::Format::Html, tables, words};

/// Text in a cell of growth, and what it means. Only the terms in use are explained.
const TERMS: [(&str, &str); 9] = [
    ("n^", "n^2.0 means that a grid of twice the side takes four times as much, and n^1.0 twice"),
    ("exponential", "Exponential means that each further row and column multiplies the time"),
    ("O(mn)", "O(mn) grows with the cells of a grid of m rows and n columns, as a table does"),
    ("O(n)", "O(n) grows with the n columns, as one row of a table does"),
    ("O(m)", "O(m) grows with the m rows, as one column of a table does"),
    ("O(m + n)", "O(m + n) grows with the rows plus the columns, as a recursion's stack does"),
    ("O(min", "O(min(m, n)) grows with the shorter side"),
    ("O(1)", "O(1) does not grow with the grid"),
    ("fixed", words::FIXED),
];

/// The `verdicts` are sentences on the comparison as a whole.
pub fn page(
    races: &[Race],
    series: &[Series],
    verdicts: Vec<String>,
    charts: Option<&Charts>,
) -> String {
    let figures = |race| folded(&tables::title(race), &tables::race(Html, race, false));
    format!(
        include_str!("report.html"),
        style = concat!("<style>\n", include_str!("report.css"), "</style>"),
        overview = overview(races, series, verdicts),
        charts = charts.map_or(String::new(), panels),
        key = tables::key(Html, races, series),
        grids = races.iter().map(figures).join(""),
        summary = folded("Summary", &tables::summary(Html, races, series)),
        sources = sources(&races[0]),
    )
}

/// How one contender did.
struct Standing<'a> {
    /// Its row on the largest grid.
    row: &'a Row,
    /// Its cells in the columns of growth, or none if it has no growth.
    growth: Vec<String>,
    /// Why it is not ranked: it failed on any grid, or it skipped the largest.
    trouble: Option<(&'a Race, &'a Dropout)>,
}

/// The first screen: a row for each contender on the largest grid, and a conclusion. Of the
/// `verdicts`, those that the table already gives are left out.
fn overview(races: &[Race], series: &[Series], mut verdicts: Vec<String>) -> String {
    let size = |race: &&Race| (race.has_figures(), race.subject.cells(), race.threads);
    let largest = races.iter().max_by_key(size).expect("a report has a race");
    let series = series.iter().find(|series| series.holds(largest));
    let standings = (0..largest.rows.len())
        .map(|index| Standing::of(index, races, largest, series))
        .sorted_by_key(Standing::rank)
        .collect_vec();

    for Standing { row, trouble, .. } in &standings {
        if let Some((race, dropout)) = trouble {
            verdicts.retain(|verdict| *verdict != words::dropout(race, row, dropout));
        }
    }
    let conclusion = Html.sentences(&[conclusion(largest, &standings), verdicts].concat());

    let growths = standings.iter().flat_map(|standing| &standing.growth).join(" ");
    let used = TERMS.iter().filter(|(term, _)| growths.contains(term));
    let mut terms = used.map(|&(_, meaning)| meaning.into()).collect_vec();
    if let Some(pattern) = largest.subject.pattern() {
        terms.push(format!("“{pattern}” names the kind of generated cells"));
    }
    if conclusion.contains(").") {
        terms.push("The range in brackets is where the true ratio probably lies".into());
    }

    let mut growth_headings = Vec::new();
    if let Some(series) = series {
        if series.shows_time() {
            growth_headings.push("<th>time grows<small>with the side n</small></th>");
        }
        growth_headings.push("<th>memory grows<small>with the grid</small></th>");
        terms.extend(words::doubts(series));
    }
    let goal = if largest.is_for_route() { "best route" } else { "least starting health" };
    let is_a_choice = races.len() > 1 && largest.has_figures();
    let grid = if is_a_choice { "the largest grid that was timed" } else { "this grid" };
    format!(
        "<p>The task is to find the {goal}. The table is for {grid}: {}.</p>\n\
         <table class=\"overview\"><tr><th>contender</th>\
         <th>time<small>of a typical call</small></th>\
         <th>memory<small>beyond the grid</small></th>{}</tr>\n{}</table>\n\
         <div class=\"conclusion\">{conclusion}</div>\n<div class=\"terms\">{}</div>",
        Html.escape(&largest.title()),
        growth_headings.concat(),
        standings.iter().map(|standing| standing.html(growth_headings.len())).join(""),
        Html.sentences(&terms),
    )
}

impl<'a> Standing<'a> {
    fn of(index: usize, races: &'a [Race], largest: &'a Race, series: Option<&Series>) -> Self {
        let mut dropouts =
            races.iter().filter_map(|race| Some((race, race.rows[index].result.as_ref().err()?)));
        let row = &largest.rows[index];
        let failure = dropouts.clone().find(|(_, dropout)| !dropout.is_skip());
        let skip = if row.result.is_err() { dropouts.next() } else { None };
        let mut growth = Vec::new();
        if failure.is_none()
            && let Some(series) = series
            && let Some(known) = &series.growths[index]
        {
            growth = words::growth(series, known);
        }
        Self { row, growth, trouble: failure.or(skip) }
    }

    /// The fastest come first, then those that were skipped, and then the failures.
    fn rank(&self) -> (Option<bool>, Option<u64>) {
        let has_failed = self.trouble.map(|(_, dropout)| !dropout.is_skip());
        (has_failed, self.row.figures().map(|figures| figures.times.median().to_bits()))
    }

    /// Its row in a table that has so many columns of growth.
    fn html(&self, growth_columns: usize) -> String {
        let cell = |text: &String| format!("<td>{}</td>", Html.escape(text));
        let mut html = cell(&self.row.label.to_string());
        if let Some((race, dropout)) = self.trouble {
            let (word, cause) = (dropout.word(), dungeon_draw::words::dropout(dropout));
            let text = match dropout {
                Dropout::Refused { .. } => cause,
                Dropout::FailedCheck(_) => format!("{word}: it {cause}"),
                _ => format!("{word} on {}: it {cause}", race.subject.title()),
            };
            let span = 2 + growth_columns - self.growth.len();
            html = format!(
                "{html}<td colspan=\"{span}\" data-is=\"{word}\">{}</td>",
                Html.escape(&text)
            );
        } else if let Some(figures) = self.row.figures() {
            html = html + &cell(&tables::time(figures)) + &cell(&tables::memory(figures));
        }
        format!("<tr>{html}{}</tr>\n", self.growth.iter().map(cell).join(""))
    }
}

/// Who is the fastest and who the leanest, of those that did the race's whole task.
fn conclusion(race: &Race, standings: &[Standing]) -> Vec<String> {
    let sound = standings.iter().filter(|standing| standing.trouble.is_none());
    let mut rows = sound.map(|standing| standing.row).collect_vec();
    rows.retain(|row| row.finds_route == race.is_for_route());
    let [first, .., last] = rows[..] else {
        return vec!["Fewer than two contenders finished, so there is nothing to rank".into()];
    };

    let fastest = Race::fastest(&rows);
    let mut sentences = vec![match fastest[..] {
        [only] => format!("{} is the fastest", only.label),
        _ => format!("{} are too close to say which is the fastest", words::names(&fastest)),
    }];
    // Of only two contenders, the race's own conclusion gives the gap.
    if race.rows.len() > 2 && fastest.len() < rows.len() {
        sentences.extend(words::duel_of(last, first));
    }
    sentences.extend(words::conclusions(race));
    sentences.extend(least_memory(&rows));
    let files = rows.iter().map(|row| Path::new(&row.label.name)).filter(|path| Build::takes(path));
    if !files.map(Path::extension).all_equal() {
        sentences
            .push("Across languages, growth says more about an algorithm than time does".into());
    }
    sentences
}

/// Who takes the least memory, if that is known for any of the `rows`.
fn least_memory(rows: &[&Row]) -> Option<String> {
    let least =
        rows.iter().filter_map(|row| row.weighed()).min_by_key(|figures| figures.bytes())?;
    let mut leanest = rows.to_vec();
    leanest.retain(|row| row.weighed().is_some_and(|figures| !figures.outweighs(least, 1.0)));
    let verb = if leanest.len() == 1 { "takes" } else { "tie for" };
    let are_all_weighed = rows.iter().all(|row| row.weighed().is_some());
    let proviso = if are_all_weighed { "" } else { " of those that could be measured" };
    Some(format!("{} {verb} the least memory{proviso}", words::names(&leanest)))
}

/// Nothing, if there is no `content`.
fn folded(title: &str, content: &str) -> String {
    if content.is_empty() {
        return String::new();
    }
    format!("<details><summary>{}</summary>\n{content}</details>\n", Html.escape(title))
}

/// Each panel is a picture of its own, so that a narrow screen can stack them.
fn panels(charts: &Charts) -> String {
    format!(
        "<section><h2>Charts</h2>\n\
         <div class=\"terms\">{}</div><div class=\"charts\">{}</div></section>",
        Html.sentences(&charts.notes),
        charts.panels().join("\n")
    )
}

fn sources(race: &Race) -> String {
    let mut html = String::new();
    for name in race.rows.iter().map(|row| &row.label.name) {
        if Build::takes(name.as_ref())
            && let Ok(bytes) = fs::read(name)
        {
            let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\t', "    ");
            let lines = text.lines().map(|line| Html.escape(line)).join("\n");
            html += &folded(&format!("The source of {name}"), &format!("<pre>{lines}</pre>"));
        }
    }
    html
}
