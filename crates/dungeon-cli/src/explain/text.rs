//! An explanation for the terminal. Rows and columns count from 1, as in messages.

use std::io;

use anstyle::AnsiColor;
use dungeon_core::{Grid, Move, Route, Solver};
use dungeon_draw::explain::{Explanation, death, fatal_cell, places};
use dungeon_testkit::study::{Cell, Study, Value};
use itertools::{Itertools, chain, izip};
use terminal_size::{Height, Width};

use crate::output;

/// The gap between two tables.
const GAP: usize = 4;

/// The most moves that a summary spells out.
const MOVES: usize = 40;

/// The answer and the notes alone, for when a page has the rest.
pub fn brief(explanation: &Explanation) -> String {
    chain([headline(&explanation.route)], explanation.notes()).join("\n")
}

pub fn full(explanation: &Explanation) -> String {
    let Explanation { grid, route, needs, works, studies, moves } = explanation;
    let least = route.health();
    let mut paragraphs = vec![headline(route)];
    let tables = needs
        .as_ref()
        .and_then(|needs| beside_cells(explanation, "needs", |at| needs[at].to_string()));
    paragraphs.push(match &tables {
        Some(tables) => format!(
            "{tables}\n\nA need is the least health on entering a cell: max(1, min(below, right) - cell).\n\
            The route, in [brackets], always steps to the lower need.\n\n{}",
            steps(grid, route)
        ),
        None => format!(
            "The {}x{} grid is too large to show here; --svg FILE or --html FILE draws it.\n\
            The route takes {} moves; `dungeon solve --route` prints them all.\n\
            The most health that the knight has after a cell is {}, and he ends with {}.",
            grid.rows(),
            grid.cols(),
            route.moves().len(),
            route.healths().max().unwrap_or(0),
            route.healths().last().unwrap_or(0)
        ),
    });
    paragraphs.push(match dying(route, least - 1) {
        Some(death) => death + " No other route saves him.",
        None => "Starting with 0, he would be dead before the first cell.".into(),
    });

    if let Some(moves) = moves {
        let takes = moves.health();
        let verdict = match dying(moves, least) {
            Some(death) => format!("{} more than the least.\n{death}", takes - least),
            None => "the least.".into(),
        };
        paragraphs.push(format!(
            "Your route {} takes {takes} to start, which is {verdict}",
            spell(moves)
        ));
        if tables.is_some() {
            paragraphs.push(steps(grid, moves));
        }
    }
    paragraphs.extend(studies.iter().map(|study| mistake(explanation, study)));
    if !works.is_empty() {
        let mut figures = explanation.figures();
        paragraphs.push(output::table(figures.remove(0), figures, 2..7).trim_fmt());
    }
    chain(paragraphs, explanation.notes()).join("\n\n")
}

fn headline(route: &Route) -> String {
    let by = if route.moves().is_empty() { "" } else { ", by " };
    format!("The least starting health is {}{by}{}.", route.health(), spell(route))
}

fn spell(route: &Route) -> String {
    let moves = route.iter().take(MOVES).join("");
    moves + if route.moves().len() > MOVES { " and so on" } else { "" }
}

/// Where the knight dies on a route, if he starts with too little.
fn dying(route: &Route, start: i64) -> Option<String> {
    let (row, col) = death(route, start)?;
    Some(format!("Starting with {start}, he would die at row {}, column {}.", row + 1, col + 1))
}

fn mistake(explanation: &Explanation, study: &Study) -> String {
    let Study { mistake, answer, values, fault, finding } = study;
    let name = mistake.name();
    let least = explanation.route.health();
    let mut lines = vec![format!(
        "{name} answers {answer}, and the right answer is {least}.\n{}\n",
        mistake.why()
    )];
    let value = |at: Cell| {
        let mark = if *fault == Some(at) { "!" } else { "" };
        format!("{mark}{}", values[at.0 * explanation.grid.cols() + at.1])
    };
    if !values.is_empty()
        && let Some(tables) = beside_cells(explanation, name, value)
    {
        lines.push(tables + "\n");
        if let Value::Ways(_) = values[0] {
            lines.push(
                "Each way that it keeps is written as its sum/the health that it takes to start."
                    .into(),
            );
        }
    }
    lines.push(finding.replace(". ", ".\n"));
    if *answer == least {
        let grid = mistake.counterexample();
        lines.push(format!("To see it fail, run: dungeon explain '{grid}' --mistake {name}"));
    }
    lines.join("\n")
}

/// The cells beside a table of values, or above it on a narrow screen. `None` if they do not fit.
/// Output that is no terminal gets a page without colour.
fn beside_cells(
    explanation: &Explanation,
    title: &str,
    value: impl Fn(Cell) -> String,
) -> Option<String> {
    let (Width(columns), Height(lines)) =
        terminal_size::terminal_size_of(io::stdout()).unwrap_or((Width(100), Height(50)));
    let cells = table(explanation, "cells", |at| explanation.grid[at].to_string());
    let values = table(explanation, title, value);
    if cells.len() > lines.into() {
        return None;
    }
    let indent = width(&cells) + GAP;
    let beside = cells.iter().zip(&values).map(|(left, right)| format!("{left:indent$}{right}"));
    let layouts = [beside.collect(), [cells, vec![String::new()], values].concat()];
    let lines = layouts.into_iter().find(|lines| width(lines) <= columns.into())?;
    Some(with_green_brackets(lines.iter().map(|line| line.trim_end()).join("\n")))
}

/// A title, and under it a value for each cell. Those on the route are in brackets.
fn table(explanation: &Explanation, title: &str, value: impl Fn(Cell) -> String) -> Vec<String> {
    let Explanation { grid, route, .. } = explanation;
    let digits = width(&places(grid).map(&value).collect_vec());
    let cell = |at| {
        let value = value(at);
        if route.cells().contains(&at) {
            format!("[{value:>digits$}]")
        } else {
            format!(" {value:>digits$} ")
        }
    };
    let mut lines = vec![title.into()];
    for row in &places(grid).chunks(grid.cols()) {
        lines.push(row.map(cell).collect());
    }
    lines
}

fn width(texts: &[String]) -> usize {
    texts.iter().map(String::len).fold(0, usize::max)
}

fn with_green_brackets(text: String) -> String {
    if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
        return text;
    }
    let green = AnsiColor::Green.on_default().bold();
    // An escape code has a `[` in it, so the order matters.
    text.replace('[', &format!("{green}[")).replace(']', &format!("]{green:#}"))
}

fn steps(grid: &Grid, route: &Route) -> String {
    let mut rows = vec![["start", "", "", "", &route.health().to_string(), ""].map(String::from)];
    let names = route.iter().map(|step| if step == Move::Right { "right" } else { "down" });
    for (name, at, health) in izip!(chain(["enter"], names), route.cells(), route.healths()) {
        let remark = if Some(at) == fatal_cell(route) { "<- nothing to spare" } else { "" };
        rows.push([
            name.into(),
            (at.0 + 1).to_string(),
            (at.1 + 1).to_string(),
            format!("{:+}", grid[at]),
            health.to_string(),
            remark.into(),
        ]);
    }
    output::table(["step", "row", "column", "cell", "health", ""], rows, 1..5).trim_fmt()
}
