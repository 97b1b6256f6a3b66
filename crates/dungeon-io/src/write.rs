use std::io::{self, BufWriter, Write};

use dungeon_core::Grid;
use npyz::WriterBuilder;

use crate::Format;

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
            let dtype = npyz::DType::Plain("<i4".parse().map_err(io::Error::other)?);
            let options =
                npyz::WriteOptions::<i32>::new().dtype(dtype).shape(&[rows as u64, cols as u64]);
            let mut array = options.writer(&mut sink).begin_nd()?;
            array.extend(cells)?;
            array.finish()?;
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
