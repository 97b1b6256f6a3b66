//! Nested lists, in JSON or any programming language. This file finds the grids in the text.

mod grid;
mod token;

use dungeon_core::GridError;
use token::{Token, Tokens};

use crate::{
    ReadError,
    error::{Result, quoted},
    input::Found,
    rows::last_lines,
    skip::{self, Verdict},
    text::{Text, is_break},
};

const SECOND: &str = "this is a second grid in one value: give one, or each on a line of its own";
const NO_GRID: &str = "holds no grid: that is a list of rows, such as [[1,2],[3,4]] or [[1,2]]";

/// The deepest that brackets nest around a grid.
const DEEPEST: usize = 64;

/// Whether the text has a grid in brackets, or ends in a bracket.
pub fn fits(text: &str) -> bool {
    let is_end = |line: &str| line.trim_end_matches([' ', ';', ',', ')']).ends_with([']', '}']);
    // Most delimited files have no bracket at all, and this finds that quickly.
    memchr::memchr3(b'[', b'{', b'(', text.as_bytes()).is_some()
        && (first_grid(text, "[{(").is_some() || last_lines(text).take(1).any(is_end))
}

fn first_grid<'a>(text: &'a str, brackets: &str) -> Option<(&'a str, Tokens<'a>)> {
    let mut tokens = Tokens::new(text);
    while let Some((token, open)) = tokens.next() {
        if token == Token::Open && brackets.contains(open) && grid::starts(open, &tokens) {
            return Some((open, tokens));
        }
    }
    None
}

/// A bracket outside any grid.
struct Outer<'a> {
    open: &'a str,
    /// How many grids came before it.
    grids: usize,
    /// Whether it is an object, or in one. Members have keys, so none is a part of the grid.
    keyed: bool,
}

pub fn read(text: Text) -> Result<Found> {
    // Parentheses are everywhere in code and prose, so they hold a grid only if nothing else does.
    let brackets = if first_grid(text.all, "[{").is_some() { "[{" } else { "(" };
    let (mut tokens, mut found) = (Tokens::new(text.all), Found::new(text));
    let mut outer: Vec<Outer> = Vec::new();
    // The text since the last grid or object, and whether one of those has started its line.
    let (mut rest, mut is_list, mut previous) = (text.all, false, "");
    while let Some((token, slice)) = tokens.next() {
        let (is_open, before) = (token == Token::Open, &text.before(slice)[text.offset(rest)..]);
        let grids = found.input.grids.len();
        let in_object = outer.last().is_some_and(|outer| outer.keyed);
        let is_key = |(_, key): (_, &str)| key.starts_with(['"', '\'']) || key.ends_with(':');
        let has_key = || tokens.clone().find(|&(_, next)| next != "{").is_some_and(is_key);
        let opens_object = matches!(slice, "[" | "{") && has_key();
        let is_grid = is_open && brackets.contains(slice) && grid::starts(slice, &tokens);
        if (is_grid || opens_object) && !in_object {
            is_list |= text.starts_line(slice) && !matches!(previous, "(" | "=");
            skip_lines(before, is_list, &mut found)?;
        }
        if is_grid && in_object && !holds_cells(tokens.clone()) {
            let list = tokens.rest().split([':', '}']).take(usize::from(previous.ends_with(':')));
            for list in list.filter(|list| list.contains(char::is_numeric)) {
                found.skip(text.span(slice, list), Verdict::Line("a list that is no grid"))?;
            }
        } else if is_grid {
            if outer.first().is_some_and(|outer| outer.grids < grids) {
                return Err(text.error(slice, SECOND));
            } else if previous == slice && !outer.is_empty() {
                return Err(text.error(slice, grid::THIRD_LEVEL));
            }
            skip_calls(text.span(before, slice), &mut found)?;
            grid::read(slice, &mut tokens, &mut found)?;
            (rest, previous) = (tokens.rest(), "");
            if skip::is_operand(before, rest) {
                return Err(text.error(slice, format!("this {}", skip::CHANGES)));
            }
            let shape = [found.input.grids[grids].rows(), found.cols];
            for code in skip::doubts(before, shape, rest).into_iter().flatten() {
                found.skip(code, Verdict::Code)?;
            }
            continue;
        }
        // Prose leaves parentheses open, so those are not followed.
        if is_open && slice != "(" {
            if outer.len() == DEEPEST {
                return Err(text.error(slice, format!("brackets nest more than {DEEPEST} deep")));
            } else if in_object && previous == "," && outer[outer.len() - 1].open == "{" {
                found.skip(slice, skip::STRAY_ROW)?;
            }
            outer.push(Outer { open: slice, grids, keyed: in_object || opens_object });
        } else if token == Token::Close && slice != ")" {
            let stray = || text.error(slice, format!("this {} closes nothing", quoted(slice)));
            let closed = outer.pop().ok_or_else(stray)?;
            if outer.is_empty() && closed.grids == grids && text.starts_line(closed.open) {
                return Err(no_grid(text, text.span(closed.open, slice)));
            } else if in_object && !outer.last().is_some_and(|outer| outer.keyed) {
                rest = tokens.rest();
            }
        }
        previous = slice;
    }
    // A piece of code may leave its function open, but a list or a JSON value is cut off.
    let is_cut = |outer: &&Outer| outer.open == "[" || text.starts_line(outer.open);
    if let Some(outer) = outer.iter().find(is_cut) {
        return Err(grid::unclosed(text, outer.open));
    } else if found.input.grids.is_empty() {
        return Err(no_grid(text, text.all.trim_start()));
    }
    skip_lines(rest, is_list, &mut found)?;
    Ok(found)
}

/// Whether the first row is of cells, and not of names or the like.
fn holds_cells(tokens: Tokens) -> bool {
    let row = tokens.take(64).take_while(|&(kind, _)| kind != Token::Close);
    let mut cells = row.filter(|(kind, _)| matches!(kind, Token::Number | Token::Quoted));
    cells.clone().next().is_some() && cells.all(|(_, cell)| grid::parse(cell).is_ok())
}

fn skip_lines(text: &str, is_list: bool, found: &mut Found) -> Result {
    let is_below = !found.input.grids.is_empty();
    let mut lines = text.split(is_break).filter(|line| !skip::is_aside(line));
    lines.try_for_each(|line| found.skip(line, skip::line(line, is_below, is_list)))
}

/// Judges each call that is still open at the end of `code`.
fn skip_calls(code: &str, found: &mut Found) -> Result {
    let mut closed = 0;
    for (at, paren) in code.rmatch_indices(['(', ')']) {
        match (paren, closed) {
            ("(", 0) => found.call(&code[..at])?,
            ("(", _) => closed -= 1,
            _ => closed += 1,
        }
    }
    Ok(())
}

/// Why `value` gave no grid.
fn no_grid(text: Text, value: &str) -> ReadError {
    let fault = first_grid(value, "[{")
        .and_then(|(open, mut tokens)| grid::read(open, &mut tokens, &mut Found::new(text)).err());
    let line = quoted(value.split(is_break).next().unwrap_or_default());
    fault.unwrap_or_else(|| match Tokens::new(value).nth(1) {
        None | Some((Token::Close, _)) => text.error(value, GridError::Empty),
        _ => text.error(value, format!("{line} {NO_GRID}")),
    })
}
