use dungeon_core::{Grid, GridView, Health, Solver, WALL, exit_row};
use dungeon_simd::{
    Simd,
    sweep::{self, Sweep},
};

use crate::{schedule::Schedule, tiling::Tiling};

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
        self.min_health_of(grid.view())
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        match self.tiling(grid.rows(), grid.cols()) {
            Some(tiling) => sweep_tiles(grid, tiling),
            None => Simd.min_health_of(grid),
        }
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        match self.tiling(rows, cols) {
            // Tiles that run together share no column, so their copies add up to one sweep's.
            Some(tiling) => {
                let (down, across) = tiling.counts();
                Some(
                    sweep::memory(rows, cols)
                        .saturating_add(Schedule::memory(down, across))
                        .saturating_add(crate::pool_memory()),
                )
            }
            None => Simd.working_memory(rows, cols),
        }
    }
}

fn sweep_tiles(grid: GridView, tiling: Tiling) -> Health {
    let Tiling { rows, cols, height, width } = tiling;
    let (down, across) = tiling.counts();
    let (mut below, mut right) = (exit_row(cols), vec![WALL; rows]);
    let schedule = Schedule::new(below.rchunks_mut(width), right.rchunks_mut(height));
    let work = || {
        while let Some(tile) = schedule.claim() {
            let (bottom, end) = (rows - tile.place.0 * height, cols - tile.place.1 * width);
            let (rows, cols) = (bottom - tile.right.len()..bottom, end - tile.below.len()..end);
            Sweep::best().block(grid.part(rows, cols), tile.below, tile.right);
        }
    };
    // The calling thread works too, so the sweep starts before a sleeping pool has woken.
    rayon::in_place_scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(down).min(across) {
            scope.spawn(|_| work());
        }
        work();
    });
    below[0]
}
