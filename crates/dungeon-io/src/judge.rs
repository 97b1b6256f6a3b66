//! A judge's input: `R C`, then the cells. With a count alone on the first line, that many cases.

use dungeon_core::GridError;

use crate::{
    Input, ReadError, cell,
    error::quoted,
    text::{Grids, Text, first_token, lines, tokens},
};

/// The lines after any title.
fn body(text: &str) -> impl Iterator<Item = &str> + Clone {
    lines(text)
        .skip_while(|line| tokens(line).any(cell::is_word) && !tokens(line).any(cell::is_number))
}

fn positive(token: &str) -> Option<usize> {
    token.parse().ok().filter(|&size| size > 0)
}

/// The first line, if the text starts with two positive numbers as every judge's input does.
pub fn size_line(text: &str) -> Option<&str> {
    let mut numbers = body(text).flat_map(tokens).map(positive);
    numbers.next()?.and(numbers.next()?).and(body(text).next())
}

/// Whether the first line is short, and unlike the second.
pub fn is_likely(text: &str) -> bool {
    let mut widths = body(text).map(|line| tokens(line).count());
    matches!((widths.next(), widths.next()), (Some(first @ (1 | 2)), Some(second)) if first != second)
}

/// If `strict`, each line of cells must be one cell, one row or the whole grid. A judge takes no
/// notice of lines, but without them a ragged table or a swapped size could pass.
pub fn read(text: Text, strict: bool) -> Result<Input, ReadError> {
    let mut numbers = Numbers { text, lines: body(text.all), rest: "" };
    let first = body(text.all).next().ok_or(GridError::Empty)?;
    let mut widths = body(text.all).map(|line| tokens(line).take(2).count());
    let counted = (widths.next(), widths.next()) == (Some(1), Some(2));
    let cases = if counted { numbers.size("the number of cases")?.0 } else { 1 };

    let mut grids = Grids::new(text);
    for case in 1..=cases {
        let (rows, start) = numbers.size(&format!("the size of case {case} of {cases}"))?;
        let (cols, _) = numbers.size("the number of columns")?;
        let len = rows.saturating_mul(cols);
        let promise = || format!("the size {rows} {cols} promises more cells than the file holds");
        if len > text.from(start).len() / 2 {
            return Err(text.error(start, promise()));
        }
        for index in 0..len {
            if strict && (index == 0 || numbers.rest.is_empty()) {
                let line = numbers.line().unwrap_or_default();
                let count = tokens(line).count();
                if ![0, 1, cols, len].contains(&count) {
                    return Err(text.error(
                        line,
                        format!("this line has {count} cells, but the size is {rows} {cols}"),
                    ));
                }
            }
            let token = numbers.next().ok_or_else(|| text.error(start, promise()))?;
            grids.push(
                cell::parse(token).map_err(|why| text.error(token, why.message(token)))?,
                token,
            )?;
            if (index + 1) % cols == 0 {
                grids.end_row(token)?;
            }
        }
        grids.end_grid(start)?;
    }
    if let Some(token) = numbers.next() {
        let message = format!(
            "{} comes after the last cell that the size promises; several cases need their count first",
            quoted(token)
        );
        return Err(text.error(token, message));
    }

    let mut input = Input::of(grids.finish());
    if let Some(title) =
        lines(text.all).next().filter(|line| text.offset(line) < text.offset(first))
    {
        input.notes.push(format!(
            "skipped the title above line {}: {}",
            text.line(first),
            quoted(title)
        ));
    }
    Ok(input)
}

/// The tokens in order, with a view of the line that they come from.
struct Numbers<'a, L> {
    text: Text<'a>,
    lines: L,
    /// What is left of the current line, with no space at its end.
    rest: &'a str,
}

impl<'a, L: Iterator<Item = &'a str>> Numbers<'a, L> {
    /// What is left of the current line, or else the next one.
    fn line(&mut self) -> Option<&'a str> {
        if self.rest.is_empty() {
            self.rest = self.lines.next()?.trim_matches(cell::is_space);
        }
        Some(self.rest)
    }

    fn next(&mut self) -> Option<&'a str> {
        let (token, rest) = first_token(self.line()?)?;
        self.rest = rest;
        Some(token)
    }

    fn size(&mut self, what: &str) -> Result<(usize, &'a str), ReadError> {
        let text = self.text;
        let end = || &text.all[text.all.trim_end().len()..];
        let token =
            self.next().ok_or_else(|| text.error(end(), format!("the file ends before {what}")))?;
        let size = positive(token).ok_or_else(|| {
            text.error(token, format!("{} is not {what}: that is a positive number", quoted(token)))
        })?;
        Ok((size, token))
    }
}
