//! An object with one member that is a grid, and none that could be an empty or damaged one.

use super::{
    grid,
    token::{Token, Tokens},
};
use crate::{
    collector::Collector,
    error::{Result, fault, refuse},
    words,
};

const RIVAL: &str = "may be the grid, but is empty or bad: mend it, or name the real one `grid`";
const NO_GRID: &str = "no member is a list of rows; from pandas, use to_json(orient=\"values\")";

/// Whether `open` starts an object.
pub fn starts(open: &str, tokens: &Tokens) -> bool {
    open == "{" && is_before_key(tokens)
}

fn is_before_key(tokens: &Tokens) -> bool {
    matches!(tokens.clone().nth(1), Some((_, ":")))
}

/// Whether the key says that its value is the grid. Beside such a grid, no member is a rival.
fn is_grid_key(key: &str) -> bool {
    words::is_in(key.trim_matches(['"', '\'']), "grid dungeon matrix cells board")
}

/// Reads members, at any depth, up to the bracket that closes `open`.
pub fn read<'a>(open: &str, tokens: &mut Tokens<'a>, collector: &mut Collector<'a>) -> Result {
    let (mut depth, mut previous, mut key) = (1, open, open);
    // The key of the grid, and that of another member that may have been meant for it.
    let (mut grid_key, mut rival) = (None, None);
    while depth > 0 {
        let (kind, token) = tokens.next().ok_or_else(|| grid::unclosed(open))?;
        let is_value = previous == ":";
        let is_rows = kind == Token::Open && grid::starts(token, tokens);
        let is_empty = words::is_missing(token) || tokens.rest().trim_start().starts_with(']');
        let is_bad = is_empty || (is_grid_key(key) && token != "{");
        let is_grid = is_rows && is_value && (is_grid_key(key) || starts_with_cell(tokens));
        if !is_grid && (is_rows || (is_value && is_bad)) {
            rival = Some(key);
        }
        match kind {
            Token::Open if is_grid => {
                if grid_key.replace(key).is_some() {
                    return Err(fault(token, "this is a second grid in one object"));
                }
                grid::read(token, tokens, collector)?;
                // After the grid must come the end of its object, or the next key.
                grid::skip_comma(tokens);
                if let Some((_, next)) = tokens.peek()
                    && next != "}"
                    && !is_before_key(tokens)
                {
                    return grid::outside(next);
                }
            }
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            Token::Is => key = previous,
            _ => {}
        }
        previous = token;
    }
    match (grid_key, rival) {
        (None, _) => Err(fault(open, NO_GRID)),
        (Some(key), Some(rival)) if !is_grid_key(key) => refuse(rival, RIVAL),
        _ => Ok(()),
    }
}

/// Whether the rows ahead start with a cell, unlike a list of tags.
fn starts_with_cell(tokens: &Tokens) -> bool {
    tokens.clone().nth(1).is_some_and(|(_, first)| grid::parse(first).is_ok())
}
