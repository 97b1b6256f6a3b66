//! The shared tests. Only a route needs cuts, so only the routers' suite reaches them.

dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::default());

mod fewest_cuts {
    dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::with_k(0).leaf(64));
}

mod most_cuts {
    dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::with_k(usize::MAX).leaf(8));
}

mod smallest_leaves {
    dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::with_k(2).leaf(0));
}

#[test]
fn every_leaf_gives_the_route_of_the_table() {
    use dungeon_checkpoint::{Checkpoint, Router};
    for (rows, cols) in [(16, 16), (5, 40), (65, 65), (150, 131)] {
        let grid = dungeon_testkit::Pattern::Ties.grid(rows, cols, 1).unwrap();
        let route = dungeon_table::Bits.route(&grid);
        for leaf in [1, 2, 3, 4, 7, 17, 63, 64, usize::MAX] {
            for k in [2, 3, 12, usize::MAX] {
                let router = Checkpoint::with_k(k).leaf(leaf);
                assert!(router.route(&grid) == route, "{rows}x{cols}, {router:?}");
            }
        }
    }
}

#[test]
fn memory_grows_with_k_from_two_on() {
    use dungeon_checkpoint::{Checkpoint, Router};
    let [zero, two, seven] = [0, 2, 7].map(|k| Checkpoint::with_k(k).route_memory(5000, 5000));
    assert!(zero == two && two < seven);
}

/// The shared suite's grids are mostly too small to be cut.
#[test]
fn routes_through_levels_and_slabs_are_those_of_the_table() {
    use dungeon_checkpoint::{Checkpoint, Router};
    use dungeon_testkit::Pattern::{Corridor, Heavy, Ties};
    let shapes = [
        (257, 257),
        (1100, 1050),
        (260, 5000),
        (4000, 300),
        (3, 40_000),
        (20, 33_000),
        (2100, 3),
        (2100, 40),
    ];
    for pattern in [Corridor, Heavy, Ties] {
        for (rows, cols) in shapes {
            let grid = pattern.grid(rows, cols, 1).unwrap();
            let route = dungeon_table::Bits.route(&grid);
            for k in [2, 3, 12, usize::MAX] {
                assert!(
                    Checkpoint::with_k(k).route(&grid) == route,
                    "{pattern} {rows}x{cols}, k={k}"
                );
            }
        }
    }
}
