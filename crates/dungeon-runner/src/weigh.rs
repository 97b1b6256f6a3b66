//! The memory of one call, which a harness counts from inside a fresh process.
//!
//! What counts is the most that is alive at once: the heap, the stack, and what the file set aside
//! as it loaded. The grid, garbage, imported modules and the harness do not count. Each harness
//! says how it tells these apart. This file sends the request `weigh`, reads the reply, and adds the
//! static variables of C, C++ and Rust, which only the object file shows.

use std::time::Duration;

use dungeon_core::{Grid, Solver};
use dungeon_rolling::Rolling;

use crate::{
    build::Build, failure::Failure, harness::Harness, language::Language, timer::patience,
};

/// How many times as long as a plain call weighing may take, since it watches every allocation.
const SLOWDOWN: u32 = 5;

/// What a file sets aside as it loads counts only from this many bytes. Its classes, functions and
/// constants take less, and a table takes more.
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
    /// What the call held, plus what the file had set aside.
    pub bytes: u64,
    /// By how many bytes another weighing of the same call may differ.
    pub margin: u64,
}

impl Peak {
    /// Reads the figures of the message `memory PEAK LOADED MARGIN`.
    fn parse(text: &str, static_bytes: u64) -> Option<Self> {
        let numbers: Vec<u64> =
            text.split(' ').map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let [in_call, loaded, margin] = *numbers.first_chunk()?;
        let loaded = loaded + static_bytes;
        let set_aside = if loaded < LEAST_SET_ASIDE { 0 } else { loaded };
        Some(Self { bytes: in_call + set_aside, margin })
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
        let Language { run, weigh, weigh_environment, .. } = *self.folder.language;
        let mut harness = Harness::start(&self.folder, weigh.unwrap_or(run), weigh_environment)?;
        harness.peer.send_grid(grid.view());
        harness.peer.send(&format!("weigh {} 1", grid[0][0]));
        let wait = patience(grid, timeout).saturating_mul(SLOWDOWN);
        let (kind, text) = match harness.hear(wait).map_err(Failure::from) {
            Err(Failure::TimedOut) => {
                let why = "weighing took too long; try a longer --timeout";
                return Ok(Weight::Unknown(why.into()));
            }
            heard => heard?,
        };
        if kind == "unweighed" {
            return Ok(Weight::Unknown(text));
        }
        // The figure counts only if the call that was weighed gave the right answer.
        let (_, answers) = harness.answers(wait)?;
        Failure::unless_right(&answers[0], Rolling.min_health(grid))?;
        let garbled = || Weight::Unknown(format!("its harness reported `{text}`"));
        Ok(Peak::parse(&text, static_bytes).map_or_else(garbled, Weight::Known))
    }
}
