use std::{
    sync::{Mutex, MutexGuard, TryLockError},
    thread::yield_now,
};

use dungeon_core::{Grid, Health, Solver, WALL, bytes, floor};
use dungeon_simd::{
    Simd,
    sweep::{self, Block, Sweep},
};

use crate::tiling::Tiling;

/// Sweeps the tiles of each anti-diagonal at once, on the caller's rayon pool.
///
/// By default the tiles suit the grid and the pool, and a grid too small or too thin to share
/// stays on the calling thread.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wavefront {
    tile: Option<(usize, usize)>,
}

impl Wavefront {
    /// Uses tiles of this shape on every grid. A side of 0 counts as 1.
    #[must_use]
    pub fn with_tile(rows: usize, cols: usize) -> Self {
        Self { tile: Some((rows.max(1), cols.max(1))) }
    }

    /// `None` if the grid stays on the calling thread.
    fn tiling(&self, rows: usize, cols: usize) -> Option<Tiling> {
        match self.tile {
            Some((height, width)) => {
                Some(Tiling { rows, cols, height, width }).filter(Tiling::is_parallel)
            }
            // Asking for the number of threads would start the pool.
            None if rows.saturating_mul(cols) < Tiling::SMALL => None,
            None => Tiling::best(rows, cols, rayon::current_num_threads()),
        }
    }
}

impl Solver for Wavefront {
    fn name(&self) -> &'static str {
        "wavefront"
    }

    fn min_health(&self, grid: &Grid) -> Health {
        match self.tiling(grid.rows(), grid.cols()) {
            Some(tiling) => sweep_tiles(grid, tiling),
            None => Simd.min_health(grid),
        }
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        match self.tiling(rows, cols) {
            // Tiles that run together share no column, so their copies add up to one sweep's.
            Some(tiling) => {
                let (down, across) = tiling.counts();
                let edges = bytes(&[&[down, size_of::<Edge>()], &[across, size_of::<Edge>()]]);
                Some(
                    sweep::memory(rows, cols)
                        .saturating_add(edges)
                        .saturating_add(crate::pool_memory()),
                )
            }
            None => Simd.working_memory(rows, cols),
        }
    }
}

/// Threads claim tiles diagonal by diagonal, from the bottom right. A tile waits only for its two
/// neighbours, which running threads have claimed already, so the wait is short and always ends.
fn sweep_tiles(grid: &Grid, tiling: Tiling) -> Health {
    let Tiling { rows, cols, height, width } = tiling;
    let (down, across) = tiling.counts();
    let tiles = Mutex::new((0..down + across - 1).flat_map(|diagonal| {
        let ups = diagonal.saturating_sub(across - 1)..=diagonal.min(down - 1);
        ups.rev().map(move |up| (up, diagonal - up))
    }));
    let claim = || tiles.lock().ok()?.next();

    let (mut below, mut right) = (floor(cols), vec![WALL; rows]);
    let belows: Vec<_> = below.rchunks_mut(width).map(Edge::new).collect();
    let rights: Vec<_> = right.rchunks_mut(height).map(Edge::new).collect();
    let work = || {
        while let Some((up, left)) = claim() {
            let (mut below, mut right) = (belows[left].after(up), rights[up].after(left));
            let (bottom, end) = (rows - up * height, cols - left * width);
            let block = Block {
                grid,
                rows: bottom - right.needs.len()..bottom,
                cols: end - below.needs.len()..end,
            };
            Sweep::best().block(&block, below.needs, right.needs);
            below.tiles += 1;
            right.tiles += 1;
        }
    };
    // The calling thread works too, so nothing waits for a sleeping pool to wake.
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(down).min(across) {
            scope.spawn(|_| work());
        }
        work();
    });
    below[0]
}

/// The needs that are handed along one row or column of tiles.
struct Edge<'a>(Mutex<Passed<'a>>);

struct Passed<'a> {
    /// The tiles that the needs have been through.
    tiles: usize,
    needs: &'a mut [Health],
}

impl<'a> Edge<'a> {
    fn new(needs: &'a mut [Health]) -> Self {
        Self(Mutex::new(Passed { tiles: 0, needs }))
    }

    /// The needs, once they have been through so many tiles. Sleeping would take longer than most
    /// waits do.
    fn after(&self, tiles: usize) -> MutexGuard<'_, Passed<'a>> {
        loop {
            match self.0.try_lock() {
                Ok(passed) if passed.tiles == tiles => return passed,
                Err(TryLockError::Poisoned(_)) => panic!("another tile panicked"),
                other => drop(other),
            }
            yield_now();
        }
    }
}
