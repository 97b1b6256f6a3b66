//! `solve` on `.npy` files that the memory limit does not let it hold.

use std::{fs, path::Path};

use tempfile::TempDir;

use crate::{Ran, dungeon_in};

/// A folder with `a.npy`, and that file's answer by a strategy that holds it.
fn generated(shape: &str, pattern: &str) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    dungeon_in(folder.path(), &["gen", shape, "--pattern", pattern, "-o", "a.npy"], "").ok();
    let answer = solve(folder.path(), &["-s", "table"]).ok();
    (folder, answer)
}

fn solve(folder: &Path, args: &[&str]) -> Ran {
    dungeon_in(folder, &[&["solve", "a.npy"], args].concat(), "")
}

/// Gives the file's header another text of the same length.
fn relabel(folder: &Path, old: &str, new: &str) {
    let mut bytes = fs::read(folder.join("a.npy")).unwrap();
    let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
    bytes[at..][..old.len()].copy_from_slice(new.as_bytes());
    fs::write(folder.join("a.npy"), bytes).unwrap();
}

#[test]
fn every_shape_and_order_is_streamed() {
    for shape in ["301x407", "1x100000", "100000x1", "3x40000", "40000x3", "17x18000"] {
        for pattern in ["corridor", "heavy"] {
            let (folder, answer) = generated(shape, pattern);
            for strategy in ["rolling", "simd", "wavefront"] {
                let ran = solve(folder.path(), &["-s", strategy, "--max-memory", "50k"]);
                assert_eq!(ran.ok(), answer, "{shape} {pattern} {strategy}");
            }
            relabel(folder.path(), "False", "True ");
            let held = solve(folder.path(), &["-s", "table", "--json"]).ok();
            let streamed = solve(folder.path(), &["--json", "--max-memory", "50k"]).ok();
            assert_eq!(streamed, held.replace("table", "simd"), "{shape} {pattern}");
        }
    }
}

#[test]
fn a_streamed_route_is_that_of_the_table() {
    for (shape, limit) in [("501x607", "250k"), ("3x40000", "450k"), ("40x41000", "900k")] {
        for pattern in ["ties", "heavy"] {
            let (folder, _) = generated(shape, pattern);
            for (old, new) in [("<i4", "<i4"), ("False", "True "), ("<i4", ">i4")] {
                relabel(folder.path(), old, new);
                let held = solve(folder.path(), &["--route", "-s", "table", "--json"]).ok();
                for limit in [limit, "8G"] {
                    let streamed =
                        solve(folder.path(), &["--route", "--json", "--max-memory", limit]);
                    let same = streamed.ok() == held.replace("table", "checkpoint");
                    assert!(same, "{shape} {pattern} {new} {limit}");
                }
            }
        }
    }
}

#[test]
fn a_refusal_names_a_limit_that_is_enough() {
    for size in ["600", "1x4341", "4341x1", "3x2000"] {
        let (folder, _) = generated(size, "mixed");
        let route = solve(folder.path(), &["--route", "-s", "bits"]).ok();
        for args in
            [&["--route"][..], &["--route", "-s", "table"], &["--route", "-s", "checkpoint:k=2"]]
        {
            let run = |limit| solve(folder.path(), &[args, &["--max-memory", limit]].concat());
            let refusal = run("10k").err;
            let least = refusal.split_once("needs ").unwrap().1.split_once(',').unwrap().0;
            assert_eq!(run(least).ok(), route, "{size} {args:?}");
        }
    }
}

#[test]
fn json_names_the_strategy_that_streamed() {
    let (folder, _) = generated("300", "mixed");
    assert!(solve(folder.path(), &["--json"]).ok().contains(r#""strategy":"simd""#));
}

#[test]
fn a_setting_is_honoured_or_else_named() {
    let (folder, answer) = generated("300", "mixed");
    let notes = |args: &[&str]| {
        let ran = solve(folder.path(), args);
        assert_eq!((ran.status, &ran.out), (0, &answer));
        ran.err
    };
    let tiled = ["-s", "wavefront:tile=4x4", "--threads", "2"];
    assert_eq!(notes(&tiled), "");
    let tight = notes(&[&tiled[..], &["--max-memory", "50k"]].concat());
    assert!(tight.contains("settings and --threads have no effect"));
    assert!(notes(&["--threads", "2"]).contains("--threads have no effect"));
    assert_eq!(notes(&["--threads", "1"]), "");
}

#[cfg(unix)]
#[test]
fn standard_input_is_streamed_if_it_is_a_file() {
    let (folder, answer) = generated("300", "mixed");
    fs::write(folder.path().join("a.csv"), "-1,-2").unwrap();
    for (name, args, answer) in [
        ("a.npy", ["--max-memory", "50k"], &*answer),
        ("a.npy", ["-s", "bits"], &answer),
        ("a.csv", ["-s", "simd"], "4\n"),
    ] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_dungeon"));
        let file = fs::File::open(folder.path().join(name)).unwrap();
        let output = command.arg("solve").args(args).stdin(file).output().unwrap();
        assert_eq!(output.stdout, answer.as_bytes(), "{args:?}");
    }
}

#[test]
fn the_limit_is_exact() {
    let (folder, answer) = generated("300", "mixed");
    let run =
        |limit, args: &[&str]| solve(folder.path(), &[args, &["--max-memory", limit]].concat());
    run("3599", &["-s", "rolling"])
        .refused("a.npy: rolling needs 3.6 kB, past --max-memory 3.59 kB");
    assert_eq!(run("3.6k", &["-s", "rolling"]).ok(), answer);
    run("1M", &["--input-format", "csv"]).refused("is not a number");
}

#[test]
fn a_refusal_names_a_limit_that_works() {
    for shape in ["1x4341", "4341x1", "3x4000", "150"] {
        let (folder, _) = generated(shape, "mixed");
        for args in [&["--route"][..], &["-s", "table"], &["--route", "-s", "checkpoint:k=4"]] {
            let run = |limit| solve(folder.path(), &[args, &["--max-memory", limit]].concat());
            let error = run("1k").err;
            let need = error.split_once("needs ").and_then(|(_, rest)| rest.split_once(','));
            assert_eq!(run(need.expect(&error).0).ok(), run("1G").ok(), "{shape} {args:?}");
        }
    }
}

#[test]
fn a_fault_in_the_last_band_gives_no_answer() {
    let (folder, _) = generated("300", "ties");
    let (path, limit) = (folder.path().join("a.npy"), ["--max-memory", "50k"]);
    let mut bytes = fs::read(&path).unwrap();
    let cells = bytes.len() - 300 * 300 * 4;
    bytes[cells..].fill(0);
    bytes[cells + 4 * 302..][..4].fill(255);
    fs::write(&path, &bytes).unwrap();
    relabel(folder.path(), "<i4", "<u4");
    solve(folder.path(), &limit).refused("a.npy: row 2, column 3: `4294967295` is outside");
    solve(folder.path(), &["--route", "--max-memory", "200k"]).refused("a.npy: row 2, column 3: ");
    fs::write(&path, &bytes[..bytes.len() - 5]).unwrap();
    solve(folder.path(), &limit).refused("promises more than the file holds");
}
