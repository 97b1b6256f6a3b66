use std::io::{self, BufWriter, Write};

use dungeon_core::Grid;

use crate::{Format, npy};

/// Writes `grid` to `sink`, which need not be buffered.
///
/// # Errors
/// If `sink` fails.
pub fn write(grid: &Grid, format: Format, sink: impl Write) -> io::Result<()> {
    write_cells(grid.rows(), grid.cols(), grid.iter_rows().flatten().copied(), format, sink)
}

/// The same for a grid that is never held: its `rows * cols` cells come row after row.
#[doc(hidden)]
pub fn write_cells(
    rows: usize,
    cols: usize,
    cells: impl Iterator<Item = i32>,
    format: Format,
    sink: impl Write,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(1 << 16, sink);
    let size = format!("1\n{rows} {cols}\n");
    match format {
        Format::Bracketed => text(cols, cells, ["[[", ",", "],[", "]]\n"], &mut sink)?,
        Format::Delimited => text(cols, cells, ["", ",", "\n", "\n"], &mut sink)?,
        Format::Judge => text(cols, cells, [&size, " ", "\n", "\n"], &mut sink)?,
        Format::Npy => {
            sink.write_all(&npy::header(rows, cols))?;
            cells.into_iter().try_for_each(|cell| sink.write_all(&cell.to_le_bytes()))?;
        }
    }
    sink.flush()
}

fn text(
    cols: usize,
    cells: impl Iterator<Item = i32>,
    [start, between_cells, between_rows, end]: [&str; 4],
    sink: &mut impl Write,
) -> io::Result<()> {
    let mut number = itoa::Buffer::new();
    let mut before = start;
    for (cell, col) in cells.zip((0..cols).cycle()) {
        sink.write_all(before.as_bytes())?;
        sink.write_all(number.format(cell).as_bytes())?;
        before = if col + 1 < cols { between_cells } else { between_rows };
    }
    sink.write_all(end.as_bytes())
}
