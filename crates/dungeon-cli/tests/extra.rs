//! A user's own strategies in the command line. This test is its own subject: run with a
//! subcommand, it is a program that adds a wrong solver.

use std::process::{Command, ExitCode};

use dungeon_cli::{Grid, Health, Solver, Strategy};

struct Hopeful;

impl Solver for Hopeful {
    fn name(&self) -> &'static str {
        "=hopeful"
    }

    fn min_health(&self, _: &Grid) -> Health {
        1
    }
}

fn main() -> ExitCode {
    if std::env::args().nth(1).is_some_and(|command| command == "compare") {
        return dungeon_cli::run([Strategy::solver(Hopeful)]);
    }
    let args = ["compare", "[[-4]]", "-s", "table,=hopeful,simd", "--format", "csv"];
    let output = Command::new(std::env::current_exe().unwrap()).args(args).output().unwrap();
    let (out, err) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert_eq!(output.status.code(), Some(1));
    assert!(
        err.contains("the answers differ on 1x1: 1 from =hopeful; 5 from table, simd"),
        "{err}"
    );
    assert!(out.contains("\n'=hopeful,"), "{out}");
    ExitCode::SUCCESS
}
