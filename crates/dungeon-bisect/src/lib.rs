#![doc = include_str!("../README.md")]

pub use dungeon_core::{Grid, GridError, Health, Move, Route, RouteError, Router, Solver};
use dungeon_core::{bytes, survives};

/// Guesses the starting health by binary search, and plays the game forward for each guess.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bisect;

impl Solver for Bisect {
    fn name(&self) -> &'static str {
        "bisect"
    }

    fn min_health(&self, grid: &Grid) -> Health {
        // Outlasting all the damage on one route is enough. This one goes right, then down.
        let last_col = grid.iter_rows().skip(1).map(|row| &row[grid.cols() - 1]);
        let route = grid.row(0).iter().chain(last_col);
        let damage: Health = route.map(|&cell| -Health::from(cell.min(0))).sum();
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
        Some(bytes(&[&[cols, size_of::<Health>()]]))
    }
}
