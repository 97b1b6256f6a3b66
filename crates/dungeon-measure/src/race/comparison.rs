//! The same contenders on one grid after another.

use anyhow::Result;
use dungeon_core::Grid;
use itertools::iproduct;

use super::{
    contender::{Allowance, Code, Contender},
    figures::{Dropout, Figures},
    growth::{Growth, Series},
    processes::{Entry, Processes},
    results::{Race, Row, groups},
    subject::Subject,
};
use crate::timing;

pub struct Comparison {
    contenders: Vec<Contender>,
    /// The number of threads in each pool.
    pools: Vec<usize>,
    /// Which entry timed out, and on what. It is spared the grids of that kind that are as large.
    timeouts: Vec<(usize, Subject)>,
}

impl Comparison {
    pub fn new(contenders: Vec<Contender>, pools: Vec<usize>) -> Self {
        Self { contenders, pools, timeouts: Vec::new() }
    }

    /// One race for each pool. All of them share their rounds, so they can be compared too.
    /// `progress` hears who is running, and on what.
    pub fn race(
        &mut self,
        subject: &Subject,
        grid: &Grid,
        allowance: Allowance,
        progress: &dyn Fn(String),
    ) -> Result<Vec<Race>> {
        let mut processes = Processes::new(subject, grid, allowance, progress)?;
        for (number, (&threads, contender)) in iproduct!(&self.pools, &self.contenders).enumerate()
        {
            let entry = Entry { contender, threads };
            let mut timeouts = self.timeouts.iter();
            let is_hopeless = timeouts.any(|(who, on)| *who == number && subject.covers(on));
            let result = if is_hopeless { Err(Dropout::Hopeless) } else { processes.admit(entry) };
            processes.results.push((entry, result));
        }
        let count = processes.results.len();
        let times = timing::race_entries(&mut processes, count, allowance.budget);

        let mut rows = Vec::new();
        for ((Entry { contender, .. }, result), times) in processes.results.into_iter().zip(times) {
            if let Err(Dropout::TimedOut(..)) = result {
                self.timeouts.push((rows.len(), subject.clone()));
            }
            rows.push(Row {
                label: contender.label.clone(),
                reference: contender.reference.clone(),
                finds_route: matches!(contender.code, Ok(Code::Strategy { route: true, .. })),
                result: result.map(|figures| Figures { times, ..figures }),
            });
        }
        let race = |&threads| Race {
            subject: subject.clone(),
            threads,
            uses_threads: self.pools.len() > 1
                || self.contenders.iter().any(|contender| contender.is_parallel),
            answer: processes.answer,
            rows: rows.drain(..self.contenders.len()).collect(),
        };
        Ok(self.pools.iter().map(race).collect())
    }

    /// Sorts the `races` into series, and finds how each contender grows over each of those. That
    /// takes a few more grids, which `generate` makes.
    pub fn series<'a>(
        &self,
        races: &'a [Race],
        generate: &dyn Fn(&Subject) -> Result<Grid>,
        allowance: Allowance,
        progress: &dyn Fn(String),
    ) -> Vec<Series<'a>> {
        let mut all = Vec::new();
        for mut races in groups(races, Race::is_like) {
            races.sort_by_key(|race| race.subject.cells());
            let growth = |(row, contender)| {
                let weigh = |shape| {
                    let subject = Subject { shape, ..races[0].subject.clone() };
                    let grid = generate(&subject).ok()?;
                    let mut processes =
                        Processes::new(&subject, &grid, allowance, progress).ok()?;
                    processes.weigh(Entry { contender, threads: races[0].threads }).ok()
                };
                Growth::of(contender, &races, row, weigh)
            };
            let growths = self.contenders.iter().enumerate().map(growth).collect();
            all.push(Series { races, growths });
        }
        all
    }
}
