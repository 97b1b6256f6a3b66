//! The same contenders on one grid after another.

use anyhow::Result;
use dungeon_catalog::Label;
use dungeon_core::Grid;

use super::{
    contender::{Allowance, Contender},
    figures::{Dropout, Figures},
    growth::{Growth, series},
    order::Order,
    processes::{Entry, Processes},
    results::{Race, Row},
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
        progress: &dyn Fn(&Subject, &Label),
    ) -> Result<Vec<Race>> {
        let mut entries = Vec::new();
        for &threads in &self.pools {
            entries.extend(self.contenders.iter().map(|contender| Entry { contender, threads }));
        }
        let progress = |label: &Label| progress(subject, label);
        let mut processes = Processes::new(grid, allowance, &progress)?;
        for (number, &entry) in entries.iter().enumerate() {
            let mut timeouts = self.timeouts.iter();
            let is_hopeless = timeouts.any(|(who, on)| *who == number && subject.covers(on));
            let result = if is_hopeless { Err(Dropout::Hopeless) } else { processes.admit(entry) };
            processes.results.push((entry, result));
        }
        let times = timing::race_entries(&mut processes, entries.len(), allowance.budget);

        let mut rows = Vec::new();
        let results = std::mem::take(&mut processes.results);
        for ((Entry { contender, .. }, result), times) in results.into_iter().zip(times) {
            let mut sides_in_reach = Vec::new();
            if let Err(Dropout::TimedOut(_)) = result {
                self.timeouts.push((rows.len(), subject.clone()));
                sides_in_reach = processes.sides_in_reach(contender);
            }
            rows.push(Row {
                label: contender.label.clone(),
                reference: contender.reference.clone(),
                finds_route: contender.finds_route(),
                result: result.map(|figures| Figures { times, ..figures }),
                sides_in_reach,
                growth: Growth::UNKNOWN,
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

    /// Gives each row of the `races` its growth. That takes a few more grids, which `generate` makes.
    pub fn add_growth(
        &self,
        races: &mut [Race],
        generate: &dyn Fn(&Subject) -> Result<Grid>,
        allowance: Allowance,
        progress: &dyn Fn(&Subject, &Label),
    ) {
        for places in series(races) {
            let series: Vec<_> = places.iter().map(|&place| &races[place]).collect();
            let mut growths = Vec::new();
            for (row, contender) in self.contenders.iter().enumerate() {
                let weigh = |shape| {
                    let subject = Subject { shape, ..series[0].subject.clone() };
                    let grid = generate(&subject).ok()?;
                    let progress = |label: &Label| progress(&subject, label);
                    let mut processes = Processes::new(&grid, allowance, &progress).ok()?;
                    processes.weigh(Entry { contender, threads: series[0].threads }).ok()
                };
                let order = |grows_gently| Order::of(contender, &series, row, grows_gently, weigh);
                growths.push(Growth::of(&series, row, order));
            }
            for place in places {
                for (row, &growth) in races[place].rows.iter_mut().zip(&growths) {
                    row.growth = growth;
                }
            }
        }
    }
}
