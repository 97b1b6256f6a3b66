//! The harnesses of C, C++ and Rust: answers, times, live bytes and the stack. Only Rust's runs by
//! default. `--ignored` runs the other two, and `.ci/windows` runs those under Wine.

use std::{path::Path, time::Duration};

use dungeon_core::{Grid, Solver};
use dungeon_rolling::Rolling;
use dungeon_runner::{Build, Mode, Response, Timer, Weight};

/// So long that only a hang can reach it.
const TIMEOUT: Duration = Duration::from_secs(120);

/// The frames of the solution and of the system's allocator count too.
const FRAMES: u64 = 1000;

/// So do the harness's few static variables, once a file sets anything aside.
const HARNESS_STATICS: u64 = 1000;

fn build(file: &str, mode: Mode) -> Build {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions");
    Build::new(&folder.join(file), mode, None).unwrap()
}

/// As text, the other cells' bytes would end a line or a file on Windows.
fn grid(first: i32) -> Grid {
    let cells = [0x0a0d, 0x1a, -3000];
    let mut grid = Grid::from_fn(40, 50, |row, col| cells[(row * row + col) % 3]).unwrap();
    grid[0][0] = first;
    grid
}

fn weigh(build: &Build, first: i32) -> u64 {
    match build.weigh(&grid(first), TIMEOUT).unwrap() {
        Weight::Known { bytes, .. } => bytes,
        Weight::Unknown(why) => panic!("{why}"),
    }
}

#[track_caller]
fn assert_about(bytes: u64, kilobytes: i32) {
    let least = 1000 * u64::try_from(kilobytes).unwrap();
    assert!((least..least + FRAMES).contains(&bytes), "{bytes} bytes, for {kilobytes} kB");
}

/// The file holds as many kilobytes as its first cell says, and 8200 or 9000 of them on the stack.
fn serves(file: &str, ways: &[i32]) {
    let build = build(file, Mode::Timed);
    for &kilobytes in [0, 8200].iter().chain(ways) {
        assert_about(weigh(&build, kilobytes), kilobytes);
    }
    let mut timer = Timer::start(&build, &grid(0), TIMEOUT).unwrap();
    assert!(!timer.time(900).unwrap().is_zero());

    let ask = |first| build.start().unwrap().ask(&grid(first), TIMEOUT);
    let right = Rolling.min_health(&grid(8200));
    assert!(matches!(ask(8200).response, Response::Answer(said) if said == right));
    assert!(matches!(ask(9000).response, Response::Crash(Some(_))));
    assert!(ask(-1).printed.contains("last words\n"));
}

/// The file sets 100 kB aside as it loads, and holds 10 kB more in a call.
fn sets_aside(file: &str) {
    let bytes = weigh(&build(file, Mode::Timed), 0);
    assert!((110_000..110_000 + HARNESS_STATICS + FRAMES).contains(&bytes), "{bytes}");
}

#[test]
fn rust() {
    serves("holds.rs", &[8, 10, 20, 30]);
}

#[test]
fn rust_answers_when_the_first_cell_is_the_largest() {
    let grid = Grid::from_fn(1, 1, |_, _| i32::MAX).unwrap();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions/ways.rs");
    let build = Build::new(&path, Mode::Judged, Some("two_rows")).unwrap();
    assert!(matches!(build.start().unwrap().ask(&grid, TIMEOUT).response, Response::Answer(1)));
}

#[test]
fn rust_with_statics_and_its_own_allocator() {
    sets_aside("sets_aside.rs");
}

#[test]
#[ignore = "needs gcc"]
fn c() {
    serves("holds.c", &[10, 20, 30, 40, 50, 64]);
}

#[test]
#[ignore = "needs gcc"]
fn c_as_it_is_judged() {
    let grid = grid(-5000);
    let reply = build("holds.c", Mode::Judged).start().unwrap().ask(&grid, TIMEOUT);
    assert!(matches!(reply.response, Response::Answer(said) if said == Rolling.min_health(&grid)));
    assert_eq!(reply.printed, "");
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    serves("holds.cpp", &[10, 20, 30, 40, 50, 64, 70, 80, 90, 128]);
}

#[test]
#[ignore = "needs g++"]
fn cpp_with_statics_and_its_own_new() {
    sets_aside("sets_aside.cpp");
}
