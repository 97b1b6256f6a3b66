//! Notes on rows that read soundly, but may not be the grid that was meant.

use dungeon_core::Grid;

use crate::text::Text;

/// Looks for rows that come in blocks, as two grids in one file would.
#[derive(Default)]
pub struct Gaps<'a> {
    /// Where the last row ended, and whether it stood right under the one before.
    last: Option<(usize, bool)>,
    first: Option<&'a str>,
}

impl<'a> Gaps<'a> {
    pub fn see(&mut self, text: Text, row: &'a str) {
        let start = text.offset(row);
        let is_close =
            self.last.is_some_and(|(end, _)| matches!(&text.all[end..start], "\n" | "\r\n" | "\r"));
        if !is_close && matches!(self.last, Some((_, true))) {
            self.first.get_or_insert(row);
        }
        self.last = Some((start + row.len(), is_close));
    }

    pub fn note(&self, text: Text, grid: &Grid) -> Option<String> {
        let (line, rows, cols) = (text.line(self.first?), grid.rows(), grid.cols());
        Some(format!("read as one {rows}x{cols} grid, across the gap above line {line}"))
    }
}

/// An index with no header over it cannot be told from cells.
pub fn counting_column(grid: &Grid) -> Option<String> {
    let from = grid[(0, 0)];
    let counts = matches!(from, 0 | 1) && grid.iter_rows().zip(from..).all(|(row, n)| row[0] == n);
    (counts && grid.rows() > 2 && grid.cols() > 1).then(|| {
        format!("read the first column as cells, though it counts up from {from} as an index would")
    })
}
