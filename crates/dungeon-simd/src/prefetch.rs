//! Asks memory for cells before the kernel loads them. A turn uses eight cache lines' worth of
//! cells, so each turn fetches eight new lines.
//!
//! The lines go into the L2 cache, and never straight into L1. A fetch into L1 is likely to hold
//! one of that cache's few miss buffers for the whole trip to memory, and on some CPUs that is
//! slower than no prefetching at all.

use dungeon_core::GridView;
use fearless_simd::Level;

use crate::layout::{HEIGHT, LANES, Rows, stride};

/// The cells in a cache line.
const LINE: usize = 16;

/// A grid of up to this many cells is likely to be in the core's own cache already.
pub const CACHED: usize = 1 << 17;

/// A grid of more cells than this is unlikely to be in any cache.
pub const UNCACHED: usize = 12 << 20;

/// The columns by which the fetches run ahead of the top lane: near if [`cpu_leads`], and else far.
const NEAR: usize = 4 * LINE;
const FAR: usize = 16 * LINE;

/// Rows that are shorter than this end before the CPU's own prefetcher has begun to follow them.
const SHORT: usize = 24 * LINE;

/// Which lines a turn fetches.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// None, since the grid is in cache.
    Idle,
    /// One from each of eight rows, so that every row has had one after four turns.
    Across,
    /// The next in memory, for short rows that lie one after another.
    Packed,
}

/// Fetches ahead of the kernel in one strip, and on into the next strip.
#[derive(Clone, Copy)]
pub struct Prefetcher<'a> {
    order: Order,
    rows: &'a Rows<'a>,
    next: &'a Rows<'a>,
    width: usize,
    ahead: usize,
}

impl<'a> Prefetcher<'a> {
    /// For the strip of `block` that has these `rows`.
    #[inline]
    pub fn new(level: Level, block: GridView, rows: &'a Rows<'a>, next: &'a Rows<'a>) -> Self {
        let width = block.cols();
        let order = if block.whole_len() <= CACHED {
            Order::Idle
        } else if width < SHORT && stride(rows) < width + LINE {
            Order::Packed
        } else {
            Order::Across
        };
        let ahead = if cpu_leads(level) { NEAR } else { FAR };
        Self { order, rows, next, width, ahead: ahead.min(width) }
    }

    /// Fetches for this `turn` of the strip.
    #[inline(always)]
    pub fn fetch(self, turn: usize) {
        if self.order == Order::Across {
            // Left of this strip's rows come the right ends of the next strip's.
            let (rows, col) = match (4 * turn).checked_sub(self.ahead) {
                Some(col) => (self.rows, col),
                None => (self.next, 4 * turn + self.width - self.ahead),
            };
            for row in 0..LANES {
                fetch(rows[turn % 4 * LANES + row], col);
            }
        } else if self.order == Order::Packed {
            // These are two strips ahead. Each is asked for twice, as a busy CPU may drop a prefetch.
            let first = (LANES * LINE * turn).wrapping_sub(HEIGHT * self.width);
            for line in (0..2 * LANES).rev() {
                fetch(self.next[0], first.wrapping_add(line * LINE));
            }
        }
    }
}

/// Whether the CPU's own prefetcher is best left to bring the rows from memory.
///
/// That is so on a Zen 3, where fetches that overtake it nearly halve the speed, and so does copying
/// rows that collide. A Zen 4 needs our fetches far ahead. It has AVX-512, which tells the two apart.
#[inline]
pub fn cpu_leads(level: Level) -> bool {
    match level {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        Level::Avx2(_) => true,
        _ => false,
    }
}

/// A prefetch reads nothing, so `col` may be outside the row.
#[inline(always)]
fn fetch(row: &[i32], col: usize) {
    const INTO_L2: i32 = 1;
    branches::prefetch_read_data::<_, INTO_L2>(row.as_ptr().wrapping_add(col));
}
