//! The files in `tests/solutions`. A file's folder gives its exit status, and each `expect:` comment
//! in it a part of the output. Only Rust's run by default; `--ignored` adds the other languages.

use std::{env, ffi::OsStr, fs, path::Path, process::Command};

use tempfile::TempDir;

use crate::{Ran, dungeon};

const SOLUTIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/solutions");

/// In the order of their exit statuses.
const FOLDERS: [&str; 3] = ["right", "wrong", "refused"];

/// A folder that is both the current and the temporary one.
struct Desk(TempDir);

impl Desk {
    fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let folder = TempDir::with_prefix("a desk ").unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
        Self(folder)
    }

    /// With a timeout so long that only a hang can reach it.
    fn command(&self) -> Command {
        let mut command = self.bare_command();
        command.args(["--timeout", "5m"]);
        command
    }

    fn bare_command(&self) -> Command {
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

/// Checks a copy of a file such as `right/judge.c`, with `PATH` as given. Returns all its output.
fn verdict_holds(file: &str, path: &OsStr) -> String {
    let (folder, name) = file.split_once('/').unwrap();
    let status = (0..).zip(FOLDERS).find(|&(_, known)| known == folder).unwrap().0;
    let source = fs::read_to_string(Path::new(SOLUTIONS).join(file)).unwrap();
    let desk = Desk::with(name, &source);
    let ran = run(desk.command().args([name, "--cases", "200"]).env("PATH", path));
    let output = ran.out + &ran.err;
    assert_eq!((ran.status, desk.files()), (status, 1), "{name}: {output}");
    assert!(status != 0 || output.starts_with("All 200 cases"));
    assert!(output.len() < 2000, "{name}: {output}");
    for (_, part) in source.lines().filter_map(|line| line.split_once(" expect: ")) {
        assert!(output.contains(&part.replace(r"\n", "\n")), "{name}: {part}\n{output}");
    }
    output
}

fn verdicts_hold(extensions: &[&str]) {
    for folder in FOLDERS {
        let entries = fs::read_dir(Path::new(SOLUTIONS).join(folder)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let names: Vec<_> =
            names.filter(|name| extensions.contains(&name.rsplit_once('.').unwrap().1)).collect();
        assert!(!names.is_empty());
        for name in names {
            verdict_holds(&format!("{folder}/{name}"), &env::var_os("PATH").unwrap());
        }
    }
}

/// A folder with one shell script, which has the usual `PATH`, to stand in for a toolchain.
fn toolchain(name: &str, script: &str) -> Desk {
    let path = env::var("PATH").unwrap();
    let desk = Desk::with("script", format!("#!/bin/sh\nexport PATH='{path}'\n{script}\n"));
    // A file that this process had open for writing could still be busy when it is run.
    let mut install = Command::new("install");
    assert!(install.args(["script", name]).current_dir(desk.0.path()).status().unwrap().success());
    desk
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
#[ignore = "needs clang and libc++"]
fn cpp_as_on_macos() {
    let tools = toolchain("g++", r#"exec clang++ -stdlib=libc++ "$@""#);
    let usual = env::var("PATH").unwrap();
    let path = format!("{}:{usual}", tools.0.path().display());
    for file in
        ["right/own_tests.cpp", "right/other_name.cpp", "wrong/overflow.cpp", "wrong/raw_array.cpp"]
    {
        verdict_holds(file, path.as_ref());
    }
}

#[test]
#[ignore = "needs gcc"]
fn c() {
    verdicts_hold(&["c"]);
}

#[test]
#[ignore = "needs gcc"]
fn an_overflow_fails_even_where_the_sanitizers_cannot_start() {
    let tools = toolchain("gcc", r#"case "$*" in *=address*) exit 1; esac; exec gcc "$@""#);
    let path = tools.0.path();
    assert!(verdict_holds("right/judge.c", path.as_ref()).contains("sanitizers cannot start"));
    let source = fs::read_to_string(format!("{SOLUTIONS}/right/judge.c")).unwrap();
    let desk = Desk::with("a.c", source.replace("1e12 * rows", "INT_MAX + rows"));
    let ran = run(desk.command().arg("a.c").env("PATH", path));
    assert!(ran.status == 1 && ran.out.contains("crashed (signal"), "{}{}", ran.out, ran.err);
}

#[test]
#[ignore = "needs gcc"]
fn sanitizers_that_hang_as_they_start_are_given_up() {
    let hang = r"printf '#!/bin/sh\nexec /bin/sleep 900' >probe.exe; exec chmod +x probe.exe";
    let tools =
        toolchain("gcc", &format!(r#"case "$*" in *=address*) {hang}; esac; exec gcc "$@""#));
    let output = verdict_holds("right/judge.c", tools.0.path().as_ref());
    assert!(output.contains("sanitizers cannot start"));
}

#[test]
#[ignore = "needs python3 and gcc"]
fn a_package_that_only_the_judge_has_is_no_failure() {
    // Neither tool finds an installed copy.
    let tools = toolchain("python3", r#"exec python3 -S "$@""#);
    for source in [
        "def calculateMinimumHP(d): return len(SortedList(d))",
        "from sortedcontainers import SortedSet as S\ndef calculateMinimumHP(d): return len(S())",
        "def calculateMinimumHP(d): import sortedcontainers",
    ] {
        run(Desk::with("a.py", source).command().arg("a.py").env("PATH", tools.0.path()))
            .refused("a.py could not be checked");
    }
    let tools = toolchain("gcc", r#"exec gcc -DUTHASH_H "$@""#);
    let source = "struct seen { UT_hash_handle hh; };
        int calculateMinimumHP(int** d, int rows, int* widths) { return 1; }";
    run(Desk::with("a.c", source).command().arg("a.c").env("PATH", tools.0.path()))
        .refused("a.c could not be checked: a judge supplies uthash.h");
}

#[test]
#[ignore = "needs go"]
fn go() {
    verdicts_hold(&["go"]);
}

#[test]
#[ignore = "needs python3"]
fn python_is_found_by_its_names_on_windows() {
    for name in ["python", "py"] {
        let tools = toolchain(name, r#"exec python3 "$@""#);
        verdict_holds("right/python2.py", tools.0.path().as_ref());
    }
}

#[test]
#[ignore = "needs node"]
fn an_installed_lodash_is_supplied() {
    let desk = Desk::with("a.js", fs::read(format!("{SOLUTIONS}/refused/lodash.js")).unwrap());
    let modules = desk.0.path().join("node_modules");
    fs::create_dir(&modules).unwrap();
    fs::write(modules.join("lodash.js"), "exports.min = (all) => Math.min(...all)").unwrap();
    desk.check(&["a.js", "--cases", "20"]).ok();
}

#[test]
#[ignore = "needs every toolchain"]
fn every_language_can_be_raced() {
    let files = [
        "judge.c",
        "judge.go",
        "member_alone.cpp",
        "Lists.java",
        "sizes_before.py",
        "sizes_before.js",
        "borrowed_2024.rs",
    ];
    let files = files.map(|name| format!("tests/solutions/right/{name}"));
    let flags = ["--size", "30x20", "--time", "50ms", "--timeout", "5m", "--format", "json"];
    let json = dungeon(&[&["compare", "-s", &files.join(",")][..], &flags].concat()).ok();
    let records: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    for file in files {
        let record = records.iter().find(|record| record["strategy"] == file).unwrap();
        assert!(record["median_ns"].is_number() && record["verdict"] != "wrong", "{record}");
    }
}

#[test]
fn a_method_is_picked_by_name() {
    let other = "impl Solution { fn guess(_: &[Vec<i32>]) -> i32 { 42 } }";
    let desk = Desk::with("a.rs", rust_solution().replace("calculate_minimum_hp", "exact") + other);
    let check = |method| desk.check(&["a.rs", "--cases", "20", "--method", method]);
    let undecided = desk.check(&["a.rs"]);
    assert!(undecided.err.contains("Pick one with `--method NAME`"));
    undecided.refused("these could take a grid: `Solution.exact`, `Solution.guess`");
    check("Solution::exact").ok();
    assert!(check("guess").out.contains("said 42"));
    check("absent").refused("a.rs has no `absent`");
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
        let ran = desk.check(&[name]);
        assert!(ran.out.contains("said 42") && desk.files() == 2, "{}{}", ran.out, ran.err);
    }
}

#[test]
#[ignore = "needs python3"]
fn the_examples_pass() {
    for name in ["table", "row", "in_place"] {
        let file = format!("examples/python/{name}.py");
        dungeon(&["check", &file, "--wide", "--cases", "20", "--timeout", "5m"]).ok();
    }
}

#[test]
fn several_files_end_in_a_line_each_and_the_worst_status() {
    let desk = Desk::with("right.rs", rust_solution());
    let wrong = "fn calculate_minimum_hp(_: Vec<Vec<i32>>) -> i32 { 0 }";
    fs::write(desk.0.path().join("wrong.rs"), wrong).unwrap();
    let ran = desk.check(&["--cases", "5", "wrong.rs", "right.rs"]);
    let ends = ran.out.ends_with("wrong.rs: wrong: it said 0 for [[0]]\nright.rs: passed\n");
    assert!(ran.status == 1 && ends, "{}{}", ran.out, ran.err);
    let ran = desk.check(&["absent.rs", "wrong.rs"]);
    assert!(ran.status == 2 && ran.out.contains("absent.rs: not checked: cannot read absent.rs"));
}

#[test]
fn only_the_owner_can_read_the_copy() {
    let source = r#"fn calculate_minimum_hp(_: Vec<Vec<i32>>) -> i32 {
        use std::os::unix::fs::MetadataExt;
        (std::fs::metadata(".").unwrap().mode() & 0o777) as i32
    }"#;
    assert!(Desk::with("a.rs", source).check(&["a.rs"]).out.contains(&format!("said {}.", 0o700)));
}

fn rust_solution() -> String {
    fs::read_to_string(format!("{SOLUTIONS}/right/no_struct.rs")).unwrap()
}

#[test]
fn a_file_from_notepad_is_read_and_its_overflow_named() {
    let text = format!("\u{feff}{}", rust_solution().replace('\n', "\r\n"));
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ran = Desk::with("174. Dungeon.RS", bytes).check(&["174. Dungeon.RS", "--wide"]);
    assert!(ran.out.contains("`overflow`"), "{}{}", ran.out, ran.err);
}

#[test]
fn a_hang_times_out() {
    let source = "fn calculate_minimum_hp(_: Vec<Vec<i32>>) -> i32 { loop { println!() } }";
    let desk = Desk::with("a.rs", source);
    let ran = run(desk.bare_command().args(["a.rs", "--timeout", "100ms"]));
    assert!(ran.status == 1 && ran.out.contains("timed out after 100ms"), "{}{}", ran.out, ran.err);
    assert!(ran.out.contains("endless loop") && !ran.out.contains("up to"), "{}", ran.out);
}

#[test]
fn a_large_grid_is_saved() {
    let flaw = "if cols > 30 && dungeon.len() > 30 { return 0 } let mut needs";
    let desk = Desk::with("a.rs", rust_solution().replace("let mut needs", flaw));
    let Ran { status, out, .. } = desk.check(&["a.rs"]);
    assert_eq!((status, desk.files()), (1, 2), "{out}");
    assert!(out.contains("That file holds a ") && out.len() < 1000, "{out}");
    let answer = dungeon(&["solve", out.lines().next().unwrap()]).ok();
    assert!(out.contains(&format!("answer is {}.", answer.trim())), "{out}");
}

#[test]
fn a_missing_toolchain_is_named() {
    for (file, tool) in [
        ("python2.py", "python3"),
        ("class.js", "node"),
        ("member_alone.cpp", "g++"),
        ("judge.c", "gcc"),
        ("judge.go", "go"),
        ("Lists.java", "javac"),
        ("no_struct.rs", "rustc"),
    ] {
        let desk = Desk::with(file, fs::read(format!("{SOLUTIONS}/right/{file}")).unwrap());
        let ran = run(desk.command().arg(file).env("PATH", ""));
        assert!(ran.err.contains("which is not on the PATH; install "), "{}", ran.err);
        ran.refused(&format!("{file} needs `{tool}`"));
        assert_eq!(desk.files(), 1);
    }
}

#[test]
fn bad_usage_is_refused() {
    dungeon(&["check"]).refused("<FILE>");
    dungeon(&["check", "./a.out"]).refused("one of .py, .js, .cpp, .c, .java, .rs, .go");
    dungeon(&["check", "absent.py"]).refused("cannot read absent.py");
    dungeon(&["check", "a.py", "--send", "judge"]).refused("cannot be used with");
}
