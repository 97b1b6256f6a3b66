//! Solving a grid that is read in bands, and never held whole.

use dungeon_checkpoint::{least_route_memory, route_in_bands};
use dungeon_core::{BandSource, Bytes, GridError, GridView, Health, Solver};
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
        let health: Health = match self {
            Self::Rows => {
                let mut stream = RowStream::new();
                self.feed(source, limit, |band| {
                    band.iter_rows().rev().try_for_each(|row| stream.push(row))
                })?;
                stream.min_health()?
            }
            Self::Bands => {
                let mut stream = BandStream::new();
                self.feed(source, limit, |band| stream.push(band))?;
                stream.min_health()?
            }
            Self::Route => return route_in_bands(source, limit).map(routed),
        };
        Ok((health, None))
    }

    /// Gives `push` each band, the bottom one first. They are as tall as the limit allows.
    fn feed<S: BandSource>(
        self,
        source: &mut S,
        limit: u64,
        mut push: impl FnMut(GridView) -> Result<(), GridError>,
    ) -> Result<(), S::Error> {
        let ((rows, cols), least) = (source.read_shape(), self.least_memory(source));
        dungeon_core::check_shape(rows, cols)?;
        let spare = limit.checked_sub(least).ok_or(GridError::OverLimit { least, limit })?;
        let most = usize::try_from(1 + spare / row_memory(source)).unwrap_or(usize::MAX);
        let height = source.band_height().min(most).min(rows);
        let mut cells = Vec::new();
        cells.try_reserve_exact(height * cols).map_err(|_| GridError::TooLarge { rows, cols })?;
        for band in dungeon_simd::slab::pieces(rows, height) {
            cells.resize(band.len() * cols, 0);
            source.read_band(band.clone(), 0..cols, &mut cells)?;
            push(GridView::new(band.len(), cols, &cells)?)?;
        }
        Ok(())
    }
}

fn row_memory(source: &impl BandSource) -> u64 {
    (Bytes(source.cell_memory() as u64) * source.read_shape().1).0
}
