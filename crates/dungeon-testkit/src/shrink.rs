use std::time::{Duration, Instant};

use dungeon_core::Grid;

/// Makes a failing grid smaller, in shape and in its cells, until no step still `fails` or the
/// time is up. Cells only move towards 0, so a grid within some limits stays within them.
pub fn shrink(grid: Grid, time: Duration, mut fails: impl FnMut(&Grid) -> bool) -> Grid {
    let mut search = Search { grid, deadline: Instant::now() + time, fails: &mut fails };
    loop {
        let before = search.grid.clone();
        search.drop_lines();
        search.ease_cells();
        if search.grid == before {
            return before;
        }
    }
}

struct Search<'a> {
    /// The smallest failing grid so far.
    grid: Grid,
    deadline: Instant,
    fails: &'a mut dyn FnMut(&Grid) -> bool,
}

impl Search<'_> {
    /// Edits a copy of the rows, and moves on to that grid if it is another one and still fails.
    fn attempt(&mut self, edit: impl Fn(&mut Vec<Vec<i32>>)) -> bool {
        if Instant::now() > self.deadline {
            return false;
        }
        let mut rows = self.grid.iter_rows().map(Vec::from).collect();
        edit(&mut rows);
        if let Ok(smaller) = Grid::from_rows(rows)
            && smaller != self.grid
            && (self.fails)(&smaller)
        {
            self.grid = smaller;
            return true;
        }
        false
    }

    /// The same for a change to a run of cells, counted row after row.
    fn change(&mut self, start: usize, run: usize, change: impl Fn(i32) -> i32) -> bool {
        self.attempt(|rows| {
            for cell in rows.iter_mut().flatten().skip(start).take(run) {
                *cell = change(*cell);
            }
        })
    }

    /// Drops runs of rows and of columns, long runs first.
    fn drop_lines(&mut self) {
        for run in halves(self.grid.rows().max(self.grid.cols())) {
            for index in (0..self.grid.rows() / run).rev() {
                self.attempt(|rows| drop_run(rows, index, run));
            }
            for index in (0..self.grid.cols() / run).rev() {
                self.attempt(|rows| rows.iter_mut().for_each(|row| drop_run(row, index, run)));
            }
        }
    }

    /// Sets runs of cells to 0, long runs first. Then halves all cells together, and moves each
    /// towards 0 by a binary search.
    fn ease_cells(&mut self) {
        let (rows, cols) = self.grid.shape();
        let len = rows * cols;
        for run in halves(len) {
            for start in (0..len).step_by(run) {
                self.change(start, run, |_| 0);
            }
        }
        while self.change(0, len, |cell| cell / 2) {}
        for at in 0..len {
            let mut step = self.grid[at / cols][at % cols] / 2;
            while step != 0 {
                self.change(at, 1, |cell| cell - step);
                step /= 2;
            }
        }
    }
}

fn drop_run<T>(lines: &mut Vec<T>, index: usize, run: usize) {
    lines.drain(index * run..(index + 1) * run);
}

/// `len`, half of it, and so on down to 1.
fn halves(len: usize) -> impl Iterator<Item = usize> {
    (0..=len.ilog2()).map(move |times| len >> times)
}
