//! The memory of one call, which a harness counts from inside a fresh process.
//!
//! What counts is the most that is alive at once: the heap, the stack, and what the file set aside
//! as it loaded. The grid, garbage, imported modules and the harness do not count. Each harness
//! says how it tells these apart. This file sends the request `weigh`, reads the reply, and adds the
//! static variables of C, C++ and Rust, which only the object file shows.

use std::{fs, time::Duration};

use dungeon_core::{Grid, Solver};
use dungeon_rolling::Rolling;
use itertools::Itertools;
use object::{
    Object, ObjectSection,
    SectionKind::{Data, Tls, UninitializedData, UninitializedTls},
};

use crate::{build::Build, harness::Harness, reply::Failure, timer::patience};

/// How many times as long as a plain call weighing may take, since it watches every allocation.
const SLOWDOWN: u32 = 5;

/// What a file sets aside as it loads counts only from this many bytes. Its classes, functions and
/// constants take less, and a table takes more.
const LEAST_SET_ASIDE: u64 = 16_000;

/// What came of weighing a call that did not fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Weight {
    /// The most memory that was alive at once, beyond the grid.
    Known {
        /// What the call held, plus what the file had set aside.
        bytes: u64,
        /// By how many bytes another weighing of the same call may differ.
        margin: u64,
    },
    /// The text completes "its memory is unknown, since ...".
    Unknown(String),
}

impl Build {
    /// The memory of one call. `timeout` is what a plain call is allowed.
    ///
    /// # Errors
    /// If the call fails.
    pub fn weigh(&self, grid: &Grid, timeout: Duration) -> Result<Weight, Failure> {
        let Some(static_bytes) = self.static_bytes() else {
            return Ok(Weight::Unknown("it does not compile with a counting allocator".into()));
        };
        let mut harness = Harness::start(&self.folder, self.folder.language.weigh)?;
        harness.peer.send_grid(grid);
        harness.peer.send(&format!("weigh {} 1", grid[0][0]));
        let wait = patience(grid, timeout).saturating_mul(SLOWDOWN);
        let text = match harness.hear(wait).map_err(Failure::from) {
            Err(Failure::TimedOut) => "weighing took too long; try a longer --timeout".into(),
            heard => heard?,
        };
        let figures = text.split(' ').map(str::parse::<u64>).collect_tuple();
        let Some((Ok(in_call), Ok(loaded), Ok(margin))) = figures else {
            return Ok(Weight::Unknown(text));
        };
        // The figure counts only if the call that was weighed gave the right answer.
        let (_, answers) = harness.answers(wait)?;
        Failure::unless_right(&answers[0], Rolling.min_health(grid))?;
        let loaded = loaded + static_bytes;
        let set_aside = if loaded < LEAST_SET_ASIDE { 0 } else { loaded };
        Ok(Weight::Known { bytes: in_call + set_aside, margin })
    }

    /// The bytes of the global, static and thread-local variables that the harness cannot see, or
    /// `None` if the build that counts memory failed. Its object file has not been linked, and so
    /// holds none of the standard library's.
    fn static_bytes(&self) -> Option<u64> {
        if self.folder.language.weighed.is_empty() {
            return Some(0);
        }
        fs::metadata(self.folder.path("weighed.exe")).ok()?;
        let bytes = fs::read(self.folder.path("weighed.o")).ok()?;
        let file = object::File::parse(&*bytes).ok()?;
        let writable = [Data, UninitializedData, Tls, UninitializedTls];
        let variables = file.sections().filter(|section| writable.contains(&section.kind()));
        Some(variables.map(|section| section.size()).sum())
    }
}
