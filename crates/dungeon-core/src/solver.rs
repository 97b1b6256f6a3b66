use std::sync::Arc;

use crate::{Grid, GridError, GridView, Health, Route};

/// A way to find the least starting health.
///
/// ```
/// use dungeon_core::{Grid, GridView, Health, Solver, survives};
///
/// /// Tries every health in turn.
/// struct Count;
///
/// impl Solver for Count {
///     fn name(&self) -> &str {
///         "count"
///     }
///
///     fn min_health_of(&self, grid: GridView<'_>) -> Health {
///         (1..).find(|&health| survives(grid, health)).expect("some health is enough")
///     }
/// }
///
/// assert_eq!(Count.calculate_minimum_hp(&[vec![-2, -3], vec![-5, 1]])?, 6);
/// assert_eq!(Count.min_health(&Grid::from_rows([[-2, -3]])?), 6);
/// # Ok::<(), dungeon_core::GridError>(())
/// ```
pub trait Solver: Send + Sync {
    /// A short name in lower case, such as `rolling`.
    fn name(&self) -> &str;

    /// The least health that gets the knight across `grid`, whose cells are read where they lie.
    fn min_health_of(&self, grid: GridView<'_>) -> Health;

    /// The answer for a grid that owns its cells.
    fn min_health(&self, grid: &Grid) -> Health {
        self.min_health_of(grid.view())
    }

    /// The answer for nested rows, under the name that the classic exercise uses.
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
///
/// ```
/// use dungeon_core::{Grid, GridView, Move, Route, Router, Solver};
/// # use dungeon_core::{Health, survives};
/// # struct Count;
/// # impl Solver for Count {
/// #     fn name(&self) -> &str { "count" }
/// #     fn min_health_of(&self, grid: GridView) -> Health {
/// #         (1..).find(|&health| survives(grid, health)).unwrap()
/// #     }
/// # }
///
/// // Any solver can find the route, slowly: it solves what is left after each of the two moves.
/// impl Router for Count {
///     fn route_of(&self, grid: GridView<'_>) -> Route {
///         let need = |row, col| self.min_health_of(grid.part(row..grid.rows(), col..grid.cols()));
///         Route::follow(grid, |row, col| Move::best(need(row + 1, col), need(row, col + 1)))
///     }
/// }
///
/// let route = Count.route(&Grid::from_rows([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?);
/// assert_eq!((route.health(), route.to_string()), (7, "RRDD".into()));
/// # Ok::<(), dungeon_core::GridError>(())
/// ```
pub trait Router: Solver {
    /// A route whose [`health`](Route::health) is the least possible.
    fn route_of(&self, grid: GridView<'_>) -> Route;

    /// The route across a grid that owns its cells.
    fn route(&self, grid: &Grid) -> Route {
        self.route_of(grid.view())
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
            fn min_health_of(&self, grid: GridView<'_>) -> Health {
                (**self).min_health_of(grid)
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
            fn route_of(&self, grid: GridView<'_>) -> Route {
                (**self).route_of(grid)
            }
            fn route_memory(&self, rows: usize, cols: usize) -> Option<u64> {
                (**self).route_memory(rows, cols)
            }
        }
    };
}

forward!(&T);
forward!(Box<T>);
forward!(Arc<T>);
