//! The files in `tests/solutions`. A file's folder gives its exit status, and each `expect:` comment
//! in it a part of the output. Only Rust's run by default; `--ignored` adds the other languages.

use std::{fs, path::Path, process::Command};

use dungeon_testkit::cases::DEFAULT_COUNT;
use tempfile::TempDir;

use crate::{Ran, dungeon};

const SOLUTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions");

/// A folder that is both the current and the temporary one.
struct Desk(TempDir);

impl Desk {
    fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::with_prefix("a desk ").unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
        Self(folder)
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dungeon"));
        command.arg("check").current_dir(self.0.path()).env("TMPDIR", self.0.path());
        command
    }

    fn check(&self, args: &[&str]) -> Ran {
        run(self.command().args(args))
    }

    fn files(&self) -> usize {
        fs::read_dir(self.0.path()).unwrap().count()
    }
}

fn run(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), out, err }
}

fn verdicts_hold(extensions: &[&str]) {
    for (status, folder) in (0..).zip(["right", "wrong", "refused"]) {
        let paths = fs::read_dir(Path::new(SOLUTIONS).join(folder)).unwrap();
        let paths = paths.map(|entry| entry.unwrap().path());
        let paths: Vec<_> = paths
            .filter(|path| extensions.iter().any(|&end| path.extension().unwrap() == end))
            .collect();
        assert!(!paths.is_empty());
        for path in paths {
            let name = path.file_name().unwrap().to_str().unwrap();
            let source = fs::read_to_string(&path).unwrap();
            let desk = Desk::with(name, &source);
            let ran = desk.check(&[name, "--timeout", "1m"]);
            let output = ran.out + &ran.err;
            assert_eq!((ran.status, desk.files()), (status, 1), "{name}: {output}");
            assert!(status != 0 || output.starts_with(&format!("All {DEFAULT_COUNT} cases")));
            assert!(output.len() < 2000, "{name}: {output}");
            for (_, part) in source.lines().filter_map(|line| line.split_once(" expect: ")) {
                assert!(output.contains(&part.replace(r"\n", "\n")), "{name}: {part}\n{output}");
            }
        }
    }
}

#[test]
fn rust() {
    verdicts_hold(&["rs"]);
}

#[test]
#[ignore = "needs python3"]
fn python() {
    verdicts_hold(&["py"]);
}

#[test]
#[ignore = "needs node"]
fn javascript() {
    verdicts_hold(&["js", "mjs", "cjs"]);
}

#[test]
#[ignore = "needs g++"]
fn cpp() {
    verdicts_hold(&["cpp", "cc"]);
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    verdicts_hold(&["java"]);
}

#[test]
#[ignore = "needs python3, node and g++"]
fn a_helper_that_is_there_is_used() {
    for (name, source, helper, text) in [
        ("a.py", "from kit import *\ndef calculateMinimumHP(d): return N", "kit.py", "N = 42"),
        ("a.js", "calculateMinimumHP = () => require('./kit')", "kit.js", "module.exports = 42"),
        (
            "a.cpp",
            "#include \"kit.h\"\nint calculateMinimumHP(vector<vector<int>>) { return N; }",
            "kit.h",
            "#define N 42",
        ),
    ] {
        let desk = Desk::with(name, source);
        fs::write(desk.0.path().join(helper), text).unwrap();
        let ran = desk.check(&[name, "--timeout", "1m"]);
        assert!(ran.out.contains("said 42") && desk.files() == 2, "{}{}", ran.out, ran.err);
    }
}

#[test]
#[ignore = "needs python3"]
fn the_adapter_makes_a_program_of_a_solution() {
    let adapter = ["--", "python3", "examples/python/adapter.py", "examples/python/solution.py"];
    dungeon(&[&["check", "--wide", "--cases", "20", "--timeout", "1m"][..], &adapter].concat())
        .ok();
}

fn rust_solution() -> String {
    fs::read_to_string(format!("{SOLUTIONS}/right/no_struct.rs")).unwrap()
}

#[test]
fn a_file_from_notepad_is_read_and_its_overflow_named() {
    let text = format!("\u{feff}{}", rust_solution().replace('\n', "\r\n"));
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ran = Desk::with("174. Dungeon.RS", bytes).check(&[
        "174. Dungeon.RS",
        "--wide",
        "--timeout",
        "1m",
    ]);
    assert!(ran.out.contains("`overflow`"), "{}{}", ran.out, ran.err);
}

#[test]
fn a_timeout_saves_a_large_grid_and_tells_what_finished() {
    let hang =
        r#"if cols > 6 && dungeon.len() > 6 { loop { println!("at {cols}") } } let mut needs"#;
    let desk = Desk::with("slow.rs", rust_solution().replace("let mut needs", hang));
    let Ran { status, out, .. } = desk.check(&["slow.rs", "--timeout", "3s"]);
    assert_eq!((status, desk.files()), (1, 2), "{out}");
    for part in ["a 200x200 grid", "after 3s", "\n    at 200\n", "finished was 6x6"] {
        assert!(out.contains(part) && out.len() < 1000, "{out}");
    }
    let answer = dungeon(&["solve", out.lines().next().unwrap()]).ok();
    assert!(out.contains(&format!("answer is {}.", answer.trim())), "{out}");
}

#[test]
fn a_missing_toolchain_is_named() {
    let source = "calculateMinimumHP calculate_minimum_hp";
    for (name, tool) in [
        ("a.py", "python3"),
        ("a.js", "node"),
        ("a.cpp", "g++"),
        ("a.java", "javac"),
        ("a.rs", "rustc"),
    ] {
        let desk = Desk::with(name, source);
        run(desk.command().arg(name).env("PATH", ""))
            .refused(&format!("`{tool}`, which is not on the PATH"));
        assert_eq!(desk.files(), 1);
    }
}

#[test]
fn bad_usage_is_refused() {
    dungeon(&["check"]).refused("<FILE>");
    dungeon(&["check", "./a.out"]).refused("one of .py, .js, .cpp, .java, .rs");
    dungeon(&["check", "absent.py"]).refused("cannot read absent.py");
    dungeon(&["check", "a.py", "--send", "judge"]).refused("cannot be used with");
}
