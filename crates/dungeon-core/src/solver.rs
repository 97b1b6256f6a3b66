use crate::{Grid, GridError, GridView, Health, Route};

/// A way to find the least starting health.
pub trait Solver: Send + Sync {
    /// A short name in lower case, such as `rolling`.
    fn name(&self) -> &str;

    /// The least health that gets the knight across `grid`.
    fn min_health(&self, grid: &Grid) -> Health;

    /// The same for cells that you hold yourself.
    ///
    /// Our strategies read them where they lie. The default copies them into a [`Grid`]; to avoid
    /// that, write your solver here, and let `min_health` call it on [`Grid::view`].
    fn min_health_of(&self, view: GridView<'_>) -> Health {
        self.min_health(&view.into())
    }

    /// The same under the classic exercise's name.
    ///
    /// # Errors
    /// If `dungeon` is empty or ragged.
    fn calculate_minimum_hp(&self, dungeon: &[Vec<i32>]) -> Result<Health, GridError> {
        Ok(self.min_health_of(GridView::from_vecs(dungeon)?))
    }

    /// An upper bound on the bytes that [`min_health`](Self::min_health) allocates for a grid of
    /// this shape, so that a caller can refuse in time. `None` if unknown.
    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        let _ = (rows, cols);
        None
    }
}

/// A solver that can also show the way.
pub trait Router: Solver {
    /// A route whose [`health`](Route::health) is the least possible.
    fn route(&self, grid: &Grid) -> Route;

    /// The same for cells that you hold yourself. The default copies them, as
    /// [`min_health_of`](Solver::min_health_of)'s does.
    fn route_of(&self, view: GridView<'_>) -> Route {
        self.route(&view.into())
    }

    /// An upper bound on the bytes that [`route`](Self::route) allocates, its result included.
    /// `None` if unknown.
    fn route_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        let _ = (rows, cols);
        None
    }
}

macro_rules! forward {
    ($pointer:ty) => {
        impl<T: Solver + ?Sized> Solver for $pointer {
            fn name(&self) -> &str {
                (**self).name()
            }
            fn min_health(&self, grid: &Grid) -> Health {
                (**self).min_health(grid)
            }
            fn min_health_of(&self, view: GridView<'_>) -> Health {
                (**self).min_health_of(view)
            }
            fn calculate_minimum_hp(&self, dungeon: &[Vec<i32>]) -> Result<Health, GridError> {
                (**self).calculate_minimum_hp(dungeon)
            }
            fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
                (**self).working_memory(rows, cols)
            }
        }

        impl<T: Router + ?Sized> Router for $pointer {
            fn route(&self, grid: &Grid) -> Route {
                (**self).route(grid)
            }
            fn route_of(&self, view: GridView<'_>) -> Route {
                (**self).route_of(view)
            }
            fn route_memory(&self, rows: usize, cols: usize) -> Option<u64> {
                (**self).route_memory(rows, cols)
            }
        }
    };
}

forward!(&T);
forward!(Box<T>);

/// A sum of products, for memory estimates. It saturates, since callers may ask about any shape.
#[must_use]
pub fn sum_of_products(terms: &[&[usize]]) -> u64 {
    let product =
        |factors: &&[usize]| factors.iter().map(|&n| n as u64).fold(1, u64::saturating_mul);
    terms.iter().map(product).fold(0, u64::saturating_add)
}
