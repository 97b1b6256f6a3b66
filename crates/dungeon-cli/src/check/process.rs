//! Running a program on one input, without hanging on it or leaving it behind.

use std::{
    ffi::OsString,
    io::{Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use dungeon_core::Health;

use crate::output;

/// Output past this many bytes counts as endless. Of standard error, this much is kept.
const OUTPUT: usize = 1 << 20;

const POLL: Duration = Duration::from_micros(250);

/// How long a pipe may stay open after the program has ended.
const GRACE: Duration = Duration::from_millis(200);

/// The program that is running, where the signal handler can reach it.
static RUNNING: Mutex<Option<Child>> = Mutex::new(None);

pub enum Reply {
    Answer(Health),
    NoInteger(String),
    /// With its standard error.
    Crash(ExitStatus, String),
    Timeout,
    Endless,
}

pub struct Program<'a> {
    command: &'a [OsString],
    timeout: Duration,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Result<Self> {
        // The program has a process group of its own, so Ctrl-C does not reach it.
        ctrlc::set_handler(|| {
            let mut running = lock(&RUNNING);
            stop(&mut running);
            std::process::exit(130);
        })?;
        Ok(Self { command, timeout })
    }

    /// Fails only if the program cannot be started.
    pub fn ask(&self, input: Vec<u8>) -> Result<Reply> {
        let (stdout, stderr) = self.start(input)?;
        let start = Instant::now();
        let status = loop {
            let status = lock(&RUNNING).as_mut().and_then(|child| child.try_wait().ok()?);
            if status.is_some() || stdout.is_full() || start.elapsed() > self.timeout {
                break status;
            }
            thread::sleep(POLL);
        };
        stop(&mut lock(&RUNNING));
        let ((printed, endless), (errors, _)) = (stdout.finish(), stderr.finish());
        Ok(match status {
            _ if endless => Reply::Endless,
            None => Reply::Timeout,
            Some(status) if !status.success() => Reply::Crash(status, errors),
            Some(_) => printed.parse().map_or(Reply::NoInteger(printed), Reply::Answer),
        })
    }

    /// Each pipe gets a thread, so that none can fill up while another is waited for.
    fn start(&self, input: Vec<u8>) -> Result<(Drain, Drain)> {
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = lock(&RUNNING);
        let child = command.spawn().with_context(|| {
            let name = output::path(self.command[0].as_ref());
            let hint = if name.contains(' ') { " (no shell splits it into words)" } else { "" };
            format!("cannot start `{name}`{hint}")
        })?;
        let child = running.insert(child);
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.context("the program has no pipes")?;
        // A program need not read all of its input.
        thread::spawn(move || stdin.write_all(&input));
        Ok((Drain::of(stdout), Drain::of(stderr)))
    }
}

/// Kills the program, and whatever it started.
fn stop(running: &mut Option<Child>) {
    // Each step fails only if there is nothing left to stop.
    if let Some(mut child) = running.take() {
        #[cfg(unix)]
        let _ = nix::sys::signal::killpg(
            nix::unistd::Pid::from_raw(child.id().cast_signed()),
            nix::sys::signal::SIGKILL,
        );
        let _ = child.kill();
        let _ = child.wait();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Empties a pipe, and keeps the end of what came through it.
struct Drain {
    bytes: Arc<Mutex<Vec<u8>>>,
    thread: JoinHandle<()>,
}

impl Drain {
    fn of(mut pipe: impl Read + Send + 'static) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let thread = thread::spawn(move || {
            let mut block = [0; 1 << 13];
            while let Ok(len @ 1..) = pipe.read(&mut block) {
                let mut bytes = lock(&shared);
                bytes.extend(&block[..len]);
                if bytes.len() > 2 * OUTPUT {
                    bytes.drain(..OUTPUT);
                }
            }
        });
        Self { bytes, thread }
    }

    fn is_full(&self) -> bool {
        lock(&self.bytes).len() > OUTPUT
    }

    /// The text, and whether there was too much. A process that left the group may hold the pipe
    /// open, so the end is not waited for long.
    fn finish(self) -> (String, bool) {
        let start = Instant::now();
        while !self.thread.is_finished() && start.elapsed() < GRACE {
            thread::sleep(POLL);
        }
        let full = self.is_full();
        (String::from_utf8_lossy(&lock(&self.bytes)).trim().to_owned(), full)
    }
}
