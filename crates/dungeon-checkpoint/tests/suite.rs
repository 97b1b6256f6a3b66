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
fn k_is_as_given_but_at_least_two() {
    let ks = [0, 1, 2, 7].map(|k| dungeon_checkpoint::Checkpoint::with_k(k).k());
    assert_eq!(ks, [2, 2, 2, 7]);
}
