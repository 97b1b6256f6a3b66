//! The header of an array file.

use npyz::NpyHeader;

use crate::{ReadError, error::quoted};

pub const MAGIC: &[u8] = b"\x93NUMPY";
pub const CUT_OFF: &str = "the header promises more than the file holds";

/// The header that `start` begins with, and its length.
pub fn parse(start: &[u8]) -> Result<(NpyHeader, usize), ReadError> {
    let (skip, len) = match start.strip_prefix(MAGIC) {
        Some(&[1, _, low, high, ..]) => (10, u32::from_le_bytes([low, high, 0, 0])),
        Some(&[_, _, a, b, c, d, ..]) => (12, u32::from_le_bytes([a, b, c, d])),
        Some(_) => (usize::MAX, 0),
        None => return Err(ReadError::invalid("this is not a .npy file")),
    };
    let text = start.get(skip..).and_then(|rest| rest.get(..len as usize));
    let text = text.ok_or_else(|| ReadError::invalid("the .npy header is cut off"))?;
    let written = String::from_utf8_lossy(text);
    let text = respell(&written);

    // The parser trusts the nesting and the shape, so those are looked at first.
    if text.matches(['(', '[', '{']).count() > 3 {
        return Err(unfit("records"));
    }
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    let mut numbers = words.filter(|word| word.starts_with(char::is_numeric));
    if numbers.try_fold(1_u64, |all, n| all.checked_mul(n.parse::<u64>().ok()?.max(1))).is_none() {
        return Err(ReadError::invalid(format!("{CUT_OFF}, or is damaged")));
    }
    let respelled = [MAGIC, &[2, 0], &(text.len() as u64).to_le_bytes()[..4], text.as_bytes()];
    let header = NpyHeader::from_reader(&respelled.concat()[..]).map_err(|_| {
        let shown = quoted(&written);
        ReadError::invalid(format!("the .npy header is damaged, or its type is unknown: {shown}"))
    })?;
    Ok((header, skip + len as usize))
}

/// `numpy` loads spellings that the parser refuses: Python 2's `3L`, and a type that leaves its
/// byte order to the machine.
fn respell(text: &str) -> String {
    let native = if cfg!(target_endian = "big") { "'>" } else { "'<" };
    let text = text.trim().replace('L', " ").replace('"', "'");
    let text = text.replace("'=", native).replace("'|", native);
    ["i", "u", "f2", "f4", "f8"]
        .iter()
        .fold(text, |text, kind| text.replace(&format!("'{kind}"), &format!("{native}{kind}")))
}

pub fn unfit(kind: &str) -> ReadError {
    ReadError::invalid(format!("the array holds {kind}, not integers or floats of up to 64 bits"))
}
