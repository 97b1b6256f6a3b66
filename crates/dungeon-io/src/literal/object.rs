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

/// Whether `open` starts an object, with a key and its colon.
pub fn starts(open: &str, tokens: &Tokens) -> bool {
    open == "{" && tokens.ahead(1) == ":"
}

/// Whether the key says that its value is the grid. Beside such a grid, no member is a rival.
fn is_grid_key(key: &str) -> bool {
    words::is_in(key.trim_matches(['"', '\'']), "grid dungeon matrix cells board")
}

/// Reads members, at any depth, up to the bracket that closes `open`.
pub fn read(open: &str, tokens: &mut Tokens, collector: &mut Collector) -> Result {
    let (mut depth, mut previous, mut key) = (1, open, open);
    // The key of the grid, and that of another member that may have been meant for it.
    let (mut grid_key, mut rival) = (None, None);
    while depth > 0 {
        let (kind, token) = tokens.next_in(open)?;
        let is_value = previous == ":";
        let is_rows = kind == Token::Open && grid::starts(token, tokens);
        let is_empty = words::is_missing(token) || tokens.rest().trim_start().starts_with(']');
        let is_bad = is_empty || (is_grid_key(key) && token != "{");
        // A list of tags is rows too, but the first thing in them is no cell.
        let is_grid =
            is_rows && is_value && (is_grid_key(key) || grid::parse(tokens.ahead(1)).is_ok());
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
                tokens.skip_comma();
                let next = tokens.ahead(0);
                if !matches!(next, "}" | "") && tokens.ahead(1) != ":" {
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
        (None, _) => Err(fault(
            open,
            "no member is a list of rows; from pandas, use to_json(orient=\"values\")",
        )),
        (Some(key), Some(rival)) if !is_grid_key(key) => refuse(
            rival,
            "may be the grid, but is empty or bad: mend it, or name the real one `grid`",
        ),
        _ => Ok(()),
    }
}
