//! Lines into fields.

use csv_core::ReadFieldResult;

use crate::{
    cell,
    text::{first_token, lines},
};

/// Splits lines at one delimiter, or at spaces.
pub struct Splitter {
    pub delimiter: Option<u8>,
    csv: csv_core::Reader,
}

impl Splitter {
    /// Takes the delimiter from the first line that is mostly numbers, or else from the last line.
    /// A title may have any punctuation.
    pub fn for_text(text: &str) -> Self {
        let is_row = |line: &&str| {
            let parts = line.split(|c| cell::is_space(c) || ",;\"".contains(c)).take(64);
            parts.clone().filter(|part| cell::is_number(part)).count()
                > parts.filter(|part| cell::is_word(part)).count()
        };
        let mut samples = lines(text).find(is_row).into_iter().chain(lines(text).next_back());
        let delimiter = samples.find_map(delimiter_of);
        Self {
            delimiter,
            csv: csv_core::ReaderBuilder::new().delimiter(delimiter.unwrap_or(b',')).build(),
        }
    }

    /// The fields of `line`, as slices of it without their quotes and padding.
    pub fn fields<'a>(&mut self, line: &'a str) -> impl Iterator<Item = &'a str> {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let text = rest.take()?;
            let Some(delimiter) = self.delimiter else {
                let (field, after) = first_token(text)?;
                rest = Some(after);
                return Some(bare(field));
            };
            let end = if text.starts_with('"') {
                self.end_of_quoted(text)
            } else {
                text.bytes().position(|byte| byte == delimiter)
            };
            rest = end.map(|end| &text[end + 1..]);
            Some(bare(&text[..end.unwrap_or(text.len())]))
        })
    }

    /// Where the delimiter after a quoted field is, if there is one.
    fn end_of_quoted(&mut self, text: &str) -> Option<usize> {
        self.csv.reset();
        let mut used = 0;
        loop {
            // Only the end is wanted, so what the parser copies out is dropped.
            let (result, read, _) = self.csv.read_field(&text.as_bytes()[used..], &mut [0; 64]);
            used += read;
            match result {
                ReadFieldResult::OutputFull => {}
                ReadFieldResult::Field { record_end: false } => return Some(used - 1),
                _ => return None,
            }
        }
    }
}

/// A comma may be a decimal mark, so it comes last; a tab next to one is only padding.
fn delimiter_of(line: &str) -> Option<u8> {
    let comma = line.contains(',');
    if line.trim_end().trim_end_matches(';').contains(';') || (line.contains(';') && !comma) {
        Some(b';')
    } else if comma && (!line.trim().contains('\t') || line.contains(",\t") || line.contains("\t,"))
    {
        Some(b',')
    } else {
        line.contains('\t').then_some(b'\t')
    }
}

#[inline]
fn bare(field: &str) -> &str {
    if let [b'-' | b'0'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'] = field.as_bytes() {
        return field;
    }
    let field = field.trim_matches(cell::is_space);
    let unquoted = field.strip_prefix('"').and_then(|field| field.strip_suffix('"'));
    unquoted.map_or(field, |field| field.trim_matches(cell::is_space))
}
