//! A row a line, with commas, semicolons, tabs, spaces or bars between the cells.

mod heading;

use dungeon_core::GridError;

use crate::{
    cell,
    error::{Result, quoted},
    input::Found,
    rows::{Delimiter, lines},
    text::Text,
};

/// `header` says whether there is one, if the user did.
pub fn read(text: Text, header: Option<bool>) -> Result<Found> {
    let (delimiter, mut found) = (Delimiter::of(text.all), Found::new(text));
    let layout = heading::find(&mut found, delimiter, header)?;
    let rows = |text| lines(text).filter(|line| !delimiter.is_rule(line));
    let has_heading = !found.input.notes.is_empty();
    let mut numbers = Numbers { delimiter, pointed: None, plain: false };
    // The last row, the first after a gap, and whether the gaps are more than even spacing.
    let (mut above, mut gap, mut is_uneven) = (None, None, false);
    for line in rows(layout.rows) {
        let fail = |column: usize, why: String| text.error_in_column(line, column + 1, why);
        let (mut next, mut fields, mut previous) = (layout.column, 0, "");
        for (column, field) in delimiter.fields(line).enumerate() {
            fields += 1;
            if field.is_empty() || column != next {
                continue;
            }
            let cell = numbers.parse(field, previous, column, &found).map_err(|why| {
                let is_top = found.rows == 0 && header.is_none() && found.input.notes.is_empty();
                let hint = "; if this line is a header and not a row, --header skips it";
                fail(column, if is_top && cell::is_word(field) { why + hint } else { why })
            })?;
            found.push(cell, field)?;
            (next, previous) = (next + 1, field);
        }
        let is_blank = |from| delimiter.fields(line).skip(from).all(str::is_empty);
        if found.len() == 0 && is_blank(0) {
            continue;
        }
        if fields > next && (found.len() < found.cols || !is_blank(next)) {
            return Err(fail(next, found.hole()));
        }
        found.end_row(line)?;
        let since = |above: &str| &text.before(line)[text.offset(above) + above.len()..];
        match above.replace(line).map(since) {
            Some(end) if end == "\r\n" || end.chars().nth(1).is_none() => is_uneven = true,
            Some(empty) if rows(empty).next().is_some() => (gap, is_uneven) = (Some(line), true),
            // Markdown draws a rule under its first line only, so a later one was a row of dashes.
            Some(rule) if rule.trim_start().starts_with('|') && (found.rows > 2 || has_heading) => {
                (gap, is_uneven) = (Some(line), true);
            }
            Some(_) if found.rows > 2 || delimiter != Delimiter::Bar => gap = gap.or(Some(line)),
            _ => {}
        }
    }
    if found.rows == 0 {
        return Err(GridError::Empty.into());
    } else if let Some((field, column)) = numbers.pointed.filter(|_| numbers.plain) {
        return Err(text.error_in_column(field, column + 1, point_or_thousands(field)));
    }
    found.end_grid(layout.rows)?;

    let (grid, notes) = (&found.input.grids[0], &mut found.input.notes);
    let (rows, cols, from) = (grid.rows(), grid.cols(), grid[(0, 0)]);
    // One gap is no sign of double spacing.
    if let Some(line) = gap.filter(|_| is_uneven || rows == 2).map(|row| text.line(row)) {
        notes.push(format!("read as one {rows}x{cols} grid, across the gap above line {line}"));
    }
    // An index with no header over it cannot be told from cells.
    let counts = matches!(from, 0 | 1) && grid.iter_rows().zip(from..).all(|(row, n)| row[0] == n);
    if counts && rows > 2 && cols > 1 && !layout.has_index {
        let doubt = format!("though it counts up from {from} as an index would");
        notes.push(format!("read the first column as cells, {doubt}"));
    }
    Ok(found)
}

/// Reads fields as cells, with an eye on marks that differ from one country to another.
struct Numbers<'a> {
    delimiter: Delimiter,
    /// The first field like `1.000`, and its column. It is a fixed format if no field is plain.
    pointed: Option<(&'a str, usize)>,
    plain: bool,
}

impl<'a> Numbers<'a> {
    #[inline]
    fn parse(&mut self, field: &'a str, previous: &str, column: usize, found: &Found) -> Cell {
        let Ok(cell) = field.parse() else { return self.parse_marked(field, column, found) };
        self.plain = true;
        // In `-1,000` or `-1 000` the delimiter may be a thousands mark. A padded `123,005` is not.
        if matches!(field.as_bytes(), [b'0', _, _])
            && matches!(self.delimiter, Delimiter::Space | Delimiter::Comma)
            && previous.len() != 3
            && (1..=3).contains(&cell::unsigned(previous).len())
        {
            let (field, previous) = (quoted(field), quoted(previous));
            let how = "write it without the mark or the zeros";
            return Err(format!("{field} may be a cell, or the thousands of {previous}: {how}"));
        }
        Ok(cell)
    }

    fn parse_marked(&mut self, marked: &'a str, column: usize, found: &Found) -> Cell {
        let (field, marks) = marked.split_at(cell::unmarked(marked).len());
        let is_last = || !lines(found.text.after(marked)).any(|it| it.contains(char::is_numeric));
        let is_first = found.rows + found.len() == 0;
        if (marks.contains('K') && !is_first) || (marks.contains('P') && !is_last()) {
            return Err("(K) must mark the top left cell, and (P) the bottom right".into());
        }
        let grouped = cell::unsigned(field).split_once(['.', ',']).is_some_and(|(high, low)| {
            let is_high = matches!(high.parse(), Ok(1..=999_u16)) && !high.starts_with('0');
            is_high && low.len() == 3 && low.parse::<u16>().is_ok()
        });
        let has_comma = field.contains(',');
        if grouped && (has_comma || self.delimiter == Delimiter::Semicolon) {
            return Err(point_or_thousands(field));
        } else if grouped && self.delimiter != Delimiter::Comma {
            self.pointed.get_or_insert((field, column));
        }
        let is_decimal = has_comma && self.delimiter != Delimiter::Space;
        let field = if is_decimal { &field.replace(',', ".") } else { field };
        cell::parse(field).map_err(|why| why.message(marked))
    }
}

type Cell = Result<i32, String>;

fn point_or_thousands(field: &str) -> String {
    let (point, thousands) = (field.replace(',', "."), field.replace(['.', ','], ""));
    let (field, point) = (quoted(field), point.trim_end_matches('0').trim_end_matches('.'));
    format!("{field} may be {point} or {thousands}: write cells with no decimal or thousands mark")
}
