//! What stands above and to the left of the cells: titles, a header, an index.

use super::fields::Splitter;
use crate::{
    ReadError, cell,
    error::quoted,
    text::{Text, lines},
};

/// Where the cells are.
#[derive(Default)]
pub struct Layout<'a> {
    /// The text from the first row on.
    pub rows: &'a str,
    /// The columns on the left that are empty in every row.
    pub margin: usize,
    /// Whether the column after them is an index.
    pub index: bool,
    pub notes: Vec<String>,
}

/// What one line is made of.
#[derive(Clone, Copy, Default)]
struct Survey<'a> {
    line: &'a str,
    /// The first field that is not empty, and how many come before it.
    first: &'a str,
    margin: usize,
    /// The fields up to the last that is not empty.
    width: usize,
    fields: usize,
    filled: usize,
    numbers: usize,
    words: usize,
    /// `Some(n)` if the fields are n, n + 1 and so on.
    counts_from: Option<usize>,
}

impl<'a> Survey<'a> {
    fn of(line: &'a str, splitter: &mut Splitter) -> Self {
        let mut survey = Self { line, ..Self::default() };
        for (column, field) in splitter.fields(line).enumerate() {
            survey.fields += 1;
            if field.is_empty() {
                continue;
            }
            let number = cell::parse(field).ok().and_then(|number| usize::try_from(number).ok());
            if survey.filled == 0 {
                (survey.first, survey.margin, survey.counts_from) = (field, column, number);
            }
            survey.counts_from =
                survey.counts_from.filter(|from| number == Some(from + survey.filled));
            survey.width = column + 1;
            survey.filled += 1;
            if cell::is_number(field) {
                survey.numbers += 1;
            } else if cell::is_word(field) {
                survey.words += 1;
            }
        }
        survey
    }

    /// The characters before the first field, and those up to the end of the last.
    fn extent(&self) -> (usize, usize) {
        let indent = self.line.chars().take_while(|&c| cell::is_space(c)).count();
        (indent, self.line.trim_end().chars().count())
    }

    /// Whether this line leaves the first column of `other` bare.
    fn is_right_of(&self, other: &Self) -> bool {
        self.extent().0 >= other.extent().0 + other.first.chars().count()
    }

    /// Words, or a rule drawn under them.
    fn is_text(&self) -> bool {
        let is_rule = self.line.chars().all(|c| !c.is_alphanumeric())
            && (self.line.contains("---") || self.line.contains("==="));
        (self.words > 0 && self.numbers == 0) || is_rule
    }
}

/// What a line above the cells is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Title,
    Header,
    /// A header, above rows that start with an index.
    IndexedHeader,
    /// The first row.
    Row,
}

pub fn find<'a>(text: Text<'a>, splitter: &mut Splitter) -> Result<Layout<'a>, ReadError> {
    let spaced = splitter.delimiter.is_none();
    let mut survey = |line| Some(Survey::of(line, splitter)).filter(|survey| survey.filled > 0);
    let last = lines(text.all).rev().find_map(&mut survey).unwrap_or_default();
    let mut margin = last.margin;
    for line in lines(text.all) {
        if margin == 0 {
            break;
        }
        margin = survey(line)
            .filter(|line| line.numbers > 0)
            .map_or(margin, |line| line.margin.min(margin));
    }

    let mut layout = Layout { rows: &text.all[text.all.len()..], margin, ..Layout::default() };
    let flag = text.reader.header;
    let mut table = Table { flag, last, margin, spaced, skipped: None, above: None };
    let mut surveys = lines(text.all).filter_map(&mut survey);
    let mut window = [surveys.next(), surveys.next(), surveys.next()];
    while let [Some(line), next, third] = window {
        let role = table
            .role(&line, next.as_ref(), third.as_ref())
            .map_err(|(column, why)| text.error_in_column(line.line, column, why))?;
        let what = match role {
            Role::Row => {
                layout.rows = text.from(line.line);
                break;
            }
            Role::Title => "a title",
            Role::Header => "a header",
            Role::IndexedHeader => "a header, and the first column as an index",
        };
        match layout.notes.len() {
            ..5 => layout.notes.push(format!(
                "skipped line {} as {what}: {}",
                text.line(line.line),
                quoted(line.line)
            )),
            5 => layout.notes.push("skipped more lines of text above the first row".into()),
            _ => {}
        }
        layout.index |= role == Role::IndexedHeader;
        table.above = Some(line);
        table.skipped = table.skipped.filter(|_| role == Role::Title).or(Some(role));
        window = [next, third, surveys.next()];
    }
    Ok(layout)
}

/// What is known while the lines above the cells are judged.
struct Table<'a> {
    /// `--header` or `--no-header`.
    flag: Option<bool>,
    /// The last line, which shows how wide a row is.
    last: Survey<'a>,
    margin: usize,
    spaced: bool,
    /// The last header so far, or else the last title.
    skipped: Option<Role>,
    /// The line skipped last.
    above: Option<Survey<'a>>,
}

impl Table<'_> {
    /// The role of `line`, or the column in doubt and the reason.
    fn role(
        &self,
        line: &Survey,
        next: Option<&Survey>,
        third: Option<&Survey>,
    ) -> Result<Role, (usize, String)> {
        let Some(next) = next else { return Ok(Role::Row) };
        let full = line.width == self.last.width;
        if self.skipped == Some(Role::IndexedHeader) {
            return Ok(if self.spaced && line.is_text() && !full {
                Role::Title
            } else {
                Role::Row
            });
        }
        let is_title = !full && (line.is_text() || (line.words > 0 && line.words >= line.numbers));
        if self.flag == Some(false) {
            return Ok(if is_title { Role::Title } else { Role::Row });
        }
        // What to do with a line that can be read in two ways.
        let doubt = |role, why: &str| match self.flag {
            Some(_) => Ok(role),
            None => Err((1, format!("{} {why}", quoted(line.line)))),
        };
        let is_names = line.is_text() || line.counts_from == Some(0);
        let labels =
            next.numbers > 0 && cell::is_word(next.first) && cell::is_word(self.last.first);
        let counts = matches!(
            (next.first, third.map(|line| line.first)),
            ("0", Some("1")) | ("1", Some("2"))
        );

        if is_names
            && line.width > self.last.width
            && line.filled + line.margin == line.width
            && self.last.fields >= line.width
        {
            return Err((self.last.width + 1, "the last row is empty in this column".into()));
        }

        // An empty header cell over the index. Between spaces, that is an indent.
        if full && line.margin == self.margin + 1 && line.filled + line.margin == line.width {
            return if is_names || (line.counts_from == Some(1) && (counts || labels)) {
                Ok(Role::IndexedHeader)
            } else {
                doubt(
                    Role::IndexedHeader,
                    "may be a header, but as a row, row 1, column 1 is empty: fill that cell, or give --header",
                )
            };
        }
        if is_names && next.numbers > 0 && next.width == self.last.width {
            let indented = self.spaced && line.is_right_of(next);
            let one_short = line.width + 1 == self.last.width;
            // Names with spaces in them cannot be counted, but end where the rows do.
            let is_aligned = |names: &Survey| names.extent().1 == next.extent().1;
            let aligned = is_aligned(line);
            // A printed table names its index on a line of its own, under the header.
            let names_index = self.spaced
                && !full
                && line.words > 0
                && self.above.as_ref().is_some_and(is_aligned);
            if (one_short && labels) || (indented && counts && (one_short || aligned)) {
                return Ok(Role::IndexedHeader);
            } else if line.is_text()
                && (names_index
                    || (one_short && counts && line.width > 1)
                    || (indented && !full && (one_short || counts || aligned)))
            {
                return doubt(
                    Role::IndexedHeader,
                    "may be a header over an index column, or a title: say which with --header or --no-header",
                );
            }
        }

        if is_title {
            Ok(Role::Title)
        } else if line.is_text() {
            let names_index = ["#", "id", "index", "row", "no", "unnamed: 0"]
                .contains(&line.first.to_lowercase().as_str());
            if labels {
                Ok(Role::IndexedHeader)
            } else if names_index && counts && line.width > 1 {
                doubt(
                    Role::Header,
                    "may start with an index column: empty that header cell to skip the column, or give --header to keep it",
                )
            } else {
                Ok(Role::Header)
            }
        } else if self.skipped == Some(Role::Header) {
            Ok(Role::Row)
        } else if full && line.counts_from == Some(0) && line.filled > 1 {
            doubt(Role::Header, "may be a header or a row: say which with --header or --no-header")
        } else if self.flag == Some(true) && (self.skipped.is_none() || line.numbers < line.filled)
        {
            Ok(Role::Header)
        } else {
            Ok(Role::Row)
        }
    }
}
