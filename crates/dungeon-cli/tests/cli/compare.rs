use std::path::Path;

use dungeon_measure::ratio::Ratio;
use serde_json::{Value, json};

use crate::{EXAMPLE, dungeon, dungeon_in, svg_texts};

pub fn records(args: &[&str]) -> Vec<Value> {
    serde_json::from_str(
        &dungeon(&[&["compare", "--time", "1ms", "--format", "json"], args].concat()).ok(),
    )
    .unwrap()
}

#[test]
fn json_has_measured_figures() {
    let records = records(&[
        "--size",
        "60x50",
        "--seed",
        "3",
        "--pattern",
        "corridor",
        "-s",
        "table,bisect",
        "--threads",
        "1,2",
    ]);
    let grid = dungeon(&["gen", "60x50", "--seed", "3", "--pattern", "corridor"]).ok();
    let answer: i64 = dungeon(&["solve", &grid]).ok().trim().parse().unwrap();
    let expected =
        [("table", 1, 24_400), ("bisect", 1, 400), ("table", 2, 24_400), ("bisect", 2, 400)];
    assert_eq!(records.len(), expected.len());
    for (record, (strategy, threads, peak)) in records.iter().zip(expected) {
        let fields = [
            "strategy",
            "config",
            "pattern",
            "seed",
            "rows",
            "cols",
            "threads",
            "min_health",
            "peak_bytes",
        ];
        assert_eq!(
            json!(fields.map(|field| &record[field])),
            json!([strategy, "", "corridor", 3, 60, 50, threads, answer, peak])
        );
        assert!(record["median_ns"].as_u64().unwrap() > 0 && record["against"] == "table");
    }
    assert_eq!(records[1]["unbeaten"], true);
}

#[test]
fn routes_are_compared_at_several_k() {
    let labels: Vec<_> = records(&[EXAMPLE, "--route", "-s", "table,bits,checkpoint"])
        .iter()
        .map(|r| format!("{}{}", r["strategy"], r["config"]).replace('"', ""))
        .collect();
    assert_eq!(
        labels,
        [
            "table",
            "bits",
            "checkpointk=2",
            "checkpointk=4",
            "checkpointk=8",
            "checkpointk=12",
            "checkpointk=32"
        ]
    );
    dungeon(&["compare", "--route", "-s", "rolling"]).refused("gives no route");
}

#[test]
fn a_strategy_past_the_limit_is_skipped_with_the_reason() {
    let args = [
        "compare",
        "--size",
        "100",
        "-s",
        "table,rolling",
        "--max-memory",
        "100k",
        "--time=1ms",
        "--format",
    ];
    let run = |format| dungeon(&[&args[..], &[format]].concat()).ok();
    for format in ["table", "markdown"] {
        let text = run(format);
        assert!(
            text.contains(
                "table was skipped: it needs 121 kB with the grid, past --max-memory 100 kB."
            ),
            "{text}"
        );
        assert!(
            text.contains("1.00x") && text.lines().all(|line| line.chars().count() <= 100),
            "{text}"
        );
    }
    let csv = run("csv");
    assert!(
        csv.starts_with("strategy,config,pattern,seed,rows,cols,threads,min_health,median_ns,"),
        "{csv}"
    );
    assert!(csv.contains(",,,,,,false,\"needs 121 kB"), "{csv}");
    dungeon(&["compare", EXAMPLE, "--seed", "1"]).refused("cannot be used with grids of your own");
    dungeon(&["compare", "--size", "10,900000"]).refused("a 900000x900000 grid needs");
}

pub fn column(records: &[Value], field: &str) -> Value {
    records.iter().map(|record| record[field].clone()).collect()
}

#[test]
fn the_cells_read_are_exact() {
    let strategies = "rolling,memo,diagonal,simd,wavefront:tile=32x48,bisect";
    let records = records(&["--size", "70x130", "-s", strategies, "--threads", "1,3"]);
    let reads: Vec<_> = records.iter().map(|row| row["cells_read"].as_u64().unwrap()).collect();
    assert_eq!(reads[..6], reads[6..]);
    assert_eq!(reads[..5], [9100; 5]);
    // One route to bound the answer, and then a pass for each guess.
    assert!(reads[5] % 9100 == 199 && reads[5] / 9100 > 10, "{reads:?}");
}

#[test]
fn a_larger_k_reads_less_again() {
    let strategies = "checkpoint:k=2,Checkpoint:K=04,checkpoint:k=4,checkpoint:k=12";
    let records = records(&["--size", "1600", "--route", "-s", strategies]);
    assert_eq!(column(&records, "config"), json!(["k=2", "k=4", "k=12"]));
    let reads: Vec<_> = records.iter().map(|row| row["cells_read"].as_u64().unwrap()).collect();
    assert!(reads.is_sorted_by(|a, b| a > b) && reads[2] > 1600 * 1600, "{reads:?}");
}

#[test]
fn settings_work_wherever_a_strategy_is_named() {
    assert_eq!(dungeon(&["solve", EXAMPLE, "--route", "-s", "checkpoint:k=3"]).ok(), "7 RRDD\n");
    assert_eq!(dungeon(&["solve", EXAMPLE, "-s", "wavefront:tile=1x2"]).ok(), "7\n");
    for command in ["solve", "explain", "compare"] {
        for (strategy, why) in [
            ("checkpoint:k=1", "at least 2"),
            ("checkpoint:tile=4", "it takes k"),
            ("wavefront:tile=0x4", "each at least 1"),
            ("rolling:k=4", "takes no settings"),
            ("nobody:k=4", "no strategy `nobody`"),
        ] {
            dungeon(&[command, EXAMPLE, "-s", strategy]).refused(why);
        }
    }
}

#[test]
fn patterns_and_inputs_vary_too() {
    let generated = records(&["--size", "3,2x5", "--pattern", "ties,damage", "-s", "rolling"]);
    assert_eq!(column(&generated, "pattern"), json!(["ties", "ties", "damage", "damage"]));
    assert_eq!(column(&generated, "cells_read"), json!([9, 10, 9, 10]));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("=a.json"), "[[-1]]\n[[-2]]").unwrap();
    let args = ["compare", "=a.json", EXAMPLE, "-s", "rolling", "--time=1ms", "--format", "csv"];
    let csv = dungeon_in(folder.path(), &args, "").ok();
    let ends =
        ["skipped,cells_read,input,grid", ",1,'=a.json,1", ",1,'=a.json,2", ",9,the grid given,1"];
    assert_eq!(csv.lines().count(), ends.len(), "{csv}");
    assert!(csv.lines().zip(ends).all(|(line, end)| line.contains(&format!("{end},"))), "{csv}");
}

#[test]
fn one_table_sets_the_strategies_against_what_varies() {
    let args =
        ["compare", "--size", "9", "--pattern", "ties,full", "-s", "memo,bits", "--time=1ms"];
    let text = dungeon(&args).ok();
    let (_, summary) = text.split_once("Median time: 9x9\n\n").expect(&text);
    let rows: Vec<Vec<_>> = summary.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        (&rows[0][..], rows[1][0], rows[2][0]),
        (&["strategy", "ties", "full"][..], "memo", "bits")
    );
}

#[test]
fn a_long_run_prints_as_it_goes() {
    use std::{
        io::{BufRead, BufReader},
        process::{Command, Stdio},
    };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("many.json");
    std::fs::write(&path, format!("{EXAMPLE}\n").repeat(50_000)).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
    command.arg("compare").arg(path).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // Closing the pipe ends the run.
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(first.contains("many.json #1,") && output.status.success(), "{first}");
}

#[test]
fn every_row_has_a_verdict_that_follows_from_its_interval() {
    let records = records(&["--size", "40", "-s", "table,bisect", "--against", "bits"]);
    assert_eq!(column(&records, "strategy"), json!(["table", "bisect", "bits"]));
    for record in &records[..2] {
        let [low, ratio, high] =
            ["ratio_low", "ratio", "ratio_high"].map(|field| record[field].as_f64().unwrap());
        assert!(low <= ratio && ratio <= high && record["rounds"].as_u64() >= Some(6), "{record}");
        // The figures are rounded, so the verdict may be that of a range a hair to either side.
        let verdicts = [0.9999, 1.0, 1.0001].map(|hair| {
            Ratio { low: low * hair, median: ratio * hair, high: high * hair }.verdict().word()
        });
        assert!(verdicts.contains(&record["verdict"].as_str().unwrap()), "{record}");
        assert!(record["against"] == "bits" && record["cpu"].is_string(), "{record}");
    }
    dungeon(&["compare", EXAMPLE, "--against", "checkpoint:k"]).refused("takes one contender");
}

#[test]
fn two_contenders_end_in_a_sentence() {
    let text = dungeon(&["compare", EXAMPLE, "-s", "table,memo", "--time", "1ms"]).ok();
    let last = text.lines().last().unwrap();
    assert!(last.starts_with("memo ") && last.contains(" table"), "{text}");
    assert!(text.contains(" build of dungeon 0."), "{text}");
}

#[test]
fn a_saved_build_takes_part_and_another_program_is_refused() {
    // Each program is named from its own folder, since `-s` would split a path at a comma.
    let race = |strategy: &str, program: &str| {
        let program = Path::new(program);
        let names = format!("bits,{strategy}@{}", program.file_name().unwrap().display());
        let args = ["compare", EXAMPLE, "--route", "-s", &names, "--time=1ms", "--format=json"];
        dungeon_in(program.parent().unwrap(), &args, "")
    };
    let saved = env!("CARGO_BIN_EXE_dungeon");
    let records: Vec<Value> = serde_json::from_str(&race("checkpoint:k=3", saved).ok()).unwrap();
    assert_eq!(column(&records, "config"), json!(["", "k=3"]));
    assert_eq!(column(&records, "min_health"), json!([7, 7]));
    assert!(records[1]["ratio"].is_number() && records[1]["peak_bytes"].is_number());

    race("table", env!("CARGO")).refused("is not a build of");
    race("table", "./missing").refused("cannot take part");
    race("point", saved).refused("no strategy `point`");
}

#[test]
fn every_setting_is_paired_with_its_old_self() {
    let against = format!("@{}", env!("CARGO_BIN_EXE_dungeon"));
    let args = [EXAMPLE, "--route", "-s", "bits,checkpoint:k=3", "--against", &against];
    let [bits, checkpoint] = [format!("bits{against}"), format!("checkpoint{against} k=3")];
    assert_eq!(column(&records(&args), "against"), json!([bits, bits, checkpoint, checkpoint]));

    let text = dungeon(&[&["compare", "--time=1ms"], &args[..]].concat()).ok();
    let table = text.split("\n\n").nth(1).unwrap();
    assert!(table.lines().all(|line| line.chars().count() <= 100), "{text}");
    assert!(table.contains("vs reference") && !table.contains('…'), "{text}");
}

#[cfg(unix)]
#[test]
fn a_saved_build_that_stops_answering_is_not_said_to_lack_a_strategy() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("#!/bin/sh\nhead -n 1 | '{}'", env!("CARGO_BIN_EXE_dungeon"));
    // A shell writes the file, since one that this process has open for writing cannot be run.
    let write = ["-c", r#"printf %s "$0" > old && chmod +x old"#, &script];
    std::process::Command::new("sh").args(write).current_dir(folder.path()).status().unwrap();
    let args = ["compare", EXAMPLE, "--against=@./old", "--time=1ms"];
    dungeon_in(folder.path(), &args, "").refused("does not answer");
}

#[test]
fn the_reference_is_rolling_or_else_the_first_that_was_timed() {
    for (names, reference) in [("bits,rolling", "rolling"), ("table,simd,bits", "simd")] {
        let records = records(&["--size", "100", "-s", names, "--max-memory", "100k"]);
        assert_eq!(records.len(), names.split(',').count());
        assert!(records.iter().all(|record| record["against"] == reference), "{records:?}");
    }
}

#[test]
fn a_reference_without_a_route_takes_no_star_from_a_router() {
    let records = records(&["--size", "200", "--route", "-s", "table", "--against", "simd"]);
    assert_eq!(column(&records, "unbeaten"), json!([true, false]));
}

#[test]
fn a_range_gives_the_grid_that_gen_gives() {
    let grid = dungeon(&["gen", "9x7", "--range", "-9..2", "--seed", "4"]).ok();
    let record = &records(&["--size", "9x7", "--range", "-9..2", "--seed", "4", "-s", "table"])[0];
    assert_eq!(format!("{}\n", record["min_health"]), dungeon(&["solve", &grid]).ok());
}

#[test]
fn threads_are_named_only_where_they_may_be_used() {
    for (options, is_named) in [("-s=table", false), ("-s=diagonal", true), ("--threads=1,2", true)]
    {
        let text = dungeon(&["compare", EXAMPLE, "-s=rolling", "--time=1ms", options]).ok();
        assert_eq!(text.contains(" thread"), is_named, "{text}");
    }
}

#[test]
fn rows_that_ran_the_same_code_are_named() {
    let text = dungeon(&["compare", "--size", "50", "-s", "simd,wavefront", "--time=1ms"]).ok();
    assert!(text.contains("On this grid, wavefront ran the same code as simd."), "{text}");
}

#[test]
fn the_gate_says_what_failed_it_and_an_empty_race_fails() {
    for (args, why) in [
        ("-s table,rolling --max-regression 5%", "table takes 80.8 kB, and rolling takes 800 B"),
        ("-s table,rolling --max-regression 99999% --max-memory 100k", "table was skipped"),
        ("-s table --max-memory 100k", "nothing was timed on 100x100"),
    ] {
        let args = format!("compare --size 100 --time 1ms {args}");
        let ran = dungeon(&args.split(' ').collect::<Vec<_>>());
        assert!(ran.status == 1 && ran.err.contains(why), "{args}: {}", ran.err);
    }
}

#[test]
fn a_bad_option_is_refused_before_a_file_is_built() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("broken.rs"), "+").unwrap();
    for (option, why) in [
        ("--max-regression=0.05", "such as 5%"),
        ("--max-regression=-5%", "such as 5%"),
        ("--max-regression=NaN%", "such as 5%"),
        ("--max-regression=5%", "needs a reference"),
        ("missing.py", "no such file"),
        ("--size=0", "at least 1"),
        ("--size=900000", "past --max-memory"),
        ("--range=3..1", "lower end"),
        ("--against=simd@./missing", "cannot take part"),
        ("--against=missing.py", "no such file"),
        ("--plot=a.png", "must end in .svg"),
    ] {
        let ran = dungeon_in(folder.path(), &["compare", "-s", "broken.rs", option], "");
        assert!(!ran.err.contains("compile"), "{}", ran.err);
        ran.refused(why);
    }
}

#[cfg(unix)]
#[test]
fn a_name_stays_text_in_every_format() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "<script>\x1b[2J\u{fffe}|.json");
    std::fs::write(folder.path().join(name), EXAMPLE).unwrap();
    for (format, shown) in [
        ("table", "<script>�[2J�|.json"),
        ("csv", "<script>�[2J�|.json"),
        ("json", "<script>�[2J�|.json"),
        ("markdown", r"\<script\>�\[2J�\|.json"),
        ("html", "&#60;script&#62;�[2J�|.json"),
    ] {
        let args = ["compare", name, "-s=bits", "--time=1ms", "--plot=a.svg", "--format", format];
        let out = dungeon_in(folder.path(), &args, "").ok();
        assert!(out.contains(shown) && !out.contains(['\x1b', '\u{fffe}']), "{out}");
        assert!(format != "html" || (out.contains("<svg") && !out.contains("<script")), "{out}");
        assert!(svg_texts(&folder.path().join("a.svg")).iter().any(|text| text.contains("�[2J�")));
    }
}
