//! The gate of `--max-regression 5%`, on a simulated machine that is far from quiet.

use std::time::{Duration, Instant};

use dungeon_measure::{
    ratio::Ratio,
    timing::{Entries, Turn, race_entries},
};

const FACTOR: f64 = 1.05;
const BUDGET: Duration = Duration::from_secs(30);
const RACES: u64 = 200;

/// A new build and an old one, each in a process that is restarted for every heat.
struct Builds {
    now: Instant,
    /// The time of one run of each, and of restarting both.
    runs: [Duration; 2],
    restart: Duration,
    /// What its place in memory makes of each process's time.
    luck: [f64; 2],
    random: fastrand::Rng,
}

impl Builds {
    /// A factor near 1, whose logarithm is nearly normal with this standard deviation.
    fn noise(&mut self, deviation: f64) -> f64 {
        let normal = (0..12).map(|_| self.random.f64()).sum::<f64>() - 6.0;
        (normal * deviation).exp()
    }
}

impl Entries for Builds {
    fn take_turn(&mut self, entry: usize, turn: Turn) -> Option<Duration> {
        // One turn in ten loses its core for a while.
        let stall = if self.random.u8(..10) == 0 { 3.0 } else { 1.0 };
        let factor = self.luck[entry] * self.noise(0.1) * stall;
        let time = (self.runs[entry] * turn.runs).mul_f64(factor);
        self.now += time;
        Some(time)
    }

    fn is_decided(&self, ratio: Ratio) -> bool {
        ratio.is_clear_of(FACTOR)
    }

    fn start_heat(&mut self, _: &[usize]) -> Duration {
        self.now += self.restart;
        self.luck = [self.noise(0.05), self.noise(0.05)];
        Duration::from_millis(50).max(self.restart / 4)
    }

    fn now(&self) -> Instant {
        self.now
    }
}

/// The percentage of races that a build passes, if it takes `slowdown` times as long as the old one.
fn passes(slowdown: f64, run_millis: u64, restart_millis: u64) -> u64 {
    let mut passed = 0;
    for seed in 0..RACES {
        fastrand::seed(seed);
        let run = Duration::from_millis(run_millis);
        let mut builds = Builds {
            now: Instant::now(),
            runs: [run.mul_f64(slowdown), run],
            restart: Duration::from_millis(restart_millis),
            luck: [1.0; 2],
            random: fastrand::Rng::with_seed(RACES + seed),
        };
        let times = race_entries(&mut builds, 2, BUDGET);
        passed += u64::from(!times[0].speed_over(&times[1]).is_slower_by(FACTOR));
    }
    100 * passed / RACES
}

/// The milliseconds of a run and of a restart: a strategy on a small grid, one on a large grid, and
/// a Java file.
const KINDS: [(u64, u64); 3] = [(3, 20), (50, 200), (3, 1200)];

#[test]
fn identical_code_passes_19_times_in_20() {
    let passed = KINDS.map(|(run, restart)| passes(1.0, run, restart));
    assert!(passed.iter().all(|&percent| percent >= 95), "{passed:?}");
}

#[test]
fn slower_code_fails_however_wide_its_range() {
    assert_eq!(KINDS.map(|(run, restart)| passes(2.0, run, restart)), [0; 3]);
    let passed = KINDS.map(|(run, restart)| passes(1.1, run, restart));
    assert!(passed.iter().all(|&percent| percent <= 5), "{passed:?}");
}
