use std::fmt;

use dungeon_core::{Router, Solver};

/// A solver or router, with a few words about it.
pub struct Strategy {
    kind: Kind,
    summary: String,
    time: String,
    space: String,
    dial: Vec<(String, Box<dyn Router>)>,
}

enum Kind {
    Solver(Box<dyn Solver>),
    Router(Box<dyn Router>),
}

impl Strategy {
    /// A strategy that gives the answer alone.
    pub fn solver(solver: impl Solver + 'static) -> Self {
        Self::of(Kind::Solver(Box::new(solver)))
    }

    /// A strategy that can also give the route.
    pub fn router(router: impl Router + 'static) -> Self {
        Self::of(Kind::Router(Box::new(router)))
    }

    fn of(kind: Kind) -> Self {
        Self {
            kind,
            summary: String::new(),
            time: String::new(),
            space: String::new(),
            dial: Vec::new(),
        }
    }

    /// Adds a one-line summary, and the orders of time and space, such as `"mn"` and `"n"`.
    #[must_use]
    pub fn about(self, summary: &str, time: &str, space: &str) -> Self {
        Self { summary: summary.into(), time: time.into(), space: space.into(), ..self }
    }

    pub(crate) fn dial(
        mut self,
        settings: impl IntoIterator<Item = (String, impl Router + 'static)>,
    ) -> Self {
        self.dial
            .extend(settings.into_iter().map(|(label, router)| (label, Box::new(router) as _)));
        self
    }

    /// The solver's name.
    #[must_use]
    pub fn name(&self) -> &str {
        self.as_solver().name()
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
        match &self.kind {
            Kind::Solver(solver) => &**solver,
            Kind::Router(router) => &**router,
        }
    }

    /// The router, if it is one.
    #[must_use]
    pub fn as_router(&self) -> Option<&dyn Router> {
        match &self.kind {
            Kind::Solver(_) => None,
            Kind::Router(router) => Some(&**router),
        }
    }

    /// The router at each setting that is worth comparing, with a label such as `k=4`. Empty if
    /// there is nothing to set.
    #[doc(hidden)]
    #[must_use]
    pub fn settings(&self) -> &[(String, Box<dyn Router>)] {
        &self.dial
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Strategy").field(&self.name()).finish()
    }
}
