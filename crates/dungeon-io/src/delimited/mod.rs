//! A row a line, with commas, semicolons, tabs or spaces between the cells.

mod doubts;
mod fields;
mod heading;

use doubts::Gaps;
use dungeon_core::GridError;
use fields::Splitter;

use crate::{
    Input, ReadError, cell,
    error::quoted,
    text::{Grids, Text, lines},
};

pub fn read(text: Text) -> Result<Input, ReadError> {
    let mut splitter = Splitter::for_text(text.all);
    let layout = heading::find(text, &mut splitter)?;
    let skip = layout.margin + usize::from(layout.index);
    let mut numbers = Numbers { delimiter: splitter.delimiter, pointed: None, plain: false };
    let (mut grids, mut gaps) = (Grids::new(text), Gaps::default());
    for line in lines(layout.rows) {
        let (row, cols) = grids.shape();
        let fail = |field: usize, message: String| text.error_in_column(line, field + 1, message);
        let hole =
            |len: usize| fail(skip + len, format!("row {}, column {} is empty", row + 1, len + 1));
        let (mut len, mut fields, mut indexed, mut previous) = (0, 0, false, "");
        for (column, field) in splitter.fields(line).enumerate() {
            fields += 1;
            if field.is_empty() {
                continue;
            }
            if column < skip {
                indexed = layout.index && column == layout.margin;
                if !indexed {
                    return Err(fail(
                        column,
                        format!("{} stands left of the other rows", quoted(field)),
                    ));
                }
                continue;
            }
            if column > skip + len {
                return Err(hole(len));
            }
            let cell = numbers.parse(field, previous).map_err(|why| {
                let may_be_header = row == 0
                    && cell::is_word(field)
                    && text.reader.header.is_none()
                    && layout.notes.is_empty();
                let hint = "; if this line is a header and not a row, --header skips it";
                fail(column, if may_be_header { why + hint } else { why })
            })?;
            grids.push(cell, field)?;
            (len, previous) = (len + 1, field);
        }
        if (len > 0 || indexed) && len < cols && fields > skip + len {
            return Err(hole(len));
        } else if len > 0 || indexed {
            grids.end_row(line)?;
            gaps.see(text, line);
        }
    }
    if grids.shape().0 == 0 {
        return Err(GridError::Empty.into());
    }
    if let Some(field) = numbers.pointed.filter(|_| numbers.plain) {
        let line = &text.all[text.offset(text.before(field))..text.offset(field)];
        let column = splitter.fields(line).count() + usize::from(splitter.delimiter.is_none());
        return Err(text.error_in_column(field, column, point_or_thousands(field)));
    }
    grids.end_grid(layout.rows)?;
    let (grids, mut notes) = (grids.finish(), layout.notes);
    notes.extend(gaps.note(text, &grids[0]));
    notes.extend(doubts::counting_column(&grids[0]).filter(|_| !layout.index));
    Ok(Input { grids, notes })
}

/// Reads fields as cells, with an eye on marks that differ from one country to another.
struct Numbers<'a> {
    delimiter: Option<u8>,
    /// The first field like `1.000`. That is a fixed format if no field is a plain integer.
    pointed: Option<&'a str>,
    plain: bool,
}

impl<'a> Numbers<'a> {
    #[inline]
    fn parse(&mut self, field: &'a str, previous: &str) -> Result<i32, String> {
        let Ok(cell) = field.parse() else { return self.parse_marked(field) };
        self.plain = true;
        // In `-1,000` or `-1 000` the delimiter may be a thousands mark. A padded `123,005` is not.
        if field.len() == 3
            && field.starts_with('0')
            && matches!(self.delimiter, None | Some(b','))
            && previous.len() != 3
            && (1..=3).contains(&cell::unsigned(previous).len())
        {
            return Err(format!(
                "{} may be a cell, or the thousands of {}: write it without the mark or the zeros",
                quoted(field),
                quoted(previous)
            ));
        }
        Ok(cell)
    }

    fn parse_marked(&mut self, field: &'a str) -> Result<i32, String> {
        let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
        let grouped = cell::unsigned(field).split_once(['.', ',']).is_some_and(|(high, low)| {
            (1..=3).contains(&high.len())
                && !high.starts_with('0')
                && low.len() == 3
                && digits(high)
                && digits(low)
        });
        if grouped && (field.contains(',') || self.delimiter == Some(b';')) {
            return Err(point_or_thousands(field));
        } else if grouped && self.delimiter != Some(b',') {
            self.pointed.get_or_insert(field);
        }
        let cell = match self.delimiter {
            Some(_) if field.contains(',') => cell::parse(&field.replace(',', ".")),
            _ => cell::parse(field),
        };
        cell.map_err(|why| why.message(field))
    }
}

fn point_or_thousands(field: &str) -> String {
    let point = field.replace(',', ".");
    let (point, thousands) =
        (point.trim_end_matches('0').trim_end_matches('.'), field.replace(['.', ','], ""));
    format!(
        "{} may be {point} or {thousands}: write cells with no decimal or thousands mark",
        quoted(field)
    )
}
