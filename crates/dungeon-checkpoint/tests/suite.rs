//! The shared tests.

dungeon_testkit::solver_suite!(dungeon_checkpoint::Checkpoint::default());
dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::default());

mod fewest_cuts {
    dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::with_k(0));
}

mod most_cuts {
    dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::with_k(usize::MAX));
}

#[test]
fn memory_grows_with_k_from_two_on() {
    use dungeon_checkpoint::{Checkpoint, Router};
    let [zero, two, seven] = [0, 2, 7].map(|k| Checkpoint::with_k(k).route_memory(5000, 5000));
    assert!(zero == two && two < seven);
}
