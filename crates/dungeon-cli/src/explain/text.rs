//! An explanation for the terminal. Rows and columns count from 1, as in messages.

use std::io::{self, Write};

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
pub fn write_briefly(explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    headline(&explanation.route, out)?;
    explanation.notes().try_for_each(|note| writeln!(out, "{note}"))
}

fn headline(route: &Route, out: &mut impl Write) -> io::Result<()> {
    let by = if route.moves().is_empty() { "" } else { ", by " };
    writeln!(out, "The least starting health is {}{by}{}.", route.health(), spell(route))
}

pub fn write(explanation: &Explanation, out: &mut impl Write) -> io::Result<()> {
    let Explanation { grid, route, needs, works, studies, moves, .. } = explanation;
    headline(route, out)?;
    writeln!(out)?;
    let tables = needs
        .as_ref()
        .and_then(|needs| beside_cells(explanation, "needs", |at| needs[at].to_string()));
    if let Some(tables) = &tables {
        writeln!(
            out,
            "{tables}\n\nA need is the least health on entering a cell: max(1, min(below, right) - cell).\n\
            The route, in [brackets], always steps to the lower need.\n\n{}\n",
            steps(grid, route)
        )?;
    } else {
        let (rows, cols, moves) = (grid.rows(), grid.cols(), route.moves().len());
        let (most, last) =
            (route.healths().max().unwrap_or(0), route.healths().last().unwrap_or(0));
        writeln!(
            out,
            "The {rows}x{cols} grid is too large to show here; --svg FILE or --html FILE draws it.\n\
            The route takes {moves} moves; `dungeon solve --route` prints them all.\n\
            The most health that the knight has after a cell is {most}, and he ends with {last}.\n"
        )?;
    }
    match dying(route, route.health() - 1) {
        Some(death) => writeln!(out, "{death} No other route saves him."),
        None => writeln!(out, "Starting with 0, he would be dead before the first cell."),
    }?;

    if let Some(moves) = moves {
        let (takes, least) = (moves.health(), route.health());
        write!(out, "\nYour route {} takes {takes} to start", spell(moves))?;
        match dying(moves, least) {
            Some(death) => {
                writeln!(out, ", which is {} more than the least.\n{death}", takes - least)
            }
            None => writeln!(out, ", which is the least."),
        }?;
        if tables.is_some() {
            writeln!(out, "\n{}", steps(grid, moves))?;
        }
    }
    studies.iter().try_for_each(|study| mistake(explanation, study, out))?;
    if !works.is_empty() {
        let mut figures = explanation.figures();
        writeln!(out, "\n{}", output::table(figures.remove(0), figures, 2..7).trim_fmt())?;
    }
    explanation.notes().try_for_each(|note| writeln!(out, "\n{note}"))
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

fn mistake(explanation: &Explanation, study: &Study, out: &mut impl Write) -> io::Result<()> {
    let Study { mistake, answer, values, fault, finding } = study;
    let (name, least) = (mistake.name(), explanation.route.health());
    writeln!(out, "\n{name} answers {answer}, and the right answer is {least}.")?;
    writeln!(out, "{}\n", mistake.why())?;
    let value = |at @ (row, col): Cell| {
        let mark = if *fault == Some(at) { "!" } else { "" };
        format!("{mark}{}", values[row * explanation.grid.cols() + col])
    };
    if !values.is_empty()
        && let Some(tables) = beside_cells(explanation, name, value)
    {
        writeln!(out, "{tables}\n")?;
        if let Value::Ways(_) = values[0] {
            writeln!(
                out,
                "Each way that it keeps is written as its sum/the health that it takes to start."
            )?;
        }
    }
    writeln!(out, "{}", finding.replace(". ", ".\n"))?;
    if *answer == least {
        let grid = mistake.counterexample();
        writeln!(out, "To see it fail, run: dungeon explain '{grid}' --mistake {name}")?;
    }
    Ok(())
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
    Some(with_green_brackets(&lines.iter().map(|line| line.trim_end()).join("\n")))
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

fn with_green_brackets(text: &str) -> String {
    if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
        return text.into();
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
