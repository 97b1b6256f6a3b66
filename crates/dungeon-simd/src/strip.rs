//! Cuts a block into strips, and runs the kernel along each.

use dungeon_core::Health;
use fearless_simd::prelude::*;

use crate::{
    ahead::Ahead,
    front::{Front, HEIGHT, RAMP, SPAN, lag},
    lanes::Lanes,
    sweep::Block,
};

/// A bound on how far left of its block a strip loads.
pub const REACH: usize = RAMP + 4;

/// Does [`Sweep::block`](crate::sweep::Sweep::block) a strip at a time, bottom first.
#[inline(always)]
pub fn sweep<S: Simd, V: Lanes<S>>(
    simd: S,
    block: &Block,
    below: &mut [Health],
    right: &mut [Health],
) {
    // A turn is four steps. Turns are numbered as the quads that they load, so they count down.
    let turns = (below.len() + RAMP).div_ceil(4);
    let margin = 4 * turns - below.len() - lag(0);
    let mut edge = vec![[V::encode(1); 4]; turns + SPAN - 1];
    for (lane, &need) in edge.as_flattened_mut()[margin..].iter_mut().zip(&*below) {
        *lane = V::encode(need);
    }

    // Strips load a little left of their rows. Left of the first row is nothing, so it is copied.
    let mut head = Vec::new();
    if block.offset(block.rows.start) < REACH {
        let cells = block.grid.padded_cells();
        head = [&[0; REACH], &cells[..cells.len().min(4 * turns)]].concat();
    }

    let (short, full) = right.as_rchunks_mut::<HEIGHT>();
    for (index, right) in full.iter_mut().enumerate().rev() {
        strip::<S, V, true>(simd, block, &head, short.len() + index * HEIGHT, &mut edge, right);
    }
    if !short.is_empty() {
        strip::<S, V, false>(simd, block, &head, 0, &mut edge, short);
    }

    for (need, &lane) in below.iter_mut().zip(&edge.as_flattened()[margin..]) {
        *need = V::decode(lane);
    }
}

/// Sweeps `right.len()` rows, all sixteen if `FULL`, that start `top` rows into the block.
#[inline(always)]
fn strip<S: Simd, V: Lanes<S>, const FULL: bool>(
    simd: S,
    block: &Block,
    head: &[i32],
    top: usize,
    edge: &mut [[V::Element; 4]],
    right: &mut [Health],
) {
    let (height, width) = (if FULL { HEIGHT } else { right.len() }, block.cols.len());
    let turns = edge.len() - (SPAN - 1);

    // Each row's cells, cut so that one index gives every row's quad. Rows that a short strip
    // lacks borrow the top row's, and pass the need below them straight up.
    let mut rows: [&[[i32; 4]]; HEIGHT] = [&[]; HEIGHT];
    let (cells, stride) = (block.grid.padded_cells(), block.grid.stride());
    let past = block.offset(block.rows.start + top + height - 1) + width;
    for (row, quads) in rows.iter_mut().enumerate() {
        let real = row.min(height - 1);
        let past = past - real * stride + lag(real) - 2 * (1 - real % 2);
        let (cells, past) = if past < 4 * turns { (head, past + REACH) } else { (cells, past) };
        *quads = cells[past - 4 * turns..past].as_chunks().0;
    }

    // Between these turns every row is inside the block.
    let all_in = turns.saturating_sub(lag(HEIGHT - 1).div_ceil(4));
    let first_out = (turns - (width + lag(0)) / 4).min(all_in);
    let mut front = Front::<S, V, FULL>::new(simd, right, Ahead::of_strip::<S>(block, top));
    front.run::<true>(&rows, edge, all_in..turns, width);
    front.run::<false>(&rows, edge, first_out..all_in, width);
    front.run::<true>(&rows, edge, 0..first_out, width);
    front.store(right);
}
