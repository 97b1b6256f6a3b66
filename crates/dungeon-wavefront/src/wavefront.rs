use dungeon_core::{Bytes, GridError, GridView, Health, Solver};
use dungeon_simd::{Simd, sweep};
use rayon::current_num_threads;

use crate::{
    relay::sweep_tiles,
    tiling::{NARROWEST_TILE, Tiling},
};

/// Cuts the grid into tiles, and sweeps them on the caller's rayon pool. A tile starts as soon as
/// those below it and right of it are done.
///
/// By default the tiles suit the grid and the pool, and a grid too small or too thin to share
/// stays on the calling thread.
///
/// No thread waits for a tile, so it can share a pool with other work, or run inside a parallel
/// loop. A call from outside a pool whose threads are all busy waits for that pool.
///
/// To choose the number of threads, call it inside a pool of that size:
///
/// ```
/// use dungeon_wavefront::{Solver, Wavefront};
///
/// let dungeon = vec![vec![-1; 3000]; 3000];
/// let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build()?;
/// assert_eq!(pool.install(|| Wavefront::default().calculate_minimum_hp(&dungeon))?, 6000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Wavefront {
    tile: Option<(usize, usize)>,
}

/// On a grid with fewer cells, a second thread loses about as often as it gains.
const SMALL: usize = 2_000_000;

/// A bound on the bytes for a row or a column of tiles: its place in the relay, and half a ready
/// tile in the pool's queue.
const PER_LINE: Bytes = Bytes(96);

impl Wavefront {
    /// Uses tiles of this shape, on any grid that is both taller and wider than one of them. A side
    /// of 0 counts as 1.
    ///
    /// ```
    /// use dungeon_wavefront::{Solver, Wavefront};
    ///
    /// let dungeon = vec![vec![-1; 200]; 100];
    /// assert_eq!(Wavefront::with_tile(32, 64).calculate_minimum_hp(&dungeon), Ok(300));
    /// ```
    #[must_use]
    pub fn with_tile(rows: usize, cols: usize) -> Self {
        Self { tile: Some((rows.max(1), cols.max(1))) }
    }

    /// Whether it shares a grid of this shape among the current pool. If not, it runs [`Simd`].
    #[doc(hidden)]
    #[must_use]
    pub fn shares(&self, shape: (usize, usize)) -> bool {
        self.tiling(shape, current_num_threads).is_some()
    }

    /// `None` if the grid stays on the calling thread.
    #[inline]
    fn tiling(&self, (rows, cols): (usize, usize), threads: fn() -> usize) -> Option<Tiling> {
        match self.tile {
            // In a single row or column of tiles, each would wait for the last.
            Some((height, width)) => {
                (height < rows && width < cols).then_some(Tiling { rows, cols, height, width })
            }
            // Asking for the number of threads would start the pool.
            None if rows.saturating_mul(cols) < SMALL => None,
            None => Tiling::best(rows, cols, threads()),
        }
    }
}

impl Solver for Wavefront {
    fn name(&self) -> &'static str {
        "wavefront"
    }

    #[inline]
    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        match self.tiling(grid.shape(), current_num_threads) {
            Some(tiling) => sweep_tiles(grid, tiling),
            None => Simd.min_health_of(grid),
        }
    }

    #[inline]
    fn calculate_minimum_hp(&self, dungeon: &[Vec<i32>]) -> Result<Health, GridError> {
        let cols = dungeon.first().map_or(0, Vec::len);
        match self.tiling((dungeon.len(), cols), current_num_threads) {
            Some(tiling) => Ok(sweep_tiles(GridView::from_vecs(dungeon)?, tiling)),
            None => Simd.calculate_minimum_hp(dungeon),
        }
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        // The bound holds for a pool of any size, so that none has to be started.
        if self.tiling((rows, cols), || usize::MAX).is_none() {
            return Simd.working_memory(rows, cols);
        }
        // No pool gets more tiles than these would make.
        let (height, width) = self.tile.unwrap_or((sweep::HEIGHT, NARROWEST_TILE));
        let lines = PER_LINE * rows.div_ceil(height) + PER_LINE * cols.div_ceil(width);
        // Tiles that run together share no column, so their copies add up to one sweep's.
        Some((sweep::memory(rows, cols) + lines + crate::QUEUEING).0)
    }
}
