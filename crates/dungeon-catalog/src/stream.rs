//! Solving a grid that is read in bands, and never held whole.

use dungeon_checkpoint::{least_route_memory, route_in_bands};
use dungeon_core::{BandSource, Bytes, GridError, GridView, Solver};
use dungeon_rolling::{Rolling, RowStream};
use dungeon_simd::BandStream;

use crate::solved::{Solved, routed};

/// How a strategy takes a grid that it cannot hold. Each runs on one thread, and has no settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// The answer, by `RowStream`.
    Rows,
    /// The answer, by `BandStream`.
    Bands,
    /// The route, by `route_in_bands`.
    Route,
}

impl Stream {
    /// The strategy whose method it runs.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Rows => "rolling",
            Self::Bands => "simd",
            Self::Route => "checkpoint",
        }
    }

    /// The smallest limit under which it can [`run`](Self::run).
    pub fn least_memory(self, source: &impl BandSource) -> u64 {
        let cols = source.read_shape().1;
        let needs = match self {
            Self::Rows => Rolling.working_memory(1, cols).unwrap_or(0),
            Self::Bands => BandStream::memory(cols).0,
            Self::Route => return least_route_memory(source),
        };
        needs.saturating_add(row_memory(source))
    }

    /// Solves the grid of `source` in at most `limit` bytes.
    ///
    /// # Errors
    /// If the source fails, or the limit is under the [least](Self::least_memory).
    pub fn run<S: BandSource>(self, source: &mut S, limit: u64) -> Result<Solved, S::Error> {
        if self == Self::Route {
            return route_in_bands(source, limit).map(routed);
        }
        let ((rows, cols), least) = (source.read_shape(), self.least_memory(source));
        dungeon_core::check_shape(rows, cols)?;
        // The bands are as tall as the limit allows.
        let spare = limit.checked_sub(least).ok_or(GridError::OverLimit { least, limit })?;
        let most = usize::try_from(1 + spare / row_memory(source)).unwrap_or(usize::MAX);
        let height = source.band_height().min(most).min(rows);
        let mut cells = Vec::new();
        cells.try_reserve_exact(height * cols).map_err(|_| GridError::TooLarge { rows, cols })?;

        let (mut by_rows, mut by_bands) = (RowStream::new(), BandStream::new());
        for band in dungeon_simd::slab::pieces(rows, height) {
            cells.resize(band.len() * cols, 0);
            source.read_band(band.clone(), 0..cols, &mut cells)?;
            if self == Self::Rows {
                cells.rchunks(cols).try_for_each(|row| by_rows.push(row))?;
            } else {
                by_bands.push(GridView::new(band.len(), cols, &cells)?)?;
            }
        }
        let health = if self == Self::Rows { by_rows.min_health() } else { by_bands.min_health() };
        Ok((health?, None))
    }
}

fn row_memory(source: &impl BandSource) -> u64 {
    (Bytes(source.cell_memory() as u64) * source.read_shape().1).0
}
