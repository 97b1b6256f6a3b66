//! How often the ranges and the verdicts of `compare` are right. It takes up to five minutes:
//!
//! ```sh
//! cargo bench -p dungeon-cli --bench verdicts
//! ```
//!
//! The benchmark starts itself as the command, with contenders whose true speeds are known.

use std::{
    collections::BTreeMap,
    env,
    hint::black_box,
    process::{Command, ExitCode},
};

use anyhow::Result;
use dungeon_cli::{GridView, Health, Solver, Strategy};
use dungeon_measure::ratio::median;
use serde::Deserialize;

const RUNS: usize = 32;

/// A strategy under another name, which first solves so many percent of the rows for nothing.
struct Padded(String, Strategy, usize);

impl Solver for Padded {
    fn name(&self) -> &str {
        &self.0
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        let (solver, rows) = (self.1.as_solver(), grid.rows() * self.2 / 100);
        if rows > 0 {
            black_box(solver.min_health_of(grid.part(0..rows, 0..grid.cols())));
        }
        solver.min_health_of(grid)
    }
}

#[derive(Deserialize)]
struct Record {
    strategy: String,
    ratio: f64,
    ratio_low: f64,
    ratio_high: f64,
    verdict: String,
}

fn compare(arguments: &str) -> Result<Vec<Record>> {
    let arguments = format!("compare --format json {arguments}");
    let output = Command::new(env::current_exe()?).args(arguments.split(' ')).output()?;
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn main() -> Result<ExitCode> {
    if env::args().any(|argument| argument == "compare") {
        let padded = |base: Strategy| {
            [("own", 0), ("same", 0), ("more", 10)].map(|(kind, percent)| {
                Strategy::solver(Padded(format!("{kind}-{}", base.name()), base.clone(), percent))
            })
        };
        return Ok(dungeon_cli::run(dungeon_catalog::strategies().into_iter().flat_map(padded)));
    }
    // The kinds of race take turns, so that each meets all the states of the host.
    let (mut unlike, mut verdicts) = (Vec::new(), BTreeMap::new());
    for run in 0..RUNS {
        unlike.extend(compare("--size 1000 -s table,simd,rolling")?);
        let (base, side) = (["rolling", "simd"][run % 2], [300, 2000][run / 2 % 2]);
        for (kind, what) in [("same", "the same code"), ("more", "10% more work")] {
            let arguments = format!("--size {side} -s {kind}-{base} --against own-{base}");
            *verdicts.entry((what, compare(&arguments)?.remove(0).verdict)).or_insert(0) += 1;
        }
    }
    for name in ["table", "simd"] {
        let runs = || unlike.iter().filter(|record| record.strategy == name);
        let typical = |of: fn(&Record) -> f64| median(&runs().map(of).collect::<Vec<_>>());
        let (ratio, width) =
            (typical(|run| run.ratio), typical(|run| run.ratio_high / run.ratio_low));
        let held = runs().filter(|run| (run.ratio_low..=run.ratio_high).contains(&ratio)).count();
        println!("{name} against rolling: {held} of {RUNS} ranges held {ratio:.2}x");
        println!("  their median width was {:.0}%", 100.0 * (width - 1.0));
    }
    for ((what, verdict), count) in verdicts {
        println!("{what}: {count} of {RUNS} {verdict}");
    }
    Ok(ExitCode::SUCCESS)
}
