//! Borrowing cells.

use std::{panic::catch_unwind, sync::Mutex};

use dungeon_core::{Grid, GridError, GridView};

const CELLS: [i32; 6] = [1, 2, 3, 4, 5, 6];

fn view() -> GridView<'static> {
    GridView::new(2, 3, &CELLS).unwrap()
}

#[test]
fn every_kind_shows_the_same_cells() {
    let (vecs, slices) = ([vec![1, 2, 3], vec![4, 5, 6]], [&CELLS[..3], &CELLS[3..]]);
    let grid = Grid::from(view());
    let views = [
        Ok(view()),
        GridView::with_stride(2, 3, 4, &[1, 2, 3, 9, 4, 5, 6]),
        GridView::with_stride(2, 3, 3, &[1, 2, 3, 4, 5, 6, 9, 9, 9, 9]),
        GridView::from_vecs(&vecs),
        GridView::from_slices(&slices),
        GridView::from_arrays(&[[1, 2, 3], [4, 5, 6]]),
        Ok((&grid).into()),
    ];
    for view in views.map(Result::unwrap) {
        assert_eq!(format!("{view:?}"), "GridView([[1,2,3],[4,5,6]])");
        assert_eq!((view.rows(), view.cols(), view[(1, 0)], view[0][2]), (2, 3, 4, 3));
        assert_eq!(view.part(0..2, 1..3).part(1..2, 1..2).to_string(), "[[6]]");
        assert_eq!(view, grid.view());
    }
}

#[test]
fn a_line_is_a_row_or_a_column_in_one_piece() {
    let (vecs, slices) = ([vec![1, 2, 3], vec![4, 5, 6]], [&CELLS[..3], &CELLS[3..]]);
    let views = [
        Ok(view()),
        GridView::with_stride(2, 3, 4, &[1, 2, 3, 9, 4, 5, 6]),
        GridView::from_vecs(&vecs),
        GridView::from_slices(&slices),
    ];
    for view in views.map(Result::unwrap) {
        assert_eq!(view.part(1..2, 1..3).line(), Some(&CELLS[4..]));
        assert_eq!([view.line(), view.part(0..2, 1..2).line()], [None, None]);
    }
    let column = GridView::new(6, 1, &CELLS).unwrap();
    assert_eq!(column.part(2..5, 0..1).line(), Some(&CELLS[2..5]));
}

#[test]
fn views_of_other_shapes_or_cells_differ() {
    assert_ne!(view(), GridView::new(3, 2, &CELLS).unwrap());
    assert_ne!(view(), view().part(0..1, 0..3));
    assert_ne!(view(), view().part(0..2, 0..2));
    assert_ne!(view(), GridView::from_arrays(&[[1, 2, 3], [4, 5, 7]]).unwrap());
}

#[test]
fn errors_say_what_does_not_fit() {
    let message = |view: Result<GridView, GridError>| view.unwrap_err().to_string();
    assert_eq!(message(GridView::new(2, 2, &CELLS)), "a 2x2 grid takes 4 cells, not 6");
    assert_eq!(message(GridView::from_vecs(&[])), "the grid has no cells");
    assert_eq!(message(GridView::with_stride(0, 3, 3, &CELLS)), "the grid has no cells");
    assert_eq!(message(GridView::from_arrays::<3>(&[])), "the grid has no cells");
    assert_eq!(message(GridView::from_arrays(&[[], []])), "the grid has no cells");
    assert_eq!(message(GridView::from_slices(&[&[1, 2], &[3]])), "row 2 has 1 cell, row 1 has 2");
    for stride in [0, 2, 4, usize::MAX] {
        assert_eq!(
            message(GridView::with_stride(2, 3, stride, &CELLS)),
            format!("6 cells do not hold 2 separate rows of 3 that start {stride} apart")
        );
    }
}

#[test]
fn nothing_outside_a_part_can_be_reached() {
    let part = view().part(0..1, 0..2);
    assert!(catch_unwind(|| part[(0, 2)]).is_err() && catch_unwind(|| part[(1, 0)]).is_err());
    let cells = [(0, 1), (0, 2), (1, 0), (usize::MAX, usize::MAX)];
    assert_eq!(cells.map(|(row, col)| part.get(row, col)), [Some(2), None, None, None]);
    for (rows, cols) in [(0..2, 0..1), (0..1, 1..3), (1..1, 0..1), (0..1, 1..1)] {
        assert!(catch_unwind(|| part.part(rows, cols)).is_err());
    }
}

#[test]
fn a_watcher_hears_of_each_read_in_the_whole_views_terms() {
    let heard = Mutex::new(Vec::new());
    let watcher = |rows, cols| heard.lock().unwrap().push((rows, cols));
    let view = view().watched(&watcher);
    let part = view.part(1..2, 1..3);
    let _ = (part.row(0), part[(0, 1)], part.peek(0), view.mark_read());
    assert_eq!(heard.into_inner().unwrap(), [(1..2, 1..3), (1..2, 2..3), (0..2, 0..3)]);
}

#[test]
fn nested_vectors_and_arrays_convert() {
    let (vecs, arrays) = (vec![vec![1, 2, 3], vec![4, 5, 6]], [[1, 2, 3], [4, 5, 6]]);
    assert_eq!(
        [GridView::try_from(&vecs), GridView::try_from(&vecs[..])],
        [Ok(view()), Ok(view())]
    );
    assert_eq!([(&arrays).try_into(), arrays[..].try_into()], [Ok(view()), Ok(view())]);
    assert!(GridView::try_from(&vec![vec![1], vec![]]).is_err());
}
