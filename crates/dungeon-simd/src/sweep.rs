//! The primitive that `Simd`, `Wavefront` and `Checkpoint` are made of: given the needs along the
//! bottom and right of a block, find those along its top and left.
//!
//! This is for sibling crates, and may change in any release.

use dungeon_core::{Bytes, GridView, Health};
use fearless_simd::Level;

pub use crate::{choices::Choices, layout::HEIGHT};
use crate::{
    cost::{fills_lanes, scalar_rows},
    lanes::{NARROW_LIMIT, WIDE_LIMIT},
    layout::turns,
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
        let mut top = scalar_rows(rows, cols);
        if top < rows
            && let Some(highest) = highest_need(block, below, right)
        {
            let right = right.get_mut(top..).unwrap_or_default();
            self.strips(highest, block.part(top..rows, 0..cols), below, right, Wanted::default());
        } else {
            top = rows;
        }
        if top > 0 {
            scalar::sweep::<false>(block.part(0..top, 0..cols).iter_rows(), below, right, &mut []);
        }
    }

    /// The same, and the best move from each cell. `first` is where in the grid the block starts.
    #[must_use]
    pub fn choices(
        self,
        first: (usize, usize),
        block: GridView,
        below: &mut [Health],
        right: &mut [Health],
    ) -> Choices {
        assert_edges_fit(block, below, right);
        let (rows, cols) = block.shape();
        let mut downs = vec![0; Choices::memory(rows, cols).0.try_into().unwrap_or(usize::MAX)];
        let highest = highest_need(block, below, right);
        if let Some(highest) = highest {
            let wanted = Wanted { downs: downs.as_chunks_mut().0, ..Wanted::default() };
            self.strips(highest, block, below, right, wanted);
        } else {
            scalar::sweep::<true>(block.iter_rows(), below, right, &mut downs);
        }
        Choices { first, rows, cols, in_turns: highest.is_some(), downs }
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
        if let Some(highest) = highest_need(block, below, right) {
            let wanted = Wanted { columns, side, ..Wanted::default() };
            return self.strips(highest, block, below, right, wanted);
        }
        for (index, cols) in slab::pieces(block.cols(), side).enumerate() {
            self.block(block.part(0..block.rows(), cols.clone()), &mut below[cols], right);
            if let Some(column) = columns.get_mut(index) {
                column[..right.len()].copy_from_slice(right);
            }
        }
    }

    /// Sweeps in 32-bit lanes if the `highest` need on the edges fits them, and in 64-bit lanes
    /// from the first strip that does not.
    fn strips(
        self,
        highest: Health,
        block: GridView,
        below: &mut [Health],
        right: &mut [Health],
        mut wanted: Wanted,
    ) {
        let left = if highest < NARROW_LIMIT {
            strip::sweep::<i32>(self.0, block, below, right, &mut wanted)
        } else {
            block.rows()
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

/// The highest need on the edges, roughly: it is under a lane's limit only if they all are. `None`
/// if the block is no work for vectors.
#[inline]
fn highest_need(block: GridView, below: &[Health], right: &[Health]) -> Option<Health> {
    if !fills_lanes(block.rows(), block.cols()) {
        return None;
    }
    // The limits are powers of two, so an or does for a maximum. A wall wraps out of sight.
    let bits = |needs: &[Health]| needs.iter().fold(0, |bits, need| bits | need.wrapping_add(1));
    let highest = (bits(below) | bits(right)) & Health::MAX;
    (highest < WIDE_LIMIT).then_some(highest)
}

/// A bound on the bytes that sweeping a block takes: its two edges, and the kernel's two.
#[must_use]
pub fn memory(rows: usize, cols: usize) -> Bytes {
    let turns = if fills_lanes(rows, cols) { turns(cols) } else { 0 };
    Bytes::NEED * rows + Bytes::NEED * cols + Bytes::NEED * turns * 4 * 2
}
