//! Which rows of a block are worth the kernel's set-up.
//!
//! A cost is a time, in the cells that the scalar sweep would do in it. These were measured with
//! AVX2. They need only be rough, since the two ways are about as fast where the choice changes.

use crate::layout::{HEIGHT, NARROWEST};

/// What the kernel costs to start, for each strip, and for each column of a strip.
const START: u64 = 700;
const STRIP: u64 = 300;
const COLUMN: u64 = 8;

/// How many rows, from the top of a block, the scalar sweep does sooner than the kernel.
///
/// A strip costs the same however few rows it has. So the scalar sweep takes the rows that are
/// left over above the whole strips, if they are few, and all of a block that is small or thin.
#[inline]
pub fn scalar_rows(rows: usize, cols: usize) -> usize {
    let by_scalars = |rows: usize| rows as u64 * cols as u64;
    let by_strips = |rows: usize| rows.div_ceil(HEIGHT) as u64 * (STRIP + COLUMN * cols as u64);
    let left_over = rows % HEIGHT;
    let top = if by_scalars(left_over) < by_strips(left_over) { left_over } else { 0 };
    let kernel_pays = cols >= NARROWEST && START + by_strips(rows - top) < by_scalars(rows - top);
    if kernel_pays { top } else { rows }
}

/// Whether the kernel can take a block of this shape, finds its choices sooner than the scalar
/// sweep does, and [`WIDE_LIMIT`](crate::lanes::WIDE_LIMIT) leaves room for its damage.
#[inline]
pub fn fills_lanes(rows: usize, cols: usize) -> bool {
    rows >= 8
        && cols >= NARROWEST
        && rows.saturating_mul(cols) >= 400
        && rows.saturating_add(cols) < 1 << 30
}
