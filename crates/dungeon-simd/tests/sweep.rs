//! The sweep against the recurrence, on every instruction set that this CPU has.

use dungeon_simd::{
    Grid, Health, Simd, Solver,
    sweep::{Block, Sweep},
};
use dungeon_testkit::Pattern;

/// The needs of the whole grid, with a row and a column of walls added.
fn table(grid: &Grid) -> Vec<Vec<Health>> {
    let mut needs = vec![vec![Health::MAX; grid.cols() + 1]; grid.rows() + 1];
    needs[grid.rows()][grid.cols() - 1] = 1;
    for row in (0..grid.rows()).rev() {
        for col in (0..grid.cols()).rev() {
            needs[row][col] = (needs[row + 1][col].min(needs[row][col + 1])
                - Health::from(grid[(row, col)]))
            .max(1);
        }
    }
    needs
}

/// Checks the whole top and left edges, since the corner alone hides most faults.
fn check(block: &Block, needs: &[Vec<Health>]) {
    let Block { rows, cols, .. } = block;
    let row = |row: usize| needs[row][cols.clone()].to_vec();
    let col = |col: usize| needs[rows.clone()].iter().map(|row| row[col]).collect::<Vec<_>>();
    for (level, sweep) in Sweep::all() {
        let (mut below, mut right) = (row(rows.end), col(cols.end));
        sweep.block(block, &mut below, &mut right);
        assert_eq!(
            (below, right),
            (row(rows.start), col(cols.start)),
            "{level}, {rows:?} by {cols:?}"
        );
    }
}

fn check_whole(grid: &Grid) {
    let needs = table(grid);
    check(&Block { grid, rows: 0..grid.rows(), cols: 0..grid.cols() }, &needs);
    assert_eq!(Simd.min_health(grid), needs[0][0]);
}

fn shapes() -> impl Iterator<Item = (usize, usize)> {
    (1..=40).flat_map(|rows| (1..=40).map(move |cols| (rows, cols)))
}

#[test]
fn some_level_is_always_there() {
    assert!(!Sweep::all().is_empty());
}

#[test]
fn a_part_is_counted_from_its_block() {
    let grid = &Pattern::Mixed.grid(20, 20, 0).unwrap();
    let part = Block { grid, rows: 3..18, cols: 5..19 }.part(&(1..4), &(2..6));
    assert_eq!((part.rows, part.cols), (4..7, 7..11));
}

#[test]
fn every_small_grid() {
    for pattern in
        [Pattern::Mixed, Pattern::Corridor, Pattern::Uniform, Pattern::Heavy, Pattern::Full]
    {
        for ((rows, cols), seed) in shapes().zip(0..) {
            check_whole(&pattern.grid(rows, cols, seed).unwrap());
        }
    }
}

#[test]
fn every_small_block_inside_a_grid() {
    for pattern in [Pattern::Mixed, Pattern::Heavy] {
        let grid = &pattern.grid(45, 80, 1).unwrap();
        let needs = table(grid);
        for (rows, cols) in shapes() {
            for (top, left) in [(0, 0), (0, 27), (0, 29), (2, 3), (45 - rows, 80 - cols)] {
                check(&Block { grid, rows: top..top + rows, cols: left..left + cols }, &needs);
            }
        }
    }
}

#[test]
fn both_sides_of_the_switch_to_wide_lanes() {
    // The first has routes of 63 cells, which divides 2^31 - 2: its answer is `i32::MAX` itself.
    for (rows, cols) in [(32, 32), (17, 50), (40, 9)] {
        let limit = (i32::MAX - 1) / i32::try_from(rows + cols - 1).unwrap();
        for damage in [limit - 1, limit, limit + 1, 2 * limit] {
            let mut cells = vec![-damage; rows * cols];
            for potion in [-damage, i32::MAX] {
                cells[rows * cols / 2] = potion;
                let grid = Grid::new(rows, cols, cells.clone()).unwrap();
                assert_eq!(grid.fits_i32(), damage <= limit);
                check_whole(&grid);
            }
        }
    }
}

#[test]
fn padded_rows_slabs_and_prefetched_grids() {
    let shapes = [
        (35, 1024),
        (20, 2040),
        (19, 16_385),
        (3, 70_001),
        (2, 40_000),
        (1025, 30),
        (2051, 3),
        (11_000, 100),
        (1100, 1000),
        (70, 16_000),
    ];
    for (rows, cols) in shapes {
        for pattern in [Pattern::Corridor, Pattern::Heavy] {
            check_whole(&pattern.grid(rows, cols, 2).unwrap());
        }
    }
}
