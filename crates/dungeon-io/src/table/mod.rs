//! A table: `[title lines] [header] row+`, with one delimiter. A row may start with its label.

mod extras;
mod heading;
mod line;
mod row;

use std::iter;

use dungeon_core::GridError;
pub use heading::Answers;
use heading::Heading;
use line::Line;
use row::Rows;

use crate::{
    Doubt, cell,
    collector::Collector,
    error::{Fault, Result, doubt, refuse},
    fields::{Delimiter, last_lines, lines},
    judge, plain,
    text::{Text, past_break},
    words,
};

/// If `is_told`, the caller has said that the text is one table, and so no judge's input.
pub fn read(collector: &mut Collector, answers: Answers, is_told: bool) -> Result {
    let frame = frame(collector.text);
    if let Some(rule) = frame {
        collector.text = Text(collector.text.before(rule));
    }
    let (text, delimiter) = (collector.text, Delimiter::of(collector.text.0));
    collector.delimiter = Some(delimiter);
    let last = last_lines(text.0).find_map(|line| Line::of(line, delimiter));
    let last = last.ok_or_else(|| Fault::at(text.0, GridError::Empty))?;
    if let Some(mark @ ("##" | "#>")) = last.text.split(' ').next() {
        return refuse(mark, "is not a number: if knitr put it before each line, remove it");
    }

    // A sentence that ends in a number is no label and cell, unless it is printed under a header.
    let is_sentence =
        |line: &str| words::is_prose(line) && !cell::is_number(line) && !line.starts_with("  ");
    if delimiter == Delimiter::Space && answers.index.is_none() && lines(text.0).all(is_sentence) {
        return Err(Fault::at(text.0, "there is no grid here: every line is mostly words"));
    }

    let heading = Heading::read(collector, last, frame, answers)?;
    let above = text.before(heading.top.text);
    let second = read_rows(collector, &heading, above.contains(REMARK_OR_FENCE))?;
    let grid = &collector.input.grids[0];
    if !is_told && let Some(row) = second {
        let why = "may start a second grid, which needs a file of its own";
        return doubt(row, why, Doubt::Blocks);
    } else if !is_told && answers == Answers::default() && !heading.has_index {
        judge::rule_out(heading.top.text, grid)?;
    }
    extras::rule_out(grid, &heading, above)
}

/// The rule under a table that has the same rule above it, as `tabulate` draws one. Dashes can also
/// be a row of missing cells, so they must underline all that is in the last row.
fn frame(text: Text<'_>) -> Option<&str> {
    let mut upward = last_lines(text.0).map(str::trim_end);
    let rule = upward.next()?;
    let is_rule = rule.len() > 1 && words::is_dashes(rule);
    let strokes = rule.chars().chain(iter::repeat(' '));
    let is_covered =
        |row: &str| row.chars().zip(strokes).all(|(char, stroke)| char == ' ' || stroke != ' ');
    (is_rule && upward.next().is_some_and(is_covered) && upward.any(|line| line == rule))
        .then_some(rule)
}

/// What those start with. Between two rows, nothing else has these marks.
const REMARK_OR_FENCE: [char; 2] = ['#', '`'];

/// Reads the rows, which gaps may part into blocks. Returns the start of a block that may be a grid
/// of its own. That is a second block of several rows, or, if the first block `is_named` by a remark
/// or a fence above it, another that is named so.
fn read_rows<'a>(
    collector: &mut Collector<'a>,
    heading: &Heading<'a>,
    is_named: bool,
) -> Result<Option<&'a str>> {
    let (text, delimiter) = (collector.text, heading.last.delimiter);
    let is_row =
        |line: &&str| !delimiter.is_rule(line) && !delimiter.fields(line).all(str::is_empty);
    let mut rows = Rows::new(heading);
    let mut below = text.onward(heading.top.text);
    // The current block's first line, and the number of that row.
    let (mut block, mut block_row) = (below, 0);
    // The same number for the first block that has several rows.
    let mut first_tall = None;
    let mut second = None;
    while let Some(line) = lines(below).find(is_row) {
        let gap = text.until(below, line);
        if gap.lines().any(|line| line.is_empty() || !delimiter.is_rule(line.trim())) {
            block = line;
            block_row = collector.rows;
        }
        rows.read(line, collector)?;
        let sample = text.until(line, past_break(text.after(line)));
        below = plain::read(collector, sample, heading.has_index, usize::MAX);
        let is_tall = collector.rows > block_row + 1;
        let is_second_tall = is_tall && *first_tall.get_or_insert(block_row) < block_row;
        if is_second_tall || (is_named && gap.contains(REMARK_OR_FENCE)) {
            second.get_or_insert(block);
        }
    }
    rows.finish()?;
    collector.end_grid(heading.top.text)?;
    Ok(second)
}
