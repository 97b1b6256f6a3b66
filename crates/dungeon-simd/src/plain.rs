//! The sweep without vectors, for blocks in which most lanes would be idle.

use std::{array::from_fn, hint::select_unpredictable};

use dungeon_core::{GridView, Health, need};

use crate::{choices::bit, skew::HEIGHT};

/// Does [`Sweep::block`](crate::sweep::Sweep::block), and fills `downs` if `CHOOSE`.
#[inline]
pub fn sweep<const CHOOSE: bool>(
    block: GridView,
    below: &mut [Health],
    right: &mut [Health],
    downs: &mut [u16],
) {
    let (single, pairs) = right.as_rchunks_mut::<2>();
    for (index, right) in pairs.iter_mut().rev().enumerate() {
        climb::<2, CHOOSE>(block, 2 * index, below, right, downs);
    }
    if let Some(right) = single.first_chunk_mut() {
        climb::<1, CHOOSE>(block, block.rows() - 1, below, right, downs);
    }
}

/// Sweeps the `N` rows that are `up` from the bottom. The CPU overlaps them.
#[inline(always)]
fn climb<const N: usize, const CHOOSE: bool>(
    block: GridView,
    up: usize,
    below: &mut [Health],
    edge: &mut [Health; N],
    downs: &mut [u16],
) {
    let cols = below.len();
    let cells: [_; N] = from_fn(|row| &block.row(block.rows() - 1 - up - row)[..cols]);
    let strip = if CHOOSE { downs.len() - (up / HEIGHT + 1) * cols } else { 0 };
    let mut right = *edge;
    for col in (0..cols).rev() {
        let (mut under, mut word) = (below[col], 0);
        for row in 0..N {
            let right = &mut right[N - 1 - row];
            word |= u16::from(under < *right) << bit(row);
            under = need(cells[row][col], under, *right);
            *right = under;
        }
        below[col] = under;
        if CHOOSE {
            downs[strip + col] |= word << bit(up % HEIGHT);
        }
    }
    *edge = right;
}

/// A single row or column has one route, and the lowest point of its running sum decides.
pub fn line(cells: &[i32]) -> Health {
    // Four minimums side by side, since one would wait for itself.
    let (mut total, mut lowest) = (0, [0; 4]);
    let mut walk = |cells: &[i32]| {
        for (lowest, &cell) in lowest.iter_mut().zip(cells) {
            total += Health::from(cell);
            *lowest = select_unpredictable(total < *lowest, total, *lowest);
        }
    };
    let (quads, rest) = cells.as_chunks::<4>();
    for quad in quads {
        walk(quad);
    }
    walk(rest);
    1 - lowest.into_iter().fold(0, Health::min)
}
