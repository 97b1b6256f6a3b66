//! A line as a row of cells, with an eye on marks that differ from one country to another.

use super::heading::Heading;
use crate::{
    cell,
    collector::Collector,
    error::{Result, refuse},
    fields::{Delimiter, lines},
};

const MARKS: &str = "is misplaced: (K) must mark the top left cell, and (P) the bottom right";
const GROUPED: &str =
    "may hold decimals or thousands: write cells with no such mark or leading zero";

pub struct Rows<'a> {
    delimiter: Delimiter,
    /// The fields that must be empty, and those up to the first cell.
    margin: usize,
    start: usize,
    /// The first field like `1.000`. Its point is a decimal mark only if no field is plain.
    pointed: Option<&'a str>,
    has_plain: bool,
}

impl<'a> Rows<'a> {
    pub fn new(Heading { top, last, has_index, .. }: &Heading) -> Self {
        let margin = top.margin.min(last.margin);
        let start = margin + usize::from(*has_index);
        Self { delimiter: last.delimiter, margin, start, pointed: None, has_plain: false }
    }

    pub fn read(&mut self, line: &'a str, collector: &mut Collector) -> Result {
        // The first empty field after the margin. Only empty fields may follow it.
        let mut hole = None;
        for (index, field) in self.delimiter.fields(line).enumerate() {
            if field.is_empty() {
                if index >= self.margin {
                    hole.get_or_insert(field);
                }
            } else if index < self.margin {
                return refuse(field, "is left of the other rows");
            } else if let Some(hole) = hole {
                return Err(collector.hole(hole));
            } else if index >= self.start {
                let cell = self.cell(field, line, collector)?;
                collector.push(cell)?;
            }
        }
        match hole {
            Some(hole) if collector.len() < collector.cols => Err(collector.hole(hole)),
            _ => collector.end_row(line),
        }
    }

    pub fn finish(self) -> Result {
        match self.pointed {
            Some(field) if self.has_plain => refuse(field, GROUPED),
            _ => Ok(()),
        }
    }

    fn cell(&mut self, marked: &'a str, line: &str, collector: &Collector) -> Result<i32> {
        // In `-2,00` or `-1 000` the delimiter may split one number, unless zeros pad the first too.
        if cell::is_padded(marked) && marked.starts_with('0') {
            let may_split = self.delimiter == Delimiter::Comma
                || (self.delimiter == Delimiter::Space && marked.len() == 3);
            if may_split
                && !self.delimiter.fields(line).nth(self.start).is_some_and(cell::is_padded)
            {
                return refuse(marked, GROUPED);
            }
        }
        if let Ok(cell) = marked.parse() {
            self.has_plain = true;
            return Ok(cell);
        }
        let (field, marks) = marked.split_at(cell::unmarked(marked).len());
        let is_last =
            || !lines(collector.text.after(marked)).any(|line| line.contains(char::is_numeric));
        if (marks.contains('K') && !collector.cells.is_empty())
            || (marks.contains('P') && !is_last())
        {
            return refuse(marked, MARKS);
        }
        let has_comma = field.contains(',');
        if may_have_thousands(field) {
            if has_comma || self.delimiter == Delimiter::Semicolon {
                return refuse(field, GROUPED);
            } else if self.delimiter != Delimiter::Comma {
                self.pointed.get_or_insert(field);
            }
        }
        let field = if has_comma { &field.replace(',', ".") } else { field };
        cell::parse(field).or_else(|why| refuse(marked, why))
    }
}

/// Whether the field is like `-1.000` or `12,500`.
fn may_have_thousands(field: &str) -> bool {
    field.split_once(['.', ',']).is_some_and(|(high, low)| {
        let is_high = cell::parse(high).is_ok_and(|high| (1..1000).contains(&high.unsigned_abs()));
        low.len() == 3 && low.parse::<u16>().is_ok() && is_high
    })
}
