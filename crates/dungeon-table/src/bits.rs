use dungeon_core::{Bytes, GridView, Health, Move, Route, Router, Solver, WALL, exit_row, need};

/// Keeps one row of needs, and for every cell one bit that says which way to go.
///
/// ```
/// use dungeon_table::{Bits, GridView, Router};
///
/// let route = Bits.route_of(GridView::from_arrays(&[[-2, -3], [-5, 1]])?);
/// assert_eq!((route.health(), route.to_string()), (6, "RD".into()));
/// # Ok::<(), dungeon_table::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Bits;

/// The answer, and a bit for each cell, row after row, that is set where the best move is down.
fn fill(grid: GridView<'_>) -> (Health, Vec<u8>) {
    let cols = grid.cols();
    let mut needs = exit_row(cols);
    let mut downs = vec![0; (grid.rows() * cols).div_ceil(8)];
    let mut latest = 0_u8;
    for (row, cells) in grid.iter_rows().enumerate().rev() {
        let mut right = WALL;
        for col in (0..cols).rev() {
            // Cells come last first, so a byte is whole when its first cell has been shifted in.
            latest = latest << 1 | u8::from(Move::best(needs[col], right) == Move::Down);
            downs[(row * cols + col) / 8] = latest;
            right = need(cells[col], needs[col], right);
            needs[col] = right;
        }
    }
    (needs[0], downs)
}

impl Solver for Bits {
    fn name(&self) -> &'static str {
        "bits"
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        fill(grid).0
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        let downs = Bytes((rows as u64).saturating_mul(cols as u64).div_ceil(8));
        Some((downs + Bytes::NEED * cols).0)
    }
}

impl Router for Bits {
    fn route_of(&self, grid: GridView<'_>) -> Route {
        let (_, downs) = fill(grid);
        Route::follow(grid, |row, col| {
            let at = row * grid.cols() + col;
            if downs[at / 8] >> (at % 8) & 1 == 1 { Move::Down } else { Move::Right }
        })
    }

    fn route_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        Some(self.working_memory(rows, cols)?.saturating_add(Route::memory(rows, cols).0))
    }
}
