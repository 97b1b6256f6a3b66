//! Nested lists, in JSON or any programming language. The text is a series of statements:
//!
//! ```text
//! literal = [a declaration or a label] [inert wrappers] (grid | object) [closers] [a problem page's answer]
//! ```
//!
//! Code is never evaluated, so any other statement must be unable to change a grid or to be one.
//! A text with no nested list may still be a grid, with a flat list for each of its [`rows`].

mod declared;
mod grid;
mod object;
mod rows;
mod token;

use grid::outside;
use token::{Token, Tokens, is_inert};

use crate::{
    collector::Collector,
    error::{Result, refuse},
    fields::last_lines,
    text::Text,
    words,
};

/// What a problem page goes on with after its input. The rest of that example is not read.
const ANSWERS: [&str; 7] =
    ["Output", "Explanation", "Expected", "Answer", "return =", "输出", "解释"];

/// A line that ends in one of these goes on below.
const UNFINISHED: &str = "=:：,*+-/%@^~";

const NO_GRID: &str = "has no cells in rows: a grid is a list of rows, such as [[1,2],[3,4]]";

/// Whether the text has a grid in brackets, or ends as if it had.
pub fn is_in(text: &str) -> bool {
    let first =
        find_bracket(text, |open, tokens| grid::starts(open, tokens) || rows::starts(open, tokens));
    let ends_in_bracket =
        |line: &str| line.trim_end_matches([' ', ';', ',', ')']).ends_with([']', '}']);
    first.is_some() || last_lines(text).next().is_some_and(ends_in_bracket)
}

/// The first opening bracket that `starts` something, to judge by the tokens after it.
fn find_bracket(text: &str, starts: fn(&str, &Tokens) -> bool) -> Option<&str> {
    // A table has no bracket below its header, and this finds that quickly.
    let last = memchr::memrchr3(b'[', b'{', b'(', text.as_bytes())?;
    let mut tokens = Tokens::new(text);
    while text.offset(tokens.rest()) <= last {
        let (kind, token) = tokens.next()?;
        if kind == Token::Open && starts(token, &tokens) {
            return Some(token);
        }
    }
    None
}

/// What a statement comes after.
enum Place<'a> {
    /// Nothing, or a title, which cannot change a grid that is yet to come.
    Top(Option<&'a str>),
    /// A grid that starts its line, as in JSON Lines, where any other line may have been one.
    BareGrid,
    /// A grid with a declaration, a label or a wrapper, which a sentence cannot change.
    NamedGrid,
    Answer,
}

pub fn read(collector: &mut Collector) -> Result {
    let (text, mut tokens) = (collector.text, Tokens::new(collector.text));
    if find_bracket(text, grid::starts).is_none()
        && let Some(first) = find_bracket(text, rows::starts)
    {
        return rows::read(first, collector);
    }
    let mut place = Place::Top(None);
    while let Some((_, first)) = tokens.peek() {
        let (line, has_grid) = read_statement(first, &mut tokens, collector)?;
        place = match place {
            Place::Top(Some(title)) if has_grid && line.is_empty() => return outside(title),
            _ if has_grid && line.is_empty() => Place::BareGrid,
            _ if has_grid => Place::NamedGrid,
            // A banner, or the end of the function that the grid is in.
            _ if line.chars().all(|char| "#`*};) ".contains(char)) => place,
            Place::Top(_) if line.contains(char::is_alphabetic) => Place::Top(Some(line)),
            Place::Top(_) => return refuse(line, NO_GRID),
            Place::Answer => place,
            _ if is_answer(line) => Place::Answer,
            Place::NamedGrid if is_sentence(line) => place,
            _ => return outside(line),
        };
    }
    if collector.grids.is_empty() { refuse(text, NO_GRID) } else { Ok(()) }
}

/// Reads the statement that starts with the `first` token. Returns its text up to any grid or
/// object, and whether it has one.
fn read_statement<'a>(
    first: &'a str,
    tokens: &mut Tokens,
    collector: &mut Collector<'a>,
) -> Result<(&'a str, bool)> {
    let (text, mut lead) = (collector.text, &first[..0]);
    // The first token after any declaration or label that is not inert.
    let mut code = None;
    // The brackets that are still open.
    let mut depth = 0_usize;
    while let Some((kind, token)) = tokens.next() {
        // The parentheses of `np.array([1, 2])` hold a flat list, and no rows.
        let is_call =
            lead.ends_with(char::is_alphabetic) && token == "(" && tokens.rest().starts_with('[');
        let is_object = object::starts(token, tokens);
        if is_object || (kind == Token::Open && !is_call && grid::starts(token, tokens)) {
            match code {
                Some(code) => return outside(text.until(code, token)),
                None if is_answer(lead) => return outside(lead),
                None if is_object => object::read(token, tokens, collector)?,
                None => grid::read(token, tokens, collector)?,
            }
            read_end(lead, depth, tokens, collector)?;
            return Ok((lead, true));
        }
        // C++ declares `g{{1, 2}}` with no sign between the name and the grid.
        let is_name = kind == Token::Word && tokens.rest().trim_start().starts_with('{');
        if kind == Token::Is && depth == 0 {
            code = None;
        } else if !is_name && !is_harmless(token) {
            code.get_or_insert(token);
        }
        match token {
            "(" | "[" => depth += 1,
            ")" | "]" => depth = depth.saturating_sub(1),
            _ => {}
        }
        lead = text.until(first, tokens.rest());
        let is_finished = depth == 0 && !token.ends_with(|char| UNFINISHED.contains(char));
        if is_finished && (token == ";" || tokens.ends_line()) {
            break;
        }
    }
    Ok((lead, false))
}

/// Reads what follows the grid in a statement, whose `lead` has left `depth` brackets open.
fn read_end(lead: &str, mut depth: usize, tokens: &mut Tokens, collector: &Collector) -> Result {
    let after = tokens.rest();
    while depth > 0 || !(tokens.ends_line() || is_answer(tokens.rest())) {
        match tokens.next_in(lead)?.1 {
            "(" => depth += 1,
            ")" => depth = depth.saturating_sub(1),
            token if is_harmless(token) => {}
            token => return outside(token),
        }
    }
    let grid = &collector.grids[collector.grids.len() - 1];
    for code in [lead, after.before(tokens.rest())] {
        if !declared::fits(grid, code) {
            return refuse(code, "declares a size or a type that the cells do not have");
        }
    }
    Ok(())
}

/// Whether the token is a mark or an inert name, which may stand round a grid.
fn is_harmless(token: &str) -> bool {
    words::is_in(token, "( ) } , ; = . ` ** >>>") || is_inert(token)
}

fn is_answer(text: &str) -> bool {
    let text = text.trim_start();
    let text = text.strip_prefix("**").unwrap_or(text);
    ANSWERS.iter().any(|answer| text.starts_with(answer))
}

/// Whether the line starts as prose does, in any script, and can neither assign, call nor calculate.
fn is_sentence(line: &str) -> bool {
    line.starts_with(|char: char| char.is_alphabetic() && !char.is_ascii_lowercase())
        && !line.contains(|char| "=([{*+/".contains(char))
}
