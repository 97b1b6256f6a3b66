//! Timing several pieces of code side by side, for `dungeon compare` and the benchmarks.
//!
//! ```
//! use dungeon_measure::timing::{race, timed};
//! use std::{hint::black_box, time::Duration};
//!
//! let sum = |len: u64| (0..len).map(black_box).sum::<u64>();
//! let times = race(Duration::from_millis(50), &mut [timed(|| sum(10)), timed(|| sum(1000))]);
//! println!("{} times as fast", times[0].speed_over(&times[1]));
//! ```
//!
//! The source uses these words:
//!
//! - An *entry* is one of the pieces of code in a race.
//! - A *turn* is one or more runs of an entry, between two readings of the clock.
//! - A *round* is a turn for every entry.
//! - A *heat* is the rounds that ran in the same processes. Those rounds share their luck, so a heat
//!   gives one ratio for each two entries. Within one process, each round is a heat.
//!
//! A race takes these steps:
//!
//! 1. It runs a heat. A machine changes speed from second to second, so only times from the same
//!    round are divided. Each round is shuffled, because in a fixed order an entry would always find
//!    the cache as the same neighbour left it.
//! 2. It repeats that six times, whatever the budget, because fewer ratios give no range.
//! 3. From then on, an entry leaves once it has had twice its share of the budget, so that a slow
//!    one does not take the time in which the quick ones could be told apart.
//! 4. Now and then, the entries whose ratios are all decided leave too. Each such review is a chance
//!    to stop on a fluke, so the reviews grow rarer.
//! 5. It ends when no entry is left, or the time is up. If slow entries spent the whole budget in step
//!    2, the others still get half of it.
//!
//! Read [`race_entries`] first, then `ratio.rs`, which turns the ratios into a range and a verdict,
//! and then `race/mod.rs`, whose entries are strategies and files in other processes.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use crate::{
    float,
    ratio::{FEWEST_PAIRS, Ratio, median},
};

/// A quicker run is made once more before it is timed, so that it finds its own data in cache.
const REHEARSAL: Duration = Duration::from_millis(20);

/// A quicker run is repeated until a turn takes this long, so that the clock does not matter. A
/// small budget gets shorter turns.
const LONGEST_TURN: Duration = Duration::from_millis(1);
const SHORTEST_TURN: Duration = Duration::from_micros(20);

/// No review comes sooner, so that a race sees the machine in several states.
const FIRST_REVIEW: Duration = Duration::from_secs(2);

/// What an entry is to do in one round.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Turn {
    /// Whether an untimed run comes first.
    pub rehearse: bool,
    pub runs: u32,
}

impl Turn {
    pub const ONCE: Self = Self { rehearse: false, runs: 1 };

    /// The time of this turn's runs. The loop is compiled for each `run`, so it adds next to nothing.
    pub fn time<T>(self, mut run: impl FnMut() -> T) -> Duration {
        if self.rehearse {
            black_box(run());
        }
        let start = Instant::now();
        for _ in 0..self.runs {
            black_box(run());
        }
        start.elapsed()
    }
}

/// The entries of a race, which are known by their numbers.
pub trait Entries {
    /// The time of an entry's turn, or `None` if it has dropped out.
    fn take_turn(&mut self, entry: usize, turn: Turn) -> Option<Duration>;

    /// Whether two entries with this ratio between them need no more heats.
    fn is_decided(&self, _: Ratio) -> bool {
        false
    }

    /// Gets these entries ready for a heat, and returns how long it is to last.
    fn start_heat(&mut self, _entries: &[usize]) -> Duration {
        Duration::ZERO
    }

    /// The clock that the budget is spent by. A simulated race has its own.
    fn now(&self) -> Instant {
        Instant::now()
    }
}

/// An entry in this process. It calls [`Turn::time`], on any thread, and returns the result.
pub type Timed<'a> = Box<dyn FnMut(Turn) -> Duration + 'a>;

/// The entry that calls `run` on this thread. Pass its inputs through [`black_box`].
pub fn timed<'a, T>(mut run: impl FnMut() -> T + 'a) -> Timed<'a> {
    Box::new(move |turn| turn.time(&mut run))
}

impl Entries for &mut [Timed<'_>] {
    fn take_turn(&mut self, entry: usize, turn: Turn) -> Option<Duration> {
        Some(self[entry](turn))
    }
}

/// The times of each entry in this process, from all the rounds that fit in `budget`.
pub fn race(budget: Duration, mut entries: &mut [Timed]) -> Vec<Times> {
    let count = entries.len();
    race_entries(&mut entries, count, budget)
}

/// The times of `count` entries. The numbers in the comments are those of the steps above.
pub fn race_entries(entries: &mut dyn Entries, count: usize, budget: Duration) -> Vec<Times> {
    let start = entries.now();
    let mut heats = Heats {
        entries,
        budget,
        racing: (0..count).collect(),
        turns: vec![Turn::ONCE; count],
        times: vec![Times::default(); count],
    };
    // Steps 1 and 2.
    for _ in 0..FEWEST_PAIRS {
        heats.run();
    }
    // Slow entries may have spent the whole budget on those heats. The others still get half.
    let mut end = budget;
    if heats.racing.iter().any(|&entry| heats.has_had_its_share(entry)) {
        end = end.max((heats.entries.now() - start).saturating_add(budget / 2));
    }

    let mut next_review = FEWEST_PAIRS;
    for heats_run in FEWEST_PAIRS.. {
        let elapsed = heats.entries.now() - start;
        let mut staying = heats.racing.clone();
        // Step 3.
        staying.retain(|&entry| !heats.has_had_its_share(entry));
        // Step 4.
        if heats_run >= next_review && elapsed >= FIRST_REVIEW.max(budget / 10) {
            staying.retain(|&entry| !heats.is_decided(entry));
            next_review = heats_run + heats_run / 2;
        }
        // Step 5.
        if staying.is_empty() || elapsed >= end {
            break;
        }
        heats.racing = staying;
        heats.run();
    }
    heats.times
}

/// A race that is under way.
struct Heats<'a> {
    entries: &'a mut dyn Entries,
    budget: Duration,
    /// The entries that have neither left nor dropped out.
    racing: Vec<usize>,
    /// For each entry, its next turn and its times so far.
    turns: Vec<Turn>,
    times: Vec<Times>,
}

impl Heats<'_> {
    /// Runs one heat, of at least one round.
    fn run(&mut self) {
        let length = self.entries.start_heat(&self.racing);
        let start = self.entries.now();
        for &entry in &self.racing {
            self.times[entry].heats.push(Vec::new());
        }
        loop {
            let mut round = self.racing.clone();
            fastrand::shuffle(&mut round);
            round.retain(|&entry| self.take_turn(entry));
            self.racing = round;
            if self.racing.is_empty() || self.entries.now() - start >= length {
                break;
            }
        }
    }

    /// Records the time of an entry's turn, and returns whether it is still in the race. A turn that
    /// is too short to trust is retaken with twice the runs.
    fn take_turn(&mut self, entry: usize) -> bool {
        let long_enough = (self.budget / 500).clamp(SHORTEST_TURN, LONGEST_TURN);
        let turn = &mut self.turns[entry];
        while let Some(time) = self.entries.take_turn(entry, *turn) {
            turn.rehearse = time / turn.runs < REHEARSAL;
            if time < long_enough
                && let Some(more) = turn.runs.checked_mul(2)
            {
                turn.runs = more;
            } else {
                let Times { heats, spent } = &mut self.times[entry];
                *spent += time;
                heats.last_mut().expect("a heat").push(float(time.as_nanos()) / float(turn.runs));
                return true;
            }
        }
        false
    }

    fn has_had_its_share(&self, entry: usize) -> bool {
        self.times[entry].spent.div_duration_f64(self.budget) >= 2.0 / float(self.times.len())
    }

    /// Whether an entry's ratio to each other that is still racing is decided.
    fn is_decided(&self, entry: usize) -> bool {
        let own = &self.times[entry];
        let mut others = self.racing.iter().filter(|&&other| other != entry);
        others.all(|&other| self.entries.is_decided(own.speed_over(&self.times[other])))
    }
}

/// The nanoseconds of one run, as each round found them.
#[derive(Clone, Default)]
pub struct Times {
    /// The rounds of each heat. Every entry begins with the first, so their places match.
    heats: Vec<Vec<f64>>,
    spent: Duration,
}

impl Times {
    /// Its speed over that of an entry in the same race, from the rounds that they shared.
    pub fn speed_over(&self, other: &Self) -> Ratio {
        let mut heats = Vec::new();
        for (own, other) in self.heats.iter().zip(&other.heats) {
            let rounds: Vec<_> = own.iter().zip(other).map(|(own, other)| other / own).collect();
            heats.push(median(&rounds));
        }
        Ratio::of(&heats)
    }

    pub fn rounds(&self) -> usize {
        self.heats.iter().map(Vec::len).sum()
    }

    /// The lower quartile, the median and the upper quartile.
    pub fn quartiles(&self) -> [f64; 3] {
        let mut nanos = self.heats.concat();
        nanos.sort_by(f64::total_cmp);
        [1, 2, 3].map(|quarters| nanos[(nanos.len() - 1) * quarters / 4])
    }

    pub fn median(&self) -> f64 {
        self.quartiles()[1]
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    #[test]
    fn only_quick_runs_are_repeated_and_rehearsed() {
        let turns = RefCell::new(Vec::new());
        let pretend = |nanos: u64| -> Timed {
            let turns = &turns;
            Box::new(move |turn| {
                turns.borrow_mut().push((nanos, turn.rehearse, turn.runs));
                Duration::from_nanos(nanos) * turn.runs
            })
        };
        let times = race(Duration::ZERO, &mut [pretend(20), pretend(30_000_000)]);
        assert_eq!(format!("{:.1} {:.0}", times[0].median(), times[1].median()), "20.0 30000000");
        let count = |turn| turns.borrow().iter().filter(|&&other| other == turn).count();
        assert_eq!((count((20, true, 1 << 10)), count((30_000_000, false, 1))), (6, 6));
    }

    #[test]
    fn slow_entries_leave_the_budget_to_the_quick() {
        let pretend =
            |hours: u64| -> Timed { Box::new(move |_| Duration::from_secs(hours * 3600)) };
        let times = race(Duration::from_secs(199 * 3600), &mut [50, 10, 1, 1].map(pretend));
        assert_eq!(times.iter().map(Times::rounds).collect::<Vec<_>>(), [6, 10, 100, 100]);
    }

    #[test]
    fn a_heat_is_one_pair_however_many_rounds_it_has() {
        let times = |heats: [f64; 6]| Times {
            heats: heats.map(|nanos| vec![nanos; 50]).into(),
            ..Times::default()
        };
        let (steady, lucky) = (times([100.0; 6]), times([90.0, 90.0, 90.0, 90.0, 90.0, 125.0]));
        assert_eq!(lucky.speed_over(&steady).to_string(), "1.11 (0.80 to 1.16)");
    }
}
