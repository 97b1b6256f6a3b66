//! An object with one member that is a grid, and none that could be an empty or damaged one.

use super::{
    grid,
    token::{Token, Tokens},
};
use crate::{
    collector::Collector,
    error::{Fault, Result, refuse},
    words,
};

const SECOND: &str = "this is a second grid in one object";
const RIVAL: &str = "may be the grid, but is empty or bad: mend it, or name the real one `grid`";
const NO_GRID: &str = "no member is a list of rows; from pandas, use to_json(orient=\"values\")";

/// Whether `open` starts an object.
pub fn starts(open: &str, tokens: &Tokens) -> bool {
    open == "{" && matches!(tokens.clone().nth(1), Some((_, ":")))
}

/// Whether the key says that its value is the grid. Beside such a grid, no member is a rival.
fn is_grid_key(key: &str) -> bool {
    words::is_in(key.trim_matches(['"', '\'']), "grid dungeon matrix cells board")
}

/// Reads members, at any depth, up to the bracket that closes `open`.
pub fn read<'a>(open: &'a str, tokens: &mut Tokens<'a>, collector: &mut Collector<'a>) -> Result {
    let (mut depth, mut previous, mut key) = (1, open, open);
    // The key of the grid, and that of another member that may have been meant for it.
    let (mut grid_key, mut rival) = (None, None);
    while depth > 0 {
        let (kind, token) = tokens.next().ok_or_else(|| grid::unclosed(open))?;
        let is_value = previous == ":";
        let is_rows = kind == Token::Open && grid::starts(token, tokens);
        let is_empty = words::is_missing(token) || tokens.rest().trim_start().starts_with(']');
        if is_rows && is_value && (is_grid_key(key) || starts_with_cell(tokens)) {
            if grid_key.replace(key).is_some() {
                return Err(Fault::at(token, SECOND));
            }
            grid::read(token, tokens, collector)?;
            refuse_more(tokens)?;
            previous = token;
            continue;
        }
        let is_bad = is_empty || (is_grid_key(key) && token != "{");
        if is_rows || (is_value && is_bad) {
            rival = Some(key);
        }
        match kind {
            Token::Open => depth += 1,
            Token::Close => depth -= 1,
            Token::Is => key = previous,
            _ => {}
        }
        previous = token;
    }
    match (grid_key, rival) {
        (None, _) => Err(Fault::at(open, NO_GRID)),
        (Some(key), Some(rival)) if !is_grid_key(key) => refuse(rival, RIVAL),
        _ => Ok(()),
    }
}

/// Whether the rows ahead start with a cell, unlike a list of tags.
fn starts_with_cell(tokens: &Tokens) -> bool {
    tokens.clone().nth(1).is_some_and(|(_, first)| grid::parse(first).is_ok())
}

/// After the grid must come the end of its object, or the next key.
fn refuse_more(tokens: &Tokens) -> Result {
    let mut ahead = tokens.clone().skip_while(|&(kind, _)| kind == Token::Comma);
    match (ahead.next(), ahead.next()) {
        (None | Some((_, "}")), _) | (_, Some((_, ":"))) => Ok(()),
        (Some((_, more)), _) => grid::outside(more),
    }
}
