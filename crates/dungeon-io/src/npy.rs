//! The array file of `numpy`, read as a stream so that it takes no more memory than its grid.

use std::{
    fmt::Display,
    io::{self, BufReader, Read},
};

use dungeon_core::Grid;
use npyz::{DType, NpyFile, NpyHeader, Order, TypeChar, half::f16};

use crate::{ReadError, Reader, cell};

pub const MAGIC: &[u8] = b"\x93NUMPY";

const CUT_OFF: &str = "the header promises more than the file holds";

/// Reads a file that has `len` bytes, if that is known: `start`, then the `rest`.
pub fn read(
    reader: &Reader,
    mut start: &[u8],
    rest: &mut dyn Read,
    len: Option<u64>,
) -> Result<Grid, ReadError> {
    let before = start.len();
    vet_header(start)?;
    let header = NpyHeader::from_reader(&mut start)
        .map_err(|_| ReadError::invalid("the .npy header is damaged"))?;
    let &[rows, cols] = header.shape() else {
        return Err(ReadError::invalid(format!(
            "the array is not two-dimensional: its shape is {:?}",
            header.shape()
        )));
    };
    let unfit = || {
        ReadError::invalid(format!(
            "the array holds {}, not integers or floats",
            header.dtype().descr().escape_debug()
        ))
    };
    let DType::Plain(kind) = header.dtype() else { return Err(unfit()) };

    let promised = header.len().saturating_mul(kind.size_field());
    if len.is_some_and(|len| len.saturating_sub((before - start.len()) as u64) < promised) {
        return Err(ReadError::invalid(format!("{CUT_OFF}: {rows}x{cols} cells")));
    }
    if header.len().saturating_mul(4) > reader.max_memory {
        return Err(ReadError::past_limit(&format!("the {rows}x{cols} grid"), reader.max_memory));
    }
    let side = |side| usize::try_from(side).map_err(|_| ReadError::out_of_memory());
    let (rows, cols) = (side(rows)?, side(cols)?);
    dungeon_core::check_shape(rows, cols)?;

    let read = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Int, 1) => cells::<i8, _>,
        (TypeChar::Int, 2) => cells::<i16, _>,
        (TypeChar::Int, 4) => cells::<i32, _>,
        (TypeChar::Int, 8) => cells::<i64, _>,
        (TypeChar::Uint, 1) => cells::<u8, _>,
        (TypeChar::Uint, 2) => cells::<u16, _>,
        (TypeChar::Uint, 4) => cells::<u32, _>,
        (TypeChar::Uint, 8) => cells::<u64, _>,
        (TypeChar::Float, 2) => cells::<f16, _>,
        (TypeChar::Float, 4) => cells::<f32, _>,
        (TypeChar::Float, 8) => cells::<f64, _>,
        _ => return Err(unfit()),
    };
    let mut data = BufReader::with_capacity(1 << 16, start.chain(rest));
    let cells = read(reader, header, &mut data, rows, cols)?;
    if data.read(&mut [0])? > 0 {
        return Err(ReadError::invalid("the file goes on after its array"));
    }
    Ok(Grid::new(rows, cols, cells)?)
}

/// The parser trusts a header's length, nesting and shape, so those are looked at first.
fn vet_header(start: &[u8]) -> Result<(), ReadError> {
    let (skip, len) = match *start
        .strip_prefix(MAGIC)
        .ok_or_else(|| ReadError::invalid("this is not a .npy file"))?
    {
        [1, _, low, high, ..] => (10, u32::from_le_bytes([low, high, 0, 0])),
        [_, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d])),
        _ => (usize::MAX, 0),
    };
    let header = start.get(skip..).and_then(|rest| rest.get(..len as usize));
    let header = String::from_utf8_lossy(
        header.ok_or_else(|| ReadError::invalid("the .npy header is cut off"))?,
    );
    if header.matches(['(', '[', '{']).count() > 2 {
        return Err(ReadError::invalid("the array holds records, not integers or floats"));
    }
    let shape = header.split(['(', ')']).nth(1).unwrap_or_default();
    let sides = shape
        .split(',')
        .map(|side| side.trim().trim_end_matches('L'))
        .filter(|side| !side.is_empty());
    let len = sides
        .map(|side| side.parse::<u64>().ok())
        .try_fold(1_u64, |len, side| len.checked_mul(side?.max(1)));
    len.map(drop).ok_or_else(|| ReadError::invalid(format!("{CUT_OFF}, or is damaged")))
}

/// A type of array element.
trait Element: npyz::Deserialize + Display + Copy {
    /// Exact for every value in the range of a cell, and outside that range for every other.
    fn to_f64(self) -> f64;
}

macro_rules! elements {
    ($($kind:ty)*) => {$(
        impl Element for $kind {
            #[allow(clippy::cast_lossless, clippy::cast_precision_loss)]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

elements!(i8 i16 i32 i64 u8 u16 u32 u64 f32 f64);

impl Element for f16 {
    fn to_f64(self) -> f64 {
        self.into()
    }
}

fn cells<T: Element, R: Read>(
    reader: &Reader,
    header: NpyHeader,
    data: &mut R,
    rows: usize,
    cols: usize,
) -> Result<Vec<i32>, ReadError> {
    let by_column = header.order() == Order::Fortran;
    let len = rows.checked_mul(cols).ok_or_else(ReadError::out_of_memory)?;
    // `vec!` of zeros touches no page until it is written, which keeps a false promise cheap,
    // but it cannot fail gracefully. So ask first.
    Vec::<i32>::new().try_reserve_exact(len).map_err(|_| ReadError::out_of_memory())?;
    let mut cells = vec![0; len];
    let elements = NpyFile::with_header(header, data).data::<T>().map_err(ReadError::invalid)?;
    let (mut row, mut col) = (0, 0);
    for (index, element) in elements.enumerate() {
        let element = element.map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                ReadError::invalid(format!("{CUT_OFF}: {rows}x{cols} cells"))
            }
            _ => error.into(),
        })?;
        cells[row * cols + col] = cell::whole(element.to_f64()).map_err(|why| {
            ReadError::invalid(format!(
                "row {}, column {}: {}",
                row + 1,
                col + 1,
                why.message(&element.to_string())
            ))
        })?;
        (row, col) = match by_column {
            true if row + 1 < rows => (row + 1, col),
            true => (0, col + 1),
            false if col + 1 < cols => (row, col + 1),
            false => (row + 1, 0),
        };
        if index % (1 << 18) == 0 {
            reader.report(
                "reading",
                index * size_of::<T>(),
                Some(len as u64 * size_of::<T>() as u64),
            );
        }
    }
    Ok(cells)
}
