#![doc = include_str!("../README.md")]

mod corner;
mod knight;
mod walk;

use corner::{LONGEST_SIDE, escape};
pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver, survives,
};
use dungeon_simd::Simd;
use walk::walk;

/// The side of the first corner, which is tried on every grid.
const FIRST_SIDE: usize = 4;

/// Further tries may take one cell in so many, since each costs ten or more cells of the sweep.
const SHARE: usize = 256;

/// Proves the answer from a corner and one walk when it can, and sweeps the grid when it cannot.
///
/// ```
/// use dungeon_squeeze::{Solver, Squeeze};
///
/// let dungeon = vec![vec![-2, -3, 3], vec![-5, -10, 1], vec![10, 30, -5]];
/// assert_eq!(Squeeze.calculate_minimum_hp(&dungeon), Ok(7));
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Squeeze;

impl Solver for Squeeze {
    fn name(&self) -> &'static str {
        "squeeze"
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        prove(grid).unwrap_or_else(|| Simd.min_health_of(grid))
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        Simd.working_memory(rows, cols)
    }
}

/// The answer, if the least health that gets out of a corner also lasts to the end of a walk.
/// Where there is none, [`Squeeze`] runs [`Simd`].
#[doc(hidden)]
#[must_use]
pub fn prove(grid: GridView<'_>) -> Option<Health> {
    let budget = grid.rows().saturating_mul(grid.cols()) / SHARE;
    let (mut side, mut spent) = (FIRST_SIDE, 0);
    loop {
        let (bound, exit) = escape(grid, side);
        let rest = grid.part(exit.row..grid.rows(), exit.col..grid.cols());
        let (health, moves) = walk(rest, exit.health);
        if health > 0 {
            return Some(bound);
        }
        spent += side * side + exit.row + exit.col + moves;
        side *= 2;
        if side > LONGEST_SIDE || spent + side * side > budget {
            return None;
        }
    }
}
