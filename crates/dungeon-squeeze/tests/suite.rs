//! The shared tests.

dungeon_testkit::solver_suite!(dungeon_squeeze::Squeeze);
