#![doc = include_str!("../README.md")]

mod bands;
mod block;
mod cuts;
mod plan;

pub use bands::{least_route_memory, route_in_bands};
use dungeon_core::Bytes;
pub use dungeon_core::{
    BandSource, Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver,
    survives,
};
use dungeon_simd::{
    Simd, slab, small,
    sweep::{self, Choices, Sweep},
};

use crate::{
    block::{Block, Cell},
    cuts::Cuts,
};

/// A block with a side up to this is a *leaf*: a bit for each of its cells is still linear space.
const LEAF: usize = 256;

/// In narrower tiles, the sweep would spend most of its time entering and leaving.
const SMALLEST_TILE: usize = 64;

/// Finds the route in linear space: it keeps only the needs on a few cuts across the grid, and
/// works out again the blocks that the route crosses.
///
/// ```
/// use dungeon_checkpoint::{Checkpoint, GridView, Router};
///
/// let route = Checkpoint::default().route_of(GridView::from_arrays(&[[-2, -3], [-5, 1]])?);
/// assert_eq!((route.health(), route.to_string()), (6, "RD".into()));
/// # Ok::<(), dungeon_checkpoint::GridError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    k: usize,
    leaf: usize,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self { k: 12, leaf: LEAF }
    }
}

impl Checkpoint {
    /// Cuts each block into at most `k` by `k`. A larger `k` keeps more and repeats less. A value
    /// under 2 counts as 2.
    ///
    /// ```
    /// use dungeon_checkpoint::{Checkpoint, Router};
    ///
    /// let memory = |k| Checkpoint::with_k(k).route_memory(12_000, 12_000);
    /// assert!(memory(4) < memory(32));
    /// ```
    #[must_use]
    pub fn with_k(k: usize) -> Self {
        Self::default().k(k)
    }

    /// The same with another `k`.
    #[doc(hidden)]
    #[must_use]
    pub fn k(self, k: usize) -> Self {
        Self { k: k.max(2), ..self }
    }

    /// Cuts blocks until they have a side of at most `leaf`, and then keeps a bit for each of their
    /// cells. The default is 256, and a value of 0 counts as 1. A smaller leaf is slower, but lets
    /// a small grid show the cuts.
    ///
    /// ```
    /// use dungeon_checkpoint::{Checkpoint, Grid, Router};
    ///
    /// let grid = Grid::new(40, 40, vec![-1; 40 * 40])?;
    /// assert_eq!(Checkpoint::with_k(4).leaf(8).route(&grid).health(), 80);
    /// # Ok::<(), dungeon_checkpoint::GridError>(())
    /// ```
    #[must_use]
    pub fn leaf(self, leaf: usize) -> Self {
        Self { leaf: leaf.max(1), ..self }
    }

    /// Whether it cuts a block of this shape to find the route. If not, `k` makes no difference.
    #[doc(hidden)]
    #[must_use]
    pub fn cuts(self, (rows, cols): (usize, usize)) -> bool {
        rows.min(cols) > self.leaf
    }

    /// The side of the tiles of a block. They are square, so a thin block is cut one way only.
    fn tile_side(self, rows: usize, cols: usize) -> usize {
        let side = rows.max(cols).div_ceil(self.k);
        if self.leaf < SMALLEST_TILE {
            return side.max(self.leaf);
        }
        side.next_multiple_of(sweep::HEIGHT).max(SMALLEST_TILE)
    }

    /// Cuts the block that the route enters at `at`, then its first tile, and so on down to a leaf.
    #[cold]
    fn descend(self, mut grid: GridView, at: Cell, levels: &mut Vec<Cuts>) -> Choices {
        levels.retain(|cuts| cuts.holds(at));
        loop {
            let block = match levels.last() {
                Some(cuts) => cuts.tile(at),
                None => Block::whole(grid.shape()),
            };
            let (height, width) = (block.rows.len(), block.cols.len());
            if !self.cuts((height, width)) {
                let cells = grid.part(block.rows.clone(), block.cols.clone());
                return block.into_choices(cells);
            }
            let Ok(cuts) = Cuts::new(block, self.tile_side(height, width), &mut grid);
            levels.push(cuts);
        }
    }
}

impl Solver for Checkpoint {
    fn name(&self) -> &'static str {
        "checkpoint"
    }

    /// The answer alone needs no cuts: this is [`Simd`]'s.
    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        Simd.min_health_of(grid)
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        Simd.working_memory(rows, cols)
    }
}

impl Router for Checkpoint {
    fn route_of(&self, grid: GridView<'_>) -> Route {
        let short = grid.rows().min(grid.cols());
        if short <= self.leaf
            && let Some(route) = small::route(grid)
        {
            return route;
        }
        // A thin grid is a chain of leaves, which one sweep finds, last first.
        let (mut leaf, mut later, mut levels) = (None, Vec::new(), Vec::new());
        if (2..=self.leaf).contains(&short) {
            slab::each(grid, |at, slab, below, right| {
                later.extend(leaf.replace(Sweep::best().choices(at, slab, below, right)));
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
        // A vector starts with room for four, and while it grows it may have three for each item.
        let places = |size: Bytes, count: usize| size * count.max(2) * 3;
        let mut total = Route::memory(rows, cols);
        if (2..=self.leaf).contains(&rows.min(cols)) {
            let (height, width) = slab::shape(rows, cols);
            let count = rows.div_ceil(height) * cols.div_ceil(width);
            let leaves =
                Choices::memory(height, width) * count + places(Bytes::of::<Choices>(), count);
            total = total + sweep::memory(height, width) + leaves;
        }
        // The cuts of every level are held together, but only one block is swept at a time.
        let mut sweeping = Bytes(0);
        while self.cuts((rows, cols)) {
            let side = self.tile_side(rows, cols);
            let (height, width) = (rows.min(side), cols.min(side));
            let cuts = Cuts::memory(rows, cols, side) + places(Bytes::of::<Cuts>(), 1);
            total = total + cuts + Bytes::NEED * height;
            // Cropping may leave a leaf of any shape within the tile.
            let choices = Choices::memory(height.min(self.leaf), width)
                .max(Choices::memory(height, width.min(self.leaf)));
            sweeping = sweeping.max(sweep::memory(height, cols) + choices);
            (rows, cols) = (height, width);
        }
        Some((total + sweeping).0)
    }
}
