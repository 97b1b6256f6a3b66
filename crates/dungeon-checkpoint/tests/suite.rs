//! The shared tests.

dungeon_testkit::solver_suite!(dungeon_checkpoint::Checkpoint::default());
dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::default());

mod fewest_cuts {
    dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::with_k(0));
}

mod most_cuts {
    dungeon_testkit::router_suite!(dungeon_checkpoint::Checkpoint::with_k(usize::MAX));
}
