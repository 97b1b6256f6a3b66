//! Properties of grids under proptest: the grids to try, and the report of one that fails.

use std::{
    env,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use dungeon_core::Grid;
use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestError, TestRunner, contextualize_config},
};

use crate::{
    cases::{Limits, grid_of, patterned},
    shrink,
};

/// A failure is a message.
pub type Checked = Result<(), String>;

/// A proptest strategy of awkward grids, on which to state properties of your own.
///
/// Half of them are at most 6x6, and full of ties or of cells from both ends of `i32`. The others
/// are of any [`Pattern`](crate::Pattern) and up to 90x90, which is too large for `brute_force`.
///
/// ```
/// use dungeon_testkit::{arbitrary_grid, survives};
/// use proptest::prelude::*;
///
/// proptest!(|(grid in arbitrary_grid())| prop_assert!(survives(&grid, 1 << 40)));
/// ```
pub fn arbitrary_grid() -> impl Strategy<Value = Grid> {
    small_or_large(Limits::WIDE)
}

pub(crate) fn small_or_large(limits: Limits) -> impl Strategy<Value = Grid> {
    prop_oneof![small(limits), large(limits)]
}

/// The corner of a 6x6 grid, so that its shape and its cells can shrink apart from each other.
pub(crate) fn small(limits: Limits) -> impl Strategy<Value = Grid> {
    const SIDE: usize = 6;
    let Limits { low, high, .. } = limits;
    let cells = prop_oneof![
        vec(-4..=3, SIDE * SIDE),
        vec(-1000..=600, SIDE * SIDE),
        vec(low..=high, SIDE * SIDE),
        vec(select(vec![0, -1, low, low + 1, high]), SIDE * SIDE),
    ];
    (1..=SIDE, 1..=SIDE, cells)
        .prop_map(|(rows, cols, cells)| grid_of(rows, cols, |row, col| cells[row * SIDE + col]))
}

pub(crate) fn large(limits: Limits) -> impl Strategy<Value = Grid> {
    (select(limits.patterns()), 1..=90_usize, 1..=90_usize, any::<u64>())
        .prop_map(|(pattern, rows, cols, seed)| patterned(pattern, rows, cols, seed))
}

/// 0, unless the user asks for other grids.
pub(crate) fn seed() -> u64 {
    let parse = |text: String| text.trim().parse().expect("DUNGEON_SEED is a whole number");
    env::var("DUNGEON_SEED").map_or(0, parse)
}

/// Checks `property` on so many random grids, or on as many as `PROPTEST_CASES` says.
pub fn for_random(
    cases: u32,
    grids: impl Strategy<Value = Grid>,
    property: impl Fn(&Grid) -> Checked,
) -> Checked {
    let config = contextualize_config(ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(seed()),
        failure_persistence: None,
        // `for_each` shrinks further, since it can drop any row or column of any grid.
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    });
    let test = |grid| for_each([grid], &property).map_err(TestCaseError::fail);
    match TestRunner::new(config).run(&grids, test) {
        Ok(()) => Ok(()),
        Err(TestError::Fail(why, _) | TestError::Abort(why)) => Err(why.to_string()),
    }
}

/// Checks `property` on each of the `grids`. One that fails is shrunk, and the message says what is
/// wrong on the smallest.
pub fn for_each(
    grids: impl IntoIterator<Item = Grid>,
    property: impl Fn(&Grid) -> Checked,
) -> Checked {
    let attempt = |grid: &Grid| {
        catch_unwind(AssertUnwindSafe(|| property(grid)))
            .unwrap_or(Err("the solver panicked".into()))
    };
    for grid in grids {
        if let Err(mut why) = attempt(&grid) {
            let grid = shrink(grid, Duration::from_secs(10), |smaller| {
                attempt(smaller).map_err(|latest| why = latest).is_err()
            });
            let (rows, cols) = grid.shape();
            return Err(format!("{why}, on this {rows}x{cols} grid:\nGrid::from_rows({grid})"));
        }
    }
    Ok(())
}
