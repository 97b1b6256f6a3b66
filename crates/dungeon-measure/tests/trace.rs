//! What traces say about scripted strategies.

use std::ops::Range;

use dungeon_catalog::{Strategy, Task};
use dungeon_core::{Grid, GridView, Health, Solver};
use dungeon_measure::trace::{self, Board, Trace};

/// A strategy that does what a closure does.
struct Script<F>(F);

impl<F: Fn(GridView) + Send + Sync> Solver for Script<F> {
    fn name(&self) -> &'static str {
        "script"
    }

    fn min_health_of(&self, view: GridView<'_>) -> Health {
        self.0(view);
        1
    }
}

fn script(run: impl Fn(GridView) + Send + Sync + 'static) -> Task {
    Task::of(&Strategy::solver(Script(run)), false).unwrap()
}

fn record(task: &Task, (rows, cols): (usize, usize), patches: (usize, usize)) -> Trace {
    let grid = Grid::new(rows, cols, vec![0; rows * cols]).unwrap();
    trace::record(task, &grid, Board::new(&grid, patches.0, patches.1), u64::MAX).unwrap()
}

#[test]
fn the_totals_are_those_of_a_count_for_each_cell() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (rows, cols) = (random.usize(1..6), random.usize(1..200));
        let mut run = |_| {
            let start = random.usize(..cols);
            (random.usize(..rows), start..random.usize(start + 1..=cols))
        };
        let runs: Vec<(usize, Range<usize>)> = (0..8).map(&mut run).collect();
        let mut counts = vec![0; rows * cols];
        for (row, run) in &runs {
            run.clone().for_each(|col| counts[row * cols + col] += 1);
        }
        let task = script(move |view| {
            for (row, cols) in &runs {
                let _ = view.part(*row..row + 1, cols.clone()).row(0);
            }
        });
        let patches = (random.usize(1..=rows), random.usize(1..=cols));
        let trace = record(&task, (rows, cols), patches);
        let cells = |test: fn(&&u64) -> bool| counts.iter().filter(test).count() as u64;
        assert_eq!(
            (trace.cells_read(), trace.never_read(), trace.read_again()),
            (counts.iter().sum(), cells(|&&count| count == 0), cells(|&&count| count > 1))
        );
    }
}

#[test]
fn rows_that_are_asked_for_again_give_an_upper_bound() {
    let passes = |count| {
        let task = script(move |view| (0..count).for_each(|_| assert_eq!(view.row(0), [0, 0])));
        let trace = record(&task, (1, 2), (1, 1));
        (trace.cells_read(), trace.is_upper_bound)
    };
    assert_eq!([1, 3].map(passes), [(2, false), (6, true)]);
}
