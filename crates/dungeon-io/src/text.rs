//! A decoded input, and the places in it.

use std::fmt::Display;

use crate::ReadError;

/// Whether a line ends here, by Unicode.
#[inline]
pub fn is_break(char: char) -> bool {
    matches!(char, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Every line, field and token is a slice of the text, and so knows its own place.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub all: &'a str,
    /// The bytes that its cells may take.
    pub limit: u64,
    /// Is told how many bytes have been parsed.
    pub progress: &'a dyn Fn(usize),
}

impl<'a> Text<'a> {
    pub fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.all.as_ptr().addr()
    }

    pub fn before(self, part: &str) -> &'a str {
        &self.all[..self.offset(part)]
    }

    pub fn after(self, part: &str) -> &'a str {
        &self.all[self.offset(part) + part.len()..]
    }

    /// From the start of `first` to the end of `last`.
    pub fn span(self, first: &str, last: &str) -> &'a str {
        &self.all[self.offset(first)..self.offset(last) + last.len()]
    }

    pub fn starts_line(self, part: &str) -> bool {
        let before = self.before(part).trim_end_matches([' ', '\t']);
        before.is_empty() || before.ends_with(is_break)
    }

    /// The number of the line on which `part` starts.
    pub fn line(self, part: &str) -> usize {
        1 + self.before(part).matches(is_break).count() - self.before(part).matches("\r\n").count()
    }

    pub fn error(self, part: &str, message: impl Display) -> ReadError {
        let column = self.before(part).chars().rev().take_while(|&c| !is_break(c)).count();
        self.error_in_column(part, column + 1, message)
    }

    pub fn error_in_column(self, part: &str, column: usize, message: impl Display) -> ReadError {
        ReadError::At { line: self.line(part), column, message: message.to_string() }
    }
}
