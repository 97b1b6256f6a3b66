//! Cuts a block into strips, and runs the kernel along each.
//!
//! A strip's lanes enter it during the seam of the strip below. So the sweep starts with a strip of
//! no rows, which is only a seam, and whose top row is the needs under the block.

use std::{mem::swap, ops::Range};

use dungeon_core::{GridView, Health, WALL};
use fearless_simd::{Level, dispatch};

use crate::{
    kernel::{CHOOSE, COPY, Kernel, PLAIN, SEAM, Strip, TRACE, copy_ends},
    lanes::Lane,
    layout::{Downs, HEIGHT, LANES, Rows, collide, each, locate, margin, turns},
    prefetch::{Prefetcher, UNCACHED, cpu_leads},
};

/// What a sweep is to find beside the top row and the left column.
#[derive(Default)]
pub struct Wanted<'a, 'b> {
    /// These get the needs down the columns that are `side`, twice `side` and so on from the right.
    pub columns: &'a mut [&'b mut [Health]],
    pub side: usize,
    /// Gets the choices of each turn.
    pub downs: &'a mut [Downs],
}

/// Does [`Sweep::block`](crate::sweep::Sweep::block) a strip at a time, bottom first. It stops
/// at a strip that overflows, and returns the number of rows that are left.
pub fn sweep<L: Lane>(
    level: Level,
    block: GridView,
    below: &mut [Health],
    right: &mut [Health],
    Wanted { columns, side, downs }: &mut Wanted,
) -> usize {
    let (width, margin) = (block.cols(), margin(block.cols()));
    // A strip's two edges are kept apart, so that it can be swept again if it overflows.
    let mut edges = vec![[L::ONE; 4]; 2 * turns(width)];
    let (mut under, mut top) = edges.split_at_mut(turns(width));
    for (lane, &need) in top.as_flattened_mut()[margin..].iter_mut().zip(&*below) {
        *lane = L::encode(need);
    }

    let may_copy = block.whole_len() <= UNCACHED || !cpu_leads(level);
    let kernel = &mut Kernel::new();
    let (mut rows, mut next) = (&mut [block.peek(0); _], &mut [block.peek(0); _]);
    let mut place = block.rows()..block.rows();
    while place.end > 0 {
        if !place.is_empty() {
            block.part(place.clone(), 0..width).mark_read();
        }
        if place.start > 0 {
            above(block, place.start, next);
        }
        if !right.is_empty() {
            enter(kernel, &right[..place.start]);
        }
        let first_turn = place.start.div_ceil(HEIGHT) * turns(width);
        let strip = Strip {
            rows,
            next,
            missing: HEIGHT - place.len(),
            first_turn,
            below: under,
            top,
            downs,
            prefetcher: Prefetcher::new(level, block, rows, next),
        };
        let turns = if place.is_empty() { LANES } else { turns(width) };
        let pass = Pass { level, kernel, strip, turns, may_copy };
        if pass.sweep(columns, *side, right, place.clone()).is_none() {
            break;
        }
        swap(&mut under, &mut top);
        swap(&mut rows, &mut next);
        place = place.start.saturating_sub(HEIGHT)..place.start;
    }

    if place.end < block.rows() {
        for (need, lane) in below.iter_mut().zip(&under.as_flattened()[margin..]) {
            *need = lane.decode();
        }
    }
    place.end
}

/// Takes the strip that ends at the row `end`. Past the top of the block, it repeats the top row.
fn above<'a>(block: GridView<'a>, end: usize, rows: &mut Rows<'a>) {
    let strip = block.part(end.saturating_sub(HEIGHT)..end, 0..block.cols());
    let (missing, present) = rows.split_at_mut(HEIGHT - strip.rows());
    // Going one way through the list of rows, from strip to strip, lets the CPU fetch it early.
    for (index, row) in present.iter_mut().enumerate().rev() {
        *row = strip.peek(index);
    }
    missing.fill(present[0]);
}

/// Gives the kernel the needs right of the strip that ends where `right` does.
fn enter<L: Lane>(kernel: &mut Kernel<L>, right: &[Health]) {
    let mut short = [WALL; HEIGHT];
    let right = right.last_chunk().unwrap_or_else(|| {
        short[HEIGHT - right.len()..].copy_from_slice(right);
        &short
    });
    kernel.entering =
        each!(layer in ..4 => each!(lane in ..8 => L::encode(right[4 * lane + layer])));
}

/// The kernel on its way along one strip.
struct Pass<'a, L> {
    level: Level,
    kernel: &'a mut Kernel<L>,
    strip: Strip<'a, L>,
    /// How many turns are still to be taken.
    turns: usize,
    /// Whether rows that collide are worth copying.
    may_copy: bool,
}

impl<L: Lane> Pass<'_, L> {
    /// Fills in these `rows` of the inner `columns`, and turns those of `right` into the left column.
    /// `None` if a lane overflows, and then `right` is as it was.
    fn sweep(
        mut self,
        columns: &mut [&mut [Health]],
        side: usize,
        right: &mut [Health],
        rows: Range<usize>,
    ) -> Option<()> {
        let mut col = self.strip.rows[0].len();
        for column in columns {
            col -= side;
            self.reach(col, &mut column[rows.clone()])?;
        }
        self.reach(0, right.get_mut(rows).unwrap_or_default())
    }

    /// Goes on until every lane has passed `col`, and copies the needs there to `column`.
    fn reach(&mut self, col: usize, column: &mut [Health]) -> Option<()> {
        let (turn, step) = locate(self.strip.rows[0].len(), 0, col);
        if self.strip.downs.is_empty() {
            if self.strip.missing == 0 {
                // Wide lanes are slow enough to hide the misses.
                if const { size_of::<L>() == 4 } && self.may_copy && collide(self.strip.rows) {
                    self.run::<COPY>(turn + 2 * LANES)?;
                }
                self.run::<PLAIN>(turn + LANES)?;
            }
            self.run::<TRACE>(turn.max(LANES))?;
            self.run::<{ TRACE | SEAM }>(turn)?;
        } else {
            self.run::<{ TRACE | CHOOSE }>(turn.max(LANES))?;
            self.run::<{ TRACE | CHOOSE | SEAM }>(turn)?;
        }
        if column.is_empty() {
            return Some(());
        }
        let turn = self.strip.first_turn + turn;
        let needs = each!(lane in ..8 => each!(layer in ..4 => {
            self.kernel.traced(4 * lane + layer, turn, step).decode()
        }));
        column.copy_from_slice(&needs.as_flattened()[self.strip.missing..]);
        Some(())
    }

    /// Takes any turns that are left, down to the `last`. Each mode compiles to one function for
    /// each lane width and instruction set. The rest of the crate is compiled only once.
    fn run<const MODE: u8>(&mut self, last: usize) -> Option<()> {
        let turns = last..self.turns;
        if turns.is_empty() {
            return Some(());
        }
        self.turns = last;
        if MODE & SEAM != 0 {
            copy_ends(self.level, &mut self.kernel.copies, &self.strip);
        }
        dispatch!(self.level, simd => self.kernel.run::<_, MODE>(simd, &mut self.strip, turns))
    }
}
