//! The primitive that `Simd`, `Wavefront` and `Checkpoint` are made of: given the needs along the
//! bottom and right of a block, find those along its top and left.
//!
//! This is for sibling crates, and may change in any release.

use dungeon_core::{GridView, Health, sum_of_products};
use fearless_simd::{Level, dispatch, i32x8, i64x8};

pub use crate::{choices::Choices, skew::HEIGHT};
use crate::{
    lanes::{NARROW_LIMIT, WIDE_LIMIT},
    load::NARROWEST,
    plain,
    skew::{SPAN, turns},
    slab, strip,
};

/// The sweep on one instruction set.
#[derive(Clone, Copy, Debug)]
pub struct Sweep(Level);

impl Sweep {
    /// On the best instruction set that this CPU has.
    #[must_use]
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// On each instruction set that this CPU has, with its name.
    #[must_use]
    pub fn all() -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("sse2", best.as_sse2().map(Level::Sse2)),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("avx512", best.as_avx512().map(Level::Avx512)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("native", Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some((name, Self(level?)))).collect()
    }

    /// Turns `below`, the needs just under `block`, into those of its top row, and `right`, the
    /// needs just right of it, into those of its left column.
    ///
    /// # Panics
    /// If the edges are not as long as the block's sides.
    pub fn block(self, block: GridView, below: &mut [Health], right: &mut [Health]) {
        self.sweep::<false>(block, below, right, Width::of(below, right), &mut []);
    }

    /// The same, and the best move from each cell.
    #[must_use]
    pub fn choices(self, block: GridView, below: &mut [Health], right: &mut [Health]) -> Choices {
        let width = Width::of(below, right);
        let mut choices = Choices::blank(block.rows(), block.cols(), width != Width::Plain);
        self.sweep::<true>(block, below, right, width, &mut choices.downs);
        choices
    }

    /// The answer for a whole grid.
    #[must_use]
    pub fn min_health(self, grid: GridView) -> Health {
        let in_slabs = || slab::each(grid, |_, slab, below, right| self.block(slab, below, right));
        plain::line(grid, 1).unwrap_or_else(in_slabs)
    }

    #[inline]
    fn sweep<const CHOOSE: bool>(
        self,
        block: GridView,
        below: &mut [Health],
        right: &mut [Health],
        width: Width,
        downs: &mut [u16],
    ) {
        assert_eq!((right.len(), below.len()), (block.rows(), block.cols()));
        let left = match width {
            Width::Plain => return plain::sweep::<CHOOSE>(block, below, right, downs),
            Width::Narrow => {
                dispatch!(self.0, simd => strip::sweep::<_, i32x8<_>, CHOOSE>(simd, block, below, right, downs))
            }
            Width::Wide => block.rows(),
        };
        if left > 0 {
            let (block, right) = (block.part(0..left, 0..block.cols()), &mut right[..left]);
            dispatch!(self.0, simd => strip::sweep::<_, i64x8<_>, CHOOSE>(simd, block, below, right, downs));
        }
    }
}

/// The lanes in which the sweep of a block starts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Width {
    Plain,
    /// 32 bits, and 64 from the first strip that overflows them.
    Narrow,
    Wide,
}

impl Width {
    #[inline]
    fn of(below: &[Health], right: &[Health]) -> Self {
        if !fills_lanes(right.len(), below.len()) {
            return Self::Plain;
        }
        // The limits are powers of two, so an or does for a maximum. A wall wraps out of sight.
        let bits =
            |needs: &[Health]| needs.iter().fold(0, |bits, need| bits | need.wrapping_add(1));
        match (bits(below) | bits(right)) & Health::MAX {
            ..NARROW_LIMIT => Self::Narrow,
            NARROW_LIMIT..WIDE_LIMIT => Self::Wide,
            _ => Self::Plain,
        }
    }
}

/// Whether vectors pay on a block of this shape, and [`WIDE_LIMIT`] leaves room for its damage.
#[inline]
fn fills_lanes(rows: usize, cols: usize) -> bool {
    rows >= 4
        && cols >= NARROWEST
        && rows.saturating_mul(cols) >= 400
        && rows.saturating_add(cols) < 1 << 30
}

/// A bound on the bytes that sweeping a block takes: its two edges, and the kernel's two.
#[must_use]
pub fn memory(rows: usize, cols: usize) -> u64 {
    let need = size_of::<Health>();
    let quads = if fills_lanes(rows, cols) { turns(cols) + SPAN } else { 0 };
    sum_of_products(&[&[rows, need], &[cols, need], &[2, quads, 4, need]])
}

/// A bound on the bytes of the [`Choices`] for a block.
#[must_use]
pub fn choices_memory(rows: usize, cols: usize) -> u64 {
    Choices::memory(rows, cols, fills_lanes(rows, cols))
}
