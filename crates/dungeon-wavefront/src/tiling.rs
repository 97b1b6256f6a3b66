//! Chooses tiles from a model of the schedule. Times are in steps of the sweep: one column of one
//! strip, about 4 ns.
#![expect(clippy::cast_precision_loss, reason = "a model")]

use dungeon_simd::{slab, sweep::HEIGHT};

/// What a strip costs beyond its width: its seam, and memory's slow start on each row.
const STRIP_COST: f64 = 100.0;

/// What it costs to claim a tile and hand it back, which threads do one at a time.
const CLAIM_COST: f64 = 150.0;

/// What it costs to wake the pool, and warm its caches.
const START_COST: f64 = 5_000.0;

/// In a narrower tile, a strip would cost more to start than to sweep.
pub const NARROWEST_TILE: usize = 256;

/// A grid of `rows` by `cols` in tiles of `height` by `width`.
#[derive(Clone, Copy)]
pub struct Tiling {
    pub rows: usize,
    pub cols: usize,
    pub height: usize,
    pub width: usize,
}

impl Tiling {
    /// The quickest tiling in the model, unless one thread would do about as well.
    pub fn best(rows: usize, cols: usize, threads: usize) -> Option<Self> {
        let tilings = powers_of_two(rows.div_ceil(HEIGHT)).flat_map(|down| {
            let height = rows.div_ceil(down).div_ceil(HEIGHT).saturating_mul(HEIGHT);
            powers_of_two(cols / NARROWEST_TILE).map(move |across| Self {
                rows,
                cols,
                height,
                width: cols.div_ceil(across),
            })
        });
        let best = tilings
            .filter(|tiling| tiling.width <= slab::WIDE)
            .min_by(|a, b| a.time(threads).total_cmp(&b.time(threads)))?;
        (best.time(threads) < 0.85 * sweep_time(rows, cols)).then_some(best)
    }

    /// The tiles down and across.
    pub fn counts(&self) -> (usize, usize) {
        (self.rows.div_ceil(self.height), self.cols.div_ceil(self.width))
    }

    /// The time from start to end. Threads start one round apart, and then share the tiles evenly.
    fn time(&self, threads: usize) -> f64 {
        let (down, across) = self.counts();
        let (tiles, busy) = (down as f64 * across as f64, threads.min(down).min(across) as f64);
        let rounds = tiles / busy + busy - 1.0;
        START_COST + rounds * sweep_time(self.height, self.width) + tiles * CLAIM_COST
    }
}

fn sweep_time(rows: usize, cols: usize) -> f64 {
    rows.div_ceil(HEIGHT) as f64 * (cols as f64 + STRIP_COST)
}

fn powers_of_two(most: usize) -> impl Iterator<Item = usize> {
    (0..usize::BITS).map(|power| 1 << power).take_while(move |&count| count <= most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_thread_or_a_thin_grid_is_not_tiled() {
        for (rows, cols, threads) in [(12_000, 12_000, 1), (3, 1_000_000, 64), (640_000, 100, 64)] {
            assert!(Tiling::best(rows, cols, threads).is_none());
        }
    }

    #[test]
    fn a_large_grid_has_a_line_of_tiles_for_each_thread() {
        for threads in [2, 3, 7, 16] {
            let (down, across) = Tiling::best(50_000, 50_000, threads).unwrap().counts();
            assert!(down.min(across) >= threads, "{down} by {across} for {threads}");
        }
    }
}
