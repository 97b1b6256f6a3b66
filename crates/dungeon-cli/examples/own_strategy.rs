//! Your own strategy, under the shared tests and in the whole command line:
//!
//! ```sh
//! cargo test --example own_strategy
//! cargo run --release --example own_strategy -- compare --size 2000 --plot chart.svg
//! ```

use std::process::ExitCode;

use dungeon_cli::{Grid, GridView, Health, Solver, Strategy};

/// Keeps one column of needs instead of one row. How much does walking against the cache cost?
struct Column;

impl Solver for Column {
    fn name(&self) -> &'static str {
        "column"
    }

    fn min_health(&self, grid: &Grid) -> Health {
        self.min_health_of(grid.view())
    }

    // What is read through a view can be counted by `compare`, and drawn by `explain`.
    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        let mut needs = vec![Health::MAX; grid.rows() + 1];
        needs[grid.rows() - 1] = 1;
        for col in (0..grid.cols()).rev() {
            for row in (0..grid.rows()).rev() {
                let next = needs[row].min(needs[row + 1]);
                needs[row] = (next - Health::from(grid[(row, col)])).max(1);
            }
        }
        needs[0]
    }
}

#[cfg(test)]
dungeon_testkit::solver_suite!(Column);

fn main() -> ExitCode {
    dungeon_cli::run([Strategy::solver(Column).about("one column", "mn", "m")])
}
