//! How a grid that is read in bands is cut, so that its route fits a memory limit.
//!
//! A plan is made for a *share* of bytes, which the window and each level of cuts may each take.
//! What it then takes in all is added up separately, and the caller picks the first plan that fits.

use dungeon_core::{BandSource, Bytes, Route};
use dungeon_simd::sweep::{self, Choices, HEIGHT};

use crate::cuts::Cuts;

/// The least share, 16 KiB, as a power of two.
const LEAST_SHARE: u32 = 14;

/// A window of this many cells, 1 MiB, is large enough that each read is worth its cost.
const AMPLE_WINDOW: usize = 1 << 18;

/// With more tiles across a block, the cuts grow while hardly any less is read again.
const MOST_TILES_ACROSS: usize = 32;

/// The bytes that a plan's own lists may take.
const PLANNING: Bytes = Bytes(1 << 10);

pub struct Plan {
    /// The cells that are held at once: a band, or a tile of the last level.
    pub window: usize,
    /// The side of the largest tile that the window holds. No band is taller.
    pub leaf: usize,
    /// The side of the tiles at each level, largest first.
    pub sides: Vec<usize>,
}

impl Plan {
    /// Plans from the fastest to about the leanest.
    pub fn all(source: &impl BandSource) -> impl Iterator<Item = Self> {
        (LEAST_SHARE..usize::BITS).rev().map(|power| Self::new(source, 1 << power))
    }

    /// Gives the window and each level's cuts `share` bytes, as far as they can do with so few.
    fn new(source: &impl BandSource, share: usize) -> Self {
        let (mut rows, mut cols) = source.read_shape();
        let ample = source.band_height().saturating_mul(cols).max(AMPLE_WINDOW);
        // Whatever its share, the window must hold one row.
        let window = ample.min(share / size_of::<i32>()).max(cols);
        // The tiles of a thin grid are not square, so they can be longer. The least share holds a
        // side of 64, so the rounding never gives 0.
        let leaf = window.isqrt().max(window / rows.min(cols)) / HEIGHT * HEIGHT;
        let window = window.min(rows.saturating_mul(cols));

        let mut sides = Vec::new();
        while rows.max(cols) > leaf {
            let is_too_fine = |side| {
                rows.min(cols) / side > MOST_TILES_ACROSS
                    || Cuts::memory(rows, cols, side).0 > share as u64
            };
            let mut side = leaf;
            while side < rows.max(cols).div_ceil(2) && is_too_fine(side) {
                side *= 2;
            }
            sides.push(side);
            rows = rows.min(side);
            cols = cols.min(side);
        }
        Self { window, leaf, sides }
    }

    /// A bound on the bytes that following this plan takes, the route included.
    pub fn memory(&self, source: &impl BandSource) -> u64 {
        let (mut rows, all_cols) = source.read_shape();
        let mut cols = all_cols;
        let window = Bytes(source.cell_memory() as u64) * self.window;
        let mut total = PLANNING + Route::memory(rows, cols) + window;

        for &side in &self.sides {
            total = total + Cuts::memory(rows, cols, side);
            rows = rows.min(side);
            cols = cols.min(side);
            // A tile has a right edge of its own only if the grid is cut that way.
            if all_cols > side {
                total = total + Bytes::NEED * rows;
            }
        }

        // Either a band is being swept for its cuts, or a leaf for its choices.
        let choosing = |rows, cols| sweep::memory(rows, cols) + Choices::memory(rows, cols);
        let leaf = if source.is_transposed() {
            choosing(cols, rows) + Bytes::of::<i32>() * rows * cols
        } else {
            choosing(rows, cols)
        };
        (total + sweep::memory(rows, all_cols).max(leaf)).0
    }
}
