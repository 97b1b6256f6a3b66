//! The child's side of the protocol, for a Rust program.

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result};
use dungeon_core::Grid;

/// What starts a message's line.
pub(crate) const MARK: &str = "@dungeon ";

/// Writes a message. Line breaks in it become spaces.
pub fn say(message: &str) {
    let line = format!("\n{MARK}{}\n", message.replace('\n', " "));
    // If nobody listens, the requests have ended too.
    let _ = io::stdout().write_all(line.as_bytes());
}

/// Reads the next line from [`Peer::send`](crate::Peer::send), or `None` at the end of the input.
/// A grid that comes before it is put in `grid`.
///
/// # Errors
/// If a grid is cut short, or does not fit in memory.
pub fn next(input: &mut impl BufRead, grid: &mut Option<Grid>) -> Result<Option<String>> {
    while let Some(line) = input.lines().next().transpose()? {
        let Some((rows, cols)) = line.strip_prefix("grid ").and_then(|shape| shape.split_once(' '))
        else {
            return Ok(Some(line));
        };
        let grid = grid.insert(Grid::from_fn(rows.parse()?, cols.parse()?, |_, _| 0)?);
        for row in 0..grid.rows() {
            let bytes = bytemuck::cast_slice_mut(&mut grid[row]);
            input.read_exact(bytes).context("the grid was cut short")?;
        }
    }
    Ok(None)
}
