use std::io::{self, BufWriter, Write};

use dungeon_core::Grid;
use npyz::WriterBuilder;

use crate::Format;

/// Writes `grid` to `sink`, which need not be buffered.
///
/// # Errors
/// If `sink` fails.
pub fn write(grid: &Grid, format: Format, sink: impl Write) -> io::Result<()> {
    let mut sink = BufWriter::with_capacity(1 << 16, sink);
    let (rows, cols) = (grid.rows(), grid.cols());
    match format {
        Format::Bracketed => text(grid, ["[[", ",", "],[", "]]\n"], &mut sink)?,
        Format::Delimited => text(grid, ["", ",", "\n", "\n"], &mut sink)?,
        Format::Judge => text(grid, [&format!("1\n{rows} {cols}\n"), " ", "\n", "\n"], &mut sink)?,
        Format::Npy => {
            let dtype = npyz::DType::Plain("<i4".parse().map_err(io::Error::other)?);
            let options =
                npyz::WriteOptions::<i32>::new().dtype(dtype).shape(&[rows as u64, cols as u64]);
            let mut array = options.writer(&mut sink).begin_nd()?;
            array.extend(grid.iter_rows().flatten().copied())?;
            array.finish()?;
        }
    }
    sink.flush()
}

fn text(
    grid: &Grid,
    [start, between_cells, between_rows, end]: [&str; 4],
    sink: &mut impl Write,
) -> io::Result<()> {
    let mut number = itoa::Buffer::new();
    let mut before = start;
    for row in grid.iter_rows() {
        for &cell in row {
            sink.write_all(before.as_bytes())?;
            sink.write_all(number.format(cell).as_bytes())?;
            before = between_cells;
        }
        before = between_rows;
    }
    sink.write_all(end.as_bytes())
}
