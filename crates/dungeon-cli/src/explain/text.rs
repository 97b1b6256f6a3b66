//! An explanation for the terminal. Rows and columns count from 1, as in messages.

use std::io::{self, Write};

use anstyle::AnsiColor;
use dungeon_core::{Grid, Move, Route, Solver};
use dungeon_draw::explain::{Cell, Explanation, death, fatal_cell};
use dungeon_testkit::study::{Study, Value};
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
    let tables =
        needs.as_ref().and_then(|needs| beside_cells(explanation, "needs", |at| needs[at]));
    if let Some(tables) = &tables {
        writeln!(
            out,
            "{tables}\nA need is the least health on entering a cell: max(1, min(below, right) - cell).\n\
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
    let moves: String = route.moves().iter().take(MOVES).map(ToString::to_string).collect();
    moves + if route.moves().len() > MOVES { " and so on" } else { "" }
}

/// Where the knight dies on a route, if he starts with too little.
fn dying(route: &Route, start: i64) -> Option<String> {
    let (row, col) = death(route, start)?;
    Some(format!("Starting with {start}, he would die at row {}, column {}.", row + 1, col + 1))
}

fn mistake(explanation: &Explanation, study: &Study, out: &mut impl Write) -> io::Result<()> {
    let (name, least, cols) =
        (study.mistake.name(), explanation.route.health(), explanation.grid.cols());
    writeln!(out, "\n{name} answers {}, and the right answer is {least}.", study.answer)?;
    writeln!(out, "{}\n", study.mistake.why())?;
    let value = |at @ (row, col): Cell| {
        let mark = if study.fault == Some(at) { "!" } else { "" };
        format!("{mark}{}", study.values[row * cols + col])
    };
    if !study.values.is_empty()
        && let Some(tables) = beside_cells(explanation, name, value)
    {
        writeln!(out, "{tables}")?;
        if let Value::Ways(_) = study.values[0] {
            writeln!(
                out,
                "Each way that it keeps is written as its sum/the health that it takes to start."
            )?;
        }
    }
    writeln!(out, "{}", study.finding.replace(". ", ".\n"))?;
    if study.answer == least {
        let grid = study.mistake.counterexample();
        writeln!(out, "To see it fail, run: dungeon explain '{grid}' --mistake {name}")?;
    }
    Ok(())
}

/// The cells beside a table of values, or above it on a narrow screen. `None` if they do not fit.
/// Output that is no terminal gets a page without colour.
fn beside_cells<T: ToString>(
    explanation: &Explanation,
    title: &str,
    value: impl Fn(Cell) -> T,
) -> Option<String> {
    let (Width(columns), Height(lines)) =
        terminal_size::terminal_size_of(io::stdout()).unwrap_or((Width(100), Height(50)));
    let cells = table(explanation, "cells", |at| explanation.grid[at]);
    let values = table(explanation, title, value);
    if cells.len() > lines.into() {
        return None;
    }
    let width = |lines: &[String]| lines.iter().map(String::len).fold(0, usize::max);
    let indent = width(&cells) + GAP;
    let beside = cells.iter().zip(&values).map(|(left, right)| format!("{left:indent$}{right}"));
    let layouts = [beside.collect(), [cells, vec![String::new()], values].concat()];
    let lines = layouts.into_iter().find(|lines| width(lines) <= columns.into())?;
    let text: String = lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect();
    Some(with_green_brackets(&text))
}

/// A title, and under it a value for each cell. Those on the route are in brackets.
fn table<T: ToString>(
    explanation: &Explanation,
    title: &str,
    value: impl Fn(Cell) -> T,
) -> Vec<String> {
    let route: Vec<_> = explanation.route.cells().collect();
    let values: Vec<_> = explanation.places().map(|at| (at, value(at).to_string())).collect();
    let digits = values.iter().map(|(_, value)| value.len()).fold(0, usize::max);
    let cell = |(at, value): &(Cell, String)| {
        if route.contains(at) {
            format!("[{value:>digits$}]")
        } else {
            format!(" {value:>digits$} ")
        }
    };
    let rows = values.chunks(explanation.grid.cols()).map(|row| row.iter().map(cell).collect());
    [title.into()].into_iter().chain(rows).collect()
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
    let fatal = fatal_cell(route);
    let moves = ["enter"].into_iter().chain(route.moves().iter().map(|step| match step {
        Move::Right => "right",
        Move::Down => "down",
    }));
    let steps = moves.zip(route.cells()).zip(route.healths()).map(|((step, at), health)| {
        let remark = if Some(at) == fatal { "<- nothing to spare" } else { "" };
        [
            step.into(),
            (at.0 + 1).to_string(),
            (at.1 + 1).to_string(),
            format!("{:+}", grid[at]),
            health.to_string(),
            remark.into(),
        ]
    });
    let start = ["start", "", "", "", &route.health().to_string(), ""].map(String::from);
    let header = ["step", "row", "column", "cell", "health", ""];
    output::table(header, [start].into_iter().chain(steps), 1..5).trim_fmt()
}
