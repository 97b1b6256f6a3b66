//! Watching one run of a strategy: the heap that it takes, and the cells that it reads.

use std::{
    alloc::System,
    ops::Range,
    panic::{self, AssertUnwindSafe, RefUnwindSafe},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use dungeon_core::{Grid, Health, Watcher};
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

use crate::{output::float, strategies::Task};

#[global_allocator]
static HEAP: PeakMemAlloc<System> = PeakMemAlloc::system();

/// Why a strategy's reads are shown as `?`.
pub const UNSEEN: &str =
    "? Only reads through a GridView, in min_health_of or route_of, are counted.";

/// The result of `run`, and the most bytes that all threads took meanwhile.
pub fn heap<T>(run: impl FnOnce() -> T) -> (T, u64) {
    HEAP.reset_peak_memory();
    let result = run();
    (result, HEAP.get_peak_memory() as u64)
}

/// Runs the task, and tells `read` the rows and columns of each read. Returns the answer and the
/// peak heap, so `read` must not allocate. `None` if the strategy works on a copy, out of sight.
pub fn reads(
    task: Task,
    grid: &Grid,
    read: impl Fn(Range<usize>, Range<usize>) + Sync + RefUnwindSafe,
) -> Option<(Health, u64)> {
    let spy = Spy { read, copied: AtomicBool::new(false) };
    let run = AssertUnwindSafe(|| heap(|| task.run_on(grid.view().watched(&spy))));
    let result = panic::catch_unwind(run);
    (!spy.copied.into_inner()).then(|| result.unwrap_or_else(|panic| panic::resume_unwind(panic)))
}

/// Such as `1.00x` or `0.0021x`: the cells read, as a multiple of the grid.
pub fn multiple(cells_read: u64, cells: usize) -> String {
    let times = float(cells_read) / float(cells);
    let decimals = (2..12).zip(1..).find(|&(_, zeros)| times >= 0.1_f64.powi(zeros));
    format!("{times:.*}x", decimals.map_or(2, |(decimals, _)| decimals))
}

struct Spy<F> {
    read: F,
    copied: AtomicBool,
}

impl<F: Fn(Range<usize>, Range<usize>) + Sync + RefUnwindSafe> Watcher for Spy<F> {
    fn read(&self, row: usize, cols: Range<usize>) {
        (self.read)(row..row + 1, cols);
    }

    fn read_strip(&self, rows: Range<usize>, cols: Range<usize>) {
        (self.read)(rows, cols);
    }

    fn copied(&self) {
        self.copied.store(true, Relaxed);
        // There is nothing more to see, and `--max-memory` has not allowed for a second grid.
        if cfg!(panic = "unwind") {
            panic::resume_unwind(Box::new(()));
        }
    }
}
