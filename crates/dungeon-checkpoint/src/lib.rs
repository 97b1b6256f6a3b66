#![doc = include_str!("../README.md")]

mod cuts;
mod leaf;

pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver,
};
use dungeon_core::{WALL, exit_row, sum_of_products};
use dungeon_simd::{Simd, slab, small, sweep};

use crate::{
    cuts::{Cell, Cuts},
    leaf::Leaf,
};

/// A block with a side up to this is a *leaf*: a bit for each of its cells is still linear space.
const LEAF: usize = 256;

/// In narrower tiles, the sweep would spend most of its time entering and leaving.
const SMALLEST_TILE: usize = 64;

/// Finds the route in linear space: it keeps only the needs on a few cuts across the grid, and
/// works out again the blocks that the route crosses.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    k: usize,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self::with_k(12)
    }
}

impl Checkpoint {
    /// Cuts each block into at most `k` by `k`. A larger `k` keeps more and repeats less. A value
    /// under 2 counts as 2.
    #[must_use]
    pub fn with_k(k: usize) -> Self {
        Self { k: k.max(2) }
    }

    /// The side of the tiles of a block. They are square, so a thin block is cut one way only.
    fn tile_side(self, rows: usize, cols: usize) -> usize {
        rows.max(cols).div_ceil(self.k).next_multiple_of(sweep::HEIGHT).max(SMALLEST_TILE)
    }

    /// Cuts the block that the route enters at `at`, then its first tile, and so on down to a leaf.
    #[cold]
    fn descend(self, grid: GridView, at: Cell, levels: &mut Vec<Cuts>) -> Leaf {
        levels.retain(|cuts| cuts.holds(at));
        loop {
            let (mut below, mut right) = match levels.last() {
                Some(cuts) => cuts.edges(at),
                None => (exit_row(grid.cols()), vec![WALL; grid.rows()]),
            };
            let (height, width) = (right.len(), below.len());
            let block = grid.part(at.0..at.0 + height, at.1..at.1 + width);
            if height.min(width) <= LEAF {
                return Leaf::new(at, block, &mut below, &mut right);
            }
            levels.push(Cuts::new(at, block, self.tile_side(height, width), below, right));
        }
    }
}

impl Solver for Checkpoint {
    fn name(&self) -> &'static str {
        "checkpoint"
    }

    /// The answer alone needs no cuts: this is [`Simd`]'s.
    fn min_health(&self, grid: &Grid) -> Health {
        Simd.min_health(grid)
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        Simd.min_health_of(grid)
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        Simd.working_memory(rows, cols)
    }
}

impl Router for Checkpoint {
    fn route(&self, grid: &Grid) -> Route {
        self.route_of(grid.view())
    }

    fn route_of(&self, grid: GridView<'_>) -> Route {
        if let Some(route) = small::route(grid) {
            return route;
        }
        // A thin grid is a chain of leaves, which one sweep finds, last first.
        let (mut leaf, mut later, mut levels) = (None, Vec::new(), Vec::new());
        if (2..=LEAF).contains(&grid.rows().min(grid.cols())) {
            slab::each(grid, |at, slab, below, right| {
                later.extend(leaf.replace(Leaf::new(at, slab, below, right)));
            });
        }
        Route::follow(grid, |row, col| {
            let at = (row, col);
            loop {
                if let Some(best) = leaf.as_ref().and_then(|leaf| leaf.best(at)) {
                    return best;
                }
                // It is freed first, so that two leaves are never held at once.
                drop(leaf.take());
                leaf = later.pop().or_else(|| Some(self.descend(grid, at, &mut levels)));
            }
        })
    }

    fn route_memory(&self, mut rows: usize, mut cols: usize) -> Option<u64> {
        let mut total = Route::memory(rows, cols);
        let mut add = |bytes: u64| total = total.saturating_add(bytes);
        // A vector starts with room for four, and while it grows it may have three for each item.
        let places = |count: usize, size| sum_of_products(&[&[count.max(2), 3, size]]);
        if rows.min(cols) > LEAF {
            add(sweep::memory(rows, cols).saturating_add(places(1, size_of::<Leaf>())));
            // Cropping may leave a leaf of any shape within the first tile.
            let side = self.tile_side(rows, cols);
            let (height, width) = (rows.min(side), cols.min(side));
            add(sweep::choices_memory(height.min(LEAF), width)
                .max(sweep::choices_memory(height, width.min(LEAF))));
            while rows.min(cols) > LEAF {
                let side = self.tile_side(rows, cols);
                add(Cuts::memory(rows, cols, side).saturating_add(places(1, size_of::<Cuts>())));
                (rows, cols) = (rows.min(side), cols.min(side));
            }
        } else if rows.min(cols) > 1 {
            let (height, width) = slab::shape(rows, cols);
            let count = rows.div_ceil(height) * cols.div_ceil(width);
            add(sweep::memory(height, width).saturating_add(places(count, size_of::<Leaf>())));
            add(sweep::choices_memory(height, width).saturating_mul(count as u64));
        }
        Some(total)
    }
}
