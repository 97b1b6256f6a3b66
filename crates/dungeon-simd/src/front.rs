//! The kernel: sixteen rows at once, [skewed](crate::skew) so that no lane waits for another.
//!
//! The low half reads a row of needs, the old *edge*, and writes those of its top row to the new
//! one. The high half reads these, and overwrites them eight columns back. So one half feeds the
//! other through memory, not across lanes, and the old edge is still whole if a lane overflows.
//!
//! At both ends of a strip some rows are outside the block. A mask discards their result, so such
//! a lane keeps the need on the block's side.

use std::{cell::Cell, ops::Range};

use dungeon_core::Health;
use fearless_simd::{i32x8, prelude::*};

use crate::{
    ahead::Ahead,
    lanes::{Lanes, transpose},
    notes::{Notes, Trace},
    skew::{GAP, HALF, HEIGHT, RAMP, each_row, lag},
};

/// The even rows, lane by lane, and their lags.
const EVEN_ROWS: [i32; 8] = [0, 2, 4, 6, 8, 10, 12, 14];
const EVEN_LAGS: [i32; 8] = {
    let (low, high) = (small(lag(0)), small(lag(HALF)));
    [low, low + 2, low + 4, low + 6, high, high + 2, high + 4, high + 6]
};

/// The cells that some turns load from each row.
pub type Quads<'a> = [&'a [[i32; 4]]; HEIGHT];

/// What a strip reads and writes beside its cells. The edges have a quad a turn, left to right.
pub struct Edges<'a, E, V, N> {
    pub old: &'a [[E; 4]],
    /// Longer by the quads that a turn spans.
    pub new: &'a mut [[E; 4]],
    pub trace: &'a mut Trace<V>,
    pub notes: &'a mut N,
}

/// The cells of a strip that are being worked on. Pairs are for the even rows, then the odd rows.
pub struct Front<'a, S: Simd, V: Lanes<S>> {
    simd: S,
    /// Each row's latest need.
    needs: [V; 2],
    /// Four columns of cells, left to right.
    cells: [[i32x8<S>; 4]; 2],
    /// The bits of the lesser need of each pair of rows, at every step before this one.
    seen: V,
    ahead: Option<Ahead<'a>>,
    /// The rows that the strip has.
    real: [V::Mask; 2],
    width: usize,
    steps: usize,
}

impl<'a, S: Simd, V: Lanes<S>> Front<'a, S, V> {
    /// Starts from the needs right of a strip, top first.
    #[inline(always)]
    pub fn new(simd: S, right: &[Health], width: usize, ahead: Option<Ahead<'a>>) -> Self {
        let mut needs = [[[V::encode(1); 4]; 2]; 2];
        for (row, &need) in right.iter().rev().enumerate() {
            needs[row % 2].as_flattened_mut()[row / 2] = V::encode(need);
        }
        let needs = [V::from_quads(simd, needs[0]), V::from_quads(simd, needs[1])];
        let (cells, seen) = ([[i32x8::splat(simd, 0); 4]; 2], V::splat(simd, 0.into()));
        let (even, height) = (lanes::<S, V>(simd, EVEN_ROWS), small(right.len()));
        let real =
            [even.simd_lt(V::Element::from(height)), even.simd_lt(V::Element::from(height - 1))];
        Self { simd, needs, cells, seen, ahead, real, width, steps: 0 }
    }

    /// Writes each row's latest need to `left`, top first, unless a lane has overflowed.
    #[inline(always)]
    pub fn finish(&self, left: &mut [Health]) -> Option<()> {
        if (self.seen | self.needs[0] | self.needs[1]).overflowed() {
            return None;
        }
        let needs = [self.needs[0].to_quads(), self.needs[1].to_quads()];
        for (row, slot) in left.iter_mut().rev().enumerate() {
            *slot = V::decode(needs[row % 2].as_flattened()[row / 2]);
        }
        Some(())
    }

    /// Takes `turns`, last first: `MASKED` if a row may be outside the block, and `SHORT` if the
    /// strip may lack some. `rows` have a quad for each of these turns, left to right.
    #[inline(always)]
    pub fn run<N: Notes, const MASKED: bool, const SHORT: bool>(
        &mut self,
        rows: &Quads,
        edges: &mut Edges<V::Element, V, N>,
        turns: Range<usize>,
    ) {
        // Cut to one length, the slices share one bounds check.
        let (first, turns) = (turns.start, turns.len());
        let rows = each_row!(|row| &rows[row][..turns]);
        let new = Cell::from_mut(&mut edges.new[first..]).as_slice_of_cells();
        let at = |cols: usize| &new[cols / 4..][..turns];
        let (low_in, low_out) = (&edges.old[first..][..turns], at(HALF));
        let (high_in, high_out) = (at(GAP), at(GAP + HALF));
        // A row is inside the block while the steps taken, less its lag, are in `0..width`. Counted
        // from the lowest number, that is one comparison. Steps far from both ends are left out.
        let skipped = self.steps.min(self.width).saturating_sub(RAMP);
        let (clock, end) = (small(self.steps - skipped), small(self.width - skipped));
        let lowest = V::splat(self.simd, V::LOWEST);
        let mut clock = lowest + V::Element::from(clock) - lanes::<S, V>(self.simd, EVEN_LAGS);
        let end = lowest + V::Element::from(end);
        // All ones. It keeps the optimiser from trading the one index for sixteen pointers.
        let opaque = std::hint::black_box(usize::MAX >> 8);
        for turn in (0..turns).rev() {
            let turn = turn & opaque;
            if let Some(ahead) = &mut self.ahead {
                ahead.fetch();
            }
            let mut queue = V::from_quads(self.simd, [low_in[turn], high_in[turn].get()]);
            let mask = MASKED.then_some([clock, end]);
            let mut downs = [0; 4];
            macro_rules! step {
                ($step:literal) => {
                    downs[3 - $step] = self.step::<SHORT>(&mut queue, mask, $step);
                    if N::TRACES {
                        edges.trace[self.steps / 4 % 8 * 4 + $step] = self.needs;
                    }
                };
            }
            // The two loads are staggered, so that each overlaps a chain of dependent steps.
            self.load(&rows, turn, 1);
            step!(0);
            step!(1);
            self.load(&rows, turn, 0);
            step!(2);
            step!(3);
            let [low, high] = queue.to_quads();
            low_out[turn].set(low);
            high_out[turn].set(high);
            self.steps += 4;
            edges.notes.turn(self.steps, downs, edges.trace);
            clock += V::Element::from(4);
        }
    }

    /// Loads four cells from each even or odd row, and turns them into four columns.
    #[inline(always)]
    fn load(&mut self, rows: &Quads, turn: usize, parity: usize) {
        for lane in 0..4 {
            let row = 2 * lane + parity;
            self.cells[parity][lane] =
                i32x8::from_quads(self.simd, [rows[row][turn], rows[HALF + row][turn]]);
        }
        self.cells[parity] = transpose(self.cells[parity]);
    }

    /// Moves every row one column left. Each half takes a need from the front of its quad in
    /// `queue`, and puts its top row's at the back. Returns the rows for which down is best.
    #[inline(always)]
    fn step<const SHORT: bool>(&mut self, queue: &mut V, mask: Option<[V; 2]>, step: usize) -> u16 {
        let [even, odd] = self.needs;
        let below = [odd.shift_in(*queue), even];
        *queue = queue.shift_in(odd);
        if step < 3 {
            *queue = queue.fence();
        }
        let cells = [self.cells[0][(5 - step) % 4], self.cells[1][3 - step]];
        // The odd rows take this minimum anyway, and a need that has overflowed wins it.
        self.seen |= even.least(odd);
        let mut downs = [0; 2];
        for parity in 0..2 {
            let (below, right) = (below[parity], self.needs[parity]);
            let mut raw = below.least(right).less(cells[parity]);
            if let Some([clock, end]) = mask {
                // An odd row lags one step more than the even one below it.
                let ahead = V::Element::from(small(step) - small(parity));
                raw = (clock + ahead).simd_lt(end).select(raw, right);
            }
            if SHORT {
                // Rows that the strip lacks pass the need below them straight up.
                raw = self.real[parity].select(raw, below);
            }
            self.needs[parity] = raw.alive();
            downs[parity] = below.is_under(right);
        }
        u16::from_le_bytes(downs)
    }
}

/// A vector of these numbers.
#[inline(always)]
fn lanes<S: Simd, V: Lanes<S>>(simd: S, numbers: [i32; 8]) -> V {
    // A loop folds to a constant, where `map` may stay a call.
    let mut quads = [[0.into(); 4]; 2];
    for (lane, number) in quads.as_flattened_mut().iter_mut().zip(&numbers) {
        *lane = (*number).into();
    }
    V::from_quads(simd, quads)
}

/// A count of steps or rows, capped far above any lag.
#[inline(always)]
#[expect(clippy::cast_possible_truncation, clippy::cast_possible_wrap, reason = "capped")]
const fn small(count: usize) -> i32 {
    if count < 1 << 16 { count as i32 } else { 1 << 16 }
}
