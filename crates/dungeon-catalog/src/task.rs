//! A strategy at one setting, and what it is asked for.

use dungeon_core::{BandSource, Grid, GridView, Router};

use crate::{
    label::Label,
    solved::{Solved, routed},
    strategy::Strategy,
    stream::Stream,
};

/// What a command runs: a strategy at one setting, for the answer or for the route.
#[derive(Clone, Debug)]
pub struct Task {
    /// The strategy's name and its setting.
    pub label: Label,
    /// The strategy at this setting.
    pub strategy: Strategy,
    /// Whether it is asked for the route.
    pub finds_route: bool,
}

impl Task {
    /// `None` if a route is wanted and the strategy has none.
    #[must_use]
    pub fn of(strategy: &Strategy, route: bool) -> Option<Self> {
        (!route || strategy.as_router().is_some()).then(|| Self {
            label: Label::new(strategy.name()),
            strategy: strategy.clone(),
            finds_route: route,
        })
    }

    fn router(&self) -> Option<&dyn Router> {
        if self.finds_route { self.strategy.as_router() } else { None }
    }

    /// Runs it. A strategy whose memory depends on the cells gives up, with `None`, if it would take
    /// more than `limit` bytes. The others are admitted beforehand, by their [`memory`](Self::memory).
    #[must_use]
    pub fn run(&self, view: GridView, limit: u64) -> Option<Solved> {
        Some(match (self.router(), self.strategy.bounded) {
            (Some(router), _) => routed(router.route_of(view)),
            (None, Some(bounded)) => (bounded(view, limit)?, None),
            (None, None) => (self.strategy.as_solver().min_health_of(view), None),
        })
    }

    /// The name of other code that does all its work on this grid and pool, if there is any: such as
    /// `simd`, for a wavefront on a small grid.
    #[must_use]
    pub fn defers_to(&self, view: GridView) -> Option<&'static str> {
        (self.strategy.defers)(view, self.finds_route)
    }

    /// The strategy's own estimate, or 0 if it gives none.
    #[must_use]
    pub fn memory(&self, (rows, cols): (usize, usize)) -> u64 {
        let estimate = match self.router() {
            Some(router) => router.route_memory(rows, cols),
            None => self.strategy.as_solver().working_memory(rows, cols),
        };
        estimate.unwrap_or(0)
    }

    /// The stream with which to solve `source`, or `None` to hold it, and the bytes that this takes.
    ///
    /// Streaming is faster, but knows no settings, so a task that has one holds the grid if that
    /// fits `limit`. If neither way fits, the leaner is chosen, so that a refusal asks for no more
    /// than it must.
    pub fn plan(&self, source: &impl BandSource, limit: u64) -> (Option<Stream>, u64) {
        let held = Grid::memory(source.shape()).saturating_add(self.memory(source.shape()));
        let stream = self
            .strategy
            .streams
            .iter()
            .find(|&&stream| (stream == Stream::Route) == self.finds_route);
        if let Some(&stream) = stream
            && (self.label.config.is_empty() || held > limit)
            && stream.least_memory(source) <= limit.max(held)
        {
            return (Some(stream), stream.least_memory(source));
        }
        (None, held)
    }
}
