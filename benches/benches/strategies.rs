//! Every catalog entry under criterion, in cells a second, with ids like `simd/mixed/2000x2000`.

use std::{cell::LazyCell, hint::black_box, time::Duration};

use criterion::{Criterion, SamplingMode, Throughput};
use dungeon_benches::{CASES, Case, parallel_sum, sum, textbook};
use dungeon_core::{Grid, Solver, survives};
use dungeon_simd::{Simd, sweep::Sweep};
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
    for case in CASES.into_iter().chain([Case(Pattern::Mixed, 4000, 4000)]) {
        bench_case(&mut criterion, case);
    }
    criterion.final_summary();
}

fn bench_case(criterion: &mut Criterion, case: Case) {
    let cells = case.1 * case.2;
    // Lazy, so that picking one id builds one grid.
    let grid = LazyCell::new(|| case.grid());
    let answer = LazyCell::new(|| {
        let answer = Simd.min_health(&grid);
        assert!(survives(&grid, answer) && !survives(&grid, answer - 1));
        answer
    });
    let mut bench = |name: &str, verified: bool, run: &dyn Fn(&Grid) -> i64| {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(cells as u64));
        group.bench_function(case.id(), |bencher| {
            let (grid, answer) = (&*grid, *answer);
            bencher.iter(|| assert!(black_box(run(black_box(grid))) == answer || !verified));
        });
    };

    bench("textbook", case.0 != Pattern::Heavy, &textbook);
    bench("sum", false, &|grid| sum(grid).into());
    bench("parallel-sum", false, &|grid| parallel_sum(grid).into());
    for strategy in dungeon_catalog::strategies() {
        let name = strategy.name();
        if cells > LARGE && SLOW.contains(&name) {
            continue;
        }
        bench(name, true, &|grid| strategy.as_solver().min_health(grid));
        if let Some(router) = strategy.as_router() {
            bench(&format!("{name}-route"), true, &|grid| router.route(grid).health());
        }
    }
    if case.1 == 200 {
        let rows: Vec<_> = grid.iter_rows().map(<[i32]>::to_vec).collect();
        bench("simd-from-rows", true, &|_| Simd.calculate_minimum_hp(&rows).unwrap());
    }
    if case.1 == 1000 || case.0 == Pattern::Heavy {
        for (level, sweep) in Sweep::all() {
            bench(&format!("simd-{level}"), true, &|grid| sweep.min_health(grid));
        }
    }
}
