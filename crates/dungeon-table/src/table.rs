use dungeon_core::{Bytes, GridView, Health, Move, Route, Router, Solver, WALL, exit_row, need};

use crate::needs::Needs;

/// Fills the whole table of needs, from the last cell back to the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Table;

impl Table {
    /// The need of every cell of a `&Grid` or a view.
    ///
    /// ```
    /// use dungeon_table::{Grid, Table};
    ///
    /// let needs = Table.needs(&Grid::from_rows([[-2, -3], [-5, 1]])?);
    /// assert_eq!((needs.row(0), needs[(1, 0)]), (&[6, 4][..], 6));
    /// # Ok::<(), dungeon_table::GridError>(())
    /// ```
    #[must_use]
    pub fn needs<'a>(&self, grid: impl Into<GridView<'a>>) -> Needs {
        let grid = grid.into();
        let cols = grid.cols();
        let mut needs = vec![0; grid.rows() * cols];
        let exit = exit_row(cols);
        let mut below = &exit[..];
        for (row, cells) in needs.chunks_exact_mut(cols).zip(grid.iter_rows()).rev() {
            let mut right = WALL;
            for col in (0..cols).rev() {
                right = need(cells[col], below[col], right);
                row[col] = right;
            }
            below = row;
        }
        Needs { needs, cols }
    }
}

impl Solver for Table {
    fn name(&self) -> &'static str {
        "table"
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        self.needs(grid)[(0, 0)]
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        Some((Bytes::NEED * rows.saturating_add(1) * cols).0)
    }
}

impl Router for Table {
    fn route_of(&self, grid: GridView<'_>) -> Route {
        let needs = self.needs(grid);
        Route::follow(grid, |row, col| Move::best(needs[(row + 1, col)], needs[(row, col + 1)]))
    }

    fn route_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        Some(self.working_memory(rows, cols)?.saturating_add(Route::memory(rows, cols).0))
    }
}
