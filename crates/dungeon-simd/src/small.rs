//! Grids so small that any set-up would take longer than their cells, and nested rows so short that
//! a second look at each would.

use dungeon_core::{GridView, Health, Route, WALL, check_shape};

use crate::{layout::NARROWEST, scalar};

const LONGEST_SIDE: usize = 32;

/// The answer, if the grid is small.
#[inline]
#[must_use]
pub fn min_health(grid: GridView) -> Option<Health> {
    if grid.rows() > LONGEST_SIDE {
        return None;
    }
    sweep::<false>(grid.iter_rows(), grid.cols(), &mut [])
}

/// The answer, if `rows` make a small or narrow grid. Each row's length is checked as it is swept.
#[inline]
pub(crate) fn min_health_of_rows(rows: &[Vec<i32>]) -> Option<Health> {
    let cols = rows.first()?.len();
    if cols >= NARROWEST && rows.len() > LONGEST_SIDE {
        return None;
    }
    check_shape(rows.len(), cols).ok()?;
    sweep::<false>(rows.iter().map(Vec::as_slice), cols, &mut [])
}

/// The route, if the grid is small.
#[inline]
#[must_use]
pub fn route(grid: GridView) -> Option<Route> {
    let (rows, cols) = grid.shape();
    if rows > LONGEST_SIDE {
        return None;
    }
    let mut downs = [0; LONGEST_SIDE * LONGEST_SIDE / 8];
    sweep::<true>(grid.iter_rows(), cols, &mut downs)?;
    Some(Route::follow(grid, |row, col| scalar::chosen(&downs, cols, rows - 1 - row, col)))
}

/// Keeps its row of needs on the stack. `None` if the rows are too long for that, or one of them
/// has not `cols` cells.
#[inline(always)]
fn sweep<'a, const CHOOSE: bool>(
    rows: impl DoubleEndedIterator<Item = &'a [i32]> + ExactSizeIterator,
    cols: usize,
    downs: &mut [u8],
) -> Option<Health> {
    let mut needs = [WALL; LONGEST_SIDE];
    let needs = needs.get_mut(..cols)?;
    needs[cols - 1] = 1;
    scalar::sweep::<CHOOSE>(rows, needs, &mut [], downs).then_some(needs[0])
}
