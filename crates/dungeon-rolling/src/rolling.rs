use dungeon_core::{Bytes, GridView, Health, Solver, WALL, exit_row, need};

/// Keeps one row of needs, and overwrites it on the way up.
///
/// ```
/// use dungeon_rolling::{GridView, Rolling, Solver};
///
/// assert_eq!(Rolling.min_health_of(GridView::from_arrays(&[[-2, -3], [-5, 1]])?), 6);
/// assert_eq!(Rolling.working_memory(1_000_000, 1000), Some(8000));
/// # Ok::<(), dungeon_rolling::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Rolling;

impl Solver for Rolling {
    fn name(&self) -> &'static str {
        "rolling"
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        let mut needs = exit_row(grid.cols());
        grid.iter_rows().rev().for_each(|cells| climb(&mut needs, cells));
        needs[0]
    }

    fn working_memory(&self, _rows: usize, cols: usize) -> Option<u64> {
        Some((Bytes::NEED * cols).0)
    }
}

/// Turns the needs of the row below `cells` into their own.
pub fn climb(needs: &mut [Health], cells: &[i32]) {
    let mut right = WALL;
    for col in (0..cells.len()).rev() {
        right = need(cells[col], needs[col], right);
        needs[col] = right;
    }
}
