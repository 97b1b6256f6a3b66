//! Prefetching: asks memory for cells before the kernel loads them, as fast as it uses them.

use dungeon_core::GridView;
use prefetch_index::prefetch_index;

use crate::skew::HEIGHT;

/// How far ahead of the kernel a long row is fetched, in cells.
const LEAD: usize = 64;

/// A grid of up to this many cells is likely to be in cache already.
const CACHED: usize = 1 << 20;

/// Shorter rows end before the CPU has begun to follow them.
const NARROW: usize = 400;

/// The cells in a cache line. A turn uses four lines' worth.
const LINE: usize = 16;

/// A walk through the cells that are needed next.
pub struct Ahead<'a> {
    rows: &'a [&'a [i32]; HEIGHT],
    next: &'a [&'a [i32]; HEIGHT],
    is_narrow: bool,
    /// How much further ahead each row is fetched than the one below.
    stagger: usize,
    row: usize,
    col: usize,
}

impl<'a> Ahead<'a> {
    /// The walk for `strip`, whose `rows` these are, unless it would not pay.
    #[inline(always)]
    pub fn new(
        strip: GridView,
        rows: &'a [&'a [i32]; HEIGHT],
        next: &'a [&'a [i32]; HEIGHT],
    ) -> Option<Self> {
        let is_cached = strip.whole_len() <= CACHED;
        let is_narrow = strip.cols() < NARROW;
        let col = if is_narrow { strip.cols() - 1 } else { strip.cols().saturating_sub(LEAD) };
        // Rows a multiple of 4 KiB apart share a cache set, so their lines would evict each other.
        let apart = rows[0].as_ptr().addr().abs_diff(rows[1].as_ptr().addr());
        let stagger = if (apart + 8) % 4096 < 16 { LINE } else { 0 };
        (!is_cached).then_some(Self { rows, next, is_narrow, stagger, row: 0, col })
    }

    /// Goes one turn on.
    #[inline(always)]
    pub fn fetch(&mut self) {
        if self.is_narrow {
            // The next strip, a row at a time, which is most often the order of memory.
            for _ in 0..4 {
                let row = self.next[self.row % HEIGHT];
                prefetch_index(row, self.col);
                (self.row, self.col) = match self.col.checked_sub(LINE) {
                    Some(col) => (self.row, col),
                    None => (self.row + 1, row.len() - 1),
                };
            }
        } else {
            // Four of this strip's rows, ahead of the kernel, and on into the next strip's.
            if self.col < 4 {
                rarely();
                (self.rows, self.col) = (self.next, self.col + self.next[0].len() + LINE);
            }
            (self.row, self.col) = ((self.row + 4) % HEIGHT, self.col - 4);
            for row in (0..4).map(|row| self.row / 4 * 4 + row) {
                prefetch_index(self.rows[row], self.col.wrapping_sub(row * self.stagger));
            }
        }
    }
}

/// Marks a branch as seldom taken, so that it stays a branch.
#[cold]
fn rarely() {}
