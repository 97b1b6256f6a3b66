//! `--format json` and `csv`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{dungeon, dungeon_in};

const RIGHT: &str = include_str!("../../solutions/right/no_struct.rs");

/// The right solution, with a statement of ours before its work.
fn after(statement: &str) -> String {
    RIGHT.replace("let mut needs", &format!("{statement} let mut needs"))
}

#[test]
fn each_file_gets_one_of_five_verdicts() {
    let folder = TempDir::new().unwrap();
    let files = [
        ("right.rs", RIGHT.into()),
        ("wrong.rs", RIGHT.replace("i32::MAX", "9999")),
        ("crash.rs", after("assert!(cols < 2);")),
        ("slow.rs", after("while cols > 6 && dungeon.len() > 6 { std::thread::park() }")),
        ("broken.rs", after("(")),
    ];
    let mut args = vec!["check", "--format", "json", "--cases", "100", "--timeout", "4s"];
    for (name, source) in &files {
        fs::write(folder.path().join(name), source).unwrap();
        args.push(name);
    }
    let ran = dungeon_in(folder.path(), &args, "");
    let records: Vec<Value> = serde_json::from_str(&ran.out).unwrap();
    let column = |field| records.iter().map(|record| record[field].clone()).collect::<Value>();
    assert_eq!(ran.status, 2);
    assert_eq!(column("file"), json!(files.map(|(name, _)| name)));
    assert_eq!(column("verdict"), json!(["passed", "wrong", "crashed", "too slow", "not checked"]));
    assert_eq!(column("mistake"), json!([null, "small-infinity", null, null, null]));
    assert_eq!((&records[0]["cases"], &records[0]["grid"]), (&json!(100), &Value::Null));
    assert_eq!(records[2]["grid"], json!([[0, 0]]));
    assert_eq!(records[3]["grid"].as_array().unwrap().len(), 200);
    assert_eq!(records[3]["detail"], "it was right up to 6x6, but timed out after 4s on 200x200");
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let ran = dungeon(&["check", "--format", "csv", "=1+1,\"x\".py", " @a.py", "b\n=2.py"]);
    let mut reader = csv::Reader::from_reader(ran.out.as_bytes());
    assert_eq!(
        reader.headers().unwrap(),
        vec!["file", "verdict", "cases", "mistake", "grid", "detail"]
    );
    let names: Vec<_> = reader.records().map(|record| record.unwrap()[0].to_owned()).collect();
    assert_eq!(names, ["'=1+1,\"x\".py", "' @a.py", "b\u{fffd}=2.py"]);
}

#[test]
fn a_program_has_a_record_too() {
    let ran = dungeon(&["check", "--format", "csv", "--timeout", "5m", "--", "echo", "0"]);
    assert_eq!(ran.status, 1);
    assert!(ran.out.ends_with("\necho 0,wrong,1,,[[0]],it said 0 for [[0]]\n"), "{}", ran.out);
}
