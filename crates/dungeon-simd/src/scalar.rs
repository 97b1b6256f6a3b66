//! The sweep without vectors, for blocks in which most lanes would be idle.

use std::hint::select_unpredictable;

use dungeon_core::{GridView, Health, Move, WALL, need};

/// Does [`Sweep::block`](crate::sweep::Sweep::block), and fills `downs` if `CHOOSE`. It stops at a
/// row that is not as long as `below`, and returns whether there was none.
///
/// A cell waits for the one on its right, so one row would leave the CPU mostly idle. Four rows at
/// a time keep it busy, and still fit in its registers.
#[inline]
pub fn sweep<'a, const CHOOSE: bool>(
    mut rows: impl DoubleEndedIterator<Item = &'a [i32]> + ExactSizeIterator,
    below: &mut [Health],
    right: &mut [Health],
    downs: &mut [u8],
) -> bool {
    let height = rows.len();
    loop {
        let up = height - rows.len();
        let is_even = match rows.len() {
            0 => return true,
            1 => climb::<1, CHOOSE>(&mut rows, below, right, downs, up),
            2 => climb::<2, CHOOSE>(&mut rows, below, right, downs, up),
            3 => climb::<3, CHOOSE>(&mut rows, below, right, downs, up),
            _ => climb::<4, CHOOSE>(&mut rows, below, right, downs, up),
        };
        if !is_even {
            return false;
        }
    }
}

/// Sweeps the last `N` of `rows`. The block has `up` rows below them.
#[inline(always)]
fn climb<'a, const N: usize, const CHOOSE: bool>(
    rows: &mut (impl DoubleEndedIterator<Item = &'a [i32]> + ExactSizeIterator),
    below: &mut [Health],
    edge: &mut [Health],
    downs: &mut [u8],
    up: usize,
) -> bool {
    let cols = below.len();
    let mut cells = [&[][..]; N];
    for row in cells.iter_mut().rev() {
        *row = rows.next_back().unwrap_or_default();
        if row.len() != cols {
            return false;
        }
    }
    let downs = if CHOOSE { &mut downs[up / 8 * cols..][..cols] } else { downs };
    let edge = edge.get_mut(rows.len()..).and_then(<[_]>::first_chunk_mut::<N>);
    let mut right = edge.as_deref().copied().unwrap_or([WALL; N]);
    for col in (0..cols).rev() {
        let (mut under, mut word) = (below[col], 0);
        for row in (0..N).rev() {
            word |= u8::from(under < right[row]) << (N - 1 - row);
            let need = if N == 1 { need } else { lean_need };
            under = need(cells[row][col], under, right[row]);
            right[row] = under;
        }
        below[col] = under;
        if CHOOSE {
            downs[col] |= word << (up % 8);
        }
    }
    if let Some(edge) = edge {
        *edge = right;
    }
    true
}

/// The best move from the cell in `col` that has `up` rows below it. `downs` has a byte for each
/// column of eight rows, counted from the bottom, with a bit that is set where down is best.
#[inline]
pub fn chosen(downs: &[u8], cols: usize, up: usize, col: usize) -> Move {
    if downs[up / 8 * cols + col] >> (up % 8) & 1 == 1 { Move::Down } else { Move::Right }
}

/// [`need`] in fewer operations, but a longer chain of them: the faster where rows overlap.
#[inline(always)]
fn lean_need(cell: i32, below: Health, right: Health) -> Health {
    let (next, cell) = (right.min(below), Health::from(cell));
    select_unpredictable(next > cell, next.wrapping_sub(cell), 1)
}

/// If `grid` is a single row or column in one piece: the need of its first cell, given the need
/// `after` its last. There is one route, so its running sum decides.
pub fn line(grid: GridView, after: Health) -> Option<Health> {
    let cells = grid.line()?;
    grid.mark_read();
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
    Some((1 - lowest.into_iter().fold(0, Health::min)).max(after - total))
}
