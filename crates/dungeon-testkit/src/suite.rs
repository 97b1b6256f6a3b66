//! The tests behind `solver_suite!` and `router_suite!`. Each returns its failure as a message.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use dungeon_core::{Grid, Health, Route, Router, Solver, survives};
use proptest::{
    collection::vec, prelude::*, sample::select, strategy::ValueTree, test_runner::TestRunner,
};

use crate::{
    brute_force,
    cases::{Limits, edges, known, patterned, rivals, tiny},
    grids::grid_of,
    shrink,
    views::through_each_view,
};

type Outcome = Result<(), String>;

macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            return Err(format!($($message)*));
        }
    };
}

pub fn gives_the_known_answers(solver: &dyn Solver, limits: Limits) -> Outcome {
    for (grid, answer) in known(limits) {
        // The rules say what is wrong with a shrunk grid, whose answer is not on the list.
        hold([grid.clone()], |grid| obeys_the_rules(solver, grid))?;
        ensure!(solver.min_health(&grid) == answer, "the answer is not {answer} on\n{grid}");
    }
    Ok(())
}

pub fn takes_nested_rows(solver: &dyn Solver, limits: Limits) -> Outcome {
    for bad in [vec![], vec![vec![]], vec![vec![1], vec![3, -9]]] {
        ensure!(solver.calculate_minimum_hp(&bad).is_err(), "calculate_minimum_hp accepts {bad:?}");
    }
    hold(sample(32, &small(limits)), |grid| {
        let rows: Vec<_> = grid.iter_rows().map(<[i32]>::to_vec).collect();
        let (nested, health) = (solver.calculate_minimum_hp(&rows), solver.min_health(grid));
        ensure!(
            nested == Ok(health),
            "calculate_minimum_hp gives {nested:?}, but min_health {health}"
        );
        Ok(())
    })
}

pub fn agrees_with_brute_force(solver: &dyn Solver, limits: Limits) -> Outcome {
    hold(sample(1000, &small(limits)), |grid| matches_every_route(solver, grid))
}

pub fn answer_survives_and_one_less_does_not(solver: &dyn Solver, limits: Limits) -> Outcome {
    hold(sample(200, &large(limits)), |grid| obeys_the_rules(solver, grid))
}

pub fn handles_long_sides_and_extreme_cells(solver: &dyn Solver, limits: Limits) -> Outcome {
    hold(edges(limits), |grid| obeys_the_rules(solver, grid))
}

pub fn transposing_keeps_the_answer(solver: &dyn Solver, limits: Limits) -> Outcome {
    hold(sample(200, &prop_oneof![small(limits), large(limits)]), |grid| {
        let transposed = grid_of(grid.cols(), grid.rows(), |row, col| grid[(col, row)]);
        let (health, other) = (solver.min_health(grid), solver.min_health(&transposed));
        ensure!(health == other, "got {health}, but {other} for the transpose");
        Ok(())
    })
}

pub fn raising_a_cell_never_raises_the_answer(solver: &dyn Solver, limits: Limits) -> Outcome {
    hold(sample(100, &prop_oneof![3 => small(limits), 1 => large(limits)]), |grid| {
        let (health, len) = (solver.min_health(grid), grid.rows() * grid.cols());
        for at in (0..len).step_by(len.div_ceil(8)).map(|at| (at / grid.cols(), at % grid.cols())) {
            let cell = grid[at]
                .saturating_add(grid[at].saturating_abs() / 2 + 1)
                .min(*limits.cells().end());
            let raised = grid_of(grid.rows(), grid.cols(), |row, col| {
                if (row, col) == at { cell } else { grid[(row, col)] }
            });
            let other = solver.min_health(&raised);
            ensure!(other <= health, "got {health}, but {other} with cell {at:?} raised to {cell}");
        }
        Ok(())
    })
}

pub fn testkit_solves_tiny_grids(solver: &dyn Solver, _: Limits) -> Outcome {
    hold(tiny(), |grid| matches_every_route(solver, grid))
}

pub fn testkit_picks_among_rival_routes(solver: &dyn Solver, limits: Limits) -> Outcome {
    hold(rivals(limits, 0).take(180), |grid| obeys_the_rules(solver, grid))
}

pub fn testkit_solves_every_kind_of_view(solver: &dyn Solver, limits: Limits) -> Outcome {
    hold(viewed(limits), |grid| {
        let answer = solver.min_health(grid);
        through_each_view(grid, |view| {
            let health = solver.min_health_of(view);
            ensure!(health == answer, "min_health gives {answer}, but min_health_of {health}");
            Ok(())
        })
    })
}

pub fn routes_on_fixed_grids(router: &dyn Router, limits: Limits) -> Outcome {
    let known = known(limits).into_iter().map(|(grid, _)| grid);
    hold(known.chain(rivals(limits, 0).take(45)).chain(edges(limits)), |grid| {
        routes_well(router, grid)
    })
}

pub fn routes_on_random_grids(router: &dyn Router, limits: Limits) -> Outcome {
    hold(sample(500, &prop_oneof![small(limits), large(limits)]), |grid| routes_well(router, grid))
}

pub fn testkit_routes_every_kind_of_view(router: &dyn Router, limits: Limits) -> Outcome {
    hold(viewed(limits), |grid| {
        let answer = router.min_health(grid);
        through_each_view(grid, |view| replays(&router.route_of(view), grid, answer))
    })
}

fn matches_every_route(solver: &dyn Solver, grid: &Grid) -> Outcome {
    let (health, answer) = (solver.min_health(grid), brute_force(grid));
    ensure!(health == answer, "got {health}, but the best of all routes takes {answer}");
    Ok(())
}

fn obeys_the_rules(solver: &dyn Solver, grid: &Grid) -> Outcome {
    let health = solver.min_health(grid);
    ensure!(survives(grid, health), "got {health}, which survives no route");
    ensure!(!survives(grid, health - 1), "got {health}, but {} is enough", health - 1);
    Ok(())
}

fn routes_well(router: &dyn Router, grid: &Grid) -> Outcome {
    obeys_the_rules(router, grid)?;
    replays(&router.route(grid), grid, router.min_health(grid))
}

fn replays(route: &Route, grid: &Grid, answer: Health) -> Outcome {
    let replayed = Route::new(grid, route.moves().iter().copied())
        .map_err(|error| format!("route {route}: {error}"))?;
    ensure!(replayed == *route, "route {route} was made for another grid");
    ensure!(route.health() == answer, "route {route} takes {}, not {answer}", route.health());
    Ok(())
}

/// Checks `property` on each grid, and shrinks the first on which it fails or panics.
fn hold(grids: impl IntoIterator<Item = Grid>, property: impl Fn(&Grid) -> Outcome) -> Outcome {
    let failure = |grid: &Grid| match catch_unwind(AssertUnwindSafe(|| property(grid))) {
        Ok(outcome) => outcome.err(),
        Err(_) => Some("the solver panicked".to_owned()),
    };
    let Some((grid, first)) =
        grids.into_iter().find_map(|grid| failure(&grid).map(|why| (grid, why)))
    else {
        return Ok(());
    };
    let mut why = first;
    let grid = shrink(grid, Duration::from_secs(10), |grid| {
        failure(grid).map(|latest| why = latest).is_some()
    });
    Err(format!("{why}, on this {}x{} grid:\nGrid::from_rows({grid})", grid.rows(), grid.cols()))
}

/// The same `count` grids at every run.
fn sample(count: usize, grids: &impl Strategy<Value = Grid>) -> impl Iterator<Item = Grid> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(move |_| grids.new_tree(&mut runner).expect("nothing is filtered").current())
}

/// Up to 6x6: of tiny cells, of any cells, or mostly of the lowest and highest.
fn small(limits: Limits) -> impl Strategy<Value = Grid> {
    let (low, high) = limits.cells().into_inner();
    let cells = [
        (-4..=3).boxed(),
        (-1000..=600).boxed(),
        (low..=high).boxed(),
        select(vec![low, low + 1, -1, 0, high]).boxed(),
    ];
    (1..=6_usize, 1..=6_usize, 0..cells.len()).prop_flat_map(move |(rows, cols, kind)| {
        vec(cells[kind].clone(), rows * cols)
            .prop_map(move |cells| grid_of(rows, cols, |row, col| cells[row * cols + col]))
    })
}

/// Up to 90x90, of every pattern within the limits.
fn large(limits: Limits) -> impl Strategy<Value = Grid> {
    (select(limits.patterns()), 1..=90_usize, 1..=90_usize, any::<u64>())
        .prop_map(|(pattern, rows, cols, seed)| patterned(pattern, rows, cols, seed))
}

/// The grids to solve through views: of every size, and of each pattern at the longest side.
fn viewed(limits: Limits) -> impl Iterator<Item = Grid> {
    let random: Vec<_> = sample(60, &prop_oneof![small(limits), large(limits)]).collect();
    let long = limits.patterns().into_iter().flat_map(move |pattern| {
        [(19, limits.side()), (limits.side(), 19)]
            .map(|(rows, cols)| patterned(pattern, rows, cols, 0))
    });
    random.into_iter().chain(long)
}
