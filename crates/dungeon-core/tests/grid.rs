//! Building and reading grids.

use dungeon_core::{Grid, GridError};

fn message(grid: Result<Grid, GridError>) -> String {
    grid.unwrap_err().to_string()
}

#[test]
fn errors_say_which_and_where() {
    for rows in [vec![], vec![vec![]], vec![vec![], vec![]]] {
        assert_eq!(Grid::from_rows(&rows), Err(GridError::Empty));
        assert_eq!(Grid::try_from(rows), Err(GridError::Empty));
    }
    for (rows, expected) in [
        (vec![vec![1], vec![3, -9]], "row 2 has 2 cells, row 1 has 1"),
        (vec![vec![1, 2], vec![3, 4], vec![5]], "row 3 has 1 cell, row 1 has 2"),
        (vec![vec![], vec![1]], "row 2 has 1 cell, row 1 has 0"),
    ] {
        assert_eq!(message(Grid::from_rows(&rows)), expected);
        assert_eq!(message(rows.try_into()), expected);
    }
    assert_eq!(message(Grid::new(0, 3, vec![])), "the grid has no cells");
    assert_eq!(message(Grid::new(2, 3, vec![0; 5])), "a 2x3 grid takes 6 cells, not 5");
    assert!(matches!(Grid::new(usize::MAX / 2 + 1, 2, vec![]), Err(GridError::Size { .. })));
}

#[test]
fn a_route_too_long_for_health_is_refused() {
    let longest = u32::MAX as usize;
    assert_eq!(dungeon_core::check_shape(1, longest), Ok(()));
    assert_eq!(
        dungeon_core::check_shape(2, longest),
        Err(GridError::TooLarge { rows: 2, cols: longest })
    );
}

#[test]
fn every_way_to_build_gives_the_same_rows() {
    // The widths around 1024 are stored with padding.
    for (rows, cols) in [(1, 1), (2, 3), (20, 1008), (20, 1009), (9, 1024), (20, 2063), (1, 1024)] {
        let cells: Vec<i32> = (1..).take(rows * cols).collect();
        let nested: Vec<_> = cells.chunks(cols).map(<[i32]>::to_vec).collect();
        let grid = Grid::new(rows, cols, cells.clone()).unwrap();
        assert_eq!((grid.rows(), grid.cols()), (rows, cols));
        assert!(grid.iter_rows().eq(&nested));
        assert!((0..rows).all(|row| grid.row(row) == nested[row] && grid[row] == nested[row]));
        assert_eq!(grid[(rows - 1, cols - 1)], cells[rows * cols - 1]);
        assert_eq!(Grid::from_rows(&nested).unwrap(), grid);
        assert_eq!(Grid::from_fn(rows, cols, |row, col| nested[row][col]).unwrap(), grid);
        assert_eq!(Grid::try_from(nested).unwrap(), grid);
        assert_eq!(Grid::from(grid.view()), grid);
        assert_eq!(grid.into_cells(), cells);
    }
}

#[test]
#[should_panic(expected = "out of bounds")]
fn a_column_past_the_end_is_not_the_next_row() {
    let _ = Grid::from_rows([[1, 2], [3, 4]]).unwrap()[(0, 2)];
}

#[test]
fn it_prints_as_a_literal() {
    let grid = Grid::from_rows([[1, -2], [3, 4]]).unwrap();
    assert_eq!(format!("{grid} {grid:?}"), "[[1,-2],[3,4]] Grid([[1,-2],[3,4]])");
}

#[test]
fn rows_near_a_multiple_of_4_kib_are_moved_apart() {
    let stride = |rows, cols| {
        let grid = Grid::new(rows, cols, vec![1; rows * cols]).unwrap();
        let stride = (grid[1].as_ptr().addr() - grid[0].as_ptr().addr()) / 4;
        assert_eq!(Grid::memory((rows, cols)), (4 * rows * stride) as u64);
        stride
    };
    let strides = [15, 1008, 1009, 1039, 1040, 3072].map(|cols| stride(9, cols));
    assert_eq!((strides, stride(8, 1024)), ([15, 1008, 1104, 1104, 1040, 3152], 1024));
}

#[test]
fn a_cell_can_be_changed() {
    let mut grid = Grid::from_rows([[1, 2], [3, 4]]).unwrap();
    (grid[(0, 1)], grid[1][0]) = (-2, -3);
    assert_eq!(grid, Grid::from_rows([[1, -2], [-3, 4]]).unwrap());
}

#[test]
fn from_fn_refuses_before_it_asks_for_a_cell() {
    let from_fn = |rows, cols| Grid::from_fn(rows, cols, |_, _| unreachable!());
    assert_eq!(from_fn(0, 5), Err(GridError::Empty));
    for (rows, cols) in [(1 << 30, 1 << 30), (usize::MAX, usize::MAX)] {
        assert_eq!(from_fn(rows, cols), Err(GridError::TooLarge { rows, cols }));
    }
}
