//! From an array's elements to cells.

use std::fmt::Display;

use crate::cell::{self, NoCell};

/// Turns bytes, big-endian or not, into cells.
pub type Convert = fn(&mut [u8], bool, &mut [i32]) -> Result<(), Fault>;

/// The index of an element that is no cell, and why.
type Fault = (usize, String);

/// The bytes of an element of a type such as `i4`, and how to convert it. For one that holds no
/// cells, what to call it, if it is known.
pub fn converter(kind: &str) -> Result<(usize, Convert), Option<&'static str>> {
    macro_rules! by {
        ($kind:ty, $cell:ident) => {
            by!(size_of::<$kind>(), <$kind>::from_le_bytes, $cell)
        };
        ($size:expr, $read:expr, $cell:ident) => {
            Ok(($size, |bytes, big, cells| convert(bytes, big, cells, $read, $cell)))
        };
    }
    match kind {
        "i1" | "int8" | "b" => by!(i8, integer),
        "i2" | "int16" | "h" => by!(i16, integer),
        "i4" | "int32" | "i" => by!(i32, integer),
        "i8" | "int64" | "q" => by!(i64, integer),
        "u1" | "uint8" | "B" => by!(u8, integer),
        "u2" | "uint16" | "H" => by!(u16, integer),
        "u4" | "uint32" | "I" => by!(u32, integer),
        "u8" | "uint64" | "Q" => by!(u64, integer),
        "f2" | "float16" | "e" => by!(2, half, float),
        "f4" | "float32" | "f" => by!(f32, float),
        "f8" | "float64" | "d" => by!(f64, float),
        "f12" | "f16" | "g" => Err(Some("long doubles")),
        _ => Err(match kind.bytes().next() {
            Some(b'b' | b'?') => Some("booleans"),
            Some(b'c') => Some("complex numbers"),
            Some(b'M') => Some("dates"),
            Some(b'm') => Some("durations"),
            Some(b'O') => Some("Python objects"),
            Some(b'S' | b'U' | b'V' | b'a') => Some("text or bytes"),
            _ => None,
        }),
    }
}

/// A 16-bit float. Moved into an `f32`, its bits are right but for the exponent's bias.
fn half(bytes: [u8; 2]) -> f32 {
    let bits = u32::from(u16::from_le_bytes(bytes));
    let special = if bits & 0x7c00 == 0x7c00 { 0xff << 23 } else { 0 };
    f32::from_bits(bits >> 15 << 31 | (bits & 0x7fff) << 13 | special) * f32::from_bits(239 << 23)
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
