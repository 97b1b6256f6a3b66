//! The sweep against the recurrence, on every instruction set that this CPU has.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use dungeon_simd::{
    Grid, GridView, Health, Move, Simd, Solver,
    sweep::{HEIGHT, Sweep},
};
use dungeon_testkit::Pattern;

/// The needs of the whole grid, with a row and a column of walls added.
fn table(grid: &Grid) -> Vec<Vec<Health>> {
    let mut needs = vec![vec![Health::MAX; grid.cols() + 1]; grid.rows() + 1];
    needs[grid.rows()][grid.cols() - 1] = 1;
    fill(grid, needs)
}

/// Fills in all but the last row and column.
fn fill(grid: &Grid, mut needs: Vec<Vec<Health>>) -> Vec<Vec<Health>> {
    for row in (0..grid.rows()).rev() {
        for col in (0..grid.cols()).rev() {
            needs[row][col] = (needs[row + 1][col].min(needs[row][col + 1])
                - Health::from(grid[(row, col)]))
            .max(1);
        }
    }
    needs
}

/// Checks a block's whole top and left edges, since the corner alone hides most faults, and the
/// inner columns and best moves that the sweep can note.
fn check(grid: GridView, needs: &[Vec<Health>], rows: Range<usize>, cols: Range<usize>) {
    let block = grid.part(rows.clone(), cols.clone());
    let row = |row: usize| needs[row][cols.clone()].to_vec();
    let col = |col: usize| needs[rows.clone()].iter().map(|row| row[col]).collect::<Vec<_>>();
    let (before, after) = ((row(rows.end), col(cols.end)), (row(rows.start), col(cols.start)));
    for (level, sweep) in Sweep::all() {
        let mut edges = before.clone();
        sweep.block(block, &mut edges.0, &mut edges.1);
        assert_eq!(edges, after, "{level}, {rows:?} by {cols:?}");

        if before.1.iter().all(|&need| need == Health::MAX) {
            let mut below = before.0.clone();
            sweep.block(block, &mut below, &mut []);
            assert_eq!(below, after.0, "{level}, {rows:?} by {cols:?}, beside the wall");
        }

        for side in [4, 7, 32, 150] {
            let inner = (1..=cols.len() / side).map(|count| col(cols.end - count * side));
            let (mut edges, inner) = (before.clone(), inner.collect::<Vec<_>>());
            let mut found = vec![vec![0; rows.len()]; inner.len()];
            let mut columns: Vec<_> = found.iter_mut().map(Vec::as_mut_slice).collect();
            sweep.block_and_columns(block, &mut edges.0, &mut edges.1, side, &mut columns);
            assert_eq!(
                (&edges, found),
                (&after, inner),
                "{level}, {rows:?} by {cols:?}, by {side}"
            );
        }

        let mut edges = before.clone();
        let choices = sweep.choices((rows.start, cols.start), block, &mut edges.0, &mut edges.1);
        assert_eq!(edges, after, "{level}, {rows:?} by {cols:?}, with choices");
        for row in rows.start..rows.end.min(grid.rows() - 1) {
            for col in cols.start..cols.end.min(grid.cols() - 1) {
                let best = Move::best(needs[row + 1][col], needs[row][col + 1]);
                let chosen = choices.best((row, col));
                assert_eq!(chosen, Some(best), "{level}, {rows:?} by {cols:?}, at {row}, {col}");
            }
        }
    }
}

fn check_whole(grid: &Grid) {
    let needs = table(grid);
    check(grid.view(), &needs, 0..grid.rows(), 0..grid.cols());
    let nested: Vec<_> = grid.iter_rows().map(Vec::from).collect();
    check(GridView::from_vecs(&nested).unwrap(), &needs, 0..grid.rows(), 0..grid.cols());
    assert_eq!(Simd.min_health(grid), needs[0][0]);
}

fn shapes() -> impl Iterator<Item = (usize, usize)> {
    (1..=40).flat_map(|rows| (1..=45).map(move |cols| (rows, cols)))
}

#[test]
fn some_level_is_always_there() {
    assert!(!Sweep::all().is_empty());
}

#[test]
fn every_small_grid() {
    for pattern in [Pattern::Mixed, Pattern::Corridor, Pattern::Ties, Pattern::Heavy, Pattern::Full]
    {
        for ((rows, cols), seed) in shapes().zip(0..) {
            check_whole(&pattern.grid(rows, cols, seed).unwrap());
        }
    }
}

#[test]
fn every_way_for_three_strips_to_meet() {
    for rows in 60..=97 {
        for cols in 32..=72 {
            let pattern = [Pattern::Mixed, Pattern::Ties, Pattern::Heavy][(rows + cols) % 3];
            let grid = pattern.grid(rows, cols, 7).unwrap();
            check(grid.view(), &table(&grid), 0..rows, 0..cols);
        }
    }
}

#[test]
fn every_small_block_inside_a_grid() {
    for pattern in [Pattern::Mixed, Pattern::Heavy] {
        let grid = &pattern.grid(45, 80, 1).unwrap();
        let (needs, nested) = (table(grid), grid.iter_rows().map(Vec::from).collect::<Vec<_>>());
        let views = [grid.view(), GridView::from_vecs(&nested).unwrap()];
        for (rows, cols) in shapes() {
            for (top, left) in [(0, 0), (0, 27), (0, 29), (2, 3), (45 - rows, 80 - cols)] {
                for view in views {
                    check(view, &needs, top..top + rows, left..left + cols);
                }
            }
        }
    }
}

/// Where a need stops fitting a biased lane, an `i32` and a `u32`.
const LIMITS: [Health; 3] = [1 << 30, 1 << 31, 1 << 32];

#[test]
fn one_huge_cell_anywhere() {
    // Among zeros and ones, a trap of 2^30 - 2 makes the largest need that a narrow lane holds.
    let near = |cell: i32| (-2..=2).map(move |off| cell.saturating_add(off));
    for huge in [i32::MIN, 2 - (1 << 30), 1 << 30, i32::MAX].into_iter().flat_map(near) {
        for at in
            [0, 1, 4, 5, 12, 20, 21, 36].into_iter().flat_map(|r| [0, 3, 30, 69].map(|c| (r, c)))
        {
            let mut grid = Grid::from_fn(37, 70, |row, col| (row % 3 == col % 5).into()).unwrap();
            grid[at] = huge;
            check_whole(&grid);
        }
    }
}

#[test]
fn an_overflow_in_any_cell_is_seen() {
    // Large potions soon wrap an overflowed need back into range.
    for cols in [40, 42] {
        for at in (0..37).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let mut grid = Grid::new(37, cols, vec![1 << 29; 37 * cols]).unwrap();
            grid[at] = i32::MIN;
            check(grid.view(), &table(&grid), 0..37, 0..cols);
        }
    }
}

#[test]
fn wide_lanes_take_over_in_any_strip() {
    for row in (0..100).step_by(7) {
        for col in [0, 25, 49] {
            let mut grid = Pattern::Mixed.grid(100, 50, 8).unwrap();
            grid[(row, col)] = i32::MIN;
            check_whole(&grid);
        }
    }
}

#[test]
fn needs_that_pass_each_limit_in_any_strip() {
    // Four full rows of damage raise every need above them to just about the limit.
    for need in LIMITS.into_iter().flat_map(|limit| limit - 3..=limit + 1) {
        for wall in [0, 3, 14, 19, 31, 36] {
            let damage = |row: usize| match row.wrapping_sub(wall) {
                0 => need - 1 - 3 * (need / 4),
                1..4 => need / 4,
                _ => 0,
            };
            let cell = |row, col| -i32::try_from(damage(row)).unwrap() - i32::from(row + col == 9);
            let grid = Grid::from_fn(40, 45, cell).unwrap();
            check_whole(&grid);
            // A block above the wall finds such needs on its edges.
            check(grid.view(), &table(&grid), 0..wall.max(1), 2..40);
        }
    }
}

#[test]
fn one_incoming_need_on_each_side_of_each_limit() {
    let grid = Pattern::Mixed.grid(21, 50, 3).unwrap();
    for limit in LIMITS.into_iter().chain([1 << 62, Health::MAX - (1 << 40)]) {
        for (need, everywhere) in (limit - 2..=limit + 1).flat_map(|n| [(n, false), (n, true)]) {
            for (row, col) in [(21, 0), (21, 49), (0, 50), (20, 50)] {
                let mut needs = vec![vec![if everywhere { need } else { 5 }; 51]; 22];
                needs[row][col] = need;
                check(grid.view(), &fill(&grid, needs), 0..21, 0..50);
            }
        }
    }
}

#[test]
fn padded_rows_and_slabs() {
    let shapes = [
        (35, 1024),
        (20, 2040),
        (19, 16_385),
        (3, 70_001),
        (2, 40_000),
        (1025, 30),
        (2051, 3),
        (2100, 100),
        (500, 300),
        (40, 500),
    ];
    for (rows, cols) in shapes {
        for pattern in [Pattern::Corridor, Pattern::Heavy] {
            check_whole(&pattern.grid(rows, cols, 2).unwrap());
        }
    }
}

#[test]
fn long_rows_a_multiple_of_4_kib_apart() {
    let strided = |grid: &Grid| {
        let mut cells = vec![i32::MIN; 2048 * grid.rows()];
        let rows = cells.chunks_mut(2048).zip(grid.iter_rows());
        rows.for_each(|(slots, row)| slots[..row.len()].copy_from_slice(row));
        let view = GridView::with_stride(grid.rows(), grid.cols(), 2048, &cells).unwrap();
        check(view, &table(grid), 0..grid.rows(), 0..grid.cols());
        assert_eq!(Simd.min_health_of(view), table(grid)[0][0]);
    };
    for cols in (60..=135).chain((787..930).step_by(13)).chain([1024, 1555, 2048]) {
        for pattern in [Pattern::Mixed, Pattern::Heavy] {
            strided(&pattern.grid(35, cols, 5).unwrap());
        }
    }
    // An overflow in cells that were copied, and in those on either side of them.
    for at in [4, 11].into_iter().flat_map(|r| [9, 40, 140, 900, 1900, 2030].map(|c| (r, c))) {
        let mut grid = Pattern::Mixed.grid(32, 2048, 6).unwrap();
        grid[at] = i32::MIN;
        strided(&grid);
    }
}

#[test]
fn only_the_strip_that_overflows_is_swept_twice() {
    let rows_read = |grid: &Grid| {
        let count = AtomicUsize::new(0);
        let watcher = |rows: Range<usize>, _| _ = count.fetch_add(rows.len(), Relaxed);
        Simd.min_health_of(grid.view().watched(&watcher));
        count.into_inner()
    };
    let mut grid = Pattern::Mixed.grid(160, 100, 1).unwrap();
    assert_eq!(rows_read(&grid), 160);
    grid[(1, 1)] = i32::MIN;
    assert_eq!(rows_read(&grid), 160 + HEIGHT);
}
