//! Every strategy against every other.

use dungeon_catalog::{Grid, GridView, Roster, Task, strategies};
use dungeon_testkit::{
    Pattern, arbitrary_grid,
    property::{Checked, for_each, for_random},
    views::through_each_view,
};
use proptest::{collection::vec, prelude::*};

fn grids() -> impl Iterator<Item = Grid> {
    let shapes = [
        (1, 1),
        (1, 700),
        (700, 1),
        (2, 5000),
        (5000, 3),
        (33, 33),
        (97, 260),
        (40, 1024),
        (520, 490),
    ];
    Pattern::ALL
        .iter()
        .flat_map(move |pattern| shapes.map(|(rows, cols)| pattern.grid(rows, cols, 7).unwrap()))
}

/// Every strategy for the answer and for the route, and some settings. `Table`'s route is first.
fn tasks() -> Vec<Task> {
    let roster = Roster::with([]).unwrap();
    let settings = ["checkpoint:k", "checkpoint:k=2:leaf=1", "checkpoint:leaf=9:k=3"];
    let settings = settings.map(|text| roster.tasks(text, true).unwrap()).concat();
    let tiles = roster.task("wavefront:tile=5x7", false);
    roster.all(true).chain(settings).chain(roster.all(false)).chain(tiles).collect()
}

/// Whether all agree on the answer, and on the route move for move.
fn agree(tasks: &[Task], grid: &Grid, view: GridView) -> Checked {
    let (answer, route) = tasks[0].run(grid.view(), u64::MAX).unwrap();
    for task in tasks {
        let (given, moves) = task.run(view, u64::MAX).unwrap();
        if given != answer || (task.finds_route && moves != route) {
            return Err(format!("{} differs from table", task.label));
        }
    }
    Ok(())
}

#[track_caller]
fn assert_holds(checked: Checked) {
    if let Err(failure) = checked {
        panic!("{failure}");
    }
}

#[test]
fn all_agree_on_arbitrary_grids() {
    let tasks = tasks();
    assert_holds(for_random(300, arbitrary_grid(), |grid| agree(&tasks, grid, grid.view())));
}

#[test]
fn all_break_ties_alike() {
    let tasks = tasks();
    let rows = (1..20_usize).prop_flat_map(|cols| vec(vec(-2..=1, cols), 1..20));
    let grids = rows.prop_map(|rows| Grid::try_from(rows).unwrap());
    assert_holds(for_random(1000, grids, |grid| agree(&tasks, grid, grid.view())));
}

#[test]
fn all_agree_on_large_grids() {
    let tasks = tasks();
    let grids = grids().chain([Grid::new(150, 170, vec![0; 150 * 170]).unwrap()]);
    assert_holds(for_each(grids, |grid| agree(&tasks, grid, grid.view())));
}

#[test]
fn views_change_no_answer_and_no_route() {
    let roster = Roster::with([]).unwrap();
    let tasks: Vec<_> = roster.all(true).chain(roster.all(false)).collect();
    // Each grid is solved many times over, so take a few of each pattern and of each shape.
    assert_holds(for_each(grids().step_by(4), |grid| {
        through_each_view(grid, |view| agree(&tasks, grid, view))
    }));
}

#[test]
fn each_is_named_once_and_described() {
    let strategies = strategies();
    for strategy in &strategies {
        assert_eq!(strategies.iter().filter(|other| other.name() == strategy.name()).count(), 1);
        assert!(![strategy.summary(), strategy.time(), strategy.space()].contains(&""));
    }
}

#[test]
fn a_task_says_when_other_code_does_its_work() {
    let roster = Roster::with([]).unwrap();
    for (name, route, pattern, code) in [
        ("table", true, Pattern::Mixed, None),
        ("hirschberg", false, Pattern::Mixed, Some("rolling")),
        ("hirschberg", true, Pattern::Mixed, None),
        ("wavefront", false, Pattern::Mixed, Some("simd")),
        ("wavefront:tile=8", false, Pattern::Mixed, None),
        ("checkpoint:leaf=8", false, Pattern::Mixed, Some("simd")),
        ("checkpoint:leaf=8", true, Pattern::Mixed, None),
        ("checkpoint:leaf=300", true, Pattern::Mixed, Some("checkpoint without cuts")),
        ("squeeze", false, Pattern::Mixed, Some("simd")),
        ("squeeze", false, Pattern::Uniform, None),
    ] {
        let grid = pattern.grid(300, 300, 1).unwrap();
        assert_eq!(roster.task(name, route).unwrap().defers_to(grid.view()), code, "{name}");
    }
}
