#![doc = include_str!("../README.md")]

use dungeon_core::Bytes;
pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver, survives,
};

/// Guesses the starting health by binary search, and plays the game forward for each guess.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bisect;

impl Solver for Bisect {
    fn name(&self) -> &'static str {
        "bisect"
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        // Outlasting all the damage on one route is enough. This one goes right, then down.
        let last_col = (1..grid.rows()).map(|row| grid[(row, grid.cols() - 1)]);
        let route = grid.row(0).iter().copied().chain(last_col);
        let damage: Health = route.map(|cell| -Health::from(cell.min(0))).sum();
        let (mut dies, mut lives): (Health, Health) = (0, damage + 1);
        while lives - dies > 1 {
            let guess = dies.midpoint(lives);
            if survives(grid, guess) {
                lives = guess;
            } else {
                dies = guess;
            }
        }
        lives
    }

    fn working_memory(&self, _rows: usize, cols: usize) -> Option<u64> {
        Some((Bytes::NEED * cols).0)
    }
}
