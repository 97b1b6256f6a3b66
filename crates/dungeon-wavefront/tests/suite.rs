//! The shared tests. Their grids are too small for the default tiles, which `tiles.rs` tests.

mod scalar_tiles {
    dungeon_testkit::solver_suite!(dungeon_wavefront::Wavefront::with_tile(3, 5));
}

mod vector_tiles {
    dungeon_testkit::solver_suite!(dungeon_wavefront::Wavefront::with_tile(35, 61));
}

mod diagonal {
    dungeon_testkit::solver_suite!(dungeon_wavefront::Diagonal);
}
