#![doc = include_str!("../README.md")]

mod cell;
mod collector;
mod error;
mod fields;
mod judge;
mod literal;
mod npy;
mod plain;
mod reader;
mod table;
mod text;
mod words;
mod write;

pub use dungeon_core::{BandSource, Grid, GridError, GridView};
pub use error::{Doubt, ReadError};
pub use npy::Bands;
pub use reader::{Input, Reader};
pub use write::{write, write_blocks};

/// A family of grid files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Nested lists, as in JSON or source code. Written as JSON.
    Bracketed,
    /// A row a line. Written as CSV.
    Delimited,
    /// The size, then the cells. Written with a count of 1 first, so that it is never ambiguous.
    Judge,
    /// The array file of `numpy`. Written as little-endian `int32`.
    Npy,
}
