use dungeon_core::{Grid, Health, Solver, WALL, floor};
use dungeon_simd::{
    Simd,
    sweep::{self, Block, Sweep},
};
use rayon::prelude::*;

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
            // Entering the pool once spares every diagonal a hand-over from the calling thread.
            Some(tiling) => rayon::scope(|_| sweep_tiles(grid, tiling)),
            None => Simd.min_health(grid),
        }
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        match self.tiling(rows, cols) {
            // Tiles that run together share no column, so their copies add up to one sweep's.
            Some(_) => Some(sweep::memory(rows, cols).saturating_add(crate::pool_memory())),
            None => Simd.working_memory(rows, cols),
        }
    }
}

/// Tiles are counted from the bottom right. Those on a diagonal share no row and no column, so
/// each borrows its own part of the two edges.
fn sweep_tiles(grid: &Grid, tiling: Tiling) -> Health {
    let Tiling { rows, cols, height, width } = tiling;
    let (down, across) = tiling.counts();
    let (mut below, mut right) = (floor(cols), vec![WALL; rows]);
    let sweep = Sweep::best();
    for diagonal in 0..down + across - 1 {
        let (first, last) = (diagonal.saturating_sub(across - 1), diagonal.min(down - 1));
        let (bottom, end) = (rows - first * height, cols - (diagonal - last) * width);
        let count = last + 1 - first;
        let rights = right[..bottom].par_rchunks_mut(height).enumerate().take(count);
        let belows = below[..end].par_rchunks_mut(width).enumerate().take(count).rev();
        rights.zip(belows).with_max_len(1).for_each(|((up, right), (left, below))| {
            let (bottom, end) = (bottom - up * height, end - left * width);
            let block =
                Block { grid, rows: bottom - right.len()..bottom, cols: end - below.len()..end };
            sweep.block(&block, below, right);
        });
    }
    below[0]
}
