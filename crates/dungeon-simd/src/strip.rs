//! Cuts a block into strips, and runs the kernel along each.

use std::mem::swap;

use dungeon_core::{GridView, Health};
use fearless_simd::prelude::*;

use crate::{
    ahead::Ahead,
    front::{Edges, Front},
    lanes::Lanes,
    load::{self, Cells, Stage},
    notes::Notes,
    skew::{HEIGHT, SPAN, lag, turns},
};

/// Does [`Sweep::block`](crate::sweep::Sweep::block) a strip at a time, bottom first. It stops
/// at a strip that overflows, and returns the rows that are left.
#[inline(always)]
pub fn sweep<S: Simd, V: Lanes<S>, N: Notes>(
    simd: S,
    block: GridView,
    below: &mut [Health],
    right: &mut [Health],
    notes: &mut N,
) -> usize {
    let turns = turns(below.len());
    let margin = 4 * turns - below.len() - lag(0);
    let mut edges = vec![[V::encode(1); 4]; 2 * (turns + SPAN - 1)];
    let (mut old, mut new) = edges.split_at_mut(turns + SPAN - 1);
    for (lane, &need) in old.as_flattened_mut()[margin..].iter_mut().zip(&*below) {
        *lane = V::encode(need);
    }

    let (mut stage, mut trace) = (Stage::new(), [[V::splat(simd, 0.into()); 2]; _]);
    let (mut left, mut rows, mut next) = (block.rows(), &mut [&[][..]; _], &mut [&[][..]; _]);
    load::rows_above(block, left, rows);
    for right in right.rchunks_mut(HEIGHT) {
        let part = block.part(left - right.len()..left, 0..block.cols());
        part.mark_read();
        load::rows_above(block, left - right.len(), next);
        let front = Front::<S, V>::new(simd, right, part.cols(), Ahead::new(part, rows, next));
        let cells = Cells::new(part, rows);
        notes.start(left - right.len()..left);
        let edges = Edges { old, new, trace: &mut trace, notes };
        let swept = if N::is_short(right.len()) {
            strip::<S, V, N, true>(front, &cells, &mut stage, edges, right)
        } else {
            strip::<S, V, N, false>(front, &cells, &mut stage, edges, right)
        };
        if swept.is_none() {
            break;
        }
        swap(&mut rows, &mut next);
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

/// Sweeps one strip. `None` if a lane overflows, and then `right` is as it was.
#[inline(always)]
fn strip<S: Simd, V: Lanes<S>, N: Notes, const SHORT: bool>(
    mut front: Front<S, V>,
    cells: &Cells,
    stage: &mut Stage,
    mut edges: Edges<V::Element, V, N>,
    right: &mut [Health],
) -> Option<()> {
    let [entry, middle, exit] = cells.turns();
    // A loop, so that the masked kernel is compiled once.
    for (end, middle) in [(entry, middle), (exit, 0..0)] {
        front.run::<N, true, SHORT>(&cells.end(end.clone(), stage), &mut edges, end);
        if !middle.is_empty() {
            front.run::<N, false, SHORT>(&cells.middle(middle.len()), &mut edges, middle);
        }
    }
    front.finish(right)
}
