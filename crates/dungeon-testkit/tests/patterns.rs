//! The patterns give the cells that they promise.

use dungeon_testkit::{Pattern, cells_in};

const SHAPES: [(usize, usize); 10] =
    [(1, 1), (1, 9), (9, 1), (2, 2), (2, 41), (41, 3), (30, 30), (7, 1024), (501, 9), (3, 7001)];

#[test]
fn streamed_cells_are_those_of_the_grid() {
    for &pattern in Pattern::ALL {
        for ((rows, cols), seed) in SHAPES.into_iter().zip(0..) {
            let streamed: Vec<_> = pattern.cells(rows, cols, seed).collect();
            let held = pattern.grid(rows, cols, seed).unwrap().into_cells();
            assert!(streamed == held, "{pattern} {rows}x{cols}");
        }
        assert_eq!(pattern.cells(0, 5, 0).chain(pattern.cells(5, 0, 0)).count(), 0);
    }
    assert!(cells_in(-1000..=200, 3).take(35).eq(Pattern::Mixed.cells(5, 7, 3)));
}

#[test]
fn rivals_keep_to_the_classic_range() {
    for (rows, cols) in SHAPES {
        let mut cells = (0..20).flat_map(|seed| Pattern::Rivals.cells(rows, cols, seed));
        assert!(cells.all(|cell| cell.abs() <= 1000), "{rows}x{cols}");
    }
}
