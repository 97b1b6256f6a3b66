//! Prefetching: asks memory for cells before the kernel loads them, as fast as it uses them.

use prefetch_index::prefetch_index;

use crate::skew::HEIGHT;

/// How far ahead of the kernel each row is fetched, in cells.
const LEAD: usize = 128;

/// A walk left along the rows of a strip, which goes on along those of the next.
pub struct Ahead<'a> {
    rows: &'a [&'a [i32]; HEIGHT],
    next: &'a [&'a [i32]; HEIGHT],
    col: usize,
    group: usize,
}

impl<'a> Ahead<'a> {
    #[inline(always)]
    pub fn new(rows: &'a [&'a [i32]; HEIGHT], next: &'a [&'a [i32]; HEIGHT]) -> Self {
        Self { rows, next, col: rows[0].len().saturating_sub(LEAD), group: 0 }
    }

    /// Goes one turn on. A cache line lasts four, so a quarter of the rows are due.
    #[inline(always)]
    pub fn fetch(&mut self) {
        if self.col < 4 {
            (self.rows, self.col) = (self.next, self.col + self.next[0].len() + 16);
        }
        (self.col, self.group) = (self.col - 4, (self.group + 1) % 4);
        for row in 0..4 {
            prefetch_index(self.rows[4 * self.group + row], self.col);
        }
    }
}
