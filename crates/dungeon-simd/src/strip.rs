//! Cuts a block into strips, and runs the kernel along each.

use std::{array::from_fn, mem::swap, ops::Range};

use dungeon_core::{GridView, Health};
use fearless_simd::prelude::*;

use crate::{
    ahead::Ahead,
    front::{Front, Stretch},
    lanes::Lanes,
    skew::{HEIGHT, SPAN, lag, overhang, turns},
};

/// The turns in which rows enter the block. They take at most one more to leave it.
const ENTRY: usize = overhang(HEIGHT - 1).div_ceil(4);

/// The cells that those turns load from each row.
const END: usize = 4 * ENTRY;

/// For each row, a copy of one end in the middle, and room for the loads that reach past it.
type Stage = [[i32; 4 * (END + 4)]; HEIGHT];

/// Does [`Sweep::block`](crate::sweep::Sweep::block) a strip at a time, bottom first, and fills
/// `downs` if `CHOOSE`. It stops at a strip that overflows, and returns the rows that are left.
#[inline(always)]
pub fn sweep<S: Simd, V: Lanes<S>, const CHOOSE: bool>(
    simd: S,
    block: GridView,
    below: &mut [Health],
    right: &mut [Health],
    downs: &mut [u16],
) -> usize {
    let turns = turns(below.len());
    let margin = 4 * turns - below.len() - lag(0);
    let mut edges = vec![[V::encode(1); 4]; 2 * (turns + SPAN - 1)];
    let (mut old, mut new) = edges.split_at_mut(turns + SPAN - 1);
    for (lane, &need) in old.as_flattened_mut()[margin..].iter_mut().zip(&*below) {
        *lane = V::encode(need);
    }

    let mut stage = [[0; _]; _];
    let mut downs =
        downs.as_chunks_mut().0.chunks_mut(turns).take(block.rows().div_ceil(HEIGHT)).rev();
    let mut left = block.rows();
    for right in right.rchunks_mut(HEIGHT) {
        // A short strip repeats its top row.
        let mut rows = [&[][..]; HEIGHT];
        for row in 0..HEIGHT {
            rows[row] = if row < right.len() { block.row(left - 1 - row) } else { rows[row - 1] };
        }
        let next = from_fn(|row| block.peek(left.saturating_sub(HEIGHT + 1 + row)));
        let front = Front::<S, V, CHOOSE>::new(simd, right, below.len(), Ahead::new(&rows, &next));
        let downs = downs.next().unwrap_or_default();
        if strip(front, &rows, &mut stage, old, new, downs, right).is_none() {
            break;
        }
        swap(&mut old, &mut new);
        left -= right.len();
    }

    if left < block.rows() {
        for (need, &lane) in below.iter_mut().zip(&old.as_flattened()[margin..]) {
            *need = V::decode(lane);
        }
    }
    left
}

/// Sweeps `rows`, bottom first. `None` if a lane overflows, and then `right` is as it was.
#[inline(always)]
fn strip<S: Simd, V: Lanes<S>, const CHOOSE: bool>(
    mut front: Front<S, V, CHOOSE>,
    rows: &[&[i32]; HEIGHT],
    stage: &mut Stage,
    old: &[[V::Element; 4]],
    new: &mut [[V::Element; 4]],
    downs: &mut [[u16; 4]],
    right: &mut [Health],
) -> Option<()> {
    let width = rows[0].len();
    let turns = turns(width);
    // Between these turns every load is inside its row.
    let inside = turns - (width / 4).max(ENTRY)..turns - ENTRY;
    // The column at which a turn's quad of row 0 starts, counted from `origin`.
    let column = |turn: usize, origin: usize| origin + width + 4 * turn - 4 * turns;
    for (index, turns) in [inside.end..turns, 0..inside.start].into_iter().enumerate() {
        let from = if index == 0 { width.saturating_sub(END) } else { 0 };
        for (staged, row) in stage.iter_mut().zip(rows) {
            match row[from..].first_chunk::<END>() {
                Some(end) => staged[END + 4..][..END].copy_from_slice(end),
                None => staged[END + 4..][..width].copy_from_slice(row),
            }
        }
        let start = column(turns.start, END + 4) - from;
        let staged = from_fn(|row| &stage[row][..]);
        front.run::<true, true>(stretch(&staged, start, turns, old, new, downs));
        if index == 0 && !inside.is_empty() {
            let stretch = stretch(rows, column(inside.start, 0), inside.clone(), old, new, downs);
            if right.len() == HEIGHT {
                front.run::<false, false>(stretch);
            } else {
                front.run::<false, true>(stretch);
            }
        }
    }
    front.finish(right)
}

/// Cuts everything to `turns`, of which the first loads row 0 from the column `start`.
#[inline(always)]
fn stretch<'a, N>(
    rows: &[&'a [i32]; HEIGHT],
    start: usize,
    turns: Range<usize>,
    old: &'a [[N; 4]],
    new: &'a mut [[N; 4]],
    downs: &'a mut [[u16; 4]],
) -> Stretch<'a, N> {
    let mut quads = [&[][..]; HEIGHT];
    for row in 0..HEIGHT {
        quads[row] = rows[row][start + overhang(row)..][..4 * turns.len()].as_chunks().0;
    }
    let downs = downs.get_mut(turns.clone()).unwrap_or_default();
    Stretch { rows: quads, new: &mut new[turns.start..], old: &old[turns], downs }
}
