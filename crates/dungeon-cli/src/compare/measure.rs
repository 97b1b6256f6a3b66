//! Timing strategies in turns, and counting their heap.

use std::{
    alloc::System,
    cmp::Ordering,
    hint::black_box,
    time::{Duration, Instant},
};

use dungeon_core::{Grid, Health};
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
use rayon::ThreadPool;

use crate::{
    memory::Limit,
    output::{self, Progress, float},
    strategies::Task,
};

#[global_allocator]
static HEAP: PeakMemAlloc<System> = PeakMemAlloc::system();

/// A quicker run is repeated until a sample takes this long, so that the clock does not matter.
const SAMPLE: Duration = Duration::from_millis(1);

/// A quicker run is made once more before each sample, so that it does not matter whether the last
/// contender left the grid in cache.
const REHEARSAL: Duration = Duration::from_millis(20);

/// The time to spend on a grid, unless the fewest rounds take longer.
const BUDGET: Duration = Duration::from_millis(2500);
const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 51;

/// A strategy at one setting.
#[derive(Clone, Copy)]
pub struct Contender<'a> {
    pub task: Task<'a>,
    /// Such as `k=4`, or empty.
    pub config: &'a str,
}

impl Contender<'_> {
    pub fn label(&self) -> String {
        output::plain(format!("{} {}", self.task.name(), self.config).trim_end())
    }
}

pub struct Figures {
    /// Each answer that it gave: one, if it is sound.
    pub answers: Vec<Health>,
    pub peak_bytes: u64,
    /// The nanoseconds of one run in each sample, in order of size.
    nanos: Vec<f64>,
}

impl Figures {
    fn quartile(&self, n: usize) -> f64 {
        self.nanos[(self.nanos.len() - 1) * n / 4]
    }

    pub fn median_ns(&self) -> f64 {
        self.quartile(2)
    }

    /// Half the distance between the quartiles.
    pub fn spread_ns(&self) -> f64 {
        (self.quartile(3) - self.quartile(1)) / 2.0
    }
}

/// The contenders on one grid and one pool.
pub struct Race<'a> {
    pub rows: usize,
    pub cols: usize,
    pub threads: usize,
    /// Each with its figures, or with why it was skipped.
    pub results: Vec<(Contender<'a>, Result<Figures, String>)>,
    /// The baseline's median, unless it was skipped.
    pub baseline_ns: Option<f64>,
}

impl<'a> Race<'a> {
    pub fn cells(&self) -> f64 {
        float(self.rows * self.cols)
    }

    pub fn cells_per_second(&self, figures: &Figures) -> f64 {
        self.cells() / figures.median_ns() * 1e9
    }

    pub fn measured(&self) -> impl Iterator<Item = (&Contender<'a>, &Figures)> {
        self.results
            .iter()
            .filter_map(|(contender, figures)| Some((contender, figures.as_ref().ok()?)))
    }

    /// Whether no other is faster on less memory, or clearly faster on the same. Without that
    /// margin, noise would choose among strategies that run the same code.
    pub fn is_unbeaten(&self, own: &Figures) -> bool {
        !self.measured().any(|(_, other)| match other.peak_bytes.cmp(&own.peak_bytes) {
            Ordering::Less => other.median_ns() <= own.median_ns(),
            Ordering::Equal => 1.1 * other.median_ns() < own.median_ns(),
            Ordering::Greater => false,
        })
    }
}

/// One race for each pool. Everybody takes a turn in each round, so that drift falls on all alike.
pub fn race<'a>(
    grid: &Grid,
    contenders: &[Contender<'a>],
    baseline: Task<'a>,
    pools: &[ThreadPool],
    limit: Limit,
) -> Vec<Race<'a>> {
    // The baseline runs even when it is not among the contenders.
    let mut tasks: Vec<_> = contenders.iter().map(|contender| contender.task).collect();
    let baseline =
        tasks.iter().position(|task| task.name() == baseline.name()).unwrap_or_else(|| {
            tasks.push(baseline);
            contenders.len()
        });

    let (start, bar) = (Instant::now(), Progress::new("{msg:40} {wide_bar}"));
    let show = |task: Task, round: usize| {
        let by_rounds = float(round) / float(FEWEST_ROUNDS + 1);
        let done = by_rounds.min(start.elapsed().div_duration_f64(BUDGET));
        bar.show(
            format_args!("{}x{} {}", grid.rows(), grid.cols(), task.name()),
            output::whole(done * 100.0),
            Some(100),
        );
    };
    let mut runners = Vec::new();
    for pool in pools {
        // Threads allocate as they start, which is no strategy's doing.
        pool.broadcast(|_| ());
        for &task in &tasks {
            show(task, 0);
            runners.push(
                pool.install(|| limit.admit(task, grid))
                    .map(|()| Runner::warm_up(task, pool, grid)),
            );
        }
    }
    for round in
        (0..MOST_ROUNDS).take_while(|&round| round < FEWEST_ROUNDS || start.elapsed() < BUDGET)
    {
        // In a fixed order, each would always inherit the same neighbour's caches.
        let mut order: Vec<_> = runners.iter_mut().flatten().collect();
        fastrand::shuffle(&mut order);
        for runner in order {
            show(runner.task, round + 1);
            runner.sample(grid);
        }
    }

    let mut results =
        runners.into_iter().map(|runner| runner.map(Runner::finish).map_err(|why| why.to_string()));
    let race = |pool: &ThreadPool| {
        let results: Vec<_> = results.by_ref().take(tasks.len()).collect();
        let baseline_ns = results[baseline].as_ref().ok().map(Figures::median_ns);
        let results = contenders.iter().copied().zip(results).collect();
        Race {
            rows: grid.rows(),
            cols: grid.cols(),
            threads: pool.current_num_threads(),
            results,
            baseline_ns,
        }
    };
    pools.iter().map(race).collect()
}

/// One task on one pool.
struct Runner<'a> {
    task: Task<'a>,
    pool: &'a ThreadPool,
    runs_per_sample: u64,
    rehearses: bool,
    figures: Figures,
}

impl<'a> Runner<'a> {
    /// The run that warms up also gives the peak, so no timed run reads or resets the counters.
    fn warm_up(task: Task<'a>, pool: &'a ThreadPool, grid: &Grid) -> Self {
        let (answer, peak_bytes, time) = pool.install(|| {
            HEAP.reset_peak_memory();
            let start = Instant::now();
            let (answer, _) = task.run(grid);
            (answer, HEAP.get_peak_memory() as u64, start.elapsed())
        });
        let runs_per_sample =
            (SAMPLE.as_nanos() / time.as_nanos().max(1)).try_into().unwrap_or(0) + 1;
        Self {
            task,
            pool,
            runs_per_sample,
            rehearses: time < REHEARSAL,
            figures: Figures { answers: vec![answer], peak_bytes, nanos: Vec::new() },
        }
    }

    fn sample(&mut self, grid: &Grid) {
        let Figures { answers, nanos, .. } = &mut self.figures;
        let time = self.pool.install(|| {
            if self.rehearses {
                black_box(self.task.run(grid));
            }
            let start = Instant::now();
            for _ in 0..self.runs_per_sample {
                let (answer, _) = black_box(self.task.run(black_box(grid)));
                if answers[..] != [answer] && answers.len() < 2 {
                    answers.push(answer);
                }
            }
            start.elapsed()
        });
        nanos.push((float(time.as_nanos()) / float(self.runs_per_sample)).max(1.0));
    }

    fn finish(mut self) -> Figures {
        self.figures.nanos.sort_by(f64::total_cmp);
        self.figures
    }
}
