//! Chooses tiles from a model of the schedule. Times are in steps of the sweep: one column of one
//! strip, about 2 ns.

use dungeon_simd::sweep::HEIGHT;

/// What a strip costs beyond its width: its two ends, and memory's slow start on each row.
const STRIP_COST: f64 = 300.0;

/// What it costs to hand a diagonal's edges on to the next.
const DIAGONAL_COST: f64 = 600.0;

/// What it costs to claim a tile and hand it back, which threads do one at a time.
const CLAIM_COST: f64 = 100.0;

/// What it costs to wake the pool, and warm its caches.
const START_COST: f64 = 100_000.0;

/// The widest tile whose edge stays in cache.
const WIDEST: usize = 1 << 14;

/// A grid of `rows` by `cols` in tiles of `height` by `width`.
#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    pub rows: usize,
    pub cols: usize,
    pub height: usize,
    pub width: usize,
}

#[expect(clippy::cast_precision_loss, reason = "a model")]
impl Tiling {
    /// A grid with fewer cells is done before a second thread could pay its way.
    pub const SMALL: usize = 1 << 23;

    /// The quickest tiling in the model, unless one thread would do about as well.
    #[must_use]
    pub fn best(rows: usize, cols: usize, threads: usize) -> Option<Self> {
        // Counts of tiles: powers of two, and their multiples that fill the pool evenly.
        let counts = |most: usize| {
            let powers = (0..usize::BITS).map(|power| 1_usize << power);
            let filling = powers.clone().map_while(move |power| power.checked_mul(threads));
            powers
                .take_while(move |&count| count < threads)
                .chain(filling)
                .take_while(move |&count| count <= most)
        };
        let tilings = counts(rows / HEIGHT).flat_map(|down| {
            let height = rows.div_ceil(down).div_ceil(HEIGHT).saturating_mul(HEIGHT);
            counts(cols / 256).map(move |across| Self {
                rows,
                cols,
                height,
                width: cols.div_ceil(across),
            })
        });
        let (time, best) = tilings
            .filter(|tiling| tiling.width <= WIDEST)
            .map(|tiling| (tiling.time(threads), tiling))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        (time < 0.8 * best.serial_time()).then_some(best)
    }

    /// The tiles down and across.
    #[must_use]
    pub fn counts(&self) -> (usize, usize) {
        (self.rows.div_ceil(self.height), self.cols.div_ceil(self.width))
    }

    /// Whether any diagonal has two tiles.
    #[must_use]
    pub fn is_parallel(&self) -> bool {
        self.height < self.rows && self.width < self.cols
    }

    fn tile_time(&self) -> f64 {
        self.height.div_ceil(HEIGHT) as f64 * (self.width as f64 + STRIP_COST)
    }

    /// The time of one sweep over the whole grid.
    #[must_use]
    pub fn serial_time(&self) -> f64 {
        Self { height: self.rows, width: self.cols, ..*self }.tile_time()
    }

    /// The time of all tiles together.
    #[must_use]
    pub fn work(&self) -> f64 {
        self.rows.div_ceil(HEIGHT) as f64 * (self.cols as f64 + self.counts().1 as f64 * STRIP_COST)
    }

    /// The time from start to end, when a diagonal of `n` tiles takes `ceil(n / threads)` rounds.
    /// That errs on the slow side, since diagonals may overlap. With threads to spare, it is the
    /// critical path.
    #[must_use]
    pub fn time(&self, threads: usize) -> f64 {
        let (down, across) = self.counts();
        let (short, long) = (down.min(across), down.max(across));
        // Diagonals grow from 1 tile to `short`, stay so, and shrink again.
        let (whole, rest) = (((short - 1) / threads) as f64, ((short - 1) % threads) as f64);
        let growing = (whole + 1.0) * (whole * threads as f64 / 2.0 + rest);
        let rounds = 2.0 * growing + (long - short + 1) as f64 * short.div_ceil(threads) as f64;
        let (tiles, diagonals) = (long as f64 * short as f64, long as f64 + short as f64 - 1.0);
        START_COST + rounds * self.tile_time() + tiles * CLAIM_COST + diagonals * DIAGONAL_COST
    }
}
