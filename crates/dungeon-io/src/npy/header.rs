//! The header of an array file: a Python dictionary of the type, the order and the shape.

use regex_lite::Regex;

use crate::{ReadError, error::quoted};

pub const MAGIC: &[u8] = b"\x93NUMPY";
pub const CUT_OFF: &str = "the header promises more than the file holds";

pub struct Header {
    /// Such as `<i4`. `None` for records, whose type is a list.
    pub descr: Option<String>,
    pub by_column: bool,
    pub shape: Vec<u64>,
    /// The dictionary as it is written, and the bytes up to its end.
    pub text: String,
    pub len: usize,
}

/// The header that `start` begins with.
pub fn parse(start: &[u8]) -> Result<Header, ReadError> {
    let (skip, len) = match start.strip_prefix(MAGIC) {
        Some(&[1, _, low, high, ..]) => (10, u32::from_le_bytes([low, high, 0, 0])),
        Some(&[_, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d])),
        Some(_) => (usize::MAX, 0),
        None => return Err(ReadError::invalid("this is not a .npy file")),
    };
    let text = start.get(skip..).and_then(|rest| rest.get(..len as usize));
    let text = text.ok_or_else(|| ReadError::invalid("the .npy header is cut off"))?;
    let text = &*String::from_utf8_lossy(text);
    // A key that stands twice is damage too.
    let value = |key: &str, value: &str| {
        let entry = Regex::new(&format!(r#"[{{,]\s*['"]{key}['"]\s*:\s*{value}"#)).ok()?;
        let mut entries = entry.captures_iter(text);
        let found = entries.next().filter(|_| entries.next().is_none())?;
        Some(found.get(1).map(|value| value.as_str()))
    };
    let header = || {
        // Python 2 wrote a side as `3L`.
        let sides = value("shape", r"[(\[]((?:\s*\d+L?\s*,)*(?:\s*\d+L?)?)\s*[)\]]")??;
        let sides =
            sides.split_terminator(',').map(|side| side.trim().trim_end_matches('L').parse());
        Some(Header {
            descr: value("descr", r#"(?:['"]([^'"]*)['"]|[(\[])"#)?.map(Into::into),
            by_column: value("fortran_order", r"(?:(True)|False)\b")?.is_some(),
            shape: sides.collect::<Result<_, _>>().ok()?,
            text: text.into(),
            len: skip + len as usize,
        })
    };
    header().ok_or_else(|| damaged(text))
}

/// The header of a grid of little-endian `int32`, padded to 128 bytes.
pub fn of_grid(rows: usize, cols: usize) -> Vec<u8> {
    let text = format!("{{'descr': '<i4', 'fortran_order': False, 'shape': ({rows}, {cols}, ), }}");
    [MAGIC, &[1, 0, 118, 0], format!("{text:117}\n").as_bytes()].concat()
}

pub fn damaged(text: &str) -> ReadError {
    let shown = quoted(text);
    ReadError::invalid(format!("the .npy header is damaged, or its type is unknown: {shown}"))
}
