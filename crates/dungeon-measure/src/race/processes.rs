//! Running the entries on one grid, each in a child process.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use dungeon_catalog::Label;
use dungeon_core::{Grid, Health, Solver, survives};
use dungeon_runner::{Build, Failure, Response, Timer, Weight};
use dungeon_simd::Simd;
use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::{
    contender::{Allowance, Code, Contender},
    figures::{Amount, Dropout, Figures},
    protocol::{self, Job},
    subject::Subject,
    worker::{self, Worker},
};
use crate::{
    ratio::Ratio,
    timing::{Entries, Turn},
};

/// The squares that a file is tried on after a timeout, and how long it has for each.
const SMALL_SIDES: [usize; 8] = [4, 6, 8, 10, 25, 50, 100, 200];
const SMALL_TIMEOUT: Duration = Duration::from_secs(1);

/// Each heat gives one ratio, so a larger budget buys more heats and not longer ones.
const LONGEST_HEAT: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub contender: &'a Contender,
    pub threads: usize,
}

/// A process is taken from its place for each request, and goes back only if that went well.
pub struct Processes<'a> {
    subject: &'a Subject,
    grid: &'a Grid,
    pub answer: Health,
    allowance: Allowance,
    progress: &'a dyn Fn(String),
    /// The strategies of one program share a process.
    workers: HashMap<Option<&'a str>, Option<Worker>>,
    /// Each file has its own.
    timers: HashMap<&'a Label, Timer>,
    /// The entries to time, each with its figures so far, or with why it has dropped out.
    pub results: Vec<(Entry<'a>, Result<Figures, Dropout>)>,
}

impl<'a> Processes<'a> {
    pub fn new(
        subject: &'a Subject,
        grid: &'a Grid,
        allowance: Allowance,
        progress: &'a dyn Fn(String),
    ) -> Result<Self> {
        // Playing the game forward shares nothing with the recurrence, so it can vouch for the answer.
        let answer = Simd.min_health(grid);
        ensure!(survives(grid, answer) && !survives(grid, answer - 1), "simd's answer is wrong");
        Ok(Self {
            subject,
            grid,
            answer,
            allowance,
            progress,
            workers: HashMap::new(),
            timers: HashMap::new(),
            results: Vec::new(),
        })
    }

    /// Weighs an entry, if a plain run ends in time. A weighed run may take much longer.
    pub fn admit(&mut self, entry: Entry<'a>) -> Result<Figures, Dropout> {
        self.time(entry, Turn::ONCE)?;
        self.weigh(entry)
    }

    /// The figures that come from a run that is not timed.
    pub fn weigh(&mut self, entry: Entry<'a>) -> Result<Figures, Dropout> {
        let figures = self.run(entry, Job::Weigh(self.answer), |this, build| {
            Ok(match build.weigh(this.grid, this.allowance.timeout)? {
                Weight::Known { bytes, margin } => {
                    let memory = Some(Amount { value: bytes, is_upper_bound: false });
                    Figures { memory, margin, ..Figures::default() }
                }
                Weight::Unknown(why) => Figures { unweighed: Some(why), ..Figures::default() },
            })
        })?;
        let grid = Grid::memory(self.grid.shape());
        Dropout::fit(grid + figures.bytes().unwrap_or(0), self.allowance.memory)?;
        Ok(figures)
    }

    /// The sides of the four largest corners of the grid that a file was seen to finish quickly.
    fn sides_in_reach(&self, contender: &Contender) -> Vec<usize> {
        let Ok(Code::File(build)) = &contender.code else { return Vec::new() };
        let Ok(mut harness) = build.start() else { return Vec::new() };
        let finishes = |side: usize| {
            let corner = self.grid.view().part(0..side, 0..side).into();
            let reply = harness.ask(&corner, SMALL_TIMEOUT.min(self.allowance.timeout));
            matches!(reply.response, Response::Answer(_)).then_some(side)
        };
        let shorter = self.grid.rows().min(self.grid.cols());
        let smaller = SMALL_SIDES.into_iter().filter(|&side| side < shorter);
        smaller.map_while(finishes).tail(4).collect()
    }

    fn time(&mut self, entry: Entry<'a>, turn: Turn) -> Result<Duration, Dropout> {
        let (label, timeout) = (&entry.contender.label, self.allowance.timeout);
        let time = self.run(entry, Job::Time(turn, self.answer), |this, build| {
            let mut timer = match this.timers.remove(label) {
                Some(running) => running,
                None => Timer::start(build, this.grid, timeout)?,
            };
            if turn.rehearse {
                timer.time(1)?;
            }
            let time = timer.time(turn.runs)?;
            this.timers.insert(label, timer);
            Ok(time)
        })?;
        if time / turn.runs > timeout {
            return Err(Dropout::TimedOut(timeout, self.sides_in_reach(entry.contender)));
        }
        Ok(time)
    }

    /// Gives the `job` to a strategy's worker. For a file, `on_file` does the same job.
    fn run<T: DeserializeOwned>(
        &mut self,
        Entry { contender, threads }: Entry<'a>,
        job: Job,
        on_file: impl FnOnce(&mut Self, &Build) -> Result<T, Failure>,
    ) -> Result<T, Dropout> {
        (self.progress)(format!("{}: {}", self.subject.title(), contender.label));
        match &contender.code {
            Ok(Code::Strategy { program, label, route }) => {
                let Allowance { memory: limit, timeout, .. } = self.allowance;
                let entry = protocol::Entry { label: label.clone(), route: *route, threads, limit };
                let program = program.as_deref();
                let slot = self.workers.entry(program).or_default();
                worker::run(slot, program, self.grid, entry, job, timeout)
            }
            Ok(Code::File(build)) => {
                on_file(self, build).map_err(|failure| self.dropout(contender, failure))
            }
            Err(dropout) => Err(dropout.clone()),
        }
    }

    /// Many a solution relies on the judge's limits, so a failure beyond them says so.
    fn dropout(&self, contender: &Contender, failure: Failure) -> Dropout {
        let mut cells = self.grid.iter_rows().flatten();
        let remark = if self.grid.rows().max(self.grid.cols()) > 200 {
            "; this grid is past the judge's limit of 200x200"
        } else if cells.any(|cell| cell.unsigned_abs() > 1000) {
            "; this grid is past the judge's limit of ±1000 for a cell"
        } else {
            ""
        };
        match failure {
            Failure::Wrong { said, right } => Dropout::Wrong {
                answer: said.parse().ok(),
                how: format!("gave {said}, and the answer for that call's grid is {right}{remark}"),
            },
            Failure::Crashed(how) => Dropout::Crashed(how + remark),
            Failure::TimedOut => {
                Dropout::TimedOut(self.allowance.timeout, self.sides_in_reach(contender))
            }
        }
    }
}

impl Entries for Processes<'_> {
    fn take_turn(&mut self, number: usize, turn: Turn) -> Option<Duration> {
        let (entry, Ok(_)) = self.results[number] else { return None };
        match self.time(entry, turn) {
            Ok(time) => Some(time),
            Err(dropout) => {
                self.results[number].1 = Err(dropout);
                None
            }
        }
    }

    fn is_decided(&self, ratio: Ratio) -> bool {
        match self.allowance.slowdown {
            Some(factor) => ratio.is_clear_of(factor),
            None => ratio.is_settled(),
        }
    }

    /// Where a process happens to lie in memory speeds or slows it for as long as it lives, and no
    /// number of rounds averages that out. So between processes, each heat gets new ones.
    fn start_heat(&mut self, numbers: &[usize]) -> Duration {
        let shares_our_worker = |&number: &usize| {
            let (entry, _) = self.results[number];
            matches!(entry.contender.code, Ok(Code::Strategy { program: None, .. }) | Err(_))
        };
        if numbers.iter().all(shares_our_worker) {
            return Duration::ZERO;
        }
        let start = Instant::now();
        self.workers.clear();
        self.timers.clear();
        // No process may still be loading while another is timed.
        for &number in numbers {
            self.take_turn(number, Turn::ONCE);
        }
        // Processes that are slow to start are worth keeping for longer.
        LONGEST_HEAT.min(self.allowance.budget / 60).max(start.elapsed() / 4)
    }
}
