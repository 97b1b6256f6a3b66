//! The needs down some inner columns of a block, taken as the sweep passes them. Sweeping tile by
//! tile gives them too, but long rows are much the faster.

use std::ops::Range;

use dungeon_core::Health;
use fearless_simd::prelude::*;

use crate::{
    lanes::Lanes,
    notes::{Notes, Trace},
    skew::{HEIGHT, each_row, lag},
};

/// A tap at every `side` columns from the right, in a block of whole strips.
pub struct Taps<'a, 'b> {
    columns: &'a mut [&'b mut [Health]],
    side: usize,
    /// The row of `columns` at which the block starts, and that at which this strip ends.
    top: usize,
    bottom: usize,
    /// The taps that this strip has passed.
    passed: usize,
}

impl<'a, 'b> Taps<'a, 'b> {
    pub fn new(columns: &'a mut [&'b mut [Health]], top: usize, side: usize) -> Self {
        assert!(side >= 4, "a turn passes one tap at most");
        Self { columns, side, top, bottom: 0, passed: 0 }
    }
}

impl Notes for Taps<'_, '_> {
    const TRACES: bool = true;

    #[inline(always)]
    fn is_short(_: usize) -> bool {
        false
    }

    #[inline(always)]
    fn start(&mut self, rows: Range<usize>) {
        (self.bottom, self.passed) = (self.top + rows.end, 0);
    }

    #[inline(always)]
    fn turn<S: Simd, V: Lanes<S>>(&mut self, steps: usize, _: [u16; 4], trace: &Trace<V>) {
        // A row finds the tap's need at this step plus its lag. The top row is the last to.
        let step = (self.passed + 1) * self.side - 1;
        if steps > step + lag(HEIGHT - 1)
            && let Some(column) = self.columns.get_mut(self.passed)
        {
            let mut needs = each_row!(|row| {
                let lanes = trace[(step + lag(row)) % trace.len()][row % 2].to_quads();
                V::decode(lanes.as_flattened()[row / 2])
            });
            needs.reverse();
            column[self.bottom - HEIGHT..self.bottom].copy_from_slice(&needs);
            self.passed += 1;
        }
    }
}
