//! The tests behind `solver_suite!` and `router_suite!`. Each returns its failure as a message.

use dungeon_core::{Grid, Health, Route, Router, Solver, survives};
use proptest::prelude::*;

use crate::{
    brute_force,
    cases::{Limits, edges, grid_of, known, patterned, rivals, tiny},
    property::{Checked, for_each, for_random, large, seed, small, small_or_large},
    views::through_each_view,
};

/// Passes if the condition holds, and otherwise fails with the message.
macro_rules! ensure {
    ($holds:expr, $($message:tt)*) => {
        if $holds { Ok(()) } else { Err(format!($($message)*)) }
    };
}

pub fn gives_the_known_answers(solver: &dyn Solver, limits: Limits) -> Checked {
    for_each(known(limits), |grid| obeys_the_rules(solver, grid))
}

pub fn takes_nested_rows(solver: &dyn Solver, limits: Limits) -> Checked {
    for bad in [vec![], vec![vec![]], vec![vec![1], vec![3, -9]]] {
        ensure!(
            solver.calculate_minimum_hp(&bad).is_err(),
            "calculate_minimum_hp accepts {bad:?}"
        )?;
    }
    for_random(32, small(limits), |grid| {
        let rows: Vec<_> = grid.iter_rows().map(Vec::from).collect();
        let (nested, health) = (solver.calculate_minimum_hp(&rows), solver.min_health(grid));
        ensure!(
            nested == Ok(health),
            "calculate_minimum_hp gives {nested:?}, but min_health {health}"
        )
    })
}

pub fn agrees_with_brute_force(solver: &dyn Solver, limits: Limits) -> Checked {
    for_random(1000, small(limits), |grid| matches_every_route(solver, grid))
}

pub fn answer_survives_and_one_less_does_not(solver: &dyn Solver, limits: Limits) -> Checked {
    for_random(200, large(limits), |grid| obeys_the_rules(solver, grid))
}

pub fn handles_long_sides_and_extreme_cells(solver: &dyn Solver, limits: Limits) -> Checked {
    for_each(edges(limits), |grid| obeys_the_rules(solver, grid))
}

pub fn transposing_keeps_the_answer(solver: &dyn Solver, limits: Limits) -> Checked {
    for_random(200, small_or_large(limits), |grid| {
        let transposed = grid_of(grid.cols(), grid.rows(), |row, col| grid[(col, row)]);
        let (health, other) = (solver.min_health(grid), solver.min_health(&transposed));
        ensure!(health == other, "got {health}, but {other} for the transpose")
    })
}

pub fn raising_a_cell_never_raises_the_answer(solver: &dyn Solver, limits: Limits) -> Checked {
    for_random(100, small_or_large(limits), |grid| {
        let (health, len) = (solver.min_health(grid), grid.rows() * grid.cols());
        for index in (0..len).step_by(len.div_ceil(8)) {
            let at = (index / grid.cols(), index % grid.cols());
            let cell = grid[at].saturating_add(grid[at].saturating_abs() / 2 + 1).min(limits.high);
            let mut raised = grid.clone();
            raised[at] = cell;
            let other = solver.min_health(&raised);
            ensure!(
                other <= health,
                "got {health}, but {other} with cell {at:?} raised to {cell}"
            )?;
        }
        Ok(())
    })
}

pub fn solves_tiny_grids(solver: &dyn Solver, _: Limits) -> Checked {
    for_each(tiny(), |grid| matches_every_route(solver, grid))
}

pub fn picks_among_rival_routes(solver: &dyn Solver, limits: Limits) -> Checked {
    // Their shapes come round after eighteen.
    let grids = (any::<u64>(), 0..18_usize)
        .prop_map(|(seed, shape)| rivals(limits, seed).nth(shape).expect("they are endless"));
    for_random(180, grids, |grid| obeys_the_rules(solver, grid))
}

pub fn solves_every_kind_of_view(solver: &dyn Solver, limits: Limits) -> Checked {
    for_viewed(limits, |grid| {
        let answer = solver.min_health(grid);
        through_each_view(grid, |view| {
            let health = solver.min_health_of(view);
            ensure!(health == answer, "min_health gives {answer}, but min_health_of {health}")
        })
    })
}

pub fn routes_on_fixed_grids(router: &dyn Router, limits: Limits) -> Checked {
    let grids = known(limits).chain(rivals(limits, seed()).take(45)).chain(edges(limits));
    for_each(grids, |grid| routes_well(router, grid))
}

pub fn routes_on_random_grids(router: &dyn Router, limits: Limits) -> Checked {
    for_random(500, small_or_large(limits), |grid| routes_well(router, grid))
}

pub fn routes_every_kind_of_view(router: &dyn Router, limits: Limits) -> Checked {
    for_viewed(limits, |grid| {
        let answer = router.min_health(grid);
        through_each_view(grid, |view| replays(&router.route_of(view), grid, answer))
    })
}

fn matches_every_route(solver: &dyn Solver, grid: &Grid) -> Checked {
    let (health, answer) = (solver.min_health(grid), brute_force(grid));
    ensure!(health == answer, "got {health}, but the best of all routes takes {answer}")
}

fn obeys_the_rules(solver: &dyn Solver, grid: &Grid) -> Checked {
    let health = solver.min_health(grid);
    ensure!(survives(grid, health), "got {health}, which survives no route")?;
    ensure!(!survives(grid, health - 1), "got {health}, but {} is enough", health - 1)
}

fn routes_well(router: &dyn Router, grid: &Grid) -> Checked {
    obeys_the_rules(router, grid)?;
    replays(&router.route(grid), grid, router.min_health(grid))
}

fn replays(route: &Route, grid: &Grid, answer: Health) -> Checked {
    let replayed = Route::new(grid, route).map_err(|error| format!("route {route}: {error}"))?;
    ensure!(replayed == *route, "route {route} was made for another grid")?;
    ensure!(route.health() == answer, "route {route} takes {}, not {answer}", route.health())
}

/// Checks `property` on random grids of every size, and on each pattern at the longest side.
fn for_viewed(limits: Limits, property: impl Fn(&Grid) -> Checked) -> Checked {
    for_random(60, small_or_large(limits), &property)?;
    for pattern in limits.patterns() {
        for (rows, cols) in [(19, limits.side), (limits.side, 19)] {
            for_each([patterned(pattern, rows, cols, seed())], &property)?;
        }
    }
    Ok(())
}
