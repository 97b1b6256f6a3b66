//! The shared tests.

mod wavefront {
    dungeon_testkit::solver_suite!(dungeon_wavefront::Wavefront::default());
}

mod small_tiles {
    dungeon_testkit::solver_suite!(dungeon_wavefront::Wavefront::with_tile(19, 23));
}

mod diagonal {
    dungeon_testkit::solver_suite!(dungeon_wavefront::Diagonal);
}
