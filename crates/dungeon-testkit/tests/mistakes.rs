//! The known wrong solvers are wrong, and the suite says so.

mod common;

use std::time::Duration;

use common::pruned;
use dungeon_testkit::{
    Grid, GridView, Health, Mistake, Move, Route, Router, Solver, brute_force,
    cases::{Limits, every_grid},
    shrink,
    study::{Study, Value},
    suite, survives,
};

fn fails(mistake: &Mistake, grid: &Grid) -> bool {
    mistake.min_health(grid) != brute_force(grid)
}

fn best_route(grid: &Grid) -> Route {
    let need = |row, col| brute_force(grid.view().part(row..grid.rows(), col..grid.cols()));
    Route::follow(grid.view(), |row, col| Move::best(need(row + 1, col), need(row, col + 1)))
}

/// Every grid of `len` small cells but for long single rows and columns.
fn grids_of(len: usize) -> impl Iterator<Item = Grid> {
    let rows = (1..=len)
        .filter(move |&rows| len.is_multiple_of(rows) && (len < 6 || (1 < rows && rows < len)));
    rows.flat_map(move |rows| every_grid(rows, len / rows, &[-3, -2, -1, 0, 2]))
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
        // Past eight cells there are too many grids to try.
        for len in 1..(grid.rows() * grid.cols()).min(9) {
            let smaller = grids_of(len).find(|grid| fails(mistake, grid));
            assert_eq!(smaller, None, "{name}");
        }
    }
}

#[test]
fn a_study_finds_where_each_counterexample_goes_wrong() {
    let faults = Mistake::ALL.iter().map(|mistake| {
        let grid = mistake.counterexample();
        let study = Study::of(mistake, &grid, &best_route(&grid));
        assert_eq!(study.answer, mistake.min_health(&grid));
        study.fault
    });
    let first = Some((0, 0));
    let (forward, backward) = ([Some((1, 2)); 2], [first; 5]);
    let rest = [None, first, Some((1, 2)), Some((2, 2))];
    assert_eq!(faults.collect::<Vec<_>>(), [&forward[..], &backward, &rest].concat());
}

#[test]
fn a_forward_study_has_a_fault_just_when_it_is_wrong() {
    let mut wrong = 0;
    for grid in every_grid(2, 4, &[-2, -1, 0, 2]).step_by(7) {
        let best = best_route(&grid);
        for mistake in &Mistake::ALL[..2] {
            let study = Study::of(mistake, &grid, &best);
            assert_eq!(study.fault.is_some(), fails(mistake, &grid), "{grid}");
            let Value::Ways(ways) = &study.values[7] else { panic!("{grid}") };
            assert_eq!(ways[0].start(), study.answer, "{grid}");
            wrong += usize::from(study.fault.is_some());
        }
    }
    assert!(wrong > 100, "{wrong}");
}

/// The suite judges most answers by `survives`, so here that is held to answers from elsewhere.
#[test]
fn the_judge_gives_the_known_answers() {
    let known: [(&[&[i32]], Health); 13] = [
        (&[&[-2, -3, 3], &[-5, -10, 1], &[10, 30, -5]], 7),
        (&[&[0]], 1),
        (&[&[1000]], 1),
        (&[&[-1000, -1000, 0]], 2001),
        (&[&[3, -20, 30], &[-3, 4, 0]], 1),
        (&[&[0, 0, 0], &[-1, 0, 0], &[2, 0, -2]], 2),
        (&[&[-5, 1, 3], &[30, -10, -3], &[10, -5, -2]], 6),
        (&[&[-2, -2, 2, -2], &[-1, 0, 0, -1]], 5),
        (&[&[0, -2, 2, 0], &[0, -1, 2, -1], &[0, 0, 0, -2]], 2),
        (&[&[-1000; 34]], 34_001),
        (&[&[-1000; 200][..]; 200], 399_001),
        (&[&[-2_000_000_000, -2_000_000_000]], 4_000_000_001),
        (&[&[i32::MIN, i32::MIN], &[i32::MIN, i32::MAX]], 4_294_967_297),
    ];
    for (rows, answer) in known {
        let grid = Grid::from_rows(rows).unwrap();
        assert!(survives(&grid, answer) && !survives(&grid, answer - 1), "{grid}");
    }
}

#[test]
fn the_suite_rejects_every_mistake() {
    for mistake in Mistake::ALL {
        let name = mistake.name();
        let failure = suite::gives_the_known_answers(mistake, Limits::WIDE).expect_err(name);
        assert!(failure.contains("Grid::from_rows([["), "{failure}");
        // Small random grids almost never have three ways to a cell.
        let small = suite::agrees_with_brute_force(mistake, Limits::WIDE);
        assert!(small.is_err() || name == "pruned-frontier", "{name}");
        assert!(
            suite::answer_survives_and_one_less_does_not(mistake, Limits::WIDE).is_err(),
            "{name}"
        );
        assert_eq!(
            suite::gives_the_known_answers(mistake, Limits::CLASSIC).is_ok(),
            name == "overflow"
        );
    }
}

#[test]
fn tiny_grids_catch_the_mistakes_that_need_no_large_number_or_third_way() {
    let passes = |mistake: &&Mistake| suite::solves_tiny_grids(mistake, Limits::WIDE).is_ok();
    let passing: Vec<_> = Mistake::ALL.iter().filter(passes).map(Solver::name).collect();
    assert_eq!(passing, ["small-infinity", "fixed-bound", "overflow", "pruned-frontier"]);
}

#[test]
fn a_failure_shows_the_shrunk_grid() {
    let zero_health = Mistake::ALL.iter().find(|mistake| mistake.name() == "zero-health").unwrap();
    let failure =
        suite::handles_long_sides_and_extreme_cells(zero_health, Limits::WIDE).unwrap_err();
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
        fn min_health_of(&self, grid: GridView) -> Health {
            assert!(grid.cols() < 3);
            brute_force(grid)
        }
    }
    let failure = suite::agrees_with_brute_force(&Fragile, Limits::WIDE).unwrap_err();
    assert_eq!(failure, "the solver panicked, on this 1x3 grid:\nGrid::from_rows([[0,0,0]])");
}

#[test]
fn the_router_suite_rejects_a_poor_route() {
    struct RightFirst;
    impl Solver for RightFirst {
        fn name(&self) -> &'static str {
            "right-first"
        }
        fn min_health_of(&self, grid: GridView) -> Health {
            brute_force(grid)
        }
    }
    impl Router for RightFirst {
        fn route_of(&self, grid: GridView) -> Route {
            Route::follow(grid, |_, _| Move::Right)
        }
    }
    let failure = suite::routes_on_fixed_grids(&RightFirst, Limits::WIDE).unwrap_err();
    assert!(failure.starts_with("route RD takes 2, not 1"), "{failure}");
}

#[test]
fn the_suites_reject_a_fault_that_only_views_show() {
    /// Takes any view for its first row.
    struct Shallow;
    impl Solver for Shallow {
        fn name(&self) -> &'static str {
            "shallow"
        }
        fn min_health(&self, grid: &Grid) -> Health {
            pruned(grid.view(), |_| ())
        }
        fn min_health_of(&self, view: GridView<'_>) -> Health {
            self.min_health(&view.part(0..1, 0..view.cols()).into())
        }
    }
    impl Router for Shallow {
        fn route_of(&self, view: GridView<'_>) -> Route {
            Route::follow(view.part(0..1, 0..view.cols()), |_, _| Move::Right)
        }
    }
    let failure = suite::solves_every_kind_of_view(&Shallow, Limits::WIDE).unwrap_err();
    assert_eq!(
        failure,
        "min_health gives 2, but min_health_of 1, through a flat slice, on this 2x1 grid:\n\
         Grid::from_rows([[0],[-1]])"
    );
    let failure = suite::routes_every_kind_of_view(&Shallow, Limits::WIDE).unwrap_err();
    assert!(failure.contains("through a flat slice, on this 2x1 grid"), "{failure}");
}

/// A solution in `i32` is right within the classic limits.
mod ordinary {
    use super::*;
    dungeon_testkit::solver_suite!(
        Mistake::ALL.iter().find(|mistake| mistake.name() == "overflow").unwrap(),
        classic
    );
}
