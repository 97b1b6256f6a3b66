//! Every strategy under criterion, in cells a second, with ids like `mixed/2000x2000/simd`.
//!
//! Each grid is a group, so `target/criterion/report/index.html` has one chart of all its strategies.
//! The groups under `edit/` set `Needs::update` against filling a new table.

use std::{cell::LazyCell, hint::black_box, time::Duration};

use criterion::{AxisScale, Criterion, PlotConfiguration, SamplingMode, Throughput};
use dungeon_benches::CASES;
use dungeon_catalog::{Roster, survives};
use dungeon_table::Table;
use dungeon_testkit::Pattern;

/// Past this many cells, the strategies that take seconds are left out.
const LARGE: usize = 20_000_000;
const SLOW: [&str; 3] = ["memo", "bisect", "diagonal"];

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1500))
        .configure_from_args();
    for (pattern, rows, cols) in CASES {
        solve(&mut criterion, pattern, rows, cols);
    }
    for side in [200, 1000] {
        edit(&mut criterion, side);
    }
    criterion.final_summary();
}

fn solve(criterion: &mut Criterion, pattern: Pattern, rows: usize, cols: usize) {
    // Lazy, so that picking one id builds one grid.
    let grid = LazyCell::new(|| pattern.grid(rows, cols, 1).expect("it fits in memory"));
    let mut group = criterion.benchmark_group(format!("{pattern}/{rows}x{cols}"));
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements((rows * cols) as u64));
    group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    let roster = Roster::with([]).expect("the names differ");
    for task in roster.all(false).chain(roster.all(true)) {
        let name = task.label.name.as_str();
        if rows * cols > LARGE && SLOW.contains(&name) {
            continue;
        }
        let goal = if task.finds_route { "-route" } else { "" };
        group.bench_function(format!("{name}{goal}"), |bencher| {
            let (view, mut answer) = (grid.view(), 0);
            bencher.iter(|| {
                answer = task.run(black_box(view), u64::MAX).expect("there is no limit").0;
            });
            assert!(survives(view, answer) && !survives(view, answer - 1));
        });
    }
}

/// An edit gives a random cell a new value from -1000 to 200, as `mixed` draws them.
fn edit(criterion: &mut Criterion, side: usize) {
    let mut group = criterion.benchmark_group(format!("edit/mixed/{side}x{side}"));
    group.sampling_mode(SamplingMode::Flat);
    let mut grid = Pattern::Mixed.grid(side, side, 1).expect("it fits in memory");
    let mut random = fastrand::Rng::with_seed(1);
    group.bench_function("new-table", |bencher| bencher.iter(|| Table.needs(black_box(&grid))));
    let mut needs = Table.needs(&grid);
    group.bench_function("update", |bencher| {
        bencher.iter(|| {
            let place = (random.usize(..side), random.usize(..side));
            grid[place] = random.i32(-1000..=200);
            needs.update(&grid, place);
        });
    });
    assert!(needs == Table.needs(&grid));
}
