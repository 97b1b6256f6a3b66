//! Inside a grid, where every token must be accounted for.

use super::token::{Token, Tokens};
use crate::{
    ReadError, cell,
    error::quoted,
    text::{Grids, Text},
};

pub const REPEAT: &str =
    "this is a repeat expression or arithmetic, not a list of cells: write the cells out";

pub fn unclosed(text: Text, open: &str) -> ReadError {
    text.error(open, format!("the file ends inside a bracket: this {} is not closed", quoted(open)))
}

/// Reads rows up to the bracket that closes `open`.
pub fn read<'a>(
    text: Text<'a>,
    open: &'a str,
    tokens: &mut Tokens<'a>,
    grids: &mut Grids,
) -> Result<(), ReadError> {
    // The start of a type name that no row has followed yet.
    let mut name = None;
    let mut after_row = false;
    loop {
        match tokens.next().ok_or_else(|| unclosed(text, open))? {
            (Token::Word, word) if !after_row => name = name.or(Some(word)),
            (Token::Open, row) => {
                read_row(text, row, tokens, grids)?;
                (name, after_row) = (None, true);
            }
            (Token::Comma, _) if name.is_none() && after_row => after_row = false,
            (Token::Close, close) if name.is_none() => {
                check_pair(text, open, close)?;
                return grids.end_grid(open);
            }
            (_, other) => return Err(unexpected(text, name.unwrap_or(other), "a row")),
        }
    }
}

fn read_row<'a>(
    text: Text<'a>,
    open: &'a str,
    tokens: &mut Tokens<'a>,
    grids: &mut Grids,
) -> Result<(), ReadError> {
    let (mut cells, mut commas) = (0, 0);
    loop {
        match tokens.next().ok_or_else(|| unclosed(text, open))? {
            (Token::Number | Token::Quoted, token) => {
                // Cells are all between commas or all between spaces: `1, 5 -3` may be a sum.
                if commas != 0 && commas != cells {
                    return Err(
                        text.error(token, format!("a comma is missing before {}", quoted(token)))
                    );
                }
                grids.push(parse(token).map_err(|message| text.error(token, message))?, token)?;
                cells += 1;
            }
            (Token::Comma, _) if commas + 1 == cells => commas += 1,
            (Token::Comma, comma) if commas == cells => {
                return Err(text.error(
                    comma,
                    format!("row {}, column {} is empty", grids.shape().0 + 1, cells + 1),
                ));
            }
            (Token::Comma, comma) => {
                return Err(text.error(comma, "a comma is missing earlier in this row"));
            }
            (Token::Close, close) => {
                check_pair(text, open, close)?;
                return grids.end_row(open);
            }
            (Token::Open, inner) => {
                return Err(text.error(
                    inner,
                    "the grid is not two-dimensional: this is a third level of brackets",
                ));
            }
            (_, other) => return Err(unexpected(text, other, "a number")),
        }
    }
}

#[inline]
fn parse(token: &str) -> Result<i32, String> {
    if let [b'0', b'0'..=b'9', ..] | [b'-' | b'+', b'0', b'0'..=b'9', ..] = token.as_bytes() {
        return Err(format!(
            "{} has a leading zero, so it may be octal or a group of thousands",
            quoted(token)
        ));
    }
    cell::parse(token).or_else(|_| {
        let bare = ["i32", "i64", "L"]
            .iter()
            .fold(token.trim_matches('"'), |bare, suffix| bare.trim_end_matches(suffix));
        cell::parse(&bare.replace('_', "")).map_err(|why| why.message(token))
    })
}

fn check_pair(text: Text, open: &str, close: &str) -> Result<(), ReadError> {
    match (open, close) {
        ("[", "]") | ("{", "}") | ("(", ")") => Ok(()),
        _ => Err(text.error(close, format!("{} does not close {}", quoted(close), quoted(open)))),
    }
}

fn unexpected(text: Text, token: &str, wanted: &str) -> ReadError {
    match token {
        ";" | "*" | "for" => text.error(token, REPEAT),
        "..." | "…" => text.error(token, cell::NoCell::NotANumber.message(token)),
        _ => text.error(token, format!("{} is not {wanted}", quoted(token))),
    }
}
