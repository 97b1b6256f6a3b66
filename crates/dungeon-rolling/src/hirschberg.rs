use std::{hint::select_unpredictable, iter::repeat_n};

use dungeon_core::{Bytes, GridView, Health, Move, Route, Router, Solver, WALL, need};

use crate::rolling::{Rolling, climb};

/// Finds the route with a few rows of memory, by halving the grid as Hirschberg's algorithm does.
///
/// One pass finds where the route enters the middle row. The route then lies in two blocks, one
/// above and left of that cell and one below and right of it. Together they have about half the
/// cells, so all the passes come to twice the work of one.
///
/// ```
/// use dungeon_rolling::{GridView, Hirschberg, Router};
///
/// let route = Hirschberg.route_of(GridView::from_arrays(&[[-2, -3], [-5, 1]])?);
/// assert_eq!((route.health(), route.to_string()), (6, "RD".into()));
/// # Ok::<(), dungeon_rolling::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Hirschberg;

/// Adds the moves across `block`, whose last cell the knight must leave with `exit` health.
/// Each call halves the rows, so the calls nest at most 33 deep.
fn cross(block: GridView<'_>, exit: Health, moves: &mut Vec<Move>) {
    let (rows, cols) = block.shape();
    if rows == 1 || cols == 1 {
        moves.extend(repeat_n(Move::Right, cols - 1).chain(repeat_n(Move::Down, rows - 1)));
        return;
    }
    let middle = rows / 2;
    let (col, need) = entry(block, middle, exit);
    cross(block.part(0..middle, 0..col + 1), need, moves);
    moves.push(Move::Down);
    cross(block.part(middle..rows, col..cols), exit, moves);
}

/// The column at which the best route enters row `middle`, and the need there.
fn entry(block: GridView<'_>, middle: usize, exit: Health) -> (usize, Health) {
    let cols = block.cols();
    let mut needs = vec![WALL; cols];
    needs[cols - 1] = exit;
    for row in (middle..block.rows()).rev() {
        climb(&mut needs, block.row(row));
    }
    let middle_needs = needs.clone();

    // Above the middle, each cell takes over the entry of the neighbour that it steps to.
    let mut entries: Vec<usize> = (0..cols).collect();
    for row in (0..middle).rev() {
        let (mut right, mut entry) = (WALL, 0);
        for (col, &cell) in block.row(row).iter().enumerate().rev() {
            let goes_down = Move::best(needs[col], right) == Move::Down;
            entry = select_unpredictable(goes_down, entries[col], entry);
            entries[col] = entry;
            right = need(cell, needs[col], right);
            needs[col] = right;
        }
    }
    (entries[0], middle_needs[entries[0]])
}

impl Solver for Hirschberg {
    fn name(&self) -> &'static str {
        "hirschberg"
    }

    /// The answer alone takes one pass: this is [`Rolling`]'s.
    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        Rolling.min_health_of(grid)
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        Rolling.working_memory(rows, cols)
    }
}

impl Router for Hirschberg {
    fn route_of(&self, grid: GridView<'_>) -> Route {
        let mut moves = Vec::with_capacity(grid.rows() + grid.cols() - 2);
        cross(grid, 1, &mut moves);
        Route::new(grid, moves).expect("the blocks join corner to corner")
    }

    /// Three rows, the route, and the moves from which that is made.
    fn route_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        let moves = Bytes::of::<Move>() * rows.saturating_add(cols);
        Some((Bytes::NEED * cols * 3 + Route::memory(rows, cols) + moves).0)
    }
}
