//! The harnesses of the languages with a garbage collector: times and live bytes.
//!
//! Each `holds` file sets 100 kB aside as it loads, and solves the grid in place. The first cell
//! tells it what else to hold meanwhile.

use std::{path::Path, time::Duration};

use dungeon_core::Grid;
use dungeon_runner::{Build, Mode, Timer, Weight};

/// So long that only a hang can reach it.
const TIMEOUT: Duration = Duration::from_secs(600);

const NOTHING: i32 = -300;
/// One block of 40 kB.
const BLOCK: i32 = -301;
/// A new block of 4 kB for each row, which is then dropped.
const GARBAGE: i32 = -302;
/// A recursion 4000 calls deep.
const RECURSION: i32 = -303;

fn build(file: &str) -> Build {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions");
    Build::new(&folder.join(file), Mode::Timed, Some("calculateMinimumHP")).unwrap()
}

/// Some of its cells are among the small numbers that Python shares.
fn grid(first: i32) -> Grid {
    let cell = |row, col| i32::try_from((row * 7919 + col * 104_729) % 1201).unwrap() - 1000;
    let mut grid = Grid::from_fn(100, 100, cell).unwrap();
    grid[0][0] = first;
    grid
}

fn bytes(build: &Build, grid: &Grid) -> u64 {
    match build.weigh(grid, TIMEOUT).unwrap() {
        Weight::Known { bytes, .. } => bytes,
        Weight::Unknown(why) => panic!("{why}"),
    }
}

fn is_timed_and_weighed(file: &str) {
    let build = build(file);
    let mut timer =
        Timer::start(&build, &Grid::from_fn(3, 4, |_, _| -7).unwrap(), TIMEOUT).unwrap();
    assert!(!timer.time(900).unwrap().is_zero());

    let set_aside = bytes(&build, &grid(NOTHING));
    assert!((99_000..103_000).contains(&set_aside), "{set_aside}");

    // A frame takes from 16 to 1000 bytes. The last row's block may outlive the making of the next.
    let cases = [(BLOCK, 39_000..44_000), (GARBAGE, 3000..10_000), (RECURSION, 64_000..4_000_000)];
    for (first, expected) in cases {
        let held = bytes(&build, &grid(first)) - set_aside;
        assert!(expected.contains(&held), "{first}: {held}");
    }
}

#[test]
#[ignore = "needs go"]
fn go() {
    is_timed_and_weighed("holds.go");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    is_timed_and_weighed("holds.java");
}

#[test]
#[ignore = "needs a JDK"]
fn java_lists_that_are_overwritten_do_not_count() {
    let zeros_but_last = |row, col| if (row, col) == (49, 49) { -999 } else { 0 };
    let grid = Grid::from_fn(50, 50, zeros_but_last).unwrap();
    let bytes = bytes(&build("in_lists.java"), &grid);
    assert!(bytes < 1500, "{bytes}");
}

#[test]
#[ignore = "needs a JDK"]
fn a_java_memo_is_seen_at_its_deepest() {
    // The memo takes 40 kB. Only at the last cell are 200 frames of 100 bytes on the stack.
    let bytes = bytes(&build("memo.java"), &grid(NOTHING));
    assert!((58_000..62_000).contains(&bytes), "{bytes}");
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    is_timed_and_weighed("holds.js");
}

#[test]
#[ignore = "needs python3"]
fn python() {
    is_timed_and_weighed("holds.py");
}

#[test]
#[ignore = "needs node"]
fn javascript_that_probes_would_change_is_not_weighed() {
    let weight = build("reads_itself.js").weigh(&grid(NOTHING), TIMEOUT).unwrap();
    assert!(matches!(weight, Weight::Unknown(why) if why.contains("its answer changes")));
}
