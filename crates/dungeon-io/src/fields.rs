//! From text to lines of fields, for tables and a judge's input.

use crate::{
    cell,
    text::{is_break, is_space, past_break},
    words::{self, BARS},
};

/// The lines that must be read.
pub fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    let all = std::iter::from_fn(move || {
        let (line, rest) = text.split_at(line_len(text)?);
        text = past_break(rest);
        Some(line)
    });
    all.filter(|line| !words::is_aside(line))
}

/// The length of the first line. A line break inside a quoted field ends none.
fn line_len(text: &str) -> Option<usize> {
    let mut at = 0;
    while let Some(more) = text[at..].find(|char| char == '"' || is_break(char)) {
        let (before, rest) = text.split_at(at + more);
        if !rest.starts_with('"') {
            return Some(before.len());
        }
        let starts_field = before.is_empty() || before.ends_with([',', ';', '\t']);
        at += more + if starts_field { words::label_len(rest).max(1) } else { 1 };
    }
    (!text.is_empty()).then_some(text.len())
}

/// The same from the end, with no regard to quotes.
pub fn last_lines(text: &str) -> impl Iterator<Item = &str> {
    text.rsplit(is_break).filter(|line| !words::is_aside(line))
}

/// What parts the fields of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Delimiter {
    Comma,
    Semicolon,
    Tab,
    /// Any run of them.
    Space,
    /// The upright lines of a Markdown or boxed table.
    Bar,
}

impl Delimiter {
    /// As the last row shows. If that has one field, a line near the top that ends in a cell may
    /// show more. A title may have any delimiter.
    pub fn of(text: &str) -> Self {
        let ends_in_cell = |line: &&str| {
            line.rsplit_once([',', ';', '\t']).is_some_and(|(_, end)| cell::is_number(end.trim()))
        };
        let last = last_lines(text).find(|line| line.contains(char::is_numeric));
        let mut samples = last.into_iter().chain(lines(text).take(16).filter(ends_in_cell));
        samples.find_map(Self::in_line).unwrap_or(Self::Space)
    }

    /// A comma may be a decimal mark, so it yields to a semicolon, and to a tab that is no padding.
    fn in_line(line: &str) -> Option<Self> {
        let line = line.trim();
        let line = &line[words::label_len(line)..];
        let is_in = |delimiter: &Self| line.chars().take(999).any(|char| delimiter.parts(char));
        let tab = if line.contains(",\t") { Self::Comma } else { Self::Tab };
        [Self::Bar, Self::Semicolon, tab, Self::Comma].into_iter().find(is_in)
    }

    /// Whether the line is one that a table is drawn with, such as `|:--|--:|` or `+---+`.
    pub fn is_rule(self, line: &str) -> bool {
        let is_stroke = |char| "-=:+| ".contains(char) || ('─'..='╿').contains(&char);
        self == Self::Bar && line.chars().all(is_stroke) && !line.contains(" - ")
    }

    fn parts(self, char: char) -> bool {
        match self {
            Self::Comma => char == ',',
            Self::Semicolon => char == ';',
            Self::Tab => char == '\t',
            Self::Space => is_space(char),
            Self::Bar => BARS.contains(&char),
        }
    }

    /// The fields of `line`, as slices of it without their quotes and padding.
    pub fn fields(self, line: &str) -> impl Iterator<Item = &str> {
        let parts = move |char| self.parts(char);
        let mut rest = Some(line.trim_start().strip_prefix(BARS).unwrap_or(line));
        std::iter::from_fn(move || {
            let text = rest?;
            // Nearly every field is a bare number that a comma, a semicolon or a tab ends.
            let len = text.bytes().take_while(|byte| (b'-'..=b'9').contains(byte)).count();
            rest = text[len..].strip_prefix(parts);
            if rest.is_some() && self != Self::Space {
                return Some(&text[..len]);
            }
            let is_padding = |char| is_space(char) && (self == Self::Space || !parts(char));
            let text = text.trim_start_matches(is_padding);
            if self == Self::Space && text.is_empty() {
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
}
