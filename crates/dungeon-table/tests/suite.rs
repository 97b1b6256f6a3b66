//! The shared tests.

mod table {
    dungeon_testkit::solver_suite!(dungeon_table::Table);
    dungeon_testkit::router_suite!(dungeon_table::Table);
}

mod bits {
    dungeon_testkit::solver_suite!(dungeon_table::Bits);
    dungeon_testkit::router_suite!(dungeon_table::Bits);
}

mod memo {
    dungeon_testkit::solver_suite!(dungeon_table::Memo);
}
