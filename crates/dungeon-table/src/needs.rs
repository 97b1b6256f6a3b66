use std::{fmt, mem, ops::Index, slice::ChunksExact};

use dungeon_core::{GridView, Health, Move, WALL, exit_row, need};

/// For each cell, the least health with which the knight can enter it and still arrive.
///
/// It reads as a `Grid` does: by `needs[row][col]` or `needs[(row, col)]`, by rows, or printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Needs {
    /// Row after row.
    pub(crate) needs: Vec<Health>,
    pub(crate) cols: usize,
}

impl Needs {
    /// The number of rows.
    #[must_use]
    pub fn rows(&self) -> usize {
        self.needs.len() / self.cols
    }

    /// The number of columns.
    #[must_use]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The needs of one row.
    ///
    /// # Panics
    /// If there is no such row.
    #[must_use]
    pub fn row(&self, index: usize) -> &[Health] {
        self.iter_rows().nth(index).expect("row index out of range")
    }

    /// The rows, from the top.
    pub fn iter_rows(&self) -> ChunksExact<'_, Health> {
        self.needs.chunks_exact(self.cols)
    }

    /// The move from this cell to the lower need, which is right on a tie. The last cell has none.
    ///
    /// # Panics
    /// If there is no such cell.
    #[must_use]
    pub fn best_move(&self, (row, col): (usize, usize)) -> Option<Move> {
        assert!(col < self.cols, "column index out of range");
        let right = self[row].get(col + 1);
        match self.iter_rows().nth(row + 1) {
            Some(below) => Some(Move::best(below[col], *right.unwrap_or(&WALL))),
            None => right.and(Some(Move::Right)),
        }
    }

    /// Makes the table right again after this cell of its `&Grid` or view has changed. If several
    /// have, call it for each of them, in any order.
    ///
    /// A need can change only if the one below it or to its right has. So this goes up from the cell
    /// a row at a time, and stops where the change dies out. At worst that is the whole table.
    ///
    /// ```
    /// use dungeon_table::{Grid, Table};
    ///
    /// let mut grid = Grid::from_rows([[-2, -3], [-5, 1]])?;
    /// let mut needs = Table.needs(&grid);
    /// grid[(0, 1)] = -30;
    /// needs.update(&grid, (0, 1));
    /// assert_eq!(needs.to_string(), "[[8,31],[6,1]]");
    /// # Ok::<(), dungeon_table::GridError>(())
    /// ```
    ///
    /// # Panics
    /// If the grid has another shape than the table, or no such cell.
    pub fn update<'a>(&mut self, grid: impl Into<GridView<'a>>, (row, col): (usize, usize)) {
        let (grid, cols) = (grid.into(), self.cols);
        assert!(grid.shape() == (self.rows(), cols), "the grid has another shape");
        assert!(row < grid.rows() && col < cols, "cell index out of range");
        // The first and last columns in which the cell, or the need below, has changed.
        let (mut first, mut last) = (col, col);
        for row in (0..=row).rev() {
            let (needs, lower) = self.needs[row * cols..].split_at_mut(cols);
            let cells = grid.row(row);
            let below = if lower.is_empty() { &exit_row(cols) } else { &lower[..cols] };
            let mut right = *needs.get(last + 1).unwrap_or(&WALL);
            let mut changed = None;
            for col in (0..=last).rev() {
                right = need(cells[col], below[col], right);
                if mem::replace(&mut needs[col], right) != right {
                    changed = Some((col, changed.map_or(col, |(_, last)| last)));
                } else if col <= first {
                    break;
                }
            }
            let Some(span) = changed else { return };
            (first, last) = span;
        }
    }
}

impl Index<usize> for Needs {
    type Output = [Health];

    fn index(&self, row: usize) -> &[Health] {
        self.row(row)
    }
}

impl Index<(usize, usize)> for Needs {
    type Output = Health;

    fn index(&self, (row, col): (usize, usize)) -> &Health {
        &self[row][col]
    }
}

impl fmt::Display for Needs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = "[[";
        for row in self.iter_rows() {
            for need in row {
                write!(f, "{before}{need}")?;
                before = ",";
            }
            before = "],[";
        }
        f.write_str("]]")
    }
}
