//! What is particular to the table and to the memo.

use dungeon_table::{Grid, Memo, Router, Solver, Table};

#[test]
fn the_table_can_be_read() {
    let needs = Table.needs(&Grid::from_rows([[-2, -3, 3], [-5, -10, 1]]).unwrap());
    assert_eq!((needs.rows(), needs.cols()), (2, 3));
    assert_eq!([needs.row(0), needs.row(1)], [[6, 4, 1], [16, 11, 1]]);
    assert_eq!(needs[(1, 0)], 16);
}

#[test]
fn a_route_steps_towards_the_lower_need_and_right_on_a_tie() {
    let route = |rows: [[i32; 2]; 2]| Table.route(&Grid::from_rows(rows).unwrap()).to_string();
    assert_eq!(route([[2, -1], [1, 2]]), "DR");
    assert_eq!(route([[0, 0], [0, 0]]), "RD");
}

#[test]
fn a_long_route_does_not_overflow_the_call_stack() {
    assert_eq!(Memo.min_health(&Grid::new(2, 1_000_000, vec![-1; 2_000_000]).unwrap()), 1_000_002);
}
