//! A user's own strategies in the command line. This test is its own subject: run with a
//! subcommand, it is a program that adds solvers with every kind of fault.

use std::{
    hint::black_box,
    process::{Command, ExitCode},
    sync::atomic::{AtomicU32, Ordering},
};

use dungeon_cli::{Grid, Health, Solver, Strategy};
use serde_json::{Value, json};

/// A solver that knows only `Grid`.
struct Own(&'static str, fn(&Grid) -> Health);

impl Solver for Own {
    fn name(&self) -> &'static str {
        self.0
    }

    fn min_health(&self, grid: &Grid) -> Health {
        self.1(grid)
    }
}

fn descend(depth: Health) -> Health {
    if black_box(depth) < 0 { 0 } else { black_box(descend(depth + 1)) }
}

const OWN: [Own; 7] = [
    Own("=hopeful", |_| 1),
    Own("my:<chatty>", |grid| {
        static GREETING: std::sync::Once = std::sync::Once::new();
        GREETING.call_once(|| {
            println!("out");
            eprint!("err");
        });
        1 - Health::from(grid[(0, 0)])
    }),
    Own("endless", |_| {
        loop {
            std::thread::park();
        }
    }),
    Own("panicky", |_| panic!("no\nway")),
    Own("deep", |_| descend(0)),
    Own("quitter", |_| std::process::exit(0)),
    Own("tiring", |_| {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        assert!(RUNS.fetch_add(1, Ordering::Relaxed) < 3, "tired");
        5
    }),
];

/// The exit status, standard output and standard error.
fn dungeon(args: &str) -> (i32, String, String) {
    let output =
        Command::new(std::env::current_exe().unwrap()).args(args.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn records(args: &str) -> Vec<Value> {
    let (status, out, err) = dungeon(&format!("compare --format json {args}"));
    assert_eq!(status, 0, "{out}{err}");
    serde_json::from_str(&out).unwrap()
}

fn a_wrong_answer_fails_the_comparison() {
    let (status, out, err) = dungeon("compare [[-4]] -s table,=hopeful,simd --format csv");
    assert_eq!(status, 1);
    assert!(
        err.contains("the answers differ on 1x1: 1 from =hopeful; 5 from table, simd"),
        "{err}"
    );
    assert!(out.contains("\n'=hopeful,"), "{out}");
}

fn a_solver_of_grids_is_not_counted_nor_charged_for_a_copy() {
    let record = &records("[[-4]] -s my:<chatty>")[0];
    let fields = ["min_health", "cells_read"].map(|field| &record[field]);
    assert_eq!(json!(fields), json!([5, null]));
    assert_eq!(records("[[1,2],[3,4]] -s =hopeful")[0]["peak_bytes"], 0);

    let folder = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let (status, out, _) = dungeon("explain [[-4]] -s my:<chatty>,rolling --svg a.svg");
    assert!(status == 0 && out.contains("? Only reads through a GridView"), "{out}");
    let svg = std::fs::read_to_string("a.svg").unwrap();
    assert!(svg.contains("my:&lt;chatty&gt;") && svg.contains("cannot be seen"), "{svg}");
    std::env::set_current_dir(std::env::temp_dir()).unwrap();
}

fn a_fault_costs_only_its_own_result() {
    let records = records("[[-4]] -s table,panicky,deep,quitter,tiring,rolling");
    for (record, why) in records[1..].iter().zip([": no way", "overflow", "crashed", ": tired"]) {
        assert!(record["skipped"].as_str().is_some_and(|text| text.contains(why)), "{record}");
    }
    assert_eq!([&records[0]["min_health"], &records[5]["min_health"]], [5, 5]);
}

fn a_hang_is_cut_short_and_soon_not_waited_for() {
    let records = records("--size 2,3,4,1 -s endless,table --timeout 1s");
    let (late, spared) =
        ("timed out, past --timeout 1s", "timed out on 2 grids no larger, and was not tried again");
    for (pair, why) in records.chunks(2).zip([late, late, spared, late]) {
        assert_eq!(json!([pair[0]["skipped"], pair[1]["skipped"]]), json!([why, null]));
    }
    assert_eq!(records.len(), 8);
}

fn main() -> ExitCode {
    if std::env::args().nth(1).is_some_and(|command| ["compare", "explain"].contains(&&*command)) {
        return dungeon_cli::run(OWN.map(Strategy::solver));
    }
    a_wrong_answer_fails_the_comparison();
    a_solver_of_grids_is_not_counted_nor_charged_for_a_copy();
    a_fault_costs_only_its_own_result();
    a_hang_is_cut_short_and_soon_not_waited_for();
    ExitCode::SUCCESS
}
