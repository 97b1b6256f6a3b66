//! The primitive that `Simd`, `Wavefront` and `Checkpoint` are made of: given the needs along the
//! bottom and right of a block, find those along its top and left.
//!
//! This is for sibling crates, and may change in any release.

use dungeon_core::{Bytes, GridView, Health};
use fearless_simd::Level;

pub use crate::{choices::Choices, layout::HEIGHT};
use crate::{
    cost,
    lanes::{NARROW_LIMIT, WIDE_LIMIT},
    layout::{NARROWEST, turns},
    scalar, slab,
    strip::{self, Wanted},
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
    /// An empty `right` stands for the grid's wall, and spares the work of finding the left column.
    ///
    /// # Panics
    /// If the edges are not as long as the block's sides.
    pub fn block(self, block: GridView, below: &mut [Health], right: &mut [Health]) {
        assert_edges_fit(block, below, right);
        let (rows, cols) = block.shape();
        let mut top = cost::scalar_rows(rows, cols);
        if top < rows
            && let Some(width) = Width::of(block, below, right)
        {
            let right = right.get_mut(top..).unwrap_or_default();
            self.strips(width, block.part(top..rows, 0..cols), below, right, Wanted::default());
        } else {
            top = rows;
        }
        if top > 0 {
            scalar::sweep::<false>(block.part(0..top, 0..cols).iter_rows(), below, right, &mut []);
        }
    }

    /// The same, and the best move from each cell.
    #[must_use]
    pub fn choices(self, block: GridView, below: &mut [Health], right: &mut [Health]) -> Choices {
        assert_edges_fit(block, below, right);
        let width = Width::of(block, below, right);
        let mut choices = Choices::blank(block.rows(), block.cols(), width.is_some());
        match width {
            Some(width) => {
                let wanted = Wanted {
                    downs: choices.downs.as_chunks_mut().0.as_chunks_mut().0,
                    ..Wanted::default()
                };
                self.strips(width, block, below, right, wanted);
            }
            None => _ = scalar::sweep::<true>(block.iter_rows(), below, right, &mut choices.downs),
        }
        choices
    }

    /// The same as [`block`](Self::block), and fills `columns` with the needs down the columns that
    /// are `side`, twice `side` and so on from the right edge. Here `right` may not be empty.
    pub fn block_and_columns(
        self,
        block: GridView,
        below: &mut [Health],
        right: &mut [Health],
        side: usize,
        columns: &mut [&mut [Health]],
    ) {
        assert_eq!((right.len(), below.len()), (block.rows(), block.cols()));
        if let Some(width) = Width::of(block, below, right) {
            let wanted = Wanted { columns, side, ..Wanted::default() };
            return self.strips(width, block, below, right, wanted);
        }
        for (index, cols) in slab::pieces(block.cols(), side).enumerate() {
            self.block(block.part(0..block.rows(), cols.clone()), &mut below[cols], right);
            if let Some(column) = columns.get_mut(index) {
                column[..right.len()].copy_from_slice(right);
            }
        }
    }

    /// The answer for a whole grid.
    #[must_use]
    pub fn min_health(self, grid: GridView) -> Health {
        let in_slabs = || {
            slab::each(grid, |_, slab, below, right| {
                self.block(slab, below, right);
            })
        };
        scalar::line(grid, 1).unwrap_or_else(in_slabs)
    }

    fn strips(
        self,
        width: Width,
        block: GridView,
        below: &mut [Health],
        right: &mut [Health],
        mut wanted: Wanted,
    ) {
        let left = match width {
            Width::Narrow => strip::sweep::<i32>(self.0, block, below, right, &mut wanted),
            Width::Wide => block.rows(),
        };
        if left > 0 {
            let block = block.part(0..left, 0..block.cols());
            strip::sweep::<i64>(self.0, block, below, right, &mut wanted);
        }
    }
}

#[inline]
fn assert_edges_fit(block: GridView, below: &[Health], right: &[Health]) {
    assert!(below.len() == block.cols() && [0, block.rows()].contains(&right.len()));
}

/// The lanes in which the sweep of a block starts.
#[derive(Clone, Copy)]
enum Width {
    /// 32 bits, and 64 from the first strip that overflows them.
    Narrow,
    Wide,
}

impl Width {
    /// `None` if the block is no work for vectors.
    #[inline]
    fn of(block: GridView, below: &[Health], right: &[Health]) -> Option<Self> {
        if !fills_lanes(block.rows(), block.cols()) {
            return None;
        }
        // The limits are powers of two, so an or does for a maximum. A wall wraps out of sight.
        let bits =
            |needs: &[Health]| needs.iter().fold(0, |bits, need| bits | need.wrapping_add(1));
        match (bits(below) | bits(right)) & Health::MAX {
            ..NARROW_LIMIT => Some(Self::Narrow),
            NARROW_LIMIT..WIDE_LIMIT => Some(Self::Wide),
            _ => None,
        }
    }
}

/// Whether the kernel can take a block of this shape, finds its choices sooner than the scalar
/// sweep does, and [`WIDE_LIMIT`] leaves room for its damage.
#[inline]
fn fills_lanes(rows: usize, cols: usize) -> bool {
    rows >= 8
        && cols >= NARROWEST
        && rows.saturating_mul(cols) >= 400
        && rows.saturating_add(cols) < 1 << 30
}

/// A bound on the bytes that sweeping a block takes: its two edges, and the kernel's two.
#[must_use]
pub fn memory(rows: usize, cols: usize) -> Bytes {
    let turns = if fills_lanes(rows, cols) { turns(cols) } else { 0 };
    Bytes::NEED * rows + Bytes::NEED * cols + Bytes::NEED * turns * 4 * 2
}

/// A bound on the bytes of the [`Choices`] for a block.
#[must_use]
pub fn choices_memory(rows: usize, cols: usize) -> Bytes {
    Choices::memory(rows, cols, fills_lanes(rows, cols))
}
