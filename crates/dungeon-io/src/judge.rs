//! A judge's input: `size cells`, or a count and that many of them. A size is `ROWS COLS`, or a square's side.

use dungeon_core::Grid;

use crate::{
    Doubt, cell,
    collector::Collector,
    error::{Result, doubt, fault, refuse},
    fields::{fields, lines},
    plain,
    text::{Text, is_break, is_space},
};

fn positive(field: &str) -> Option<usize> {
    field.parse().ok().filter(|&size| size > 0)
}

/// A tab before the first number is the empty corner of a table.
fn starts_with_size(line: &&str) -> bool {
    !line.starts_with('\t') && fields(line, ' ').take(2).all(|field| positive(field).is_some())
}

/// Whether the text starts with a size or a count, and its first lines are no table's rows.
pub fn is_in(text: &str) -> bool {
    let width = |line| fields(line, ' ').take(3).count();
    let mut lines = lines(text).take(3);
    let first = lines.next().filter(starts_with_size).map(width);
    first.is_some_and(|first| first <= 2 && lines.any(|line| width(line) != first))
}

/// Refuses the `grid` whose first row is `line`, if it could be a judge's input as well.
pub fn rule_out(line: &str, grid: &Grid) -> Result {
    let (rows, cols) = grid.shape();
    let promised: i64 = grid.iter_rows().flatten().take(2).map(|&side| i64::from(side)).product();
    // The first two numbers, as a size, promise just as many as follow them.
    let is_filled = (cols <= 2 || rows == 1)
        && usize::try_from(promised).is_ok_and(|cells| cells > 0 && cells + 2 == rows * cols);

    // In two columns, each `ROWS 2` leads to the next size, and the last case may be cut off, or
    // be followed by `0 0`.
    let mut next = 0;
    while next < rows
        && let [height @ (1..), 2] | [height @ 0, 0] = grid[next]
    {
        next += 1 + height.unsigned_abs() as usize;
    }
    // Any other size may be cut off in its first row.
    let is_cut_off = cols == 2 && (rows == 1 || (rows == 2 && grid[(0, 0)] > 1));
    if (is_filled || next >= rows || is_cut_off) && starts_with_size(&line) {
        return doubt(line, "may be the size or a row", Doubt::Format);
    }
    Ok(())
}

/// If `is_told`, the caller has named the format, and lines may break anywhere, as at a judge.
/// Otherwise each must hold a cell, a row or a grid, or else a ragged table could pass.
pub fn read(collector: &mut Collector, is_told: bool) -> Result {
    let mut rest = collector.text;

    // A number alone is a side if its square follows, and otherwise a count if a size follows.
    let (mut count, mut is_square) = (1, false);
    let mut top = lines(rest);
    if let Some(number) = top.next().and_then(|line| positive(line.trim()))
        && let Some(second) = top.next()
    {
        let width = fields(second, ' ').count();
        // Two cases take at least four lines, and a square of side 2 takes three.
        if width == number && (number > 2 || top.take(2).count() + 1 == number) {
            if number == 2 && starts_with_size(&second) && !is_told {
                let why = "may be a row of a square, or a size in a file that is cut off";
                return doubt(second, why, Doubt::Side);
            }
            is_square = true;
        } else if width == 2 {
            count = size(&mut rest)?;
        }
    }
    for _ in 0..count {
        read_case(collector, &mut rest, is_square, is_told)?;
    }
    let why = "comes after the last cell; several cases need a count first";
    next(&mut rest).map_or(Ok(()), |field| refuse(field, why))
}

/// Takes a size and its cells from `rest`.
fn read_case(collector: &mut Collector, rest: &mut &str, is_square: bool, is_told: bool) -> Result {
    let rows = size(rest)?;
    let cols = if is_square { rows } else { size(rest)? };
    let text = *rest;
    let ended = || fault(text, "this size promises more cells than the file holds");
    // Whether a line breaks before the first cell, before the other rows, and inside a row.
    let mut layout = [Some(true), None, None];
    while collector.rows < rows {
        let row = rest.trim_start();
        for col in 0..cols {
            let gap = *rest;
            let field = next(rest).ok_or_else(ended)?;
            let is_broken = gap.before(field).contains(is_break);
            let place = if col > 0 { 2 } else { collector.rows.min(1) };
            if !is_told && *layout[place].get_or_insert(is_broken) != is_broken {
                return Err(fault(field, format!("this line does not fit the size {rows} {cols}")));
            }
            collector.push(cell::parse(field).or_else(|why| refuse(field, why))?)?;
        }
        collector.end_row(row)?;
        let after = plain::read(collector, row, rest.trim_start(), false, rows);
        *rest = text.after(text.before(after).trim_end());
    }
    collector.end_grid(text)
}

/// Takes the next field from `rest`, past any remarks and fences.
fn next<'a>(rest: &mut &'a str) -> Option<&'a str> {
    let mut text = rest.trim_start_matches(is_space);
    if text.starts_with(['#', '`']) {
        text = text.onward(lines(text).next()?).trim_start_matches(is_space);
    }
    let field = text.split(is_space).next()?;
    *rest = &text[field.len()..];
    (!field.is_empty()).then_some(field)
}

/// Takes a count or a side from `rest`.
fn size(rest: &mut &str) -> Result<usize> {
    let field = next(rest).ok_or_else(|| fault(rest, "the file ends before a case's size"))?;
    positive(field).map_or_else(|| refuse(field, "is not a positive size"), Ok)
}
