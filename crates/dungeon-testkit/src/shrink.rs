use std::{
    iter::successors,
    ops::Range,
    time::{Duration, Instant},
};

use dungeon_core::Grid;

use crate::grids::grid_of;

/// Makes a failing grid smaller, in shape and in its cells, until no step still `fails` or the
/// time is up. Cells only move towards 0, so a grid within some limits stays within them.
pub fn shrink(grid: Grid, time: Duration, fails: impl FnMut(&Grid) -> bool) -> Grid {
    let mut search = Search { grid, deadline: Instant::now() + time, fails };
    loop {
        let before = search.grid.clone();
        search.drop_lines();
        search.zero_cells();
        search.ease_cells();
        if search.grid == before || search.is_late() {
            return search.grid;
        }
    }
}

struct Search<F> {
    /// The smallest failing grid so far.
    grid: Grid,
    deadline: Instant,
    fails: F,
}

impl<F: FnMut(&Grid) -> bool> Search<F> {
    fn is_late(&self) -> bool {
        Instant::now() > self.deadline
    }

    /// Moves on to the grid of this shape and these cells, if it is another one and still fails.
    fn attempt(
        &mut self,
        rows: usize,
        cols: usize,
        cell: impl Fn(&Grid, usize, usize) -> i32,
    ) -> bool {
        if rows == 0 || cols == 0 || self.is_late() {
            return false;
        }
        let smaller = grid_of(rows, cols, |row, col| cell(&self.grid, row, col));
        let fails = smaller != self.grid && (self.fails)(&smaller);
        if fails {
            self.grid = smaller;
        }
        fails
    }

    /// The same for a change to some cells, counted row after row.
    fn change(&mut self, cells: Range<usize>, change: impl Fn(i32) -> i32) -> bool {
        self.attempt(self.grid.rows(), self.grid.cols(), |grid, row, col| {
            let cell = grid[(row, col)];
            if cells.contains(&(row * grid.cols() + col)) { change(cell) } else { cell }
        })
    }

    /// Drops runs of rows and of columns, long runs first.
    fn drop_lines(&mut self) {
        for run in halves(self.grid.rows().max(self.grid.cols())) {
            let skip = |line: usize, start: usize| if line < start { line } else { line + run };
            for start in (0..self.grid.rows() / run).rev().map(|index| index * run) {
                self.attempt(self.grid.rows() - run, self.grid.cols(), |grid, row, col| {
                    grid[(skip(row, start), col)]
                });
            }
            for start in (0..self.grid.cols() / run).rev().map(|index| index * run) {
                self.attempt(self.grid.rows(), self.grid.cols() - run, |grid, row, col| {
                    grid[(row, skip(col, start))]
                });
            }
        }
    }

    /// Sets runs of cells to 0, long runs first.
    fn zero_cells(&mut self) {
        let len = self.grid.rows() * self.grid.cols();
        for run in halves(len) {
            for start in (0..len).step_by(run) {
                self.change(start..start + run, |_| 0);
            }
        }
    }

    /// Halves all cells together, then moves each towards 0 by a binary search.
    fn ease_cells(&mut self) {
        let (len, cols) = (self.grid.rows() * self.grid.cols(), self.grid.cols());
        while self.change(0..len, |cell| cell / 2) {}
        for at in 0..len {
            let cell = self.grid[(at / cols, at % cols)];
            let steps =
                successors(Some(cell / 2), |step| Some(step / 2)).take_while(|&step| step != 0);
            for step in steps {
                self.change(at..at + 1, |cell| cell - step);
            }
        }
    }
}

/// `len`, half of it, and so on down to 1.
fn halves(len: usize) -> impl Iterator<Item = usize> {
    successors(Some(len), |&run| (run > 1).then_some(run / 2))
}
