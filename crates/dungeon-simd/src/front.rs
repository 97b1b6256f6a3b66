//! The kernel: sixteen rows at once, right to left, each behind the row below it.
//!
//! Count a strip's rows from the bottom. Rows 0 to 7 are in the low quads of two vectors, the even
//! rows in one and the odd rows in the other; rows 8 to 15 are likewise in the high quads. Within
//! such a *half* each row lags one column behind the last, so both needs that a cell waits for
//! were found in the step before: `right` in its own lane, and `below` in the other vector.
//!
//! ```text
//!             <- the sweep moves left          # this step    . done
//!   row 15                          #....
//!      :                        #........      the high half
//!   row  8                   #...........
//!   row  7          #....................
//!      :        #........................      the low half
//!   row  0   #...........................
//!            |<---- GAP ---->|
//! ```
//!
//! Each half reads one row of needs, the *edge*, and overwrites it eight columns back with those
//! of its own top row. So the low half feeds the high one through memory, not across lanes.
//!
//! At both ends of a strip some rows are outside the block. They load whatever cells lie there,
//! and a mask discards the result, so such a lane keeps the need on the block's side.

use std::{array::from_fn, ops::Range};

use dungeon_core::Health;
use fearless_simd::{i32x8, prelude::*};

use crate::{
    ahead::Ahead,
    lanes::{Lanes, transpose},
};

/// The rows in a strip.
pub const HEIGHT: usize = 16;
const HALF: usize = HEIGHT / 2;

/// The columns by which the high half trails. With less, it would wait for the low half's stores.
const GAP: usize = 16;

/// The steps before `row` enters the block. All wait two, for the first load of the even rows.
pub const fn lag(row: usize) -> usize {
    2 + row / HALF * GAP + row % HALF
}

/// The steps that a strip takes beyond its width: until the top row's last need has been stored.
pub const RAMP: usize = lag(HEIGHT - 1) + 1;

/// The quads of the edge that one turn spans.
pub const SPAN: usize = (GAP + HALF) / 4 + 1;

/// The cells of a strip that are being worked on. Pairs are for the even rows, then the odd rows.
pub struct Front<'a, S: Simd, V, const FULL: bool> {
    simd: S,
    /// Each row's latest need.
    needs: [V; 2],
    /// Four columns of cells, left to right.
    cells: [[i32x8<S>; 4]; 2],
    ahead: Option<Ahead<'a>>,
    height: usize,
}

impl<'a, S: Simd, V: Lanes<S>, const FULL: bool> Front<'a, S, V, FULL> {
    /// Starts from the needs right of a strip, top first. There are sixteen if `FULL`.
    #[inline(always)]
    pub fn new(simd: S, right: &[Health], ahead: Option<Ahead<'a>>) -> Self {
        let mut needs = [[[V::encode(1); 4]; 2]; 2];
        for (row, &need) in right.iter().rev().enumerate() {
            needs[row % 2].as_flattened_mut()[row / 2] = V::encode(need);
        }
        let needs = [V::from_quads(simd, needs[0]), V::from_quads(simd, needs[1])];
        Self { simd, needs, cells: [[i32x8::splat(simd, 0); 4]; 2], ahead, height: right.len() }
    }

    /// Writes each row's latest need to `left`, top first.
    #[inline(always)]
    pub fn store(&self, left: &mut [Health]) {
        let needs = [self.needs[0].to_quads(), self.needs[1].to_quads()];
        for (row, slot) in left.iter_mut().rev().enumerate() {
            *slot = V::decode(needs[row % 2].as_flattened()[row / 2]);
        }
    }

    /// Takes some turns, `MASKED` if any row may be outside a block of this `width`.
    #[inline(always)]
    pub fn run<const MASKED: bool>(
        &mut self,
        rows: &[&[[i32; 4]]; HEIGHT],
        edge: &mut [[V::Element; 4]],
        turns: Range<usize>,
        width: usize,
    ) {
        // Cut to one length, the rows share one bounds check.
        let mut rows = *rows;
        for row in &mut rows {
            *row = &row[..turns.end];
        }
        // A row is inside the block while its lag is between two clocks: the steps taken, and the
        // same less the width.
        let time = 4 * (edge.len() + 1 - SPAN - turns.end);
        let ended = small(time.saturating_sub(width)) - small(width.saturating_sub(time));
        let mut clocks =
            [V::splat(self.simd, small(time).into()), V::splat(self.simd, ended.into())];
        // All ones. It keeps the optimiser from trading the one index for sixteen pointers.
        let opaque = std::hint::black_box(usize::MAX >> 8);
        for turn in turns.rev() {
            let turn = turn & opaque;
            if let Some(ahead) = &mut self.ahead {
                ahead.fetch();
            }
            let edge = &mut edge[turn..turn + SPAN];
            let mut queue = V::from_quads(self.simd, [edge[0], edge[GAP / 4]]);
            let mask = MASKED.then_some(clocks);
            // The two loads are staggered, so that each overlaps a chain of dependent steps.
            self.load(&rows, turn, 1);
            self.step(&mut queue, mask, 0);
            self.step(&mut queue, mask, 1);
            self.load(&rows, turn, 0);
            self.step(&mut queue, mask, 2);
            self.step(&mut queue, mask, 3);
            [edge[HALF / 4], edge[(GAP + HALF) / 4]] = queue.to_quads();
            clocks = [clocks[0] + V::Element::from(4), clocks[1] + V::Element::from(4)];
        }
    }

    /// Loads four cells from each even or odd row, and turns them into four columns.
    #[inline(always)]
    fn load(&mut self, rows: &[&[[i32; 4]]; HEIGHT], turn: usize, parity: usize) {
        for lane in 0..4 {
            let row = 2 * lane + parity;
            self.cells[parity][lane] =
                i32x8::from_quads(self.simd, [rows[row][turn], rows[HALF + row][turn]]);
        }
        self.cells[parity] = transpose(self.cells[parity]);
    }

    /// Moves every row one column left. Each half takes a need from the front of its quad in
    /// `queue`, and puts its top row's at the back.
    #[inline(always)]
    fn step(&mut self, queue: &mut V, mask: Option<[V; 2]>, step: usize) {
        let [even, odd] = self.needs;
        let below = [odd.shift_in(*queue), even];
        *queue = queue.shift_in(odd);
        let cells = [self.cells[0][(5 - step) % 4], self.cells[1][3 - step]];
        for parity in 0..2 {
            let right = self.needs[parity];
            let mut need = V::need(cells[parity], below[parity], right);
            if let Some([begun, ended]) = mask {
                let lags = self.lanes(|row| small(lag(row + parity)) - small(step));
                need = (lags.simd_le(begun) & lags.simd_gt(ended)).select(need, right);
            }
            if !FULL {
                let real = self
                    .lanes(|row| small(row + parity))
                    .simd_lt(V::Element::from(small(self.height)));
                need = real.select(need, below[parity]);
            }
            self.needs[parity] = need;
        }
    }

    /// A number for each of the even rows.
    #[inline(always)]
    fn lanes(&self, number: impl Fn(usize) -> i32) -> V {
        V::from_quads(
            self.simd,
            from_fn(|half| from_fn(|lane| number(half * HALF + 2 * lane).into())),
        )
    }
}

/// A count of steps or rows, capped far above any lag.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, clippy::cast_possible_wrap, reason = "capped")]
fn small(count: usize) -> i32 {
    count.min(1 << 16) as i32
}
