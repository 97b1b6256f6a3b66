use std::{
    fmt,
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use dungeon_core::Grid;

use crate::{Format, ReadError, bracketed, delimited, error::quoted, judge, npy, text::Text};

/// What one input held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// At least one grid.
    pub grids: Vec<Grid>,
    /// What a person should know about the reading, such as a header that was skipped.
    pub notes: Vec<String>,
}

impl Input {
    pub(crate) fn of(grids: Vec<Grid>) -> Self {
        Self { grids, notes: Vec::new() }
    }
}

/// Is told the stage, the bytes done, and the bytes in all if known.
type Progress = Arc<dyn Fn(&'static str, u64, Option<u64>) + Send + Sync>;

/// Reads grids in any [`Format`], which it tells by content.
///
/// Messages call each setting by its flag in the `dungeon` command.
#[derive(Clone)]
#[must_use]
pub struct Reader {
    format: Option<Format>,
    pub(crate) header: Option<bool>,
    pub(crate) max_memory: u64,
    progress: Option<Progress>,
}

impl Default for Reader {
    fn default() -> Self {
        Self { format: None, header: None, max_memory: u64::MAX, progress: None }
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

/// How much is read before the kind of file is judged.
const BLOCK: u64 = 1 << 16;

impl Reader {
    /// A reader with no memory limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format only (`--input-format`).
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Says whether a delimited file has a header (`--header`, `--no-header`).
    pub fn header(self, header: bool) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Refuses text of more than this many bytes, and cells that take more (`--max-memory`).
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { max_memory: bytes, ..self }
    }

    #[doc(hidden)]
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress: Some(progress), ..self }
    }

    pub(crate) fn report(&self, stage: &'static str, done: usize, total: Option<u64>) {
        if let Some(progress) = &self.progress {
            progress(stage, done as u64, total);
        }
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
        let mut bytes = Vec::new();
        let first = source.take(BLOCK).read_to_end(&mut bytes)? as u64;
        // A terminal would wait again if it were read past its end.
        let (source, len) = if first < BLOCK {
            (&mut io::empty() as &mut dyn Read, Some(first))
        } else {
            (source, len)
        };
        if self.format.map_or(bytes.starts_with(npy::MAGIC), |format| format == Format::Npy) {
            return Ok(Input::of(vec![npy::read(self, &bytes, source, len)?]));
        }
        refuse_binary(&bytes)?;
        self.read_rest(&mut bytes, source, len)?;
        self.parse(Text { all: &decode(&bytes), reader: self })
    }

    /// Reads in steps, so that an endless source is stopped in time.
    fn read_rest(
        &self,
        bytes: &mut Vec<u8>,
        source: &mut dyn Read,
        len: Option<u64>,
    ) -> Result<(), ReadError> {
        const STEP: usize = 1 << 20;
        let mut ended = false;
        loop {
            if len.unwrap_or(0).max(bytes.len() as u64) > self.max_memory {
                return Err(ReadError::past_limit("the input", self.max_memory));
            } else if ended {
                return Ok(());
            } else if bytes.len() / STEP == 16 && !bytes.iter().any(u8::is_ascii_digit) {
                return Err(ReadError::invalid("this is no grid: its first 16 MB hold no number"));
            }
            self.report("reading", bytes.len(), len);
            // With room to spare, the read itself allocates nothing.
            let left = len.and_then(|len| usize::try_from(len).ok()?.checked_sub(bytes.len()));
            bytes
                .try_reserve(left.unwrap_or(STEP).saturating_add(64))
                .map_err(|_| ReadError::out_of_memory())?;
            ended = source.take(STEP as u64).read_to_end(bytes)? < STEP;
        }
    }

    fn parse(&self, text: Text) -> Result<Input, ReadError> {
        match self.format {
            Some(Format::Judge) => judge::read(text, false),
            Some(Format::Delimited) => delimited::read(text),
            Some(_) => bracketed::read(text),
            None if bracketed::fits(text.all) => bracketed::read(text),
            None if self.header.is_some() => delimited::read(text),
            None => judge_or_delimited(text),
        }
    }
}

/// UTF-8, or UTF-16 after a byte-order mark. Other bytes can only be in a title, which is skipped.
fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn refuse_binary(start: &[u8]) -> Result<(), ReadError> {
    if start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xd0\xcf\x11\xe0") {
        Err(ReadError::invalid(
            "this is a workbook or an archive: save the sheet as CSV, or the array as .npy",
        ))
    } else if decode(start).contains('\0') {
        Err(ReadError::invalid("this is not text or .npy: save the grid as UTF-8 text"))
    } else {
        Ok(())
    }
}

/// Numbers between spaces can be both.
fn judge_or_delimited(text: Text) -> Result<Input, ReadError> {
    let Some(size) = judge::size_line(text.all) else {
        return delimited::read(text);
    };
    match delimited::read(text) {
        Ok(_) if judge::read(text, false).is_ok() => {
            let message = format!(
                "{} may be the size or a row: say which with --input-format judge or --input-format delimited",
                quoted(size),
            );
            Err(text.error(size, message))
        }
        Ok(mut input) => {
            if input.grids[0].cols() == 2 {
                let (line, rows) = (quoted(size), input.grids[0].rows());
                input.notes.push(format!("read as a {rows}x2 grid with {line} as a row: as a size, it does not fit the cells"));
            }
            Ok(input)
        }
        Err(error @ ReadError::TooLarge(_)) => Err(error),
        // Of two failures, report the one for what the file looks like.
        Err(error) => judge::read(text, true)
            .map_err(|other| if judge::is_likely(text.all) { other } else { error }),
    }
}
