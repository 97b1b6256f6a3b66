//! The tables of `docs/performance.md`. Contenders take turns on one grid, so that a noisy host
//! slows them alike, and a ratio compares their fastest runs. An argument picks grids by id.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use dungeon_benches::{CASES, Case, parallel_sum, sum, textbook};
use dungeon_catalog::Strategy;
use dungeon_core::{Grid, Solver};
use dungeon_simd::{Simd, sweep::Sweep};
use dungeon_testkit::Pattern;
use dungeon_wavefront::tiling::Tiling;

/// Billions of cells a second in each run, slowest first.
struct Speeds(Vec<f64>);

impl Speeds {
    fn over(&self, other: &Self) -> String {
        format!("{:.2}", self.0[self.0.len() - 1] / other.0[other.0.len() - 1])
    }

    /// The median, and half the distance between the quartiles.
    fn median(&self) -> String {
        let quartile = |n: usize| self.0[(self.0.len() - 1) * n / 4];
        format!("{:.2} ±{:.0}%", quartile(2), 50.0 * (quartile(3) - quartile(1)) / quartile(2))
    }
}

#[expect(clippy::cast_precision_loss, reason = "a speed")]
fn race<const N: usize>(grid: &Grid, runs: [&dyn Fn(&Grid) -> i64; N]) -> [Speeds; N] {
    let mut speeds = [(); N].map(|()| Vec::new());
    let start = Instant::now();
    // In a fixed order, each would always find the cache as the same neighbour left it.
    let (mut turns, mut random) = ((0..N).collect::<Vec<_>>(), fastrand::Rng::with_seed(0));
    while speeds[0].len() < 20 || start.elapsed() < Duration::from_secs(5) {
        random.shuffle(&mut turns);
        for &turn in &turns {
            let (run, speeds) = (runs[turn], &mut speeds[turn]);
            let start = Instant::now();
            black_box(run(black_box(grid)));
            speeds.push((grid.rows() * grid.cols()) as f64 / start.elapsed().as_secs_f64() / 1e9);
        }
    }
    speeds.map(|mut speeds| {
        speeds.sort_by(f64::total_cmp);
        Speeds(speeds)
    })
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n{}|", columns.join(" | "), "|---".repeat(columns.len()));
}

fn main() {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    let cases = || CASES.into_iter().filter(|case| case.id().contains(&filter));
    let catalog = dungeon_catalog::strategies();
    let find = |name| catalog.iter().find(|strategy| strategy.name() == name).unwrap();
    sweeps(cases(), find("rolling"), find("wavefront"), find("checkpoint"));
    levels(cases().filter(|case| case.1 == 1000 || case.0 == Pattern::Heavy));
    if cases().any(|case| case.1 == 200) {
        from_rows();
    }
    if filter.is_empty() {
        model();
    }
}

fn sweeps(
    cases: impl Iterator<Item = Case>,
    rolling: &Strategy,
    wavefront: &Strategy,
    checkpoint: &Strategy,
) {
    let mut ratios = Vec::new();
    heading(&["grid", "textbook", "rolling", "simd", "wavefront", "sum", "parallel sum"]);
    for case in cases {
        let grid = case.grid();
        // The textbook loop is only right on cells that it can hold.
        let tame = (case.0 == Pattern::Heavy).then(|| Case(Pattern::Mixed, case.1, case.2).grid());
        let answer = textbook(tame.as_ref().unwrap_or(&grid));
        let answer = if tame.is_some() { rolling.as_solver().min_health(&grid) } else { answer };
        let verified = |health| {
            assert_eq!(health, answer);
            health
        };
        let speeds = race(
            &grid,
            [
                &|grid| textbook(tame.as_ref().unwrap_or(grid)),
                &|grid| verified(rolling.as_solver().min_health(grid)),
                &|grid| verified(Simd.min_health(grid)),
                &|grid| verified(wavefront.as_solver().min_health(grid)),
                &|grid| sum(grid).into(),
                &|grid| parallel_sum(grid).into(),
                &|grid| verified(checkpoint.as_router().unwrap().route(grid).health()),
            ],
        );
        let medians: Vec<_> = speeds[..6].iter().map(Speeds::median).collect();
        println!("| {} | {} |", case.id(), medians.join(" | "));
        let [textbook, rolling, simd, wavefront, sum, parallel_sum, route] = &speeds;
        let pairs = [
            (rolling, textbook),
            (simd, textbook),
            (simd, sum),
            (wavefront, simd),
            (wavefront, parallel_sum),
            (simd, route),
        ];
        ratios.push(format!("| {} | {} |", case.id(), pairs.map(|(a, b)| a.over(b)).join(" | ")));
    }
    heading(&[
        "grid",
        "rolling / textbook",
        "simd / textbook",
        "simd / sum",
        "wavefront / simd",
        "wavefront / parallel sum",
        "simd / checkpoint's route",
    ]);
    println!("{}", ratios.join("\n"));
}

fn levels(cases: impl Iterator<Item = Case>) {
    heading(&["grid", "level", "speed"]);
    for case in cases {
        let grid = case.grid();
        for (level, sweep) in Sweep::all() {
            let [speeds] = race(&grid, [&|grid| sweep.min_health(grid)]);
            println!("| {} | {level} | {} |", case.id(), speeds.median());
        }
    }
}

fn from_rows() {
    let grid = CASES[0].grid();
    let rows: Vec<_> = grid.iter_rows().map(<[i32]>::to_vec).collect();
    let [textbook, simd] = race(&grid, [&textbook, &|_| Simd.calculate_minimum_hp(&rows).unwrap()]);
    println!(
        "\ncalculate_minimum_hp on {}: {}, {} of textbook",
        CASES[0].id(),
        simd.median(),
        simd.over(&textbook)
    );
}

/// Not a measurement: what the wavefront's model expects of larger pools.
fn model() {
    heading(&["grid", "threads", "tile", "work", "critical path", "speed-up"]);
    for (rows, cols) in [(4000, 4000), (12_000, 12_000), (50_000, 50_000), (100, 640_000)] {
        for threads in [2, 16, 64] {
            let tiling = Tiling::best(rows, cols, threads).unwrap();
            let serial = tiling.serial_time();
            println!(
                "| {rows}x{cols} | {threads} | {}x{} | {:.2} | {:.3} | {:.1} |",
                tiling.height,
                tiling.width,
                tiling.work() / serial,
                tiling.time(1 << 30) / serial,
                serial / tiling.time(threads),
            );
        }
    }
}
