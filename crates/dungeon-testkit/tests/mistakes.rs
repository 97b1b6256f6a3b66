//! The known wrong solvers are wrong, and the suite says so.

use std::time::Duration;

use dungeon_testkit::{
    Grid, Health, Mistake, Move, Route, Router, Solver, brute_force, cases::Limits, shrink, suite,
};

fn fails(mistake: &Mistake, grid: &Grid) -> bool {
    mistake.min_health(grid) != brute_force(grid)
}

/// Every grid of `len` cells that are all in `values`.
fn every_grid(len: usize, values: &[i32]) -> impl Iterator<Item = Grid> {
    let count = (0..len).map(|_| values.len()).product();
    (1..=len).filter(move |&rows| len.is_multiple_of(rows)).flat_map(move |rows| {
        (0..count).map(move |mut code: usize| {
            let cells = (0..len).map(|_| {
                let value = values[code % values.len()];
                code /= values.len();
                value
            });
            Grid::new(rows, len / rows, cells.collect()).unwrap()
        })
    })
}

#[test]
fn each_counterexample_fails_and_no_smaller_one_does() {
    for mistake in Mistake::ALL {
        let (grid, name) = (mistake.counterexample(), mistake.name());
        assert!(fails(mistake, &grid), "{name}");
        assert_eq!(
            shrink(grid.clone(), Duration::from_secs(60), |grid| fails(mistake, grid)),
            grid,
            "{name}"
        );
        for len in 1..grid.rows() * grid.cols() {
            let smaller = every_grid(len, &[-3, -2, -1, 0, 2]).find(|grid| fails(mistake, grid));
            assert_eq!(smaller, None, "{name}");
        }
    }
}

#[test]
fn the_suite_rejects_every_mistake() {
    for mistake in Mistake::ALL {
        let name = mistake.name();
        let failure = suite::gives_the_known_answers(mistake, Limits::Wide).expect_err(name);
        assert!(failure.contains("Grid::from_rows([["), "{failure}");
        assert!(suite::agrees_with_brute_force(mistake, Limits::Wide).is_err(), "{name}");
        assert!(
            suite::answer_survives_and_one_less_does_not(mistake, Limits::Wide).is_err(),
            "{name}"
        );
        assert_eq!(
            suite::gives_the_known_answers(mistake, Limits::Classic).is_ok(),
            name == "overflow"
        );
    }
}

#[test]
fn a_failure_shows_the_shrunk_grid() {
    let zero_health = Mistake::ALL.iter().find(|mistake| mistake.name() == "zero-health").unwrap();
    let failure =
        suite::handles_long_sides_and_extreme_cells(zero_health, Limits::Wide).unwrap_err();
    assert_eq!(
        failure,
        "got 0, which survives no route, on this 1x1 grid:\nGrid::from_rows([[0]])"
    );
}

#[test]
fn a_panic_is_shrunk_too() {
    struct Fragile;
    impl Solver for Fragile {
        fn name(&self) -> &'static str {
            "fragile"
        }
        fn min_health(&self, grid: &Grid) -> Health {
            assert!(grid.cols() < 3);
            brute_force(grid)
        }
    }
    let failure = suite::agrees_with_brute_force(&Fragile, Limits::Wide).unwrap_err();
    assert_eq!(failure, "the solver panicked, on this 1x3 grid:\nGrid::from_rows([[0,0,0]])");
}

#[test]
fn the_router_suite_rejects_a_poor_route() {
    struct RightFirst;
    impl Solver for RightFirst {
        fn name(&self) -> &'static str {
            "right-first"
        }
        fn min_health(&self, grid: &Grid) -> Health {
            brute_force(grid)
        }
    }
    impl Router for RightFirst {
        fn route(&self, grid: &Grid) -> Route {
            Route::follow(grid.view(), |_, _| Move::Right)
        }
    }
    let failure = suite::routes_on_fixed_grids(&RightFirst, Limits::Wide).unwrap_err();
    assert!(failure.starts_with("route RD takes 2, not 1"), "{failure}");
}

/// A solution in `i32` is right within the classic limits.
mod ordinary {
    use super::*;
    dungeon_testkit::solver_suite!(
        Mistake::ALL.iter().find(|m| m.name() == "overflow").unwrap(),
        classic
    );
}
