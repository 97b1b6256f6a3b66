//! Timing a solution's calls, each on a grid that it has not seen.
//!
//! The harness counts the first cell up through the judge's range, one value for each call. When
//! those run out, the cells after it turn like the wheels of an odometer. So only a 1x1 grid ever
//! repeats, and no cell leaves the judge's range.

use std::time::{Duration, Instant};

use dungeon_core::{Grid, Health, Solver};
use dungeon_rolling::Rolling;

use crate::{build::Build, harness::Harness, reply::Failure};

/// The judge's largest cell.
const LIMIT: i32 = 1000;

/// How many values a cell can have.
const VALUES: u32 = 2001;

/// How long a just-in-time compiler runs a solution before it is timed.
const WARM_UP: Duration = Duration::from_millis(500);

/// The cells that a harness may have to copy for one request. The copies are not timed, so a
/// solution that reads few cells would otherwise be asked for more calls than its timeout allows.
const COPIED: usize = 1 << 22;

/// A process that holds a grid, and times calls on variants of it.
pub struct Timer {
    harness: Harness,
    timeout: Duration,
    /// Its first cell is 0.
    grid: Grid,
    /// The answer for `grid`, which is the need of the first cell's better neighbour.
    onward: Health,
    /// How many values the first cell has had since the other cells last turned.
    used: u32,
}

impl Timer {
    /// Starts a process, and warms it up if need be. `timeout` is what one call is allowed.
    ///
    /// # Errors
    /// If it does not start, or a call fails as it warms up.
    pub fn start(build: &Build, grid: &Grid, timeout: Duration) -> Result<Self, Failure> {
        let harness = build.start()?;
        let mut timer = Self { harness, timeout, grid: grid.clone(), onward: 0, used: 0 };
        timer.grid[0][0] = 0;
        timer.send_grid();
        let start = Instant::now();
        while timer.harness.folder.language.needs_warm_up && start.elapsed() < WARM_UP {
            timer.time(1)?;
        }
        Ok(timer)
    }

    /// The time that so many calls take. It may be scaled up from fewer.
    ///
    /// # Errors
    /// If any call fails. The timer is then of no more use.
    pub fn time(&mut self, calls: u32) -> Result<Duration, Failure> {
        let most = COPIED / (self.grid.rows() * self.grid.cols());
        let made = calls.min(most.try_into().unwrap_or(VALUES)).clamp(1, VALUES);
        if self.used + made > VALUES {
            self.advance();
        }
        let first = self.used.cast_signed() - LIMIT;
        self.used += made;
        self.harness.peer.send(&format!("run {first} {made}"));
        let (time, answers) = self.harness.answers(patience(&self.grid, self.timeout))?;
        for (answer, cell) in answers.iter().zip(first..) {
            Failure::unless_right(answer, (self.onward - Health::from(cell)).max(1))?;
        }
        Ok(time * calls / made)
    }

    /// Moves the cells after the first on to their next combination.
    fn advance(&mut self) {
        let cols = self.grid.cols();
        for at in 1..self.grid.rows() * cols {
            let cell = &mut self.grid[at / cols][at % cols];
            if *cell < LIMIT {
                *cell += 1;
                break;
            }
            *cell = -LIMIT;
        }
        self.send_grid();
    }

    fn send_grid(&mut self) {
        self.harness.peer.send_grid(&self.grid);
        self.onward = Rolling.min_health(&self.grid);
        self.used = 0;
    }
}

/// How long to wait for a reply: the `timeout`, plus time to take in the grid and to copy it.
pub fn patience(grid: &Grid, timeout: Duration) -> Duration {
    let cells = (grid.rows() * grid.cols()) as u64;
    timeout.saturating_add(Duration::from_millis(500) + Duration::from_nanos(500 * cells))
}
