use dungeon_testkit::{Mistake, Solver};

use crate::{Ran, dungeon};

/// The timeout is so long that only a hang can reach it.
fn check(flags: &[&str], script: &str) -> Ran {
    let command = ["--", "sh", "-c", script, env!("CARGO_BIN_EXE_dungeon")];
    dungeon(&[&["check", "--timeout", "5m"], flags, &command].concat())
}

#[track_caller]
fn failed(ran: Ran, expected: &str) -> String {
    assert_eq!(ran.status, 1, "{}{}", ran.out, ran.err);
    assert!(ran.out.contains(expected), "{}", ran.out);
    ran.out
}

#[test]
fn a_right_program_passes() {
    assert_eq!(
        check(&["--wide", "--cases", "100"], r#""$0" solve"#).ok(),
        "All 100 cases passed (seed 0).\n"
    );
    for (form, start) in [("judge", ""), ("cases", r#"read count; [ "$count" = 1 ] &&"#)] {
        let script =
            format!(r#"{start} read rows cols; (echo 1; echo $rows $cols; cat) | "$0" solve"#);
        check(&["--send", form, "--cases", "30"], &script).ok();
    }
}

#[test]
fn the_mark_of_a_judges_driver_is_no_part_of_the_answer() {
    check(&["--cases", "3"], r#""$0" solve; printf '~\r\n'"#).ok();
    failed(check(&["--cases", "1"], "echo 7; echo '~'; echo 7"), "not an integer");
}

#[test]
fn a_failure_keeps_its_status_in_a_closed_pipe() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_dungeon"));
    let status = command.args(["check", "--", "false"]).stdout(writer).status().unwrap();
    assert_eq!(status.code(), Some(1));
}

#[test]
fn hints_fit_the_command() {
    let out = failed(check(&["--send", "judge"], "exit 1"), "`--send cases` puts a count first");
    assert!(!out.contains("give it alone"), "{out}");
    failed(
        dungeon(&["check", "--timeout", "5m", "--", "true", "mine.js"]),
        "If mine.js was written for a judge",
    );
    dungeon(&["check", "--", "mine.cpp"]).refused("leave out the `--`");
}

#[test]
fn a_wrong_answer_is_shrunk_and_named() {
    let out = failed(check(&["--seed", "5"], r#"echo $(($("$0" solve) - 1))"#), "`zero-health`");
    assert!(
        out.starts_with("[[0]]\nThe right answer is 1.\nThe program said 0.\n")
            && out.contains("seed 5"),
        "{out}"
    );
    let out =
        failed(check(&[], r#"h=$("$0" solve); echo $((h > 2000 ? 2000 : h))"#), "`fixed-bound`");
    assert!(out.starts_with("[[-1000,-1000]]\nThe right answer is 2001, by R.\n"), "{out}");
    assert!(!failed(check(&[], "echo 7"), "said 7").contains("known mistake"));
}

#[test]
fn each_known_mistake_is_told_from_the_others() {
    let grids = || dungeon_testkit::cases::telling(dungeon_testkit::cases::Limits::WIDE);
    for mistake in Mistake::ALL {
        let answers: Vec<_> =
            grids().into_iter().map(|grid| (grid.clone(), mistake.min_health(&grid))).collect();
        let suspects = Mistake::ALL.iter().filter(|other| other.explains(&answers));
        assert_eq!(suspects.map(Solver::name).collect::<Vec<_>>(), [mistake.name()]);
    }
}

#[test]
fn each_kind_of_failure_is_named() {
    failed(
        check(&[], "echo oops >&2; exit 3"),
        "crashed (exit status: 3).\nIts standard error ends:\n    oops",
    );
    failed(check(&[], "echo seven"), "not an integer:\n    seven");
    assert!(failed(check(&[], "true"), "printed nothing").contains("sent one line of JSON"));
    failed(check(&[], "yes"), "endless output");
    failed(
        dungeon(&["check", "--timeout", "100ms", "--", "sh", "-c", "yes >&2"]),
        "timed out after 100ms",
    );
    dungeon(&["check", "--", "./no-such-program"]).refused("cannot start `./no-such-program`");
}

#[test]
fn full_pipes_do_not_deadlock() {
    // The eleventh case is larger than a pipe, and so is what is printed before it is read.
    check(&["--cases", "11"], r#"head -c 300000 /dev/zero >&2; "$0" solve"#).ok();
}
