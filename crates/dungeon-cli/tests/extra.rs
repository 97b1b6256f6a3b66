//! A user's own strategies in the command line. This test is its own subject: run with
//! [`SUBJECT`] set, it is a program that adds solvers with every kind of fault.

use std::{
    hint::black_box,
    process::{Command, ExitCode},
    sync::atomic::{AtomicU32, Ordering},
};

use dungeon_cli::{Grid, GridView, Health, Move, Route, Router, Solver, Strategy};
use libtest_mimic::{Arguments, Trial};
use serde_json::{Value, json};

const SUBJECT: &str = "DUNGEON_TEST_SUBJECT";

struct Own(&'static str, fn(GridView) -> Health);

impl Solver for Own {
    fn name(&self) -> &'static str {
        self.0
    }

    fn min_health_of(&self, grid: GridView) -> Health {
        self.1(grid)
    }
}

fn descend(depth: Health) -> Health {
    if black_box(depth) < 0 { 0 } else { black_box(descend(depth + 1)) }
}

/// Right, and as slow or as heavy as [`SUBJECT`] says, so that one program can play several builds.
fn mine(grid: GridView) -> Health {
    let solve = || dungeon_catalog::teaching::REFERENCE.min_health_of(grid);
    match &*std::env::var(SUBJECT).unwrap() {
        "slow" => (0..4).map(|_| solve()).max().unwrap(),
        "heavy" => (black_box(vec![0_u8; 50 << 20]), solve()).1,
        "broken" => panic!("broken"),
        _ => solve(),
    }
}

const OWN: [Own; 9] = [
    Own("mine", mine),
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
    Own("fickle", |_| {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        5 + Health::from(RUNS.fetch_add(1, Ordering::Relaxed) == 4)
    }),
    Own("tiring", |_| {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        assert!(RUNS.fetch_add(1, Ordering::Relaxed) < 3, "tired");
        5
    }),
];

/// Asks for each row so many times, and takes its route from another grid.
struct Rereader(usize);

impl Solver for Rereader {
    fn name(&self) -> &'static str {
        "rereader"
    }

    fn min_health_of(&self, view: GridView<'_>) -> Health {
        (0..self.0).flat_map(|_| view.iter_rows()).for_each(|row| _ = black_box(row));
        5
    }
}

impl Router for Rereader {
    fn route_of(&self, _: GridView) -> Route {
        let other = Grid::from_rows([[-4, 0], [0, 0]]).unwrap();
        Route::new(&other, [Move::Down, Move::Right]).unwrap()
    }
}

/// On which a knight needs 5, and only by way of `RD`.
const FORK: &str = "[[-4,0],[-9,0]]";

/// The exit status, standard output and standard error.
fn dungeon(args: &str) -> (i32, String, String) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output = command.env(SUBJECT, "1").args(args.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn records(args: &str) -> Vec<Value> {
    let (status, out, err) = dungeon(&format!("compare --format json --time 1ms {args}"));
    assert_eq!(status, 0, "{out}{err}");
    serde_json::from_str(&out).unwrap()
}

fn a_wrong_contender_has_no_figures_and_fails_the_comparison() {
    for (args, fault) in [
        (
            "-s =hopeful",
            "=hopeful is wrong on 2x2 from the grid given: it gave 1, and the answer is 5",
        ),
        ("-s fickle", "it gave 6"),
        ("-s rereader --route", "a route that does not cross the grid on 5 health"),
    ] {
        let (status, out, err) = dungeon(&format!("compare {FORK} --format json {args}"));
        assert!(status == 1 && err.contains(fault), "{err}");
        let record = &serde_json::from_str::<Value>(&out).unwrap()[0];
        let fields = ["verdict", "ratio", "unbeaten", "skipped"].map(|field| &record[field]);
        assert_eq!(json!(fields), json!(["wrong", null, false, null]));
    }
    let (_, out, _) = dungeon("compare [[-4]] -s table --against =hopeful --format csv --time 1ms");
    assert!(out.contains("\n'=hopeful,") && out.contains(",'=hopeful,,,,unsure,"), "{out}");
}

fn an_own_setting_is_picked_or_raced() {
    let records = records(&format!("{FORK} -s rereader:passes,rereader:passes=07"));
    let rows = records
        .iter()
        .map(|row| json!([row["config"], row["cells_read"], row["reads_upper_bound"]]));
    let expected = json!([["passes=1", 4, false], ["passes=3", 12, true], ["passes=7", 28, true]]);
    assert_eq!(rows.collect::<Value>(), expected);

    let (_, out, _) = dungeon(&format!("compare {FORK} -s rereader:passes --time 1ms"));
    assert!(out.contains("≤3.00x") && out.contains("`view[(r, c)]`"), "{out}");
    let best = ["\nrereader is fastest at passes=", "\nrereader has no clear best setting"];
    assert!(best.iter().any(|sentence| out.contains(sentence)), "{out}");
    let (status, _, err) = dungeon(&format!("compare {FORK} -s rereader:passes=many"));
    assert!(
        status == 2 && err.contains("invalid digit found in string, as in rereader:passes=1"),
        "{err}"
    );
}

fn a_fault_costs_only_its_own_result() {
    let (status, out, _) = dungeon(
        "compare [[-4]] -s table,panicky,deep,quitter,tiring,rolling --format json --time 1ms",
    );
    let records: Vec<Value> = serde_json::from_str(&out).unwrap();
    assert_eq!(status, 1);
    for (record, why) in records[1..].iter().zip([": no way", "overflow", "crashed", ": tired"]) {
        assert!(record["skipped"].as_str().is_some_and(|text| text.contains(why)), "{record}");
    }
    assert_eq!([&records[0]["min_health"], &records[5]["min_health"]], [5, 5]);
}

fn a_hang_is_cut_short_and_soon_not_waited_for() {
    let records = records("--size 2,3,4,1 -s endless,table --timeout 1s");
    let (late, spared) =
        ("timed out, past --timeout 1s", "timed out on a grid no larger, and was not tried again");
    for (pair, why) in records.chunks(2).zip([late, spared, spared, late]) {
        assert_eq!(json!([pair[0]["skipped"], pair[1]["skipped"]]), json!([why, null]));
    }
    assert_eq!(records.len(), 8);
}

fn explain_outlives_a_strategy_that_crashes_hangs_or_is_wrong() {
    for (strategy, expected, said) in [
        ("my:<chatty>", 0, "my:<chatty>"),
        ("=hopeful", 1, "answers 1, but the right answer is 5"),
        ("panicky", 1, ": no way"),
        ("deep", 1, "overflow"),
        ("quitter", 1, "crashed"),
        ("endless", 0, "timed out, past --timeout 2s"),
    ] {
        let (status, out, err) =
            dungeon(&format!("explain [[-4]] -s {strategy},table --timeout 2s"));
        assert!(status == expected && out.contains(said), "{strategy}: {status}\n{out}{err}");
        let table = out.lines().find(|line| line.starts_with("table ")).expect(&out);
        assert!(table.contains("1.00x"), "{out}");
    }
}

/// Runs the manual's recipe in a repository whose last commit turns one build of `mine` into
/// another. Only `cargo` is pretended: it "builds" a script that starts this program.
fn recipe(old: &str, new: &str) -> (i32, String) {
    let manual = include_str!("../../../docs/compare.md");
    let (_, section) = manual.split_once("## A gate for CI").unwrap();
    let recipe = section.split("```").nth(1).unwrap().strip_prefix("sh").unwrap();
    let script = format!(
        r#"
        cargo() {{
            mkdir -p target/release
            printf '#!/bin/sh\n{SUBJECT}=%s exec "$PROGRAM" "$@"\n' $(cat build) > target/release/my-dungeon
            chmod +x target/release/my-dungeon
        }}
        git init -q
        for build in {old} {new}; do
            echo $build > build
            git add build
            git -c user.name=test -c user.email=test@example.com commit -qm $build
        done
        {recipe}"#
    );
    let folder = tempfile::tempdir().unwrap();
    let mut shell = Command::new("sh");
    // Inside a hook, git's own variables would point it at this project's repository.
    shell.env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    shell.env("PROGRAM", std::env::current_exe().unwrap()).current_dir(folder.path());
    let output = shell.args(["-ec", &script]).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn the_recipe_for_ci_passes_a_better_build_and_fails_a_worse_one() {
    if !cfg!(unix) {
        return;
    }
    for (old, new, expected, said) in [
        ("slow", "good", 0, "No row was shown to be past --max-regression 5%"),
        ("good", "slow", 1, " times as long as mine@./yesterday"),
        ("good", "heavy", 1, " MB, and mine@./yesterday takes"),
        ("good", "broken", 1, "mine failed on 1000x1000"),
    ] {
        let (status, printed) = recipe(old, new);
        assert!(status == expected && printed.contains(said), "{old} to {new}: {printed}");
    }
}

fn main() -> ExitCode {
    // A filter, as in `cargo test explain`, can be a subcommand's name too.
    if std::env::var_os(SUBJECT).is_some() {
        let at = |passes| Strategy::router(Rereader(passes));
        let rereader = at(1).setting("passes", [1, 3], at);
        return dungeon_cli::run(OWN.map(Strategy::solver).into_iter().chain([rereader]));
    }
    macro_rules! trials {
        ($($test:ident),*) => {
            vec![$(Trial::test(stringify!($test), || {
                $test();
                Ok(())
            })),*]
        };
    }
    let trials = trials![
        a_wrong_contender_has_no_figures_and_fails_the_comparison,
        an_own_setting_is_picked_or_raced,
        a_fault_costs_only_its_own_result,
        explain_outlives_a_strategy_that_crashes_hangs_or_is_wrong,
        the_recipe_for_ci_passes_a_better_build_and_fails_a_worse_one,
        a_hang_is_cut_short_and_soon_not_waited_for
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
