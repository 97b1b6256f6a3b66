use std::sync::{Mutex, PoisonError};

use dungeon_core::{Bytes, GridError, GridView, Health, Solver, WALL, exit_row};
use dungeon_simd::{
    Simd,
    sweep::{self, Sweep},
};
use rayon::current_num_threads;

use crate::{
    relay::{Relay, Tile},
    tiling::Tiling,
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
        let Some(tiling) = self.tiling((rows, cols), || usize::MAX) else {
            return Simd.working_memory(rows, cols);
        };
        let (down, across) =
            if self.tile.is_some() { tiling.counts() } else { Tiling::most_counts(rows, cols) };
        let sharing = PER_LINE * down + PER_LINE * across + crate::QUEUEING;
        // Tiles that run together share no column, so their copies add up to one sweep's.
        Some((sweep::memory(rows, cols) + sharing).0)
    }
}

fn sweep_tiles(grid: GridView, tiling: Tiling) -> Health {
    let (mut below, mut right) = (exit_row(tiling.cols), vec![WALL; tiling.rows]);
    let mut relay = Relay::new(below.rchunks_mut(tiling.width), right.rchunks_mut(tiling.height));
    let first = relay.take((0, 0));
    let work = Work { grid, tiling, relay: Mutex::new(relay) };
    rayon::scope(|scope| run(scope, &work, first));
    below[0]
}

/// What the threads share.
struct Work<'a> {
    grid: GridView<'a>,
    tiling: Tiling,
    relay: Mutex<Relay<'a>>,
}

/// Sweeps a tile, and goes on to one that this makes ready. If there are two, the pool gets the other.
fn run<'s, 'a>(scope: &rayon::Scope<'s>, work: &'s Work<'a>, mut next: Option<Tile<'a>>) {
    let Work { grid, tiling, relay } = work;
    let (down, across) = tiling.counts();
    while let Some(tile) = next {
        let bottom = tiling.rows - tile.place.0 * tiling.height;
        let end = tiling.cols - tile.place.1 * tiling.width;
        let block = grid.part(bottom - tile.right.len()..bottom, end - tile.below.len()..end);
        Sweep::best().block(block, tile.below, tile.right);
        let mut ready = relay.lock().unwrap_or_else(PoisonError::into_inner).pass(tile);
        // Keeping to the longer line of tiles lets each thread follow another with few hand-overs.
        if down < across {
            ready.reverse();
        }
        let mut ready = ready.into_iter().flatten();
        next = ready.next();
        if let other @ Some(_) = ready.next() {
            scope.spawn(move |scope| run(scope, work, other));
        }
    }
}
