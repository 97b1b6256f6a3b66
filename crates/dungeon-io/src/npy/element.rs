//! From an array's elements to cells.

use std::fmt::Display;

use npyz::{TypeChar, TypeStr, half::f16};

use crate::cell::{self, NoCell};

/// Turns bytes, big-endian or not, into cells.
pub type Convert = fn(&mut [u8], bool, &mut [i32]) -> Result<(), Fault>;

/// The index of an element that is no cell, and why.
type Fault = (usize, String);

/// How to convert a type, or what to call it if it holds no cells.
pub fn converter(kind: &TypeStr) -> Result<Convert, &'static str> {
    macro_rules! by {
        ($kind:ty, $cell:ident) => {
            Ok(|bytes, big, cells| convert(bytes, big, cells, <$kind>::from_le_bytes, $cell))
        };
    }
    match (kind.type_char(), kind.size_field()) {
        (TypeChar::Int, 1) => by!(i8, integer),
        (TypeChar::Int, 2) => by!(i16, integer),
        (TypeChar::Int, 4) => by!(i32, integer),
        (TypeChar::Int, 8) => by!(i64, integer),
        (TypeChar::Uint, 1) => by!(u8, integer),
        (TypeChar::Uint, 2) => by!(u16, integer),
        (TypeChar::Uint, 4) => by!(u32, integer),
        (TypeChar::Uint, 8) => by!(u64, integer),
        (TypeChar::Float, 2) => by!(f16, float),
        (TypeChar::Float, 4) => by!(f32, float),
        (TypeChar::Float, 8) => by!(f64, float),
        (TypeChar::Float, _) => Err("long doubles"),
        (TypeChar::Bool, _) => Err("booleans"),
        (TypeChar::Complex, _) => Err("complex numbers"),
        (TypeChar::DateTime, _) => Err("dates"),
        (TypeChar::TimeDelta, _) => Err("durations"),
        (TypeChar::Object, _) => Err("Python objects"),
        _ => Err("text or bytes"),
    }
}

fn convert<T: Copy + Display, const SIZE: usize>(
    bytes: &mut [u8],
    big_endian: bool,
    cells: &mut [i32],
    from_le_bytes: impl Fn([u8; SIZE]) -> T,
    to_cell: impl Fn(T) -> Result<i32, NoCell>,
) -> Result<(), Fault> {
    let elements = bytes.as_chunks_mut().0;
    if big_endian {
        for bytes in &mut *elements {
            bytes.reverse();
        }
    }
    let elements = elements.iter().map(|&bytes| from_le_bytes(bytes));
    // With no early exit this is vectorised, so a fault is looked for afterwards.
    let mut sound = true;
    for (element, cell) in elements.clone().zip(cells) {
        let converted = to_cell(element);
        (*cell, sound) = (converted.unwrap_or(0), sound & converted.is_ok());
    }
    if sound {
        return Ok(());
    }
    elements.enumerate().try_for_each(|(index, element)| {
        to_cell(element).map(drop).map_err(|why| (index, why.message(&element.to_string())))
    })
}

fn integer(element: impl TryInto<i32>) -> Result<i32, NoCell> {
    element.try_into().map_err(|_| NoCell::OutOfRange)
}

fn float(element: impl Into<f64>) -> Result<i32, NoCell> {
    cell::whole(element.into())
}
