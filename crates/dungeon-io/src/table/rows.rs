//! The rows of a table, with an eye on marks that differ from one country to another.

use super::heading::Heading;
use crate::{
    Doubt, cell,
    collector::Collector,
    error::{Result, doubt, refuse},
    fields::{fields, is_rule, lines},
    plain,
    text::{Text, past_break},
};

const GROUPED: &str =
    "may hold decimals or thousands: write cells with no such mark or leading zero";

/// What a remark or a fence starts with. Between two rows, nothing else has these marks.
const REMARK_OR_FENCE: [char; 2] = ['#', '`'];

/// Reads the rows, which gaps may part into blocks. Unless it `is_told` that they are one grid,
/// a block that may be a grid of its own is refused. That is a second block of several rows,
/// or, if a remark or a fence names the first block, another that is named so.
pub fn read(collector: &mut Collector, heading: &Heading, is_told: bool) -> Result {
    let Heading { top, last, has_index, .. } = *heading;
    let (text, delimiter) = (collector.text, last.delimiter);
    let margin = top.margin.min(last.margin);
    let start = margin + usize::from(has_index);
    let mut rows = Rows { delimiter, margin, start, pointed: None, has_plain: false };
    let is_row =
        |line: &&str| !is_rule(line, delimiter) && !fields(line, delimiter).all(str::is_empty);
    let is_named = text.before(top.text).contains(REMARK_OR_FENCE);
    let mut below = text.onward(top.text);
    // The current block's first line, the rows above it, and whether an earlier block has several.
    let (mut block, mut rows_above, mut is_under_tall) = (below, 0, false);
    while let Some(line) = lines(below).find(is_row) {
        let gap = below.before(line);
        if gap.lines().any(|line| line.is_empty() || !is_rule(line.trim(), delimiter)) {
            is_under_tall |= collector.rows > rows_above + 1;
            block = line;
            rows_above = collector.rows;
        }
        rows.read(line, collector)?;
        below = plain::read(collector, line, past_break(text.after(line)), has_index, usize::MAX);
        let is_second_tall = is_under_tall && collector.rows > rows_above + 1;
        if !is_told && (is_second_tall || (is_named && gap.contains(REMARK_OR_FENCE))) {
            let why = "may start a second grid, which needs a file of its own";
            return doubt(block, why, Doubt::Blocks);
        }
    }
    match rows.pointed {
        Some(field) if rows.has_plain => refuse(field, GROUPED),
        _ => collector.end_grid(top.text),
    }
}

struct Rows<'a> {
    delimiter: char,
    /// The fields that must be empty, and those up to the first cell.
    margin: usize,
    start: usize,
    /// The first field like `1.000`. Its point is a decimal mark only if no field is plain.
    pointed: Option<&'a str>,
    has_plain: bool,
}

impl<'a> Rows<'a> {
    fn read(&mut self, line: &'a str, collector: &mut Collector) -> Result {
        // The first empty field after the margin. Only empty fields may follow it.
        let mut hole = None;
        for (index, field) in fields(line, self.delimiter).enumerate() {
            if field.is_empty() {
                if index >= self.margin {
                    hole.get_or_insert(field);
                }
            } else if index < self.margin {
                return refuse(field, "is left of the other rows");
            } else if let Some(hole) = hole {
                return collector.hole(hole);
            } else if index >= self.start {
                collector.push(self.cell(field, line, collector)?)?;
            }
        }
        match hole {
            Some(hole) if collector.len() < collector.cols => collector.hole(hole),
            _ => collector.end_row(line),
        }
    }

    fn cell(&mut self, marked: &'a str, line: &str, collector: &Collector) -> Result<i32> {
        // In `-2,00` or `-1 000` the delimiter may split one number, unless zeros pad the first too.
        if cell::is_padded(marked)
            && marked.starts_with('0')
            && (self.delimiter == ',' || (self.delimiter == ' ' && marked.len() == 3))
            && !fields(line, self.delimiter).nth(self.start).is_some_and(cell::is_padded)
        {
            return refuse(marked, GROUPED);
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
            let why = "is misplaced: (K) must mark the top left cell, and (P) the bottom right";
            return refuse(marked, why);
        }
        let has_comma = field.contains(',');
        if may_have_thousands(field) {
            if has_comma || self.delimiter == ';' {
                return refuse(field, GROUPED);
            } else if self.delimiter != ',' {
                self.pointed.get_or_insert(field);
            }
        }
        let field = if has_comma { &field.replace(',', ".") } else { field };
        cell::parse(field).or_else(|why| refuse(marked, why))
    }
}

/// Whether the field is like `-1.000` or `12,500`.
fn may_have_thousands(field: &str) -> bool {
    let is_group = |high: i32| (1..1000).contains(&high.unsigned_abs());
    field.split_once(['.', ',']).is_some_and(|(high, low)| {
        low.len() == 3 && low.parse::<u16>().is_ok() && cell::parse(high).is_ok_and(is_group)
    })
}
