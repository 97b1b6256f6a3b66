#![doc = include_str!("../README.md")]

use std::hint::select_unpredictable;

pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver,
};
use dungeon_core::{WALL, need};
use dungeon_simd::Simd;
use prefetch_index::prefetch_index;

/// The side of the first corner, which is tried on every grid, and of the last.
const SIDES: [usize; 2] = [4, 256];

/// Proofs may read one cell in so many. They cost over ten times what the sweep does for a cell.
const SHARE: usize = 128;

/// How many rows ahead of the walk its cells are fetched.
const AHEAD: usize = 16;

/// Proves the answer from a corner and one walk when it can, and sweeps the grid when it cannot.
#[derive(Clone, Copy, Debug, Default)]
pub struct Squeeze;

impl Solver for Squeeze {
    fn name(&self) -> &'static str {
        "squeeze"
    }

    fn min_health(&self, grid: &Grid) -> Health {
        prove(grid.view()).unwrap_or_else(|| Simd.min_health(grid))
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        prove(grid).unwrap_or_else(|| Simd.min_health_of(grid))
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        Simd.working_memory(rows, cols)
    }
}

/// A knight as he leaves a cell.
#[derive(Clone, Copy, Default)]
struct Knight {
    health: Health,
    row: usize,
    col: usize,
}

/// The answer, if a corner's lower bound is enough for a walk to the last cell.
fn prove(grid: GridView<'_>) -> Option<Health> {
    let budget = grid.rows().saturating_mul(grid.cols()) / SHARE;
    let mut line = [0; SIDES[1]];
    let (mut side, mut spent) = (SIDES[0], 0);
    loop {
        let corner = grid.part(0..side.min(grid.rows()), 0..side.min(grid.cols()));
        let open = (side < grid.rows(), side < grid.cols());
        let line = &mut line[..corner.cols()];
        let bound = lower_bound(corner, open, line);
        let end = walk(grid, healthiest_exit(corner, open, bound, line));
        if end.health > 0 {
            return Some(bound);
        }
        spent += side * side + end.row + end.col;
        side *= 2;
        if side > SIDES[1] || spent + side * side > budget {
            return None;
        }
    }
}

/// The least health that gets out of `corner`. `open` says whether the grid goes on below it, and
/// to its right. Its last cell is a way out in any case.
fn lower_bound(corner: GridView<'_>, open: (bool, bool), needs: &mut [Health]) -> Health {
    let outside = |open| if open { 1 } else { WALL };
    needs.fill(outside(open.0));
    needs[corner.cols() - 1] = 1;
    for cells in corner.iter_rows().rev() {
        let mut right = outside(open.1);
        for (below, &cell) in needs.iter_mut().zip(cells).rev() {
            right = need(cell, *below, right);
            *below = right;
        }
    }
    needs[0]
}

/// Plays `corner` forward from `start`, and picks the way out that leaves the most health.
fn healthiest_exit(
    corner: GridView<'_>,
    open: (bool, bool),
    start: Health,
    healths: &mut [Health],
) -> Knight {
    let mut best = Knight::default();
    let mut offer = |health, row, col| {
        best = select_unpredictable(health > best.health, Knight { health, row, col }, best);
    };
    healths.fill(0);
    healths[0] = start;
    let (last_row, last_col) = (corner.rows() - 1, corner.cols() - 1);
    for (row, cells) in corner.iter_rows().enumerate() {
        let mut left = 0;
        for (above, &cell) in healths.iter_mut().zip(cells) {
            let entering = select_unpredictable(left > *above, left, *above);
            left = select_unpredictable(entering > 0, entering + Health::from(cell), 0);
            *above = left;
        }
        if open.1 || row == last_row {
            offer(left, row, last_col);
        }
    }
    if open.0 {
        healths.iter().enumerate().for_each(|(col, &health)| offer(health, last_row, col));
    }
    best
}

/// Steps to the better of the next two cells, until the knight arrives or dies.
fn walk(grid: GridView<'_>, Knight { mut health, mut row, mut col }: Knight) -> Knight {
    let (last_row, last_col) = (grid.rows() - 1, grid.cols() - 1);
    while health > 0 && (row, col) != (last_row, last_col) {
        let ahead = grid.peek(last_row.min(row + AHEAD));
        prefetch_index(ahead, last_col.min(col + AHEAD / 2));
        prefetch_index(ahead, last_col.min(col + 3 * AHEAD / 2));
        let below = if row < last_row { grid[(row + 1, col)].into() } else { Health::MIN };
        let right = if col < last_col { grid[(row, col + 1)].into() } else { Health::MIN };
        let down = below > right;
        health += select_unpredictable(down, below, right);
        row += usize::from(down);
        col += usize::from(!down);
    }
    Knight { health, row, col }
}
