//! Feeding rows one at a time.

use dungeon_rolling::{GridError, Rolling, RowStream, Solver};
use dungeon_testkit::Pattern;

#[test]
fn a_stream_gives_the_grids_answer() {
    for &pattern in Pattern::ALL {
        let grid = pattern.grid(31, 17, 5).unwrap();
        let mut stream = RowStream::new();
        grid.iter_rows().rev().try_for_each(|row| stream.push(row)).unwrap();
        assert_eq!(stream.min_health(), Ok(Rolling.min_health(&grid)));
    }
}

#[test]
fn a_bad_row_is_refused_and_changes_nothing() {
    let mut stream = RowStream::new();
    assert_eq!(stream.push(&[]), Err(GridError::Empty));
    assert_eq!(stream.min_health(), Err(GridError::Empty));
    stream.push(&[-1, -2]).unwrap();
    assert_eq!(stream.push(&[5]), Err(GridError::Ragged { row: 1, len: 1, expected: 2 }));
    assert_eq!(stream.min_health(), Ok(4));
}
