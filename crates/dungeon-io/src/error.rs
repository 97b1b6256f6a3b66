use std::fmt::Display;

use dungeon_core::GridError;

/// Why an input gave no grids. The message names the cause and, in text, the place. It may quote
/// the input, control characters and all.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The text stops matching its form at this place, or can be read there in two ways.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    At {
        /// The line, from 1.
        line: usize,
        /// The column, from 1: the field in a table, and otherwise the character.
        column: usize,
        /// What is wrong.
        message: String,
        /// What is in doubt, if a setting of the [`Reader`](crate::Reader) would settle it.
        doubt: Option<Doubt>,
    },
    /// An `.npy` file has no header that can be read.
    #[error("the .npy header is damaged, or is not of version 1.0, 2.0 or 3.0")]
    NpyHeader,
    /// An array has this shape, which is no grid's.
    #[error("the array is not two-dimensional: its shape is {0:?}")]
    NpyAxes(Vec<usize>),
    /// An array's elements have this type, which holds no cells.
    #[error("{} is no type of integer or float of up to 64 bits", quoted(.0))]
    NpyType(String),
    /// The element at this row and column, from 1, is no cell for this reason.
    #[error("row {0}, column {1}: {2}")]
    NpyCell(usize, usize, String),
    /// An `.npy` file is shorter than its header says.
    #[error("the header promises more than the file holds")]
    NpyCutOff,
    /// An `.npy` file is longer than its header says.
    #[error("the file goes on after its array")]
    NpyGoesOn,
    /// The input is a spreadsheet's own file, or another archive.
    #[error("this is a workbook or an archive: save the sheet as CSV, or the array as .npy")]
    Workbook,
    /// No grid can have the shape that the input gives.
    #[error(transparent)]
    Shape(#[from] GridError),
    /// The input passes the [memory limit](crate::Reader::max_memory).
    #[error("the input takes more than the memory limit")]
    #[non_exhaustive]
    TooLarge {
        /// A limit that holds the input and any one grid in it, unless its length is unknown.
        enough: Option<u64>,
    },
    /// The cells cannot be allocated.
    #[error("there is not enough memory for the grid")]
    OutOfMemory,
}

/// A question that the text leaves open, and that the caller can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// A line may be a judge's size or a row. [`Reader::format`](crate::Reader::format) decides.
    Format,
    /// A line may be a header or a row. [`Reader::header`](crate::Reader::header) decides.
    Header,
    /// The first column may be an index or cells. [`Reader::index`](crate::Reader::index) decides.
    Index,
    /// Blocks of rows may be several grids. As [`Delimited`](crate::Format::Delimited), they are one.
    Blocks,
    /// A number may be a count or a square's side. As [`Judge`](crate::Format::Judge), it is the side.
    Side,
}

pub type Result<T = (), E = Fault> = std::result::Result<T, E>;

/// An error in text, whose line and column are yet to be counted.
pub enum Fault {
    At { address: usize, message: String, doubt: Option<Doubt> },
    Whole(ReadError),
}

/// A fault where `part` of the text starts.
pub fn fault(part: &str, why: impl Display) -> Fault {
    Fault::At { address: part.as_ptr().addr(), message: why.to_string(), doubt: None }
}

/// Fails at `part`, which is the subject of the message.
pub fn refuse<T>(part: &str, why: &str) -> Result<T> {
    Err(fault(part, format!("{} {why}", quoted(part))))
}

/// The same, for a part that can be read in two ways.
pub fn doubt<T>(part: &str, why: &str, doubt: Doubt) -> Result<T> {
    let message = format!("{} {why}", quoted(part));
    Err(Fault::At { address: part.as_ptr().addr(), message, doubt: Some(doubt) })
}

/// The user's text in a message: cut short, and on one line.
pub fn quoted(text: &str) -> String {
    let text = text.trim();
    let more = if text.chars().count() > 40 { "..." } else { "" };
    format!("`{text:.40}{more}`").replace(char::is_whitespace, " ")
}
