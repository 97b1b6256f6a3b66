use std::{fs, process::Command, thread::sleep, time::Duration};

use dungeon_testkit::{Mistake, Solver};

use crate::{Ran, dungeon};

const DUNGEON: &str = env!("CARGO_BIN_EXE_dungeon");

fn check(flags: &[&str], script: &str) -> Ran {
    dungeon(&[&["check"], flags, &["--", "sh", "-c", script, DUNGEON]].concat())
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
        check(&["--wide", "--timeout", "60"], r#""$0" solve"#).ok(),
        "All 100 cases passed (seed 0).\n"
    );
    check(
        &["--send", "judge", "--cases", "30", "--timeout", "1m"],
        r#""$0" solve --input-format judge"#,
    )
    .ok();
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
    let grids = || dungeon_testkit::cases::telling(dungeon_testkit::cases::Limits::Wide);
    for mistake in Mistake::ALL {
        let answers: Vec<_> =
            grids().map(|grid| (grid.clone(), mistake.min_health(&grid))).collect();
        let suspects = Mistake::ALL.iter().filter(|other| other.explains(&answers));
        assert_eq!(suspects.map(Solver::name).collect::<Vec<_>>(), [mistake.name()]);
    }
}

#[test]
fn each_kind_of_failure_is_named() {
    failed(
        check(&[], "echo oops >&2; exit 3"),
        "crashed (exit status: 3). Its standard error ends:\n    oops",
    );
    failed(check(&[], "echo seven"), "not an integer:\n    seven");
    assert!(failed(check(&[], "true"), "printed nothing").contains("needs adapter.py"));
    failed(check(&["--timeout", "1m"], "yes"), "endless output");
    failed(check(&["--timeout", "100ms"], "yes >&2"), "timed out after 100ms");
    dungeon(&["check", "--", "./no-such-program"]).refused("cannot start `./no-such-program`");
}

#[test]
fn full_pipes_do_not_deadlock() {
    // The ninth case is larger than a pipe, and so is what is printed before it is read.
    check(&["--cases", "9", "--timeout", "1m"], r#"head -c 300000 /dev/zero >&2; "$0" solve"#).ok();
}

#[test]
fn no_process_is_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    let late = folder.path().join("late");
    let orphan = format!("(sleep 1; touch '{}') &", late.display());
    failed(check(&["--timeout", "100ms"], &format!("{orphan} sleep 60")), "timed out");
    check(&["--cases", "1"], &format!("{orphan} echo 7")).ok();
    let interrupted = Command::new(DUNGEON)
        .args(["check", "--", "sh", "-c", &format!("{orphan} kill -INT $PPID; sleep 60")])
        .status();
    assert_eq!(interrupted.unwrap().code(), Some(130));
    sleep(Duration::from_millis(1300));
    assert!(!fs::exists(late).unwrap());
}
