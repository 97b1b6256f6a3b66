use std::fmt;

use bytesize::ByteSize;
use dungeon_core::GridError;

pub(crate) type Result<T = (), E = ReadError> = std::result::Result<T, E>;

/// Why an input gave no grids. The message names the cause and, in text, the place.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The input as a whole is not a grid.
    #[error("{0}")]
    Invalid(String),
    /// The text is wrong at one place, or can be read there in two ways.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    At {
        /// The line, from 1.
        line: usize,
        /// The column, from 1: the field in a delimited file, and otherwise the character.
        column: usize,
        /// What is wrong.
        message: String,
    },
    /// The input or its cells pass the memory limit, or cannot be allocated.
    #[error("{0}")]
    TooLarge(String),
}

impl ReadError {
    pub(crate) fn invalid(message: impl fmt::Display) -> Self {
        Self::Invalid(message.to_string())
    }

    pub(crate) fn past_limit(what: &str, limit: u64) -> Self {
        let (size, cells) = (ByteSize(limit).display().si(), limit / 4);
        Self::TooLarge(format!(
            "{what} is larger than --max-memory {size}, which holds {cells} cells at most"
        ))
    }

    pub(crate) fn out_of_memory() -> Self {
        Self::TooLarge("there is not enough memory for the grid; a smaller one may fit".into())
    }
}

impl From<GridError> for ReadError {
    fn from(error: GridError) -> Self {
        match error {
            GridError::TooLarge { .. } => Self::TooLarge(error.to_string()),
            _ => Self::invalid(error),
        }
    }
}

/// The user's text in a message: cut short, and with nothing in it that a terminal would obey.
pub(crate) fn quoted(text: &str) -> String {
    let mut shown = String::from("`");
    for (index, char) in text.trim().chars().enumerate() {
        match char {
            _ if index == 40 => return shown + "...`",
            '\t' | '\n' | '\r' => shown.push(' '),
            '"' | '\'' | '\\' => shown.push(char),
            _ => shown.extend(char.escape_debug()),
        }
    }
    shown + "`"
}
