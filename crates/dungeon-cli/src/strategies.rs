//! The catalog, with a user's own strategies added.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use dungeon_catalog::Strategy;
use dungeon_core::{Grid, Health, Route, Router, Solver};

use crate::output;

pub struct Strategies(Vec<Strategy>);

/// What a strategy is asked for.
#[derive(Clone, Copy)]
pub enum Task<'a> {
    Answer(&'a dyn Solver),
    Route(&'a dyn Router),
}

impl<'a> Task<'a> {
    /// `None` if a route is wanted and the strategy has none.
    pub fn of(strategy: &'a Strategy, route: bool) -> Option<Self> {
        if route {
            strategy.as_router().map(Self::Route)
        } else {
            Some(Self::Answer(strategy.as_solver()))
        }
    }

    pub fn name(self) -> &'a str {
        match self {
            Self::Answer(solver) => solver.name(),
            Self::Route(router) => router.name(),
        }
    }

    pub fn run(self, grid: &Grid) -> (Health, Option<Route>) {
        match self {
            Self::Answer(solver) => (solver.min_health(grid), None),
            Self::Route(router) => {
                let route = router.route(grid);
                (route.health(), Some(route))
            }
        }
    }

    /// The strategy's own estimate, or 0 if it gives none.
    pub fn memory(self, grid: &Grid) -> u64 {
        let estimate = match self {
            Self::Answer(solver) => solver.working_memory(grid.rows(), grid.cols()),
            Self::Route(router) => router.route_memory(grid.rows(), grid.cols()),
        };
        estimate.unwrap_or(0)
    }
}

impl Strategies {
    pub fn with(extra: impl IntoIterator<Item = Strategy>) -> Result<Self> {
        let mut all = dungeon_catalog::strategies();
        for strategy in extra {
            let name = strategy.name();
            ensure!(
                all.iter().all(|other| other.name() != name),
                "two strategies are named `{name}`"
            );
            all.push(strategy);
        }
        Ok(Self(all))
    }

    /// Every strategy, or every one that has a route.
    pub fn able(&self, route: bool) -> impl Iterator<Item = &Strategy> {
        self.0.iter().filter(move |strategy| !route || strategy.as_router().is_some())
    }

    pub fn find(&self, name: &str, route: bool) -> Result<(&Strategy, Task<'_>)> {
        let names = || self.able(route).map(Strategy::name).collect::<Vec<_>>().join(", ");
        let strategy =
            self.0.iter().find(|strategy| strategy.name().eq_ignore_ascii_case(name.trim()));
        let strategy = strategy.with_context(|| {
            format!("there is no strategy `{}`; choose from {}", name.escape_debug(), names())
        })?;
        let task = Task::of(strategy, route)
            .with_context(|| format!("`{name}` gives no route; these do: {}", names()))?;
        Ok((strategy, task))
    }

    pub fn list(&self, out: &mut impl Write) -> Result<()> {
        let rows = self.0.iter().map(|strategy| {
            let route = if strategy.as_router().is_some() { "yes" } else { "" };
            [strategy.name(), strategy.time(), strategy.space(), route, strategy.summary()]
        });
        writeln!(
            out,
            "{}",
            output::table(["strategy", "time", "space", "route", "how"], rows, 0..0).trim_fmt()
        )?;
        writeln!(
            out,
            "\nFor m rows, n columns, p threads, an answer up to h, k pieces a side, and f ways a cell."
        )?;
        Ok(())
    }
}
