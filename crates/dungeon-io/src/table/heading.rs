//! What stands above and to the left of the cells: titles, a header, an index.
//!
//! Each line from the top gets a [`Role`], until one is a row.

use super::line::Line;
use crate::{
    Doubt,
    collector::Collector,
    error::{Result, doubt, quoted, refuse},
    fields::lines,
    text::{Text, is_break},
    words,
};

/// The most lines that get a note.
const NOTES: usize = 8;

/// What the caller has said about the table.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Answers {
    pub header: Option<bool>,
    pub index: Option<bool>,
}

#[derive(PartialEq)]
enum Role {
    Title,
    Header,
    /// A header that is one name short, so that the first column is an index.
    ShortHeader,
    Row,
}

pub struct Heading<'a> {
    pub answers: Answers,
    pub header: Option<Line<'a>>,
    /// The header, or else a remark just above the rows that may be one. numpy writes a header so.
    pub names: Option<Line<'a>>,
    pub has_index: bool,
    /// The first row and the last. The last line must be a row, so it shows what one looks like.
    pub top: Line<'a>,
    pub last: Line<'a>,
}

impl<'a> Heading<'a> {
    /// Lines that repeat the `frame` under the table are passed over.
    pub fn read(
        collector: &mut Collector<'a>,
        last: Line<'a>,
        frame: Option<&str>,
        answers: Answers,
    ) -> Result<Self> {
        let (text, notes) = (collector.text, &mut collector.notes);
        let above = lines(text.before(last.text)).filter(|line| Some(line.trim_end()) != frame);
        let mut lines = above.filter_map(|line| Line::of(line, last.delimiter)).chain([last]);
        let top = lines.next().unwrap_or(last);
        let mut this = Self { answers, header: None, names: None, has_index: false, top, last };
        if answers.header == Some(true) {
            this.header = remark_as_header(text.before(top.text), &last);
        }
        for next in lines {
            let line = this.top;
            let what = match this.role(&line, &next)? {
                Role::Row => break,
                Role::Title => "title",
                role => {
                    this.header = Some(line);
                    this.has_index = role == Role::ShortHeader || line.skips_first_column_of(&last);
                    "header"
                }
            };
            if notes.len() < NOTES {
                let (number, line) = (text.line(line.text), quoted(line.text));
                notes.push(format!("skipped line {number} as a {what}: {line}"));
            }
            this.top = next;
        }
        if answers.header != Some(false) {
            this.names = this.header.or(remark_as_header(text.before(this.top.text), &last));
        }

        let has_labels = this.top.has_label() && last.has_label();
        if has_labels && this.header.is_none() && answers.index.is_none() {
            return this.top.doubt_index();
        }
        this.has_index = answers.index.unwrap_or(this.has_index || has_labels);
        if this.has_index {
            notes.push("skipped the first column as an index".into());
        }
        Ok(this)
    }

    fn role(&self, line: &Line, next: &Line) -> Result<Role> {
        let may_be_names = line.is_names() && self.answers.header != Some(false);
        if line.is_underline() {
            Ok(Role::Title)
        } else if self.header.is_some() {
            // A printed table names its index on a line of its own, under the header.
            let has_index = self.answers.index.unwrap_or(self.has_index || next.has_label());
            let is_printed = line.delimiter == ' ' && line.width < next.width;
            let names_index = may_be_names && has_index && is_printed;
            Ok(if names_index || line.is_types() { Role::Title } else { Role::Row })
        } else if may_be_names {
            self.role_of_names(line, next)
        } else if line.is_title_over(&self.last) {
            Ok(Role::Title)
        } else {
            match self.answers.header {
                Some(true) => Ok(Role::Header),
                Some(false) => Ok(Role::Row),
                None => self.role_of_numbers(line, next),
            }
        }
    }

    /// The role of a line of words that has no header above it.
    fn role_of_names(&self, names: &Line, next: &Line) -> Result<Role> {
        let last = &self.last;
        // With one row only, nothing else would show that it is cut off.
        let is_cut_off =
            names.width > last.width && next.text == last.text && names.delimiter != ' ';
        if is_cut_off || names.misses_a_column_of(last) {
            let why = "names a column that has no cell in the last row, or leaves two unnamed";
            refuse(names.text, why)
        } else if names.width == last.width || names.is_aligned_with(last) {
            Ok(Role::Header)
        } else if names.width + 1 == last.width && self.starts_index(names, next)? {
            Ok(Role::ShortHeader)
        } else {
            Ok(Role::Title)
        }
    }

    /// Whether `row` starts with an index. The `names` above it are one short, and may be a title.
    fn starts_index(&self, names: &Line, row: &Line) -> Result<bool> {
        let is_negative = row.first.starts_with('-') || self.last.first.starts_with('-');
        let is_header = row.numbers == 0 || (row.numbers > 1 && row.counts(row.words, 0));
        match self.answers.index {
            _ if is_header => Ok(false),
            Some(has_index) => Ok(has_index),
            None if row.has_label() => Ok(self.last.has_label()),
            None if is_negative || names.width == 1 => Ok(false),
            None if self.answers.header == Some(true) && row.starts_count() => Ok(true),
            None => row.doubt_index(),
        }
    }

    /// The role of the first line that has numbers in it, if the caller has not said.
    fn role_of_numbers(&self, line: &Line, next: &Line) -> Result<Role> {
        let labels = usize::from(self.answers.index == Some(true));
        // The first line of a Markdown table is a header by form, and a row only by custom.
        let is_numbered = if line.delimiter == '|' {
            line.counts(labels, 0) || line.counts(labels, 1)
        } else {
            line.counts(labels, 0) && line.numbers > 1
        };
        let (part, why) = if line.skips_first_column_of(&self.last) {
            let is_index = next.starts_count() || next.has_label();
            if line.counts(0, 0) || (line.counts(0, 1) && is_index) {
                return Ok(Role::Header);
            }
            (line.text, "may be a header, or a row whose first cell is empty")
        } else if is_numbered {
            (line.text, "may be a header or a row")
        } else if let Some(word) =
            line.fields().take(64).skip(labels).find(|field| words::is_word(field))
        {
            (word, "is not a number, so this line may be a header or a faulty row")
        } else {
            return Ok(Role::Row);
        };
        doubt(part, why, Doubt::Header)
    }
}

/// numpy writes its header as a remark, at the end of the text `above` the rows.
fn remark_as_header<'a>(above: &'a str, last: &Line) -> Option<Line<'a>> {
    let names = above.trim_end().rsplit(is_break).next()?.strip_prefix('#')?;
    let readings = [last.delimiter, ','].map(|delimiter| Line::of(names, delimiter));
    readings.into_iter().flatten().find(|line| line.width == last.width)
}
