//! What is particular to the table and to the memo.

use dungeon_table::{Grid, Memo, Move, Router, Solver, Table};
use dungeon_testkit::arbitrary_grid;
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

#[test]
fn the_table_can_be_read() {
    let needs = Table.needs(&Grid::from_rows([[-2, -3, 3], [-5, -10, 1]]).unwrap());
    assert_eq!((needs.rows(), needs.cols()), (2, 3));
    assert_eq!([needs.row(0), needs.row(1)], [[6, 4, 1], [16, 11, 1]]);
    assert_eq!((needs[(1, 0)], needs[0][1]), (16, 4));
    assert!(needs.iter_rows().rev().eq([[16, 11, 1], [6, 4, 1]]));
    assert_eq!(needs.to_string(), "[[6,4,1],[16,11,1]]");
}

/// A place, and a change to its cell that is small, usual or as large as can be.
fn edits() -> impl Strategy<Value = (Index, Index, i32)> {
    (any::<Index>(), any::<Index>(), prop_oneof![-2..=2, -1000..=1000, any::<i32>()])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_updated_table_is_a_fresh_one(
        mut grid in arbitrary_grid(),
        batches in vec(vec(edits(), 1..4), 10),
    ) {
        let mut needs = Table.needs(&grid);
        for batch in batches {
            let mut places = Vec::new();
            for (row, col, change) in batch {
                let place = (row.index(grid.rows()), col.index(grid.cols()));
                grid[place] = grid[place].wrapping_add(change);
                places.push(place);
            }
            for place in places {
                needs.update(grid.view(), place);
            }
            prop_assert_eq!(&needs, &Table.needs(&grid));
        }
    }

    #[test]
    fn the_best_move_starts_the_best_route_from_any_cell(
        grid in arbitrary_grid(),
        (row, col) in any::<(Index, Index)>(),
    ) {
        let (row, col) = (row.index(grid.rows()), col.index(grid.cols()));
        let route = Table.route_of(grid.view().part(row..grid.rows(), col..grid.cols()));
        prop_assert_eq!(Table.needs(&grid).best_move((row, col)), route.into_iter().next());
    }
}

#[test]
fn the_best_move_is_right_on_a_tie_and_never_off_the_grid() {
    let needs = Table.needs(&Grid::from_rows([[0, 0], [0, 0]]).unwrap());
    let moves = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|place| needs.best_move(place));
    assert_eq!(moves, [Some(Move::Right), Some(Move::Down), Some(Move::Right), None]);
}

#[test]
#[should_panic = "the grid has another shape"]
fn a_table_is_not_updated_from_a_grid_of_another_shape() {
    let mut needs = Table.needs(&Grid::from_rows([[0, 0]]).unwrap());
    needs.update(&Grid::from_rows([[0], [0]]).unwrap(), (0, 0));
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
