//! The shared tests.

dungeon_testkit::solver_suite!(dungeon_rolling::Rolling);
