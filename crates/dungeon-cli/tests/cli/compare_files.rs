//! Solution files in a race. They are in Rust, since its compiler is sure to be here.

use serde_json::{Value, json};

use crate::{Ran, compare::column, dungeon_in};

/// Solves the grid in place, so it is right only on a fresh copy.
const SOLVE: &str = "
    let (m, n) = (grid.len(), grid[0].len());
    for r in (0..m).rev() {
        for c in (0..n).rev() {
            let below = grid.get(r + 1).map(|row| row[c]);
            let next = below.into_iter().chain(grid[r].get(c + 1).copied()).min().unwrap_or(1);
            grid[r][c] = (next - grid[r][c]).max(1);
        }
    }
    grid[0][0]";

/// Races files that each begin with some statements, and then solve the grid.
fn run(files: &[(&str, &str)], options: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    let mut args = vec!["compare", "--time=1ms"];
    for (name, start) in files {
        let head = "pub fn calculate_minimum_hp(mut grid: Vec<Vec<i32>>) -> i32";
        let code = format!("impl Solution {{ {head} {{ {start} {SOLVE} }} }}");
        std::fs::write(folder.path().join(name), code).unwrap();
        args.push(name);
    }
    args.extend(options.split_whitespace());
    dungeon_in(folder.path(), &args, "")
}

fn race(files: &[(&str, &str)], options: &str) -> (Ran, Vec<Value>) {
    let ran = run(files, &format!("{options} --format=json"));
    let records = serde_json::from_str(&ran.out).expect(&ran.err);
    (ran, records)
}

#[test]
fn a_file_that_does_not_compile_gets_a_row_and_the_others_race_within_the_judges_limit() {
    let (ran, records) = race(&[("broken.rs", "+"), ("right.rs", "")], "");
    assert_eq!(ran.status, 2, "{}", ran.err);
    assert_eq!(column(&records, "rows"), json!([50, 50, 100, 100, 200, 200]));
    assert_eq!(records[4]["skipped"], "does not compile");
    assert_eq!(json!([records[5]["against"], records[5]["ratio"]]), json!(["right.rs", 1.0]));
}

#[test]
fn a_file_must_pass_the_first_cases_even_if_it_is_right_on_the_raced_grid() {
    let (ran, records) = race(&[("five.rs", "return 5;")], "[[-4]] -s table");
    assert!(
        ran.status == 1 && ran.err.contains("five.rs is wrong: it said 5 for [["),
        "{}",
        ran.err
    );
    assert_eq!(column(&records, "verdict"), json!(["same", "wrong"]));
}

#[test]
fn no_timed_call_gets_a_grid_that_its_process_has_seen() {
    let refuse_repeats = "
        static SEEN: std::sync::Mutex<Vec<Vec<Vec<i32>>>> = std::sync::Mutex::new(Vec::new());
        if (grid.len(), grid[0].len()) == (2, 201) {
            assert!(!SEEN.lock().unwrap().contains(&grid));
            SEEN.lock().unwrap().push(grid.clone());
        }";
    let (ran, records) = race(&[("once.rs", refuse_repeats)], "--size 2x201");
    assert!(ran.status == 0 && records[0]["rounds"].as_u64() >= Some(6), "{}", ran.err);
}

#[test]
fn a_crash_fails_the_race_and_names_the_judges_limit() {
    let (ran, records) = race(&[("fixed.rs", "assert!(grid.len() <= 200);")], "--size 9,201");
    let why = "past the judge's limit of 200x200";
    assert!(ran.status == 1 && ran.err.contains(why), "{}", ran.err);
    assert!(records[0]["median_ns"].is_number() && records[1]["median_ns"].is_null());
}

/// A statement that keeps so many bytes alive, in terms of `m` rows and `n` columns.
fn keep(bytes: &str) -> String {
    format!(
        "let (m, n) = (grid.len(), grid[0].len());
        let _kept = std::hint::black_box(vec![1_u8; {bytes}]);"
    )
}

#[test]
fn a_file_has_its_memory_measured_and_limited() {
    let (ran, records) =
        race(&[("table.rs", &keep("8 * m * n"))], "--size 400,800 --max-memory 5M -s simd");
    let bytes = records[1]["peak_bytes"].as_u64().expect(&ran.out);
    assert!((1_280_000..1_281_000).contains(&bytes), "{}", ran.out);
    let skipped = records[3]["skipped"].as_str().expect(&ran.out);
    assert!(ran.status == 0 && skipped.ends_with("past --max-memory 5 MB"), "{}", ran.out);
}

#[test]
fn each_file_has_the_order_of_its_memory() {
    let files = [
        ("table.rs", &*keep("4 * m * n")),
        ("row.rs", &keep("4 * n")),
        ("column.rs", &keep("4 * m")),
        ("fixed.rs", &keep("40_000 + 4 * (m + n)")),
        ("in_place.rs", ""),
    ];
    let (ran, records) = race(&files, "--size 200");
    let orders = json!(["O(mn)", "O(n)", "O(m)", "fixed + O(m + n)", "O(1)"]);
    assert_eq!(column(&records, "memory_order"), orders, "{}", ran.out);
}

#[test]
fn the_gate_allows_a_file_no_more_memory_than_it_says() {
    let (base, padded) = (keep("10_000"), keep("11_500"));
    let files = [("base.rs", &*base), ("same.rs", &base), ("padded.rs", &padded)];
    let ran = run(&files, "[[0]] --max-regression 5%");
    let heavier =
        |name: &str| ran.err.lines().any(|line| line.contains(name) && line.contains("kB"));
    assert!(ran.status == 1 && heavier("padded.rs") && !heavier("same.rs"), "{}", ran.err);
}

#[test]
fn the_gate_does_not_pass_a_file_whose_memory_is_unknown() {
    let unweighable = "#[cfg(weighed)] compile_error!(\"no\");";
    let ran = run(&[("base.rs", ""), ("shy.rs", unweighable)], "[[0]] --max-regression 900%");
    assert!(ran.status == 1 && ran.err.contains("shy.rs could not be weighed"), "{}", ran.err);
}

#[test]
fn a_slow_file_races_where_it_can_and_is_told_where_that_is() {
    let slow = "if grid.len().min(grid[0].len()) > 12 { loop { std::thread::park(); } }";
    let ran = run(&[("slow.rs", slow)], "--size 8,50,100 -s rolling --timeout 2s").ok();
    let advice =
        "slow.rs was skipped: it timed out, past --timeout 2s; it can race at --size 4,6,8,10.";
    assert!(ran.contains(advice) && ran.matches("was skipped").count() == 1, "{ran}");
    let first_row = ran.lines().find(|line| line.starts_with("slow.rs")).unwrap();
    assert!(!first_row.contains("skipped"), "{ran}");
}

#[test]
fn plain_recursion_is_exponential() {
    let routes = "
        fn routes(m: usize, n: usize) -> u64 {
            if m == 1 || n == 1 { 1 } else { std::hint::black_box(routes(m - 1, n)) + routes(m, n - 1) }
        }
        if grid.len().max(grid[0].len()) <= 10 {
            std::hint::black_box(routes(grid.len(), grid[0].len()));
        }";
    let (ran, records) = race(&[("every.rs", routes), ("once.rs", "")], "--size 4,6,8,10");
    assert_eq!(column(&records[..2], "time_order"), json!(["exponential", null]), "{}", ran.out);
}

#[test]
fn a_failure_is_named_once_and_has_no_growth() {
    let ran = run(&[("five.rs", "return 5;")], "--size 30,60,120 -s rolling");
    let mentions = |text: &str| text.matches("five.rs").count();
    assert_eq!(
        (ran.status, mentions(&ran.out), mentions(&ran.err)),
        (1, 1, 1),
        "{}{}",
        ran.out,
        ran.err
    );
}

#[test]
fn method_picks_the_function_that_races() {
    let two = "5 } pub fn other(mut grid: Vec<Vec<i32>>) -> i32 {";
    let (ran, records) = race(&[("two.rs", two)], "[[-8]] --method other");
    assert!(ran.status == 0 && records[0]["min_health"] == 9, "{}", ran.err);
}
