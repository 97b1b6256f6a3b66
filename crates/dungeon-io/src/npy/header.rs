//! The header of an array file: a Python dictionary of the type, the order and the shape.

pub const MAGIC: &[u8] = b"\x93NUMPY";

/// What the header at the `start` of a file says: the type of an element, such as `<i4`, whether the
/// order is Fortran's, and the shape. Last comes its own length in bytes.
pub fn parse(start: &[u8]) -> Option<(String, bool, Vec<usize>, usize)> {
    let (skip, len) = match *start.strip_prefix(MAGIC)? {
        [1, 0, low, high, ..] => (10, [low, high]),
        [2 | 3, 0, low, high, 0, 0, ..] => (12, [low, high]),
        _ => return None,
    };
    let end = skip + usize::from(u16::from_le_bytes(len));
    // Python 2 wrote a side as `3L`.
    let text = String::from_utf8_lossy(start.get(skip..end)?).replace([' ', '\'', '"', 'L'], "");
    let value = |key, end| text.rsplit_once(key)?.1.split([end, '}']).next();
    let by_column = value("fortran_order:", ',')?.to_lowercase().parse().ok()?;
    let sides = value("shape:(", ')')?.split_terminator(',').map(|side| side.parse().ok());
    Some((value("descr:", ',')?.into(), by_column, sides.collect::<Option<_>>()?, end))
}

/// The header of a grid of little-endian `int32`, padded to 128 bytes.
pub fn of_grid(rows: usize, cols: usize) -> Vec<u8> {
    let text = format!("{{'descr': '<i4', 'fortran_order': False, 'shape': ({rows}, {cols}, ), }}");
    [MAGIC, &[1, 0, 118, 0], format!("{text:117}\n").as_bytes()].concat()
}
