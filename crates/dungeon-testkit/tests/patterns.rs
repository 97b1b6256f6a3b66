//! The patterns give the cells that they promise.

mod common;

use std::collections::BTreeSet;

use common::pruned;
use dungeon_testkit::{Pattern, cells_in};

const SHAPES: [(usize, usize); 10] =
    [(1, 1), (1, 9), (9, 1), (2, 2), (2, 41), (41, 3), (30, 30), (7, 1024), (501, 9), (3, 7001)];

#[test]
fn a_pattern_fills_any_shape() {
    for &pattern in Pattern::ALL {
        for ((rows, cols), seed) in SHAPES.into_iter().zip(0..) {
            let count = pattern.cells(rows, cols, seed).count();
            assert_eq!(count, rows * cols, "{pattern} {rows}x{cols}");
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

#[test]
fn a_rival_comes_with_each_two_cells_of_the_longer_side() {
    for (rows, cols, rivals) in
        [(2, 41, 20), (41, 3, 20), (61, 61, 30), (501, 9, 167), (3, 7251, 241)]
    {
        let mut most = 0;
        pruned(Pattern::Rivals.grid(rows, cols, 1).unwrap().view(), |ways| {
            most = most.max(ways.len());
        });
        // Leaving the rail before its first pit makes one more.
        assert!((rivals..=rivals + 1).contains(&most), "{rows}x{cols} has {most}");
    }
}

#[test]
fn any_rival_may_win() {
    let winner = |seed| {
        let grid = Pattern::Rivals.grid(4, 40, seed).unwrap();
        let dips = grid.row(0).iter().scan(0, |sum, &cell| {
            *sum += i64::from(cell);
            Some(1 - *sum)
        });
        let answer = pruned(grid.view(), |_| ());
        dips.step_by(2).position(|need| need == answer).unwrap()
    };
    assert!((0..200).map(winner).collect::<BTreeSet<_>>().into_iter().eq(0..20));
}

/// Users keep seeds, so this grid can never change.
#[test]
fn a_seed_always_gives_the_same_rivals() {
    assert_eq!(
        Pattern::Rivals.grid(4, 12, 0).unwrap().to_string(),
        "[[-29,104,-178,201,-256,290,-364,405,-458,529,-558,612],[-1,0,-1,0,0,0,-1,0,-1,0,-1,0],\
         [-1,0,-1,0,0,0,-1,0,-1,0,0,0],[0,0,0,0,0,0,0,0,0,0,0,-612]]"
    );
}

#[test]
fn a_pattern_is_parsed_from_its_name() {
    for &pattern in Pattern::ALL {
        assert_eq!(pattern.to_string().parse(), Ok(pattern));
        assert_eq!(format!("{pattern:?}").parse(), Ok(pattern));
    }
    let error = "mixd".parse::<Pattern>().unwrap_err().to_string();
    assert!(
        error.starts_with("there is no pattern \"mixd\"; choose from [Mixed, Corridor,"),
        "{error}"
    );
}
