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
    write_blocks(iter::once((grid.shape(), grid.iter_rows().map(Ok))), format, sink)
}

/// Writes grids that need not be held: each is its shape, and its cells row after row, in blocks of
/// any length. A block that is an error ends the writing.
#[doc(hidden)]
pub fn write_blocks<Block: AsRef<[i32]>>(
    grids: impl ExactSizeIterator<Item = ((usize, usize), impl Iterator<Item = io::Result<Block>>)>,
    format: Format,
    sink: impl Write,
) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(1 << 16, sink);
    if format == Format::Judge {
        writeln!(sink, "{}", grids.len())?;
    }
    let mut number = itoa::Buffer::new();
    for ((rows, cols), blocks) in grids {
        let (start, [between_cells, between_rows, end]) = match format {
            Format::Bracketed => ("[[".into(), [",", "],[", "]]\n"]),
            Format::Delimited => (Vec::new(), [",", "\n", "\n"]),
            Format::Judge => (format!("{rows} {cols}\n").into(), [" ", "\n", "\n"]),
            Format::Npy => (npy::header(rows, cols), [""; 3]),
        };
        sink.write_all(&start)?;
        let mut col = 0;
        for block in blocks {
            for &cell in block?.as_ref() {
                if format == Format::Npy {
                    sink.write_all(&cell.to_le_bytes())?;
                    continue;
                }
                if col == cols {
                    sink.write_all(between_rows.as_bytes())?;
                    col = 0;
                } else if col > 0 {
                    sink.write_all(between_cells.as_bytes())?;
                }
                sink.write_all(number.format(cell).as_bytes())?;
                col += 1;
            }
        }
        sink.write_all(end.as_bytes())?;
    }
    sink.flush()
}
