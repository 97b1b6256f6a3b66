//! Inside a grid, where every token must be accounted for.

use super::token::{Token, Tokens, is_inert};
use crate::{
    cell,
    collector::Collector,
    error::{Result, fault, refuse},
    plain,
};

const REPEAT: &str = "makes a repeat expression: write the cells out";

pub fn outside<T>(part: &str) -> Result<T> {
    refuse(part, "is outside the grid, and may be more cells or code that changes them")
}

/// Whether `open` is followed by a row, sound or not: in a bracket, or up to a semicolon.
pub fn starts(open: &str, tokens: &Tokens) -> bool {
    let mut ahead =
        tokens.clone().skip_while(|&(kind, word)| kind == Token::Word && is_inert(word));
    match ahead.next() {
        Some((Token::Open, row)) => match ahead.next() {
            Some((Token::Open, _)) => false,
            Some((Token::Number, _)) => true,
            // A row that starts with a bad cell, but not a type such as `[[Int]]`.
            first => row == open && open != "(" && !first.is_some_and(|(_, first)| is_inert(first)),
        },
        Some((Token::Number, _)) => open == "[" && has_semicolon_rows(tokens.rest()),
        _ => false,
    }
}

/// What follows the semicolon must be no length, since `[0; 3]` is three zeros in Rust.
fn has_semicolon_rows(inside: &str) -> bool {
    let rows = inside.split(['[', ']', ')']).next().and_then(|list| list.split_once(';'));
    rows.is_some_and(|(_, rest)| rest.trim().parse::<usize>().is_err())
}

/// Reads rows up to the bracket that closes `open`.
pub fn read(open: &str, tokens: &mut Tokens, collector: &mut Collector) -> Result {
    if let Some((Token::Number, _)) = tokens.peek() {
        read_cells(open, true, tokens, collector)?;
        return collector.end_grid(open);
    }
    loop {
        let (kind, token) = tokens.next_in(open)?;
        match kind {
            Token::Open => {
                read_cells(token, false, tokens, collector)?;
                tokens.skip_comma();
                let rest = tokens.rest().trim_start();
                if rest.starts_with(token) {
                    *tokens = Tokens::new(plain::read(collector, token, rest, false, usize::MAX));
                }
            }
            // `vector<int>(3, -1)` is three cells in C++.
            Token::Word if token.ends_with('>') && tokens.ahead(0) == "(" => {
                return refuse(token, REPEAT);
            }
            Token::Word
                if is_inert(token)
                    && matches!(tokens.peek(), Some((Token::Open | Token::Word, _))) => {}
            _ if token == closer(open) => return collector.end_grid(open),
            _ => return unexpected(token, "is not a row"),
        }
    }
}

/// Reads one row, or if the grid `is_flat` all, which semicolons or lines part as in Julia and MATLAB.
pub fn read_cells(
    open: &str,
    is_flat: bool,
    tokens: &mut Tokens,
    collector: &mut Collector,
) -> Result {
    let (mut start, mut commas) = (open, 0);
    loop {
        let is_row_end = is_flat && tokens.ends_line();
        let (kind, token) = tokens.next_in(open)?;
        if is_flat && collector.len() > 0 && (token == ";" || is_row_end) {
            collector.end_row(start)?;
            start = token;
            commas = 0;
            if token == ";" {
                continue;
            }
        }
        let cells = collector.len();
        match kind {
            // Cells are all between commas or all between spaces: `1, 5 -3` may be a sum.
            Token::Number | Token::Quoted if commas == 0 || commas == cells => {
                collector.push(parse(token)?)?;
            }
            Token::Comma if commas + 1 == cells => commas += 1,
            Token::Comma if commas == cells => return collector.hole(token),
            Token::Comma | Token::Number | Token::Quoted => {
                return Err(fault(token, "a comma is missing earlier in this row"));
            }
            _ if token == closer(open) => {
                return if is_flat && cells == 0 { Ok(()) } else { collector.end_row(start) };
            }
            _ => return unexpected(token, cell::NOT_A_NUMBER),
        }
    }
}

pub fn parse(token: &str) -> Result<i32> {
    if cell::is_padded(token) {
        return refuse(token, "has a leading zero, so it may be octal or thousands");
    }
    cell::parse(token).or_else(|_| {
        let scalar = token.strip_suffix(')').and_then(|call| Some(call.split_once('(')?.1));
        let unquoted = scalar.unwrap_or(token).trim_matches(['"', '\'']);
        let bare = ["i32", "i64", "L"].into_iter().fold(unquoted, str::trim_end_matches);
        cell::parse(&bare.replace('_', "")).or_else(|why| unexpected(token, why))
    })
}

fn closer(open: &str) -> &str {
    match open {
        "[" => "]",
        "{" => "}",
        _ => ")",
    }
}

/// The fault for a token, with a better reason than `why` if there is one.
fn unexpected<T>(token: &str, why: &str) -> Result<T> {
    let why = match token {
        ";" | "*" | "for" => REPEAT,
        _ if token.ends_with("//") => "may be a division, or start a comment",
        _ => why,
    };
    refuse(token, why)
}
