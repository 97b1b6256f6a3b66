//! A table: `[title lines] [header] row+`, with one delimiter. A row may start with its label.

mod extras;
mod heading;
mod line;
mod rows;

use std::iter;

use dungeon_core::GridError;
pub use heading::Answers;
use heading::Heading;
use line::Line;

use crate::{
    cell,
    collector::Collector,
    error::{Result, fault, refuse},
    fields::{self, last_lines, lines},
    judge,
    text::Text,
    words,
};

/// If `is_told`, the caller has said that the text is one table, and so no judge's input.
pub fn read(collector: &mut Collector, answers: Answers, is_told: bool) -> Result {
    let frame = frame(collector.text);
    if let Some(rule) = frame {
        collector.text = collector.text.before(rule);
    }
    let (text, delimiter) = (collector.text, fields::delimiter(collector.text));
    collector.delimiter = Some(delimiter);
    let last = last_lines(text).find_map(|line| Line::of(line, delimiter));
    let last = last.ok_or_else(|| fault(text, GridError::Empty))?;
    if let Some(mark @ ("##" | "#>")) = last.text.split(' ').next() {
        return refuse(mark, "is not a number: if knitr put it before each line, remove it");
    }

    // A sentence that ends in a number is no label and cell, unless it is printed under a header.
    let is_sentence =
        |line: &str| words::is_prose(line) && !cell::is_number(line) && !line.starts_with("  ");
    if delimiter == ' ' && answers.index.is_none() && lines(text).all(is_sentence) {
        return Err(fault(text, "there is no grid here: every line is mostly words"));
    }

    let heading = Heading::read(collector, last, frame, answers)?;
    rows::read(collector, &heading, is_told)?;
    let grid = &collector.grids[0];
    if !is_told && answers == Answers::default() && !heading.has_index {
        judge::rule_out(heading.top.text, grid)?;
    }
    extras::rule_out(grid, &heading, text.before(heading.top.text))
}

/// The rule under a table that has the same rule above it, as `tabulate` draws one. Dashes can also
/// be a row of missing cells, so they must underline all that is in the last row.
fn frame(text: &str) -> Option<&str> {
    let mut upward = last_lines(text).map(str::trim_end);
    let rule = upward.next()?;
    let is_rule = rule.len() > 1 && words::is_dashes(rule);
    let strokes = rule.chars().chain(iter::repeat(' '));
    let is_covered =
        |row: &str| row.chars().zip(strokes).all(|(char, stroke)| char == ' ' || stroke != ' ');
    (is_rule && upward.next().is_some_and(is_covered) && upward.any(|line| line == rule))
        .then_some(rule)
}
