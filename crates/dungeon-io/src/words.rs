//! Telling words from numbers, in a token and in a line whose delimiter is not known.

use crate::{
    cell::{self, is_number},
    text::is_space,
};

/// The upright lines between the cells of a drawn table.
pub const BARS: [char; 5] = ['|', '│', '┃', '║', '┆'];

/// Whether the `word` is among those of the `list`, in any case.
pub fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| word.eq_ignore_ascii_case(listed))
}

/// Whether the token stands for a value that is not there. A spreadsheet's errors differ by program
/// and language, so they are told by their form: `###`, `#N/A`, `#SPILL!`, `#ИМЯ?`, `Err:502`.
pub fn is_missing(token: &str) -> bool {
    let is_capitals = || token.contains(char::is_uppercase) && !token.contains(char::is_lowercase);
    (token.starts_with('#') && (token.ends_with("##") || is_capitals()))
        || token.starts_with("Err:")
        || is_in(token, "nan na n/a null none nil inf infinity")
}

/// Whether the token is text that nobody meant as a cell: not `l2` for 12, nor a missing value.
pub fn is_word(token: &str) -> bool {
    if cell::starts_as_number(token) || is_missing(token) {
        return false;
    } else if !token.contains(char::is_numeric) {
        return token.contains(char::is_alphabetic);
    }
    let is_label = token.starts_with('#') || label_len(token) == token.len();
    is_label || token.contains(|char: char| char.is_alphabetic() && !"lIOo".contains(char))
}

/// The length of the label that `text` starts with and that no delimiter parts, or 0: text in
/// quotes, R's `[1,]`, or an interval such as `(0, 1]`. An accountant's `(5)` is a number, and none.
pub fn label_len(text: &str) -> usize {
    if text.starts_with('"') {
        // Each two quotes inside stand for one, so the label goes on to every second quote.
        let mut ends = text.match_indices('"').skip(1).step_by(2).map(|(at, _)| at + 1);
        let end = ends.find(|&end| !text[end..].starts_with('"')).unwrap_or(0);
        // A quote with more of its field after it was a stray one.
        let goes_on = text[end..].starts_with(|char| !is_space(char) && !",;".contains(char));
        return if goes_on { 0 } else { end };
    } else if !text.starts_with(['[', '(']) {
        return 0;
    }
    let end = text.bytes().take(99).position(|byte| b"])".contains(&byte));
    let label = end.map_or("", |end| &text[..=end]);
    if label.ends_with(']') || label.contains(", ") { label.len() } else { 0 }
}

/// The numbers and words of `text`, whatever parts them.
pub fn pieces(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    let parts = |char| is_space(char) || "[]{}(),;\"".contains(char) || BARS.contains(&char);
    text.split(parts).filter(|piece| !piece.is_empty())
}

/// Whether the line starts with words, and with no more numbers than words.
pub fn is_prose(line: &str) -> bool {
    let count = |test: fn(&str) -> bool| pieces(line).take(64).filter(|piece| test(piece)).count();
    count(is_word) >= count(is_number).max(1)
}

/// Whether the line has only the strokes that underline a title or each column.
pub fn is_dashes(line: &str) -> bool {
    line.chars().all(|char| "-= ".contains(char))
}

/// The dots that stand for rows or columns in a print that was cut short.
pub fn ellipsis(line: &str) -> Option<&str> {
    if is_prose(line) || line.trim_start().starts_with('/') {
        return None;
    }
    pieces(line).find(|piece| is_in(piece, "... .. … ⋯ ⋮"))
}

/// Whether the line is blank, a Markdown fence or a remark, which may all stand anywhere.
pub fn is_aside(line: &str) -> bool {
    match line.trim_matches(is_space) {
        "" => true,
        line if line.starts_with('#') => is_remark(line),
        line => line.strip_prefix("```").is_some_and(|tag| tag.chars().all(char::is_alphabetic)),
    }
}

/// A row may start with `#` too: with a label such as `#1`, or a spreadsheet's `###` or `#N/A`.
fn is_remark(line: &str) -> bool {
    let text = line.trim_start_matches('#');
    if line == "#" || line.starts_with("# ") || line.starts_with("#-") {
        return true;
    }
    let is_heading = text.starts_with(' ');
    let may_be_row = pieces(text).next_back().is_some_and(is_number);
    is_prose(line) && (is_heading || (text.starts_with(char::is_alphabetic) && !may_be_row))
}
