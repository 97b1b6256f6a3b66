use std::{
    io::{self, BufWriter, Write},
    iter,
};

use dungeon_core::GridView;

use crate::{Format, npy};

/// Writes a `&Grid` or a view to `sink`, which need not be buffered.
///
/// # Errors
/// If `sink` fails.
pub fn write<'a>(
    grid: impl Into<GridView<'a>>,
    format: Format,
    sink: impl Write,
) -> io::Result<()> {
    let grid = grid.into();
    let cells = grid.iter_rows().flatten().map(|&cell| Ok(cell));
    write_cells(iter::once((grid.shape(), cells)), format, sink)
}

/// Writes grids that need not be held: each is its shape, and its cells row after row. A cell
/// that is an error ends the writing.
#[doc(hidden)]
pub fn write_cells(
    grids: impl ExactSizeIterator<Item = ((usize, usize), impl Iterator<Item = io::Result<i32>>)>,
    format: Format,
    sink: impl Write,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(1 << 16, sink);
    if format == Format::Judge {
        writeln!(sink, "{}", grids.len())?;
    }
    let mut number = itoa::Buffer::new();
    for ((rows, cols), mut cells) in grids {
        let (start, [between_cells, between_rows, end]) = match format {
            Format::Bracketed => ("[[".into(), [",", "],[", "]]\n"]),
            Format::Delimited => (Vec::new(), [",", "\n", "\n"]),
            Format::Judge => (format!("{rows} {cols}\n").into(), [" ", "\n", "\n"]),
            Format::Npy => (npy::header(rows, cols), [""; 3]),
        };
        sink.write_all(&start)?;
        for row in 1..=rows {
            let last = if row < rows { between_rows } else { end };
            for (col, cell) in (1..=cols).zip(&mut cells) {
                let cell = cell?;
                if format == Format::Npy {
                    sink.write_all(&cell.to_le_bytes())?;
                } else {
                    sink.write_all(number.format(cell).as_bytes())?;
                    sink.write_all(if col < cols { between_cells } else { last }.as_bytes())?;
                }
            }
        }
    }
    sink.flush()
}
