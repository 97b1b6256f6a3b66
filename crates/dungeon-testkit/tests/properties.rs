//! The properties report a small grid, and take their seed and their count from the environment.

use std::{env, process::Command};

use dungeon_testkit::{Grid, arbitrary_grid, property::for_random};

#[test]
fn a_failure_or_a_panic_is_shrunk_and_ready_to_paste() {
    let is_long = |grid: &Grid| grid.cols() > 7;
    let fails = |grid: &Grid| if is_long(grid) { Err("too long".into()) } else { Ok(()) };
    let grid = "on this 1x8 grid:\nGrid::from_rows([[0,0,0,0,0,0,0,0]])";
    assert_eq!(for_random(100, arbitrary_grid(), fails), Err(format!("too long, {grid}")));

    let panics = |grid: &Grid| {
        assert!(!is_long(grid));
        Ok(())
    };
    assert_eq!(
        for_random(100, arbitrary_grid(), panics),
        Err(format!("the solver panicked, {grid}"))
    );
}

#[test]
#[ignore = "the test below runs it"]
fn print_the_shapes() {
    let note = |grid: &Grid| {
        eprintln!("{}x{}", grid.rows(), grid.cols());
        Ok(())
    };
    for_random(20, arbitrary_grid(), note).unwrap();
}

#[test]
fn the_environment_picks_the_grids() {
    let shapes = |variables: &[(&str, &str)]| {
        let mut test = Command::new(env::current_exe().unwrap());
        test.args(["--ignored", "--nocapture"])
            .env_remove("PROPTEST_CASES")
            .env_remove("DUNGEON_SEED");
        String::from_utf8(test.envs(variables.iter().copied()).output().unwrap().stderr).unwrap()
    };
    let usual = shapes(&[]);
    assert_eq!(usual.matches('x').count(), 20);
    assert_eq!(shapes(&[]), usual);
    assert_ne!(shapes(&[("DUNGEON_SEED", "7")]), usual);
    assert_eq!(shapes(&[("PROPTEST_CASES", "33")]).matches('x').count(), 33);
}
