//! A comparison as one page that needs no other file.
//!
//! The first screen answers the question, with one table and a conclusion. The charts follow, and
//! then, folded away, every figure and each file's source.

use std::fs;

use dungeon_draw::chart::Charts;
use dungeon_measure::race::{Race, Series};
use dungeon_runner::Build;
use itertools::Itertools;

use super::{document::Format::Html, overview::overview, tables};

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
