//! Cuts a block into strips, and runs the kernel along each.

use std::mem::swap;

use dungeon_core::{GridView, Health};
use fearless_simd::prelude::*;

use crate::{
    ahead::Ahead,
    front::{Edges, Front},
    lanes::Lanes,
    load::{self, Cells, Stage},
    skew::{HEIGHT, SPAN, lag, turns},
};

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

    let mut stage = Stage::new();
    let mut downs =
        downs.as_chunks_mut().0.chunks_mut(turns).take(block.rows().div_ceil(HEIGHT)).rev();
    let (mut left, mut rows, mut next) = (block.rows(), &mut [&[][..]; _], &mut [&[][..]; _]);
    load::rows_above(block, left, rows);
    for right in right.rchunks_mut(HEIGHT) {
        let part = block.part(left - right.len()..left, 0..block.cols());
        part.mark_read();
        load::rows_above(block, left - right.len(), next);
        let front =
            Front::<S, V, CHOOSE>::new(simd, right, part.cols(), Ahead::new(part, rows, next));
        let cells = Cells::new(part, rows);
        let edges = Edges { old, new, downs: downs.next().unwrap_or_default() };
        // Choosing is a small share of the work, so it does with one kernel for both kinds.
        let swept = if right.len() < HEIGHT || CHOOSE {
            strip::<S, V, CHOOSE, true>(front, &cells, &mut stage, edges, right)
        } else {
            strip::<S, V, CHOOSE, false>(front, &cells, &mut stage, edges, right)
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
fn strip<S: Simd, V: Lanes<S>, const CHOOSE: bool, const SHORT: bool>(
    mut front: Front<S, V, CHOOSE>,
    cells: &Cells,
    stage: &mut Stage,
    mut edges: Edges<V::Element>,
    right: &mut [Health],
) -> Option<()> {
    let [entry, middle, exit] = cells.turns();
    // A loop, so that the masked kernel is compiled once.
    for (end, middle) in [(entry, middle), (exit, 0..0)] {
        front.run::<true, SHORT>(&cells.end(end.clone(), stage), &mut edges, end);
        if !middle.is_empty() {
            front.run::<false, SHORT>(&cells.middle(middle.len()), &mut edges, middle);
        }
    }
    front.finish(right)
}
