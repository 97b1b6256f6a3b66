//! From text to lines of fields, for tables and a judge's input.
//!
//! A delimiter is a comma, a semicolon, a tab, a space or a bar. A space stands for any run of
//! spaces, and a bar for any upright line of a Markdown or boxed table.

use crate::{
    cell,
    text::{is_break, is_space},
    words::{self, BARS},
};

/// The lines that must be read. A line break inside a quoted field ends none.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    // Where this line starts, and where the last quoted field ends.
    let (mut start, mut unquoted) = (0, 0);
    let marks = text.match_indices(|char| char == '"' || is_break(char));
    marks.chain([(text.len(), "")]).filter_map(move |(at, mark)| {
        let line = &text[start..at];
        if at < unquoted {
            return None;
        } else if mark != "\"" {
            start = at + mark.len();
            return (!words::is_aside(line)).then_some(line);
        } else if line.is_empty() || line.ends_with([',', ';', '\t']) {
            unquoted = at + words::label_len(&text[at..]);
        }
        None
    })
}

/// The same from the end, with no regard to quotes.
pub fn last_lines(text: &str) -> impl Iterator<Item = &str> {
    text.rsplit(is_break).filter(|line| !words::is_aside(line))
}

/// The delimiter that the last row shows. If that has one field, a line near the top that ends in a
/// cell may show more. A title may have any delimiter.
pub fn delimiter(text: &str) -> char {
    let ends_in_cell = |line: &&str| {
        line.rsplit_once([',', ';', '\t']).is_some_and(|(_, end)| cell::is_number(end.trim()))
    };
    let last = last_lines(text).find(|line| line.contains(char::is_numeric));
    let mut samples = last.into_iter().chain(lines(text).take(16).filter(ends_in_cell));
    samples.find_map(delimiter_in_line).unwrap_or(' ')
}

/// A comma may be a decimal mark, so it yields to a semicolon, and to a tab that is no padding.
fn delimiter_in_line(line: &str) -> Option<char> {
    let line = line.trim();
    let line = &line[words::label_len(line)..];
    let tab = if line.contains(",\t") { ',' } else { '\t' };
    let is_in_line =
        |&delimiter: &char| line.chars().take(999).any(|char| stands_for(delimiter, char));
    ['|', ';', tab, ','].into_iter().find(is_in_line)
}

/// Whether the delimiter stands for this character.
fn stands_for(delimiter: char, char: char) -> bool {
    match delimiter {
        ' ' => is_space(char),
        '|' => BARS.contains(&char),
        _ => char == delimiter,
    }
}

/// Whether the line is one that a table is drawn with, such as `|:--|--:|` or `+---+`.
pub fn is_rule(line: &str, delimiter: char) -> bool {
    let is_stroke = |char| "-=:+| ".contains(char) || ('─'..='╿').contains(&char);
    delimiter == '|' && line.chars().all(is_stroke) && !line.contains(" - ")
}

/// The fields of `line`, as slices of it without their quotes and padding.
pub fn fields(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let parts = move |char| stands_for(delimiter, char);
    let mut rest = Some(line.trim_start().strip_prefix(BARS).unwrap_or(line));
    std::iter::from_fn(move || {
        let text = rest?;
        // Nearly every field is a bare number that a comma, a semicolon or a tab ends.
        let len = text.bytes().take_while(|byte| (b'-'..=b'9').contains(byte)).count();
        rest = text[len..].strip_prefix(parts);
        if rest.is_some() && delimiter != ' ' {
            return Some(&text[..len]);
        }
        let is_padding = |char| is_space(char) && (delimiter == ' ' || char != delimiter);
        let text = text.trim_start_matches(is_padding);
        if delimiter == ' ' && text.is_empty() {
            return None;
        }
        let end_from = |at: usize| text[at..].find(parts).map_or(text.len(), |end| at + end);
        let mut end = end_from(words::label_len(text));
        // A space does not part a cell from its mark, as in `-2 (K)`.
        while let Some(next) = text[end..].strip_prefix(' ')
            && cell::MARKS.iter().any(|mark| next.starts_with(mark))
        {
            end = end_from(end + 1);
        }
        let (field, more) = text.split_at(end);
        rest = more.strip_prefix(parts);
        Some(field.trim_matches(|char| is_space(char) || char == '"'))
    })
}
