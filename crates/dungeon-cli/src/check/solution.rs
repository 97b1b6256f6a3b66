//! A solution in its harness: one process that answers grid after grid.
//!
//! A grid goes to the harness as one line of JSON. Its standard output and error are one pipe, so
//! the solution's prints stay in order with the harness's messages. Each message is a line break,
//! then a line that starts with `@dungeon`:
//!
//! | message | when |
//! |---|---|
//! | `note TEXT` | while loading, of something that the user should know |
//! | `missing` | the file has no such method |
//! | `ready` | the file is loaded |
//! | `answer TEXT` | the method returned this |
//! | `threw` | the method threw an exception, which the harness has printed |

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, PipeReader, Read, Write},
    process::Stdio,
    sync::mpsc::{self, Receiver, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use dungeon_core::Grid;

use super::{
    build::Build,
    excerpt,
    process::{GRACE, Process},
    program::Form,
    subject::{Outcome, Reply, Subject},
};
use crate::output;

/// How much longer than one case it may take to start the harness and load the file.
const LOADING: Duration = Duration::from_secs(15);

/// How many bytes of a line are kept.
const LINE: u64 = 1 << 10;

pub struct Solution<'a> {
    build: &'a Build,
    timeout: Duration,
    harness: Option<Harness>,
}

impl<'a> Solution<'a> {
    pub fn new(build: &'a Build, timeout: Duration) -> Result<Self> {
        let mut solution = Self { build, timeout, harness: None };
        solution.harness = Some(solution.load(|note| output::note(output::plain(note)))?);
        Ok(solution)
    }

    fn load(&self, note: impl Fn(&str)) -> Result<Harness> {
        let Build { name, .. } = self.build;
        let mut harness = Harness::start(self.build)?;
        loop {
            let message = harness.next(self.timeout.saturating_add(LOADING));
            match message.as_ref().map(|message| message.trim_end()) {
                Ok("ready") => return Ok(harness),
                Ok("missing") => return Err(self.build.missing(&harness.printed(self.build))),
                Ok(text) => note(&self.build.rename(text.trim_start_matches("note "))),
                Err(outcome) => {
                    let printed = excerpt::tail(&harness.printed(self.build));
                    if matches!(outcome, Outcome::Timeout) {
                        bail!("{name} does not finish loading; cut its top-level code{printed}");
                    }
                    bail!("{name} does not load:{printed}");
                }
            }
        }
    }
}

impl Subject for Solution<'_> {
    fn ask(&mut self, grid: &Grid) -> Result<Reply> {
        let mut harness = self.harness.take().map_or_else(|| self.load(|_| ()), Ok)?;
        harness.printed.clear();
        // If the harness is gone, its end is reported below.
        let _ = harness.grids.send(Form::Json.encode(grid)?);
        let message = loop {
            match harness.next(self.timeout) {
                Ok(message) if message.starts_with("note ") => {}
                message => break message,
            }
        };
        let printed = harness.printed(self.build);
        self.harness = message.is_ok().then_some(harness);
        let outcome = message.map_or_else(
            |end| end,
            |message| message.strip_prefix("answer ").map_or(Outcome::Crash(None), Outcome::parse),
        );
        Ok(Reply { outcome, printed })
    }

    fn restart(&mut self) -> bool {
        self.harness = None;
        true
    }
}

/// A running harness. A thread tends each pipe, so that only `next` waits, and not for ever.
struct Harness {
    process: Process,
    grids: Sender<Vec<u8>>,
    lines: Receiver<String>,
    /// The last lines that were not messages.
    printed: VecDeque<String>,
}

impl Harness {
    fn start(build: &Build) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        let mut process = build.start(build.language.run, |mut command| {
            Process::start(command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer))
        })?;
        let mut stdin = process.child.stdin.take().context("the harness has no pipe")?;
        let (grids, to_write) = mpsc::channel::<Vec<u8>>();
        let (sender, lines) = mpsc::sync_channel(256);
        thread::spawn(move || to_write.iter().try_for_each(|grid| stdin.write_all(&grid)));
        thread::spawn(move || send_lines(reader, &sender));
        Ok(Self { process, grids, lines, printed: VecDeque::new() })
    }

    /// The next message, or else how the harness ended.
    fn next(&mut self, timeout: Duration) -> Result<String, Outcome> {
        let start = Instant::now();
        if let Some(message) = self.read(timeout) {
            return Ok(message);
        }
        let status = self.process.wait(|| start.elapsed() >= timeout);
        self.process.stop();
        self.read(GRACE);
        Err(status.map_or(Outcome::Timeout, |status| Outcome::Crash(Some(status))))
    }

    /// Reads up to the next message, the end of the pipe or the end of the time.
    fn read(&mut self, time: Duration) -> Option<String> {
        let start = Instant::now();
        loop {
            let line = self.lines.recv_timeout(time.checked_sub(start.elapsed())?).ok()?;
            if let Some(message) = line.strip_prefix("@dungeon ") {
                return Some(message.into());
            }
            if self.printed.len() > excerpt::LINES {
                self.printed.pop_front();
            }
            self.printed.push_back(line);
        }
    }

    fn printed(&mut self, build: &Build) -> String {
        build.rename(&self.printed.make_contiguous().concat())
    }
}

/// Sends the start of each line.
fn send_lines(pipe: PipeReader, lines: &SyncSender<String>) -> Result<()> {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    while pipe.by_ref().take(LINE).read_until(b'\n', &mut line)? > 0 {
        let is_cut = line.len() as u64 == LINE && !line.ends_with(b"\n");
        let (text, end) = (String::from_utf8_lossy(&line), if is_cut { " ..." } else { "" });
        lines.send(format!("{}{end}\n", text.trim_end()))?;
        if is_cut {
            pipe.skip_until(b'\n')?;
        }
        line.clear();
    }
    Ok(())
}
