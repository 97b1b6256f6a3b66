use std::{fs::File, io::Read, path::Path};

use crate::{
    Format, Grid, ReadError,
    collector::Collector,
    error::{Fault, Result},
    fields::{fields, lines},
    judge, literal, npy,
    table::{self, Answers},
    text::{Text, decode, is_break},
    words,
};

/// What one input held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// At least one grid.
    pub grids: Vec<Grid>,
    /// Facts about the reading, such as a header that was skipped. None of them is a doubt.
    pub notes: Vec<String>,
}

/// Reads grids in any [`Format`], which it tells by content.
///
/// A text of more than 1 MiB is parsed on up to four threads of the reader's own, which have ended
/// when the call returns. Where no thread can start, the caller's does all the work.
///
/// ```
/// use dungeon_io::{Doubt, ReadError, Reader};
///
/// let text = "0,1,2\n-4,7,2\n".as_bytes();
/// let error = Reader::new().read(text).unwrap_err();
/// assert!(matches!(error, ReadError::At { line: 1, doubt: Some(Doubt::Header), .. }));
///
/// let input = Reader::new().header(true).read(text)?;
/// assert_eq!(input.grids[0].to_string(), "[[-4,7,2]]");
/// # Ok::<(), ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    format: Option<Format>,
    answers: Answers,
    max_memory: Option<u64>,
}

/// How much is read before the kind of file is judged. It holds the header of an `.npy` file.
const HEAD: u64 = 1 << 16;

impl Reader {
    /// A reader with no memory limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format only.
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says whether a table has a header.
    pub fn header(mut self, header: bool) -> Self {
        self.answers.header = Some(header);
        self
    }

    /// Says whether a table's first column is an index, which labels the rows and holds no cells.
    pub fn index(mut self, index: bool) -> Self {
        self.answers.index = Some(index);
        self
    }

    /// Refuses text of more than this many bytes, and cells that take more. Each has the whole limit.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Reads `source` to its end.
    ///
    /// # Errors
    /// If it cannot be read, holds no grid or a faulty one, is ambiguous, or is too large.
    pub fn read(&self, mut source: impl Read) -> Result<Input, ReadError> {
        self.read_sized(&mut source, None)
    }

    /// Reads a file. Its size is known, so one that is too large is refused at once.
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_file(&self, path: impl AsRef<Path>) -> Result<Input, ReadError> {
        let mut file = File::open(path)?;
        let metadata = file.metadata()?;
        self.read_sized(&mut file, metadata.is_file().then_some(metadata.len()))
    }

    fn read_sized(&self, source: &mut dyn Read, len: Option<u64>) -> Result<Input, ReadError> {
        let limit = self.max_memory.unwrap_or(u64::MAX);
        let mut bytes = Vec::new();
        let head = source.take(HEAD).read_to_end(&mut bytes)? as u64;
        // A terminal would wait again if it were read past its end.
        let (rest, len) = if head < HEAD { (0, Some(head)) } else { (u64::MAX, len) };
        let source = &mut source.take(rest);
        if self.format.map_or(bytes.starts_with(npy::MAGIC), |format| format == Format::Npy) {
            return Ok(Input {
                grids: vec![npy::read(&bytes, source, len, limit)?],
                notes: vec![],
            });
        } else if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(ReadError::Workbook);
        }

        // The cells take twice as much as their text at most.
        let too_large = ReadError::TooLarge { enough: len.map(|len| 2 * len + 2) };
        if len > Some(limit) {
            return Err(too_large);
        }
        source.take(limit.saturating_add(1).saturating_sub(head)).read_to_end(&mut bytes)?;
        let text = decode(bytes, limit).ok_or(too_large)?;

        let text = text.trim_start_matches('\u{feff}');
        let mut collector = Collector { text, bytes_left: limit, ..Collector::default() };
        self.parse(&mut collector).map_err(|fault| locate(fault, &collector))?;
        Ok(Input { grids: collector.grids, notes: collector.notes })
    }

    /// The form is chosen once, by the look of the text, and all of the text must then match it.
    fn parse(&self, collector: &mut Collector) -> Result {
        match self.format {
            Some(Format::Bracketed) => literal::read(collector),
            Some(Format::Judge) => judge::read(collector, true),
            None if literal::is_in(collector.text) => literal::read(collector),
            None if self.answers == Answers::default() && judge::is_in(collector.text) => {
                judge::read(collector, false)
            }
            _ => table::read(collector, self.answers, self.format.is_some()),
        }
    }
}

/// Gives the fault its line, and its column: the field in a table, and otherwise the character.
fn locate(fault: Fault, collector: &Collector) -> ReadError {
    let text = collector.text;
    // A print that was cut short can fail in many ways, and its dots are the cause of them all.
    // Dots above the first number may be Python's prompt.
    let rows = lines(text).skip_while(|line| !line.contains(char::is_numeric));
    let (part, message, doubt) = match (fault, rows.take(100).find_map(words::ellipsis)) {
        (Fault::Whole(error), _) => return error,
        (_, Some(dots)) => {
            let message = format!(
                "`{dots}` is where a printer such as pandas or numpy left cells out: \
                save the grid as CSV or .npy"
            );
            (dots, message, None)
        }
        (Fault::At { address, message, doubt }, None) => {
            (&text[address - text.as_ptr().addr()..], message, doubt)
        }
    };
    let left = text.before(part).rsplit(is_break).next().unwrap_or_default();
    let column = match collector.delimiter {
        None => left.chars().count() + 1,
        Some(delimiter) => fields(left, delimiter).count() + usize::from(delimiter == ' '),
    };
    ReadError::At { line: text.line(part), column, message, doubt }
}
