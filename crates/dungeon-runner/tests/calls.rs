//! The time of calls. Only Rust runs by default; `--ignored` adds C++.

use std::{path::Path, time::Duration};

use dungeon_core::Grid;
use dungeon_runner::{Build, Failure, Mode, Timer};

/// So long that only a hang can reach it.
const TIMEOUT: Duration = Duration::from_secs(600);

fn build(extension: &str, function: &str) -> Build {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions/ways");
    Build::new(&path.with_extension(extension), Mode::Timed, Some(function)).unwrap()
}

fn grid(rows: usize, cols: usize) -> Grid {
    let cell = |row, col| i32::try_from((row * 7919 + col * 104_729) % 1201).unwrap() - 1000;
    Grid::from_fn(rows, cols, cell).unwrap()
}

#[test]
#[ignore = "needs g++"]
fn making_and_destroying_the_object_is_timed() {
    let mut timer = Timer::start(&build("cpp", "Sleepy::solve"), &grid(2, 2), TIMEOUT).unwrap();
    assert!(timer.time(1).unwrap() >= Duration::from_millis(100));
}

#[test]
fn no_grid_is_seen_twice_and_all_are_within_the_limits() {
    let grid = Grid::from_fn(2, 2, |_, _| 999).unwrap();
    let mut timer = Timer::start(&build("rs", "once_each"), &grid, TIMEOUT).unwrap();
    for calls in [1, 1, 1500, 1500, 7, 100_000, 2001, 1] {
        timer.time(calls).unwrap();
    }
}

#[test]
fn every_timed_call_is_verified() {
    let mut timer = Timer::start(&build("rs", "wrong_at_seven"), &grid(1, 1), TIMEOUT).unwrap();
    assert_eq!(timer.time(2001), Err(Failure::Wrong { said: "-1".into(), right: 1 }));
}

#[test]
fn a_crash_is_told_with_its_cause() {
    let build = build("rs", "panics");
    let timed = Timer::start(&build, &grid(2, 2), TIMEOUT).unwrap().time(1).unwrap_err();
    assert_eq!(timed, Failure::Crashed("crashed (exit status: 101): no way out".into()));
    assert_eq!(build.weigh(&grid(2, 2), TIMEOUT), Err(timed));
}
