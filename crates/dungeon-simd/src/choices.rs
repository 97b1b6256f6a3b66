//! The best move from every cell of a block, at a bit a cell.

use std::ops::Range;

use dungeon_core::{Move, sum_of_products};
use fearless_simd::prelude::*;

use crate::{
    lanes::Lanes,
    notes::{Notes, Trace},
    skew::{HEIGHT, bit, lag, turns},
};

/// A word for each step of each strip, just as the sweep finds them. Strips and steps are in the
/// grid's order, so the sweep fills them from the back.
#[derive(Debug)]
pub struct Choices {
    rows: usize,
    cols: usize,
    /// The words of a strip: more than its columns if its rows were skewed.
    stride: usize,
    /// Where the words of the strip that is being swept end.
    strip_end: usize,
    pub(crate) downs: Vec<u16>,
}

impl Choices {
    pub(crate) fn blank(rows: usize, cols: usize, skewed: bool) -> Self {
        let stride = if skewed { 4 * turns(cols) } else { cols };
        Self { rows, cols, stride, strip_end: 0, downs: vec![0; rows.div_ceil(HEIGHT) * stride] }
    }

    pub(crate) fn memory(rows: usize, cols: usize, skewed: bool) -> u64 {
        let stride = if skewed { turns(cols).saturating_mul(4) } else { cols };
        sum_of_products(&[&[rows.div_ceil(HEIGHT), stride, size_of::<u16>()]])
    }

    /// The move towards the lower need, and right on a tie. Beside a wall it may be either, and
    /// outside the block there is none.
    #[inline]
    #[must_use]
    pub fn at(&self, row: usize, col: usize) -> Option<Move> {
        let (up, back) = ((self.rows - 1).checked_sub(row)?, (self.cols - 1).checked_sub(col)?);
        let (strip, row) = (up / HEIGHT, up % HEIGHT);
        let step = back + if self.stride > self.cols { lag(row) } else { 0 };
        let word = self.downs[self.downs.len() - 1 - strip * self.stride - step];
        Some(if word >> bit(row) & 1 == 1 { Move::Down } else { Move::Right })
    }
}

impl Notes for Choices {
    /// Choosing is a small share of the work, so one kernel does for all strips.
    #[inline(always)]
    fn is_short(_: usize) -> bool {
        true
    }

    #[inline(always)]
    fn start(&mut self, rows: Range<usize>) {
        self.strip_end = rows.end.div_ceil(HEIGHT) * self.stride;
    }

    #[inline(always)]
    fn turn<S: Simd, V: Lanes<S>>(&mut self, steps: usize, downs: [u16; 4], _: &Trace<V>) {
        self.downs[self.strip_end - steps..][..4].copy_from_slice(&downs);
    }
}
