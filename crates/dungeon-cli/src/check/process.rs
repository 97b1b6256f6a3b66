//! Running a program without hanging on it or leaving it behind.

use std::{
    io::{Read, Write},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::guard::Guard;

/// Output past this many bytes counts as endless. Of standard error, this much is kept.
const OUTPUT: usize = 1 << 20;

const POLL: Duration = Duration::from_micros(250);

/// How long a pipe may stay open after the program has ended. A process that left the group may
/// hold it open for ever.
pub const GRACE: Duration = Duration::from_millis(200);

/// A running program. Dropping it kills the program, and whatever that started.
pub struct Process {
    pub child: Child,
    guard: Option<Guard>,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let (child, guard) = Guard::spawn(command)?;
        Ok(Self { child, guard: Some(guard) })
    }

    /// The exit status, unless the time comes to `give_up` first.
    pub fn wait(&mut self, give_up: impl Fn() -> bool) -> Option<ExitStatus> {
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() || give_up() {
                return status;
            }
            thread::sleep(POLL);
        }
    }

    pub fn stop(&mut self) {
        self.guard = None;
        // Each step fails only if there is nothing left to stop.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// How one whole run of a program went.
pub struct Run {
    /// None if it had to be stopped.
    pub status: Option<ExitStatus>,
    pub endless: bool,
    pub stdout: String,
    pub stderr: String,
}

/// Fails only if the program cannot be started.
pub fn run(command: &mut Command, input: Vec<u8>, timeout: Duration) -> Result<Run> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = Process::start(command)?;
    let child = &mut process.child;
    let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
    let ((mut stdin, stdout), stderr) = pipes.context("the program has no pipes")?;
    // Each pipe gets a thread, so that none can fill up while another is waited for. A program
    // need not read all of its input.
    thread::spawn(move || stdin.write_all(&input));
    let (stdout, stderr) = (Drain::of(stdout), Drain::of(stderr));
    let start = Instant::now();
    let status = process.wait(|| stdout.is_full() || start.elapsed() > timeout);
    process.stop();
    let ((stdout, endless), (stderr, _)) = (stdout.finish(), stderr.finish());
    Ok(Run { status, endless, stdout, stderr })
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

    /// The text, and whether there was too much.
    fn finish(self) -> (String, bool) {
        let start = Instant::now();
        while !self.thread.is_finished() && start.elapsed() < GRACE {
            thread::sleep(POLL);
        }
        let full = self.is_full();
        (String::from_utf8_lossy(&lock(&self.bytes)).trim_end().to_owned(), full)
    }
}
