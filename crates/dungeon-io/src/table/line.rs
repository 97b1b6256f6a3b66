//! The outline of one line of a table, and how it lies over a row.

use crate::{
    Doubt, cell,
    error::{Result, doubt},
    fields::{fields, is_rule},
    words,
};

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a str,
    pub delimiter: char,
    /// The first field that is not empty.
    pub first: &'a str,
    /// The fields from that to the last that is not empty are `margin..width`.
    pub margin: usize,
    pub width: usize,
    /// The numbers and the words among the first few dozen fields.
    pub numbers: usize,
    pub words: usize,
}

impl<'a> Line<'a> {
    /// `None` if the line is a rule, or has nothing in its fields.
    pub fn of(text: &'a str, delimiter: char) -> Option<Self> {
        if is_rule(text, delimiter) {
            return None;
        }
        let filled = || fields(text, delimiter).enumerate().filter(|(_, field)| !field.is_empty());
        let (margin, first) = filled().next()?;
        let width = filled().last()?.0 + 1;
        let count =
            |test: fn(&str) -> bool| filled().take(64).filter(|(_, field)| test(field)).count();
        let (numbers, words) = (count(cell::is_number), count(words::is_word));
        Some(Self { text, delimiter, first, margin, width, numbers, words })
    }

    pub fn fields(&self) -> impl Iterator<Item = &'a str> {
        fields(self.text, self.delimiter).take(self.width).skip(self.margin)
    }

    /// Whether it has words and no value, not even a missing one, and is no caption such as `A =`.
    pub fn is_names(&self) -> bool {
        self.words > 0
            && self.numbers == 0
            && !self.is_caption()
            && !self.fields().any(words::is_missing)
    }

    /// Whether it gives the type of each column, as polars and `DuckDB` do under their header.
    pub fn is_types(&self) -> bool {
        let types = "i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 str int32 int64 double varchar";
        self.fields().all(|field| words::is_in(field, types))
    }

    fn is_caption(&self) -> bool {
        self.text.trim_end().ends_with([':', '='])
    }

    pub fn is_underline(&self) -> bool {
        words::is_dashes(self.text) && self.fields().any(|field| field.len() > 2)
    }

    /// Whether the fields after the first `skip` are `from`, `from + 1` and so on.
    pub fn counts(&self, skip: usize, from: i32) -> bool {
        self.fields().skip(skip).zip(from..).all(|(field, count)| cell::parse(field) == Ok(count))
    }

    pub fn starts_count(&self) -> bool {
        matches!(cell::parse(self.first), Ok(0 | 1))
    }

    /// Whether cells follow a word, or a number that alone is in quotes, as R writes its labels.
    pub fn has_label(&self) -> bool {
        let is_quoted = self.text.starts_with('"') && self.text.matches('"').count() == 2;
        (is_quoted || words::is_word(self.first)) && self.width > self.margin + 1
    }

    pub fn doubt_index<T>(&self) -> Result<T> {
        doubt(self.first, "starts a column that may be an index or cells", Doubt::Index)
    }

    /// A title is mostly words. It is not as wide as a row, and has too few numbers to be a row with
    /// one bad cell.
    pub fn is_title_over(&self, row: &Self) -> bool {
        let has_few_numbers = self.numbers == 0 || self.numbers + 1 < row.width - row.margin;
        (self.width != row.width || self.is_caption())
            && has_few_numbers
            && words::is_prose(self.text)
    }

    /// Printed names cannot be counted if they have spaces in them, but they end where a row does.
    pub fn is_aligned_with(&self, row: &Self) -> bool {
        let [end, row_end] = [self, row].map(|line| line.text.trim_end().chars().count());
        self.text.contains("  ") && end == row_end
    }

    /// Whether it has an empty field, or only spaces, above the first field of `row`.
    pub fn skips_first_column_of(&self, row: &Self) -> bool {
        let [indent, row_indent] = [self, row].map(|line| line.text.find(line.first).unwrap_or(0));
        (self.margin == row.margin + 1 && self.width == row.width)
            || (indent > row_indent + row.first.len() && self.is_aligned_with(row))
    }

    /// Whether it has a name where `row` has an empty field, or starts two fields further in. One
    /// name that is not above the last cell is a title.
    pub fn misses_a_column_of(&self, row: &Self) -> bool {
        let is_title = self.words == 1 && self.width != row.width;
        let is_wider = self.width > row.width || self.margin < row.margin;
        let is_over_gap = is_wider && self.width <= fields(row.text, row.delimiter).count();
        !is_title && (is_over_gap || self.margin > row.margin + 1)
    }
}
