use std::{fmt, str::FromStr, sync::Arc};

use dungeon_core::{GridView, Health, Router, Solver};

use crate::stream::Stream;

/// A solver or router, with a few words about it.
///
/// ```
/// use dungeon_catalog::Strategy;
/// use dungeon_table::Bits;
///
/// let strategy = Strategy::router(Bits).about("a direction bit for each cell", "mn", "mn bits");
/// assert_eq!((strategy.name(), strategy.as_router().is_some()), ("bits", true));
/// ```
#[derive(Clone)]
pub struct Strategy {
    solver: Arc<dyn Solver>,
    /// The same value as the solver, if it finds routes.
    router: Option<Arc<dyn Router>>,
    summary: String,
    time: String,
    space: String,
    #[doc(hidden)]
    pub settings: Vec<Setting>,
    /// The ways in which it takes a grid that it cannot hold.
    pub(crate) streams: Vec<Stream>,
    pub(crate) bounded: Option<Bounded>,
    pub(crate) defers: Arc<Defers>,
}

/// The answer in at most so many bytes, from a solver whose memory the shape alone does not bound.
type Bounded = fn(GridView, u64) -> Option<Health>;

/// Given a grid and whether the route is asked for, the name of other code that does all the work.
type Defers = dyn Fn(GridView, bool) -> Option<&'static str> + Send + Sync;

/// A parameter of a strategy, which users set by name.
#[derive(Clone)]
pub struct Setting {
    /// Its name, such as `k`.
    pub key: String,
    /// The values that are worth comparing.
    pub values: Vec<String>,
    /// Whether it changes nothing unless the route is asked for.
    pub for_the_route: bool,
    pub(crate) make: Arc<Make>,
}

/// From a value's text, the strategy at that value and the value as it is always spelled.
type Make = dyn Fn(&str) -> Result<(Strategy, String), String> + Send + Sync;

impl Strategy {
    /// A strategy that gives the answer alone.
    pub fn solver(solver: impl Solver + 'static) -> Self {
        Self {
            solver: Arc::new(solver),
            router: None,
            summary: String::new(),
            time: String::new(),
            space: String::new(),
            settings: Vec::new(),
            streams: Vec::new(),
            bounded: None,
            defers: Arc::new(|_, _| None),
        }
    }

    /// A strategy that can also give the route.
    pub fn router(router: impl Router + 'static) -> Self {
        let router = Arc::new(router);
        Self { router: Some(router.clone()), ..Self::solver(router) }
    }

    /// Adds a one-line summary, and the orders of time and space, such as `"mn"` and `"n"`.
    #[must_use]
    pub fn about(self, summary: &str, time: &str, space: &str) -> Self {
        Self { summary: summary.into(), time: time.into(), space: space.into(), ..self }
    }

    /// Adds a parameter that users of the command can set. `make` gives the strategy at one value.
    ///
    /// `-s mine:block=32` picks one value, which `T` parses, and `dungeon compare -s mine:block`
    /// races all the `values`. What a value prints must parse to the same value.
    ///
    /// `make` builds a whole strategy, so a later setting must be one of that strategy's own. For two
    /// to combine in either order, as in `mine:rows=32:cols=512`, let a function call itself:
    ///
    /// ```
    /// use dungeon_catalog::Strategy;
    /// use dungeon_wavefront::Wavefront;
    ///
    /// fn tiled(rows: usize, cols: usize) -> Strategy {
    ///     Strategy::solver(Wavefront::with_tile(rows, cols))
    ///         .setting("rows", [32, 128], move |rows| tiled(rows, cols))
    ///         .setting("cols", [512, 2048], move |cols| tiled(rows, cols))
    /// }
    /// ```
    #[must_use]
    pub fn setting<T: FromStr<Err: fmt::Display> + fmt::Display + 'static>(
        mut self,
        key: &str,
        values: impl IntoIterator<Item = T>,
        make: impl Fn(T) -> Strategy + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(move |text: &str| {
            let value = text.parse::<T>().map_err(|why| why.to_string())?;
            let text = value.to_string();
            Ok((make(value), text))
        });
        let values = values.into_iter().map(|value| value.to_string()).collect();
        self.settings.push(Setting { key: key.into(), values, for_the_route: false, make });
        self
    }

    /// Adds a setting that matters only for the route: a whole number, from `least` up.
    pub(crate) fn route_setting(
        mut self,
        key: &str,
        least: usize,
        values: &[usize],
        make: impl Fn(usize) -> Strategy + Send + Sync + 'static,
    ) -> Self {
        let make = Arc::new(move |text: &str| match text.parse() {
            Ok(number) if number >= least => Ok((make(number), number.to_string())),
            _ => Err(format!("give a whole number of at least {least}")),
        });
        let values = values.iter().map(usize::to_string).collect();
        self.settings.push(Setting { key: key.into(), values, for_the_route: true, make });
        self
    }

    pub(crate) fn streams(mut self, stream: Stream) -> Self {
        self.streams.push(stream);
        self
    }

    pub(crate) fn bounded(self, bounded: Bounded) -> Self {
        Self { bounded: Some(bounded), ..self }
    }

    pub(crate) fn defers(
        self,
        defers: impl Fn(GridView, bool) -> Option<&'static str> + Send + Sync + 'static,
    ) -> Self {
        Self { defers: Arc::new(defers), ..self }
    }

    /// The solver's name.
    #[must_use]
    pub fn name(&self) -> &str {
        self.solver.name()
    }

    /// What it does, in a line.
    #[must_use]
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The order of its time.
    #[must_use]
    pub fn time(&self) -> &str {
        &self.time
    }

    /// The order of its memory beyond the grid.
    #[must_use]
    pub fn space(&self) -> &str {
        &self.space
    }

    /// The solver.
    #[must_use]
    pub fn as_solver(&self) -> &dyn Solver {
        &*self.solver
    }

    /// The router, if it is one.
    #[must_use]
    pub fn as_router(&self) -> Option<&dyn Router> {
        self.router.as_deref()
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Strategy").field(&self.name()).finish()
    }
}
