//! The catalog, with a user's own strategies added.

use std::{hint::black_box, io::Write};

use anyhow::{Context, Result, anyhow, ensure};
use dungeon_catalog::Strategy;
use dungeon_core::{Grid, GridView, Health, Route, Router, Solver};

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

    /// The answer from a view, which a solver that knows only `Grid` copies.
    pub fn run_on(self, view: GridView) -> Health {
        match self {
            Self::Answer(solver) => solver.min_health_of(view),
            Self::Route(router) => black_box(router.route_of(view)).health(),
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

/// A strategy at one setting, and what it is asked for.
#[derive(Clone, Copy)]
pub struct Pick<'a> {
    pub strategy: &'a Strategy,
    pub task: Task<'a>,
    /// Such as `k=4`, or empty.
    pub config: &'a str,
}

impl Pick<'_> {
    /// Such as `checkpoint k=4`.
    pub fn label(&self) -> String {
        output::plain(format!("{} {}", self.task.name(), self.config).trim_end())
    }

    /// Such as `checkpoint:k=4`, which picks it again.
    pub fn argument(&self) -> String {
        let colon = if self.config.is_empty() { "" } else { ":" };
        format!("{}{colon}{}", self.task.name(), self.config)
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

    /// The strategy that `-s` names, at the setting that may follow a colon.
    pub fn find(&self, text: &str, route: bool) -> Result<(&Strategy, Task<'_>)> {
        self.pick(text, route).map(|pick| (pick.strategy, pick.task))
    }

    /// The same, with its setting.
    pub fn pick(&self, text: &str, route: bool) -> Result<Pick<'_>> {
        let names = || self.able(route).map(Strategy::name).collect::<Vec<_>>().join(", ");
        let known = |name: &str| {
            let exact = self.0.iter().find(|strategy| strategy.name() == name);
            exact.or_else(|| self.0.iter().find(|it| it.name().eq_ignore_ascii_case(name.trim())))
        };
        // A user's own strategy may have a colon in its name.
        let (name, setting) = match text.split_once(':') {
            Some((name, setting)) if known(text).is_none() => (name, Some(setting)),
            _ => (text, None),
        };
        let mut strategy = known(name).with_context(|| {
            format!("there is no strategy `{}`; choose from {}", name.escape_debug(), names())
        })?;
        let mut config = "";
        if let Some(setting) = setting {
            let tuned = dungeon_catalog::tuned(strategy, setting)
                .map_err(|why| anyhow!("`{}`: {} {why}", text.escape_debug(), strategy.name()))?;
            // There are only as many as were typed, and they serve until the program ends.
            let tuned = Box::leak(Box::new(tuned));
            (strategy, config) = (&tuned.0, &tuned.1);
        }
        let task = Task::of(strategy, route)
            .with_context(|| format!("`{name}` gives no route; these do: {}", names()))?;
        Ok(Pick { strategy, task, config })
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
            "\nFor m rows, n columns, p threads, an answer up to h, k pieces a side, and f ways a cell.\n\
            With -s, two take a setting, as in checkpoint:k=4 and wavefront:tile=64x512."
        )?;
        Ok(())
    }
}
