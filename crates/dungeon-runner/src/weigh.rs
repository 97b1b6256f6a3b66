//! The memory of one call, in a fresh process that already holds the grid.
//!
//! A runtime with a garbage collector reports the peak of its own heap, which may hold garbage. Any
//! other harness waits before the call, and Linux tells how its resident memory then grows. That
//! also counts the stack and static tables, which a counting allocator would miss.

use std::{fs, time::Duration};

use dungeon_core::{Grid, Solver};
use dungeon_rolling::Rolling;

use crate::{
    build::Build,
    failure::Failure,
    harness::Harness,
    timer::{Timer, patience},
};

/// How many times as long a weighed call may take, since garbage is collected all the time.
const SLOWER: u32 = 5;

/// The most memory that a call held at once, beyond the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peak {
    /// At least [`Self::NOISE`].
    pub bytes: u64,
    /// Whether it may have been less.
    pub is_upper_bound: bool,
}

impl Peak {
    /// Less than this cannot be measured, so this is given as its upper bound.
    pub const NOISE: u64 = 32_000;
}

impl Build {
    /// The memory of one call. `None` if this system cannot tell, or weighing takes too long.
    ///
    /// # Errors
    /// If the call fails.
    pub fn weigh(&self, grid: &Grid, timeout: Duration) -> Result<Option<Peak>, Failure> {
        let mut harness = Harness::start(&self.folder, true)?;
        if self.folder.language.needs_warm_up {
            // Until it is compiled, code loads classes and boxes numbers. A corner leaves little behind.
            let corner = grid.view().part(0..grid.rows().min(30), 0..grid.cols().min(30));
            harness = Timer::warm(harness, corner.into(), timeout)?.harness;
        }
        harness.peer.send_grid(grid.view());
        harness.peer.send(&format!("weigh {} 1", grid[0][0]));
        let wait = patience(grid, timeout).saturating_mul(SLOWER);
        let (kind, number) = match harness.hear(wait).map_err(Failure::from) {
            Err(Failure::TimedOut) => return Ok(None),
            heard => heard?,
        };
        // Python says which process it is, since a launcher may have started it.
        let process = format!("/proc/{}", number.parse().unwrap_or(harness.peer.child.id()));
        let mut before = None;
        if kind == "held" {
            // This makes Linux forget the peak so far.
            before = fs::write(format!("{process}/clear_refs"), "5").ok().and(resident(&process));
            harness.peer.send("");
        }
        let (_, answers) = harness.answers(wait)?;
        Failure::unless_right(&answers[0], Rolling.min_health(grid))?;
        let bytes = match (before, resident(&process)) {
            (Some([held, freed]), Some([now_held, now_freed])) => {
                Some(now_held.saturating_sub(held) + now_freed.saturating_sub(freed))
            }
            _ if kind == "held" => None,
            _ => number.parse().ok(),
        };
        Ok(bytes.map(|bytes| Peak {
            bytes: bytes.max(Peak::NOISE),
            is_upper_bound: kind == "bound" || bytes < Peak::NOISE,
        }))
    }
}

/// The bytes of data that a process has in memory, and by how many its peak was higher. The first
/// is counted page by page. The second comes from rough counters, but little is ever given back.
fn resident(process: &str) -> Option<[u64; 2]> {
    let bytes = |file, name| {
        let text = fs::read_to_string(format!("{process}/{file}")).ok()?;
        Some(1024 * text.split_once(name)?.1.split_whitespace().next()?.parse::<u64>().ok()?)
    };
    let freed = bytes("status", "VmHWM:")?.saturating_sub(bytes("status", "VmRSS:")?);
    Some([bytes("smaps_rollup", "Anonymous:")?, freed])
}
