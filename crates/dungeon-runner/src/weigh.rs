//! The memory of one call, which a harness counts from inside a fresh process.
//!
//! What counts is the most that is alive at once: the heap, the stack, and what the file set aside
//! as it loaded. The grid, garbage, imported modules and the harness do not count. Each harness
//! says how it tells these apart.

use std::time::Duration;

use dungeon_core::{Grid, Solver};
use dungeon_rolling::Rolling;

use crate::{build::Build, failure::Failure, harness::Harness, timer::patience};

/// How many times as long as a plain call weighing may take, since it watches every allocation.
const SLOWER: u32 = 5;

/// A file's classes, functions and constants take less than this, and a table takes more.
const LEAST_SET_ASIDE: u64 = 16_000;

/// What came of weighing a call that did not fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Weight {
    /// It was weighed.
    Known(Peak),
    /// The text completes "its memory is unknown, since ...".
    Unknown(String),
}

/// The most memory that was alive at once during a call, beyond the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peak {
    /// The total.
    pub bytes: u64,
    /// The part of `bytes` that was there once the file had loaded.
    pub set_aside: u64,
    /// By how many bytes another weighing of the same call may differ.
    pub margin: u64,
}

impl Peak {
    /// Reads `PEAK LOADED`, which `MARGIN` may follow. A harness cannot see its static variables.
    fn parse(text: &str, static_bytes: u64) -> Option<Self> {
        let numbers: Vec<u64> =
            text.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [in_call, loaded] = *numbers.first_chunk()?;
        let loaded = loaded + static_bytes;
        let margin = numbers.get(2).copied().unwrap_or(0);
        let set_aside = if loaded < LEAST_SET_ASIDE { 0 } else { loaded };
        Some(Self { bytes: in_call + set_aside, set_aside, margin })
    }
}

impl Build {
    /// The memory of one call. `timeout` is what a plain call is allowed.
    ///
    /// # Errors
    /// If the call fails.
    pub fn weigh(&self, grid: &Grid, timeout: Duration) -> Result<Weight, Failure> {
        let Some(static_bytes) = self.static_bytes else {
            return Ok(Weight::Unknown("it does not compile with a counting allocator".into()));
        };
        let mut harness = Harness::start(&self.folder, true)?;
        harness.peer.send_grid(grid.view());
        harness.peer.send(&format!("weigh {} 1", grid[0][0]));
        let wait = patience(grid, timeout).saturating_mul(SLOWER);
        let (kind, text) = match harness.hear(wait).map_err(Failure::from) {
            Err(Failure::TimedOut) => {
                let why = "weighing took too long; try a longer --timeout";
                return Ok(Weight::Unknown(why.into()));
            }
            heard => heard?,
        };
        if kind != "memory" {
            return Ok(Weight::Unknown(text));
        }
        let (_, answers) = harness.answers(wait)?;
        Failure::unless_right(&answers[0], Rolling.min_health(grid))?;
        let garbled = || Weight::Unknown(format!("its harness reported `{text}`"));
        Ok(Peak::parse(&text, static_bytes).map_or_else(garbled, Weight::Known))
    }
}
