//! Every catalog entry under criterion, in cells a second, with ids like `simd/mixed/2000x2000`.

use std::{cell::LazyCell, hint::black_box, time::Duration};

use criterion::{Criterion, SamplingMode, Throughput};
use dungeon_benches::{CASES, Case, Forms, carried, parallel_sum, sum, textbook};
use dungeon_core::Solver;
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
    for case in CASES {
        bench_case(&mut criterion, case);
    }
    criterion.final_summary();
}

fn bench_case(criterion: &mut Criterion, case: Case) {
    let cells = case.1 * case.2;
    // Lazy, so that picking one id builds one grid.
    let forms = LazyCell::new(|| Forms::of(case));
    let mut bench = |name: &str, verified: bool, run: &dyn Fn(&Forms) -> i64| {
        let mut group = criterion.benchmark_group(name);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(cells as u64));
        group.bench_function(case.id(), |bencher| {
            let forms = &*forms;
            bencher.iter(|| assert!(black_box(run(black_box(forms))) == forms.answer || !verified));
        });
    };

    bench("textbook", case.0 != Pattern::Heavy, &|forms| textbook(&forms.nested));
    bench("carried", case.0 != Pattern::Heavy, &|forms| carried(&forms.nested));
    bench("sum", false, &|forms| sum(&forms.flat).into());
    bench("parallel-sum", false, &|forms| parallel_sum(&forms.flat).into());
    bench("simd-from-rows", true, &|forms| Simd.calculate_minimum_hp(&forms.nested).unwrap());
    for strategy in dungeon_catalog::strategies() {
        let name = strategy.name();
        if cells > LARGE && SLOW.contains(&name) {
            continue;
        }
        bench(name, true, &|forms| strategy.as_solver().min_health(&forms.grid));
        if let Some(router) = strategy.as_router() {
            bench(&format!("{name}-route"), true, &|forms| router.route(&forms.grid).health());
        }
    }
    if case.1 == 1000 || case.0 == Pattern::Heavy {
        for (level, sweep) in Sweep::all() {
            bench(&format!("simd-{level}"), true, &|forms| sweep.min_health(forms.grid.view()));
        }
    }
}
