//! Every strategy against every other.

use dungeon_catalog::{Grid, Strategy, strategies};
use dungeon_testkit::Pattern;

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

#[test]
fn all_give_the_same_answer() {
    let strategies = strategies();
    for grid in grids() {
        let answer = strategies[0].as_solver().min_health(&grid);
        for strategy in &strategies {
            assert_eq!(strategy.as_solver().min_health(&grid), answer, "{strategy:?}");
        }
    }
}

#[test]
fn all_routers_agree_move_for_move() {
    let strategies = strategies();
    let settings = strategies.iter().flat_map(Strategy::settings).map(|(_, router)| &**router);
    let routers: Vec<_> =
        strategies.iter().filter_map(Strategy::as_router).chain(settings).collect();
    assert!(routers.len() > 3);
    for grid in grids().chain([Grid::new(150, 170, vec![0; 150 * 170]).unwrap()]) {
        let route = routers[0].route(&grid);
        for router in &routers {
            assert_eq!(router.route(&grid), route, "{}", router.name());
        }
    }
}

#[test]
fn each_is_named_and_described() {
    let strategies = strategies();
    let names: Vec<_> = strategies.iter().map(Strategy::name).collect();
    assert_eq!(
        names,
        [
            "table",
            "memo",
            "bits",
            "rolling",
            "bisect",
            "diagonal",
            "simd",
            "wavefront",
            "checkpoint",
            "frontier",
            "squeeze"
        ]
    );
    assert!(strategies.iter().all(|s| ![s.summary(), s.time(), s.space()].contains(&"")));
}
