//! The supervisor, with shell scripts as its children.
#![cfg(unix)]

use std::{fs, process::Command, time::Duration};

use dungeon_core::Grid;
use dungeon_runner::{Ending, Peer, serve};

const LONG: Duration = Duration::from_secs(600);

fn shell(script: &str) -> Peer {
    let mut command = Command::new("sh");
    command.args(["-c", &format!(r#"say() {{ printf '\n@dungeon %s\n' "$1"; }}; {script}"#)]);
    Peer::start(command).unwrap()
}

#[test]
fn messages_are_whole_and_apart_from_prints() {
    let mut peer = shell(r#"read line; printf a; say "$line"; echo b >&2; say last; exit 3"#);
    let long = "x".repeat(100_000);
    peer.send(&long);
    assert_eq!(peer.receive(LONG), Ok(long));
    assert_eq!(peer.receive(LONG).as_deref(), Ok("last"));
    assert!(matches!(peer.receive(Duration::MAX), Err(Ending::Exit(end)) if end.code() == Some(3)));
    assert_eq!([peer.printed(), peer.printed()], ["ab\n", ""]);
}

#[test]
fn a_line_may_end_as_on_windows() {
    let mut peer = shell(r"printf 'a\r\n\r\n@dungeon ready\r\n'");
    assert_eq!(peer.receive(LONG).as_deref(), Ok("ready"));
    assert_eq!(peer.printed(), "a\n");
}

#[test]
fn an_exit_is_seen_while_a_grandchild_holds_the_pipe() {
    assert!(matches!(shell("sleep 900 & exit").receive(LONG), Err(Ending::Exit(_))));
}

#[test]
fn a_child_that_only_prints_times_out() {
    let mut peer = shell("yes");
    assert_eq!(peer.receive(Duration::from_millis(50)), Err(Ending::Timeout));
    assert!(peer.receive(LONG).is_err());
}

#[test]
#[cfg(target_os = "linux")]
fn a_timeout_kills_the_grandchildren() {
    let mut peer = shell("sleep 900 & say $!; wait");
    let stat = format!("/proc/{}/stat", peer.receive(LONG).unwrap());
    assert_eq!(peer.receive(Duration::ZERO), Err(Ending::Timeout));
    let since = std::time::Instant::now();
    while fs::read_to_string(&stat).is_ok_and(|stat| !stat.contains(") Z ")) {
        assert!(since.elapsed() < LONG);
        std::thread::yield_now();
    }
}

#[test]
fn a_grid_arrives_as_it_was_sent() {
    let cell = |row, col| i32::MIN + i32::try_from(row * 1_000_003 + col).unwrap();
    for (rows, cols) in [(1, 1), (700, 1024), (2, 100_000)] {
        let grid = Grid::from_fn(rows, cols, cell).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        let length = format!("grid {rows} {cols}\nrun 1\n").len() + 4 * rows * cols;
        let mut peer = shell(&format!("head -c {length} >'{}'; say done", file.path().display()));
        peer.send_grid(&grid);
        peer.send("run 1");
        peer.receive(LONG).unwrap();

        let bytes = fs::read(file).unwrap();
        let input = &mut &bytes[..];
        let mut got = None;
        assert!(matches!(serve::next(input, &mut got), Ok(Some(line)) if line == "run 1"));
        assert_eq!(got.as_ref(), Some(&grid));
        assert!(matches!(serve::next(input, &mut got), Ok(None)));
        assert!(serve::next(&mut &bytes[..length - 7], &mut got).is_err());

        let mut gone = shell("exit");
        gone.send_grid(&grid);
        assert!(matches!(gone.receive(LONG), Err(Ending::Exit(_))));
    }
}
