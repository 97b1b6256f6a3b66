//! Nested lists, in JSON or any programming language. This file finds the grids in the text.
//!
//! A grid is a bracket that holds rows, and a row a bracket that holds numbers. Text around a grid
//! is skipped, unless it could be a part of one.

mod grid;
mod token;

use dungeon_core::GridError;
use token::{Token, Tokens};

use crate::{
    Input, ReadError, cell,
    error::quoted,
    text::{Grids, Text, lines},
};

/// The deepest that brackets nest around a grid.
const DEEPEST: usize = 64;

/// Whether the text has a grid in brackets, or ends in a line that starts with one.
pub fn fits(text: &str) -> bool {
    // Most delimited files have no bracket at all, and this finds that quickly.
    ['[', '{', '('].iter().any(|&open| text.contains(open))
        && (has_grid(text, "[{(")
            || lines(text).next_back().is_some_and(|line| line.contains(['[', ']', '{', '}'])))
}

fn has_grid(text: &str, brackets: &str) -> bool {
    let mut tokens = Tokens::new(text);
    while let Some((token, open)) = tokens.next() {
        if token == Token::Open && brackets.contains(open) && starts_grid(open, tokens.clone()) {
            return true;
        }
    }
    false
}

/// Whether `open` is followed by a row, sound or not.
fn starts_grid(open: &str, mut tokens: Tokens) -> bool {
    let plain = tokens.rest().trim_start().starts_with(open) && open != "(";
    let Some((Token::Open, _)) = tokens.after_words() else { return false };
    match tokens.next() {
        Some((Token::Number, _)) => true,
        Some((Token::Open, _)) => false,
        _ => plain,
    }
}

/// A bracket outside any grid.
struct Outer<'a> {
    open: &'a str,
    has_grid: bool,
}

pub fn read(text: Text) -> Result<Input, ReadError> {
    // Parentheses are everywhere in code and prose, so they hold a grid only if nothing else does.
    let brackets = if has_grid(text.all, "[{") { "[{" } else { "(" };
    let (mut tokens, mut grids) = (Tokens::new(text.all), Grids::new(text));
    let mut outer: Vec<Outer> = Vec::new();
    let mut skipped = text.all;
    let mut previous = "";
    while let Some((token, slice)) = tokens.next() {
        match token {
            Token::Open if brackets.contains(slice) && starts_grid(slice, tokens.clone()) => {
                let before = &skipped[..text.offset(slice) - text.offset(skipped)];
                refuse_rows(text, before)?;
                if previous == slice
                    && !outer.is_empty()
                    && outer.iter().all(|outer| !outer.has_grid)
                {
                    return Err(text.error(
                        slice,
                        "the grid is not two-dimensional: it has three levels of brackets",
                    ));
                }
                if outer.iter().any(|outer| outer.has_grid) {
                    return Err(text.error(slice, "this is a second grid in one value: give one, or each on a line of its own"));
                }
                grid::read(text, slice, &mut tokens, &mut grids)?;
                skipped = tokens.rest();
                if is_operand(before, skipped) {
                    return Err(text.error(slice, grid::REPEAT));
                }
                for outer in &mut outer {
                    outer.has_grid = true;
                }
            }
            // Prose leaves parentheses open, so those are not followed.
            Token::Open if slice != "(" => {
                if outer.len() == DEEPEST {
                    return Err(text.error(
                        slice,
                        format!("brackets nest more than {DEEPEST} deep; a grid has two levels"),
                    ));
                }
                outer.push(Outer { open: slice, has_grid: false });
            }
            Token::Close if slice != ")" => match outer.pop() {
                None => {
                    return Err(text.error(slice, format!("this {} closes nothing", quoted(slice))));
                }
                Some(Outer { open, has_grid: false })
                    if outer.is_empty() && starts_line(text, open) =>
                {
                    return Err(no_grid(text, open));
                }
                Some(_) => {}
            },
            _ => {}
        }
        previous = slice;
    }
    // A piece of code may leave its function open, but a list or a JSON value is cut off.
    if let Some(outer) =
        outer.iter().find(|outer| outer.open == "[" || starts_line(text, outer.open))
    {
        return Err(grid::unclosed(text, outer.open));
    }
    let grids = grids.finish();
    if grids.is_empty() {
        return Err(no_grid(text, text.all.trim_start()));
    }
    refuse_rows(text, skipped)?;
    Ok(Input::of(grids))
}

/// Whether an operator stands next to a grid or the call around it, as in `3 * grid`, `-grid`,
/// `array(grid, int) + 1` or `grid[::-1]`. The stars and dashes of Markdown do not count.
fn is_operand(before: &str, after: &str) -> bool {
    let before = before.trim_end_matches(|c: char| c.is_alphabetic() || ".(!".contains(c));
    let is_multiplied = before
        .trim_end()
        .strip_suffix('*')
        .is_some_and(|factor| factor.trim_end_matches(' ').ends_with(char::is_numeric));
    // Pass over the call's other arguments.
    let end = after.find([')', '[', '{', '"', '\n', '\r']).filter(|_| after.starts_with(','));
    let after = end.map(|end| &after[end..]).filter(|end| end.starts_with(')')).unwrap_or(after);
    let is_indexed = after.trim_start_matches(')').starts_with('[');
    let after = after.trim_start_matches([' ', ')']);
    let has_number = after.strip_prefix(['-', '/']).is_some_and(|operand| {
        operand.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit())
    });
    before.ends_with('-')
        || is_multiplied
        || is_indexed
        || has_number
        || (after.starts_with(['*', '+']) && !after.starts_with("**"))
}

fn starts_line(text: Text, token: &str) -> bool {
    let before = text.all[..text.offset(token)].trim_end_matches([' ', '\t']);
    before.is_empty() || before.ends_with(['\n', '\r'])
}

fn no_grid(text: Text, start: &str) -> ReadError {
    let found = text.from(start);
    match Tokens::new(found).nth(1) {
        None | Some((Token::Close, _)) => text.error(start, GridError::Empty),
        _ => {
            let found = quoted(found.lines().next().unwrap_or_default());
            text.error(start, format!("{found} holds no grid: that is a list of rows, such as [[1,2],[3,4]] or [[1,2]]"))
        }
    }
}

/// Refuses a line of skipped text that is nothing but a row.
fn refuse_rows(text: Text, skipped: &str) -> Result<(), ReadError> {
    for line in lines(skipped) {
        let mut parts = line
            .split(|c| cell::is_space(c) || "[]{}(),;\"".contains(c))
            .filter(|part| !part.is_empty());
        let least = if line.contains(['[', '{']) { 1 } else { 2 };
        if parts.clone().nth(least - 1).is_some() && parts.all(cell::is_number) {
            return Err(text.error(
                line,
                format!("{} looks like a row, but is outside the grid", quoted(line)),
            ));
        }
    }
    Ok(())
}
