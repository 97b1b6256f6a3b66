//! The `dungeon` binary, as a user runs it.

#[cfg(unix)]
mod check;
mod compare;
mod compare_charts;
#[cfg(unix)]
mod compare_files;
mod compare_growth;
mod convert;
mod explain;
mod generate;
mod input;
mod solve;
mod stream;

use std::path::Path;

use snapbox::cmd::Command;

const EXAMPLE: &str = "[[-2,-3,3],[-5,-10,1],[10,30,-5]]";

struct Ran {
    status: i32,
    out: String,
    err: String,
}

fn dungeon_in(folder: &Path, args: &[&str], stdin: &str) -> Ran {
    let command = Command::new(env!("CARGO_BIN_EXE_dungeon")).env_remove("CLICOLOR_FORCE");
    let output = command.current_dir(folder).args(args).stdin(stdin).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn dungeon(args: &[&str]) -> Ran {
    dungeon_in(Path::new("."), args, "")
}

impl Ran {
    #[track_caller]
    fn ok(self) -> String {
        assert_eq!(self.status, 0, "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    fn refused(self, why: &str) {
        assert_eq!((self.status, &*self.out), (2, ""), "{}", self.err);
        assert!(self.err.contains(why), "{}", self.err);
    }
}

/// The texts of a picture, which must be well-formed.
fn svg_texts(path: &Path) -> Vec<String> {
    let svg = std::fs::read_to_string(path).unwrap();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

#[test]
fn every_subcommand_has_an_example() {
    for command in
        ["solve", "explain", "compare", "gen", "convert", "check", "strategies", "completions"]
    {
        let help = dungeon(&[command, "--help"]).ok();
        assert!(help.contains(&format!("\n  dungeon {command}")), "{help}");
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(dungeon(&["completions", shell]).ok().contains("max-memory"));
    }
}

/// The status of a command whose standard output nobody reads.
fn status_unread(args: &[&str]) -> Option<i32> {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_dungeon"));
    command.args(args).stdout(writer).output().unwrap().status.code()
}

#[test]
fn a_closed_pipe_neither_makes_nor_hides_a_failure() {
    // These answers overflow the output's buffer, so that a write fails before the last flush.
    let many = "[[-100000]]\n".repeat(5000);
    let cases: &[(&[&str], i32)] = &[
        (&["solve", EXAMPLE], 0),
        (&["solve", &many], 0),
        (&["solve", "missing.csv", EXAMPLE], 2),
        (&["solve", "missing.csv", &many], 2),
        (&["solve", "--json", "[[1],[2,3]]", &many], 2),
        (&["explain", EXAMPLE], 0),
        (&["explain", "missing.csv"], 2),
        (&["compare", "[[1]]", "-s", "table"], 0),
        (&["compare", "missing.csv"], 2),
        (&["gen", "600"], 0),
        (&["gen", "600", "--max-memory", "1k"], 2),
        (&["convert", &many], 0),
        (&["convert", "missing.csv"], 2),
        #[cfg(unix)]
        (&["check", "--", "echo", "-1"], 1),
        (&["check", "missing.py"], 2),
        (&["strategies"], 0),
        (&["strategies", "--wrong"], 2),
        (&["completions", "bash"], 0),
        (&["completions", "wrong"], 2),
    ];
    for (index, &(args, status)) in cases.iter().enumerate() {
        assert_eq!(status_unread(args), Some(status), "case {index}, of {}", args[0]);
    }
}

#[test]
fn the_transcripts_in_the_manual_hold() {
    trycmd::TestCases::new().case("../../README.md").case("../../docs/*.md");
}
