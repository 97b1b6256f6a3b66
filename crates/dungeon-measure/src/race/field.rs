//! Running the contenders on one grid after another: first for their memory, then for their time.

use std::{
    collections::HashMap,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use dungeon_catalog::Label;
use dungeon_core::{Grid, Health, Solver, survives};
use dungeon_runner::{Build, Failure, Timer};
use dungeon_simd::Simd;
use serde::de::DeserializeOwned;

use super::{
    figures::{Amount, Dropout, Figures},
    protocol::{Entry, Job},
    results::{Race, Row},
    subject::Subject,
    worker::Worker,
};
use crate::{
    ratio::Ratio,
    timing::{self, Track, Turn},
};

/// After so many timeouts on one pattern or input, a contender is spared its grids that are as large.
const PATIENCE: usize = 2;

pub struct Contender {
    /// Such as `checkpoint k=4`, `mine@./yesterday` or `mine.cpp`.
    pub label: Label,
    /// The contender that its speed is relative to, or `None` for the first that is timed.
    pub reference: Option<Label>,
    /// An error if it is out before the start.
    pub code: Result<Code, Dropout>,
}

pub enum Code {
    /// As it is labelled in a saved `program`, or else in this one.
    Strategy {
        program: Option<PathBuf>,
        label: Label,
        route: bool,
    },
    File(Box<Build>),
}

/// What the contenders are allowed on one grid.
#[derive(Clone, Copy)]
pub struct Terms {
    /// The time for all the timed rounds.
    pub budget: Duration,
    /// The time for one run.
    pub timeout: Duration,
    /// The bytes for the grid and one contender.
    pub limit: u64,
}

/// Who runs on each grid. Each contender on each pool is a runner.
pub struct Field {
    contenders: Vec<Contender>,
    pools: Vec<usize>,
    /// Which runner had to be stopped, and on what.
    hangs: Vec<(usize, Subject)>,
}

impl Field {
    pub fn new(contenders: Vec<Contender>, pools: Vec<usize>) -> Self {
        Self { contenders, pools, hangs: Vec::new() }
    }

    /// One race for each pool. All of them share their rounds, so they can be compared too.
    /// `progress` hears who is running.
    pub fn race(
        &mut self,
        subject: &Subject,
        grid: &Grid,
        terms: Terms,
        progress: &dyn Fn(&Label),
    ) -> Result<Vec<Race>> {
        // Playing the game forward shares nothing with the recurrence, so it can vouch for the answer.
        let answer = Simd.min_health(grid);
        ensure!(survives(grid, answer) && !survives(grid, answer - 1), "simd's answer is wrong");
        let mut runners = Runners {
            field: self,
            grid,
            terms,
            answer,
            progress,
            workers: HashMap::new(),
            timers: HashMap::new(),
            results: Vec::new(),
        };
        let count = self.contenders.len() * self.pools.len();
        for runner in 0..count {
            let hangs = self.hangs.iter().filter(|(who, on)| *who == runner && subject.covers(on));
            let is_hopeless = hangs.count() >= PATIENCE;
            let result =
                if is_hopeless { Err(Dropout::Hopeless(PATIENCE)) } else { runners.weigh(runner) };
            runners.results.push(result);
        }
        let times = timing::race_on(&mut runners, count, terms.budget);

        let mut rows = Vec::new();
        for (runner, (result, times)) in runners.results.into_iter().zip(times).enumerate() {
            if let Err(Dropout::TimedOut(_)) = result {
                self.hangs.push((runner, subject.clone()));
            }
            let Contender { label, reference, code } = self.contender(runner);
            let finds_route = matches!(code, Ok(Code::Strategy { route: true, .. }));
            let result = result.map(|figures| Figures { times, ..figures });
            rows.push(Row {
                label: label.clone(),
                reference: reference.clone(),
                finds_route,
                result,
            });
        }
        let race = |&threads| {
            let rows = rows.drain(..self.contenders.len()).collect();
            Race { subject: subject.clone(), threads, answer, rows }
        };
        Ok(self.pools.iter().map(race).collect())
    }

    fn contender(&self, runner: usize) -> &Contender {
        &self.contenders[runner % self.contenders.len()]
    }
}

/// The field on one grid. A process is taken out of its map for each request, and goes back only
/// if that went well.
struct Runners<'a> {
    field: &'a Field,
    grid: &'a Grid,
    terms: Terms,
    answer: Health,
    progress: &'a dyn Fn(&Label),
    /// The strategies of one program share a process.
    workers: HashMap<&'a Option<PathBuf>, Worker>,
    /// Each file has its own.
    timers: HashMap<&'a Label, Timer>,
    results: Vec<Result<Figures, Dropout>>,
}

impl<'a> Runners<'a> {
    fn code(&self, runner: usize) -> Result<&'a Code, Dropout> {
        let Contender { label, code, .. } = self.field.contender(runner);
        (self.progress)(label);
        code.as_ref().map_err(Dropout::clone)
    }

    /// The figures that come from runs that are not timed.
    fn weigh(&mut self, runner: usize) -> Result<Figures, Dropout> {
        // A watched run may take much longer, so a plain one shows first that it ends in time.
        self.time(runner, Turn::ONCE)?;
        let figures = if let Code::File(build) = self.code(runner)? {
            let peak = build.weigh(self.grid, self.terms.timeout).map_err(|it| self.missed(it))?;
            let memory =
                peak.map(|it| Amount { value: it.bytes, is_upper_bound: it.is_upper_bound });
            Figures { memory, ..Figures::default() }
        } else {
            self.ask(runner, Job::Weigh(self.answer))?
        };
        let held = Grid::memory(self.grid.rows(), self.grid.cols());
        Dropout::fit(held + figures.bytes().unwrap_or(0), self.terms.limit)?;
        Ok(figures)
    }

    fn time(&mut self, runner: usize, turn: Turn) -> Result<Duration, Dropout> {
        let time: Duration = match self.code(runner)? {
            Code::File(build) => self.call(runner, build, turn).map_err(|it| self.missed(it))?,
            Code::Strategy { .. } => self.ask(runner, Job::Time(turn, self.answer))?,
        };
        if time / turn.runs > self.terms.timeout {
            return Err(Dropout::TimedOut(self.terms.timeout));
        }
        Ok(time)
    }

    fn ask<T: DeserializeOwned>(&mut self, runner: usize, job: Job) -> Result<T, Dropout> {
        let Code::Strategy { program, label, route } = self.code(runner)? else {
            unreachable!("a file has no worker")
        };
        let threads = self.field.pools[runner / self.field.contenders.len()];
        let entry = Entry { label: label.clone(), route: *route, threads, limit: self.terms.limit };
        let running = self.workers.remove(program);
        let mut worker =
            running.map_or_else(|| Worker::start(program.as_deref(), self.grid), Ok)?;
        let reply = worker.run(entry, job, self.terms.timeout)?;
        self.workers.insert(program, worker);
        Ok(reply)
    }

    fn call(&mut self, runner: usize, build: &Build, turn: Turn) -> Result<Duration, Failure> {
        let label = &self.field.contender(runner).label;
        let running = self.timers.remove(label);
        let mut timer =
            running.map_or_else(|| Timer::start(build, self.grid, self.terms.timeout), Ok)?;
        if turn.rehearse {
            timer.time(1)?;
        }
        let time = timer.time(turn.runs)?;
        self.timers.insert(label, timer);
        Ok(time)
    }

    /// Many a solution relies on the judge's limits, so a failure beyond them says so.
    fn missed(&self, miss: Failure) -> Dropout {
        let mut cells = self.grid.iter_rows().flatten();
        let remark = if self.grid.rows().max(self.grid.cols()) > 200 {
            "; this grid is past the judge's limit of 200x200"
        } else if cells.any(|cell| cell.unsigned_abs() > 1000) {
            "; this grid is past the judge's limit of ±1000 for a cell"
        } else {
            ""
        };
        match miss {
            Failure::Wrong { said, right } => Dropout::Wrong {
                answer: said.parse().ok(),
                how: format!("gave {said}, and the answer for that call's grid is {right}{remark}"),
            },
            Failure::Crashed(how) => Dropout::Crashed(how + remark),
            Failure::TimedOut => Dropout::TimedOut(self.terms.timeout),
        }
    }
}

impl Track for Runners<'_> {
    fn take(&mut self, runner: usize, turn: Turn) -> Option<Duration> {
        self.results[runner].as_ref().ok()?;
        self.time(runner, turn).map_err(|dropout| self.results[runner] = Err(dropout)).ok()
    }

    fn is_open(&self, ratio: Ratio) -> bool {
        !ratio.is_settled()
    }

    /// Where a process happens to lie in memory speeds or slows it for as long as it lives, and no
    /// number of rounds averages that out. So between processes, each heat gets new ones.
    fn start_heat(&mut self, runners: &[usize]) -> Duration {
        let is_here = |&runner: &usize| {
            let code = &self.field.contender(runner).code;
            matches!(code, Ok(Code::Strategy { program: None, .. }) | Err(_))
        };
        if runners.iter().all(is_here) {
            return Duration::ZERO;
        }
        let start = Instant::now();
        self.workers.clear();
        self.timers.clear();
        // No process may still be loading while another is timed.
        for &runner in runners {
            self.take(runner, Turn::ONCE);
        }
        // Processes that are slow to start are worth keeping for longer.
        (self.terms.budget / 60).max(start.elapsed() / 4)
    }
}
