//! Finding a grid that the subject gets wrong.
//!
//! The cases are tried in order, up to the first failure. If that is only a timeout, the subject may
//! still be wrong as well, so the search goes on from the smallest grid up:
//!
//! 1. Smaller copies of the grid that timed out join the cases, to find the size that it can reach.
//! 2. Once a grid has been slow, those that are as large are left out, so few time out.
//! 3. The copies and the telling cases go first. The other cases get a few seconds in all.

use std::time::{Duration, Instant};

use anyhow::Result;
use dungeon_core::Grid;
use dungeon_testkit::cases::{self, DEFAULT_COUNT};

use super::{
    failure::{Cause, Failure},
    plan::{Plan, TELLING},
    report::Report,
    size::{Size, smaller_copies},
    subject::{Subject, is_right},
};
use crate::output::Progress;

/// Fails only if the subject cannot be run here.
pub fn search(subject: &mut dyn Subject, plan: Plan) -> Result<Report> {
    let checked = subject.checked();
    let bar = Progress::new("{msg} {wide_bar} {pos}/{len}");
    let mut search = Search { subject, plan, bar, tried: 0, passed: Vec::new() };
    let failure = search.in_order()?;
    Ok(Report { checked, plan, cases: search.tried, failure })
}

struct Search<'a> {
    subject: &'a mut dyn Subject,
    plan: Plan,
    bar: Progress,
    tried: usize,
    /// The sizes of the grids that it got right.
    passed: Vec<Size>,
}

impl Search<'_> {
    fn in_order(&mut self) -> Result<Option<Failure>> {
        let mut cases =
            cases::for_program(self.plan.limits, self.plan.seed).zip(1..=self.plan.cases);
        let start = Instant::now();
        while let Some((grid, case)) = cases.next()
            && (case <= TELLING || start.elapsed() < self.plan.budget)
        {
            self.tried += 1;
            match self.attempt(&grid, case)? {
                Some(slow) if slow.is_only_slow() => {
                    return self.smallest_first(slow, cases).map(Some);
                }
                Some(failure) => return Ok(Some(failure)),
                None => {}
            }
        }
        Ok(None)
    }

    /// A worse failure among the `cases` that are small enough, or else the `timeout` with its cause.
    fn smallest_first(
        &mut self,
        mut timeout: Failure,
        cases: impl Iterator<Item = (Grid, usize)>,
    ) -> Result<Failure> {
        let is_optional = |case: usize| case > TELLING.max(timeout.case);
        let copies = smaller_copies(&timeout.grid).map(|copy| (copy, timeout.case));
        let mut queue: Vec<_> = copies.chain(cases.take(DEFAULT_COUNT)).collect();
        queue.sort_by_key(|(grid, case)| (is_optional(*case), Size::of(grid)));

        let longer_side = |grid: &Grid| grid.rows().max(grid.cols());
        let timed_out = Size::of(&timeout.grid);
        let mut slow_sizes = vec![timed_out];
        let mut largest_square = 1;
        let mut least_side_timed_out = longer_side(&timeout.grid);
        // The quickest reply shows what it costs to start a program, whatever the grid.
        let mut quickest = Duration::MAX;
        let start = Instant::now();
        for (grid, case) in queue {
            let size = Size::of(&grid);
            if is_optional(case) && start.elapsed() / 10 > self.plan.patience {
                break;
            }
            if slow_sizes.iter().any(|&slow| size.covers(slow)) {
                continue;
            }
            self.tried += usize::from(case != timeout.case);
            let asked = Instant::now();
            match self.attempt(&grid, case)? {
                None => {
                    largest_square = largest_square.max(grid.rows().min(grid.cols()));
                    let time = asked.elapsed();
                    quickest = quickest.min(time);
                    if time > quickest.saturating_add(self.plan.patience) && !size.is_tiny() {
                        slow_sizes.push(size);
                    }
                }
                Some(failure) if failure.is_only_slow() => {
                    least_side_timed_out = least_side_timed_out.min(longer_side(&grid));
                    slow_sizes.push(size);
                }
                Some(failure) => return Ok(failure),
            }
        }
        timeout.cause = Cause::Slow {
            right_up_to: largest_square.min(least_side_timed_out - 1),
            depends_on_cells: self.passed.iter().any(|passed| passed.covers(timed_out)),
        };
        Ok(timeout)
    }

    /// Tries one grid. Any failure but a slow one is looked into at once.
    fn attempt(&mut self, grid: &Grid, case: usize) -> Result<Option<Failure>> {
        let show = |stage| self.bar.show(stage, self.tried as u64, Some(self.plan.cases as u64));
        show("checking");
        let reply = self.subject.ask(grid)?;
        if is_right(grid, &reply) {
            self.passed.push(Size::of(grid));
            return Ok(None);
        }
        let mut failure = Failure { grid: grid.clone(), reply, case, cause: Cause::Unknown };
        if !failure.is_only_slow() {
            failure.investigate(self.subject, self.plan.limits, || show("shrinking"));
        }
        Ok(Some(failure))
    }
}

#[cfg(test)]
mod tests;
