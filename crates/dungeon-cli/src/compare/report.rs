//! A comparison as one page that needs no other file.
//!
//! The first screen answers the question, with one table and a conclusion. The charts follow, and
//! then, folded away, every figure and each file's source.

use std::{fs, path::Path};

use dungeon_draw::chart::Charts;
use dungeon_measure::{machine::Machine, race::Race};
use dungeon_runner::Build;

use super::{
    document::{Block, escape_html},
    overview::Overview,
    printer::MOST_RACES,
    tables,
};

/// The `verdicts` are sentences on the comparison as a whole.
pub fn page(
    races: &[Race],
    verdicts: Vec<String>,
    charts: Option<&Charts>,
    machine: &Machine,
) -> String {
    format!(
        include_str!("report.html"),
        style = concat!("<style>\n", include_str!("report.css"), "</style>"),
        overview = Overview::of(races).html(verdicts),
        charts = section("Charts", &charts.map_or(String::new(), figures)),
        key = tables::key(races, machine).html(),
        grids = grids(races),
        sources = section("Sources", &sources(&races[0])),
    )
}

/// Nothing, if there is no `content`.
fn section(title: &str, content: &str) -> String {
    if content.is_empty() {
        return String::new();
    }
    format!("<section><h2>{title}</h2>\n{content}</section>")
}

fn folded(title: &str, content: &str) -> String {
    format!("<details><summary>{}</summary>\n{content}</details>\n", escape_html(title))
}

/// Each panel is a picture of its own, so that a narrow screen can stack them.
fn figures(charts: &Charts) -> String {
    let notes = Block::Sentences(charts.notes.clone()).html();
    let panels = charts.panels().join("\n");
    format!("<div class=\"terms\">{notes}</div><div class=\"charts\">{panels}</div>")
}

/// Each race under its heading, and then all of them in one summary.
fn grids(races: &[Race]) -> String {
    let html = |blocks: &[Block]| blocks.iter().map(Block::html).collect::<String>();
    let mut folds = String::new();
    for race in races {
        let blocks = tables::race(race, false);
        folds += &folded(&blocks[0].text(), &html(&blocks[1..]));
    }
    if (2..=MOST_RACES).contains(&races.len()) && races.iter().any(Race::has_figures) {
        folds += &folded("All grids side by side", &html(&tables::summary(races)));
    }
    folds
}

fn sources(race: &Race) -> String {
    let mut html = String::new();
    for name in race.rows.iter().map(|row| &row.label.name) {
        if Build::takes(Path::new(name))
            && let Ok(bytes) = fs::read(name)
        {
            let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\t', "    ");
            let lines: Vec<_> = text.lines().map(escape_html).collect();
            html += &folded(name, &format!("<pre>{}</pre>", lines.join("\n")));
        }
    }
    html
}
