//! How much work a grid can be for a slow solution.

use dungeon_core::Grid;

/// Sizes are ordered by their routes first, since most slow solutions try every one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    /// One more than the routes from the first cell to every cell, or `u64::MAX` if they are too
    /// many to count.
    routes: u64,
    cells: usize,
}

impl Size {
    pub fn of(grid: &Grid) -> Self {
        let (rows, cols) = grid.shape();
        let (short, long) = (rows.min(cols) as u64, rows.max(cols) as u64);
        let binomial =
            (1..=short).try_fold(1_u64, |count, step| Some(count.checked_mul(long + step)? / step));
        Self { routes: binomial.unwrap_or(u64::MAX), cells: rows * cols }
    }

    /// On so few cells even a search of every route is quick, so a timeout there is a hang.
    pub fn is_tiny(self) -> bool {
        self.cells <= 25
    }

    /// Whether it is at least as large by both measures. A long row has many cells but one route.
    pub fn covers(self, other: Self) -> bool {
        self.routes >= other.routes && self.cells >= other.cells
    }
}

/// Ever larger copies of `grid`, from one cell up, that lack its middle rows and columns. They keep
/// its corners, since the first or the last cell can be what makes a grid slow.
pub fn smaller_copies(grid: &Grid) -> impl Iterator<Item = Grid> {
    let (rows, cols) = grid.shape();
    let sides = std::iter::successors(Some(1), |side| Some(side + 1 + side / 16));
    sides.take_while(move |&side| side < rows.max(cols)).map(move |side| {
        // The line that a copy's line comes from, when there are `all` to take it from.
        let source =
            |line, all: usize| if line < side / 2 { line } else { line + all.saturating_sub(side) };
        let cell = |row, col| grid[(source(row, rows), source(col, cols))];
        Grid::from_fn(side.min(rows), side.min(cols), cell)
            .expect("a part of a grid has a valid shape")
    })
}
