#![doc = include_str!("../README.md")]

#[doc(hidden)]
pub mod cases;
mod dice;
#[doc(hidden)]
pub mod forward;
mod mistake;
mod oracle;
mod pattern;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod property;
mod shrink;
#[doc(hidden)]
pub mod study;
#[cfg(feature = "suite")]
#[doc(hidden)]
pub mod suite;
#[doc(hidden)]
pub mod views;
mod ways;

pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver, survives,
};
pub use mistake::Mistake;
pub use oracle::brute_force;
pub use pattern::{ParsePatternError, Pattern};
#[cfg(feature = "suite")]
pub use property::arbitrary_grid;
#[doc(hidden)]
pub use {dice::cells_in, shrink::shrink};

/// Expands to the shared tests of a [`Solver`]. A failure prints a shrunk grid, ready to paste.
///
/// `solver_suite!(expr, classic)` keeps to 200x200 and cells of ±1000, for a solution in `i32`.
/// The random tests are proptest properties. Set `DUNGEON_SEED` to a whole number to try other
/// grids, and `PROPTEST_CASES` to try more or fewer.
/// To test two solvers in one file, put each call in a module of its own.
#[macro_export]
macro_rules! solver_suite {
    ($solver:expr $(, $classic:ident)? $(,)?) => {
        $crate::__tests!($solver $(, $classic)?; [
            gives_the_known_answers
            takes_nested_rows
            agrees_with_brute_force
            answer_survives_and_one_less_does_not
            handles_long_sides_and_extreme_cells
            transposing_keeps_the_answer
            raising_a_cell_never_raises_the_answer
            solves_tiny_grids
            picks_among_rival_routes
            solves_every_kind_of_view
        ]);
    };
}

/// Expands to the shared tests of a [`Router`]: every route replays to exactly the answer.
///
/// It takes `classic` as [`solver_suite!`] does, and the two can stand in one module.
#[macro_export]
macro_rules! router_suite {
    ($router:expr $(, $classic:ident)? $(,)?) => {
        $crate::__tests!($router $(, $classic)?; [
            routes_on_fixed_grids
            routes_on_random_grids
            routes_every_kind_of_view
        ]);
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __tests {
    ($subject:expr; $names:tt) => {
        $crate::__tests!($subject, WIDE; $names);
    };
    ($subject:expr, classic; $names:tt) => {
        $crate::__tests!($subject, CLASSIC; $names);
    };
    ($subject:expr, $limits:ident; [$($name:ident)*]) => {$(
        #[test]
        fn $name() {
            if let Err(failure) = $crate::suite::$name(&$subject, $crate::cases::Limits::$limits) {
                panic!("{failure}");
            }
        }
    )*};
}
