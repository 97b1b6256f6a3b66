//! Running a child without hanging on it or leaving it behind.
//!
//! One thread reads the child's output, and another waits for its exit and then kills whatever it
//! started. Both hold the channel of messages open, so the channel closes when all is over.

use std::{
    io::{self, BufRead, BufReader, BufWriter, PipeReader, PipeWriter, Read, Write},
    process::{Command, ExitStatus},
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::Result;
use dungeon_core::Grid;
use shared_child::SharedChild;

use crate::{
    guard::Guard,
    reply::{Reply, Response},
    serve::MARK,
};

/// How many bytes of output are kept.
const OUTPUT: usize = 1 << 20;

/// How long a pipe may stay open after the child has ended. A process that left the child's group
/// may hold it open for ever.
const GRACE: Duration = Duration::from_secs(1);

/// The longest that a wait sleeps at a time.
const NAP: Duration = Duration::from_millis(250);

/// Why a child sent no message. It is no longer running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// It took too long, and was killed.
    Timeout,
    /// It exited, or a signal from elsewhere killed it.
    Exit(ExitStatus),
}

/// A running child. It is killed, with all that it started, when this is dropped or we die.
pub struct Peer {
    child: Arc<SharedChild>,
    input: Option<PipeWriter>,
    messages: Receiver<String>,
    /// The end of what else it has printed.
    printed: Arc<Mutex<Vec<u8>>>,
}

impl Peer {
    /// Starts `command`, with its standard streams replaced by pipes.
    ///
    /// # Errors
    /// If it cannot be started. The cause is an [`io::Error`].
    pub fn start(mut command: Command) -> Result<Self> {
        let (output, writer) = io::pipe()?;
        command.stdout(writer.try_clone()?).stderr(writer);
        Self::spawn(command, output)
    }

    fn spawn(mut command: Command, output: PipeReader) -> Result<Self> {
        let (reader, input) = io::pipe()?;
        command.stdin(reader);
        let (child, guard) = Guard::spawn(command)?;
        let child = Arc::new(SharedChild::new(child)?);
        let printed = Arc::new(Mutex::default());
        let (sender, messages) = mpsc::channel();
        let (process, open, log) = (child.clone(), sender.clone(), printed.clone());
        thread::spawn(move || read_lines(output, &sender, &log));
        thread::spawn(move || {
            let _ = process.wait();
            drop((guard, open));
        });
        Ok(Self { child, input: Some(input), messages, printed })
    }

    /// Sends a request of one line. If the child is gone, the next `receive` says so.
    pub fn send(&mut self, request: &str) {
        if let Some(input) = &mut self.input {
            let _ = input.write_all(format!("{request}\n").as_bytes());
        }
    }

    /// Sends the request `grid` and the cells, to a child that is waiting for a request.
    pub fn send_grid(&mut self, grid: &Grid) {
        self.send(&format!("grid {} {}", grid.rows(), grid.cols()));
        if let Some(mut input) = self.input.as_ref().map(BufWriter::new) {
            let _ = grid.iter_rows().try_for_each(|row| input.write_all(bytemuck::cast_slice(row)));
        }
    }

    /// Sleeps until the child's next message. A pause of this process, as by Ctrl-Z, does not use
    /// up the `timeout`: it is counted in short naps, and one that was much overslept is left out.
    ///
    /// # Errors
    /// If the child ends first, or is killed because the time is up.
    pub fn receive(&mut self, mut timeout: Duration) -> Result<String, Ending> {
        loop {
            let (nap, start) = (timeout.min(NAP), Instant::now());
            match self.messages.recv_timeout(nap) {
                Ok(message) => return Ok(message),
                Err(RecvTimeoutError::Timeout) if start.elapsed() > nap + NAP => {}
                Err(RecvTimeoutError::Timeout) if timeout > nap => timeout -= nap,
                Err(_) => return Err(self.stop()),
            }
        }
    }

    /// Waits for the child to end, and ignores its messages.
    pub(crate) fn finish(&mut self, timeout: Duration) -> Ending {
        loop {
            if let Err(ending) = self.receive(timeout) {
                return ending;
            }
        }
    }

    /// Takes the end of what the child has printed since the last call, apart from its messages.
    ///
    /// # Panics
    /// If the thread that reads it has panicked.
    pub fn printed(&mut self) -> String {
        String::from_utf8_lossy(&self.printed.lock().unwrap().split_off(0)).into()
    }

    /// Kills whatever still runs, and collects the rest of the output.
    fn stop(&mut self) -> Ending {
        let status = self.child.try_wait().ok().flatten();
        // This fails only if there is nothing left to stop.
        let _ = self.child.kill();
        // The channel closes once the child has been waited for.
        while self.messages.recv_timeout(GRACE).is_ok() {}
        status.map_or(Ending::Timeout, Ending::Exit)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Runs a whole program to its end, with `input` as its standard input. Its standard output is its
/// answer, which is endless if it reaches 1 MiB or stays open.
///
/// # Errors
/// If it cannot be started.
pub fn run(mut command: Command, input: Vec<u8>, timeout: Duration) -> Result<Reply> {
    let ((stdout, out), (stderr, err)) = (io::pipe()?, io::pipe()?);
    command.stdout(out).stderr(err);
    let mut peer = Peer::spawn(command, stderr)?;
    let (stdin, child) = (peer.input.take(), peer.child.clone());
    // A program need not read all of its input.
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));
    let (sender, output) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let _ = stdout.take(OUTPUT as u64).read_to_end(&mut bytes);
        if bytes.len() == OUTPUT {
            let _ = child.kill();
        } else {
            let _ = sender.send(bytes);
        }
    });
    let ending = peer.finish(timeout);
    let response = match (output.recv_timeout(GRACE), ending) {
        (Err(_), _) => Response::Endless,
        (_, Ending::Timeout) => Response::Timeout,
        (_, Ending::Exit(status)) if !status.success() => Response::Crash(Some(status)),
        (Ok(bytes), _) => Response::parse(&String::from_utf8_lossy(&bytes)),
    };
    Ok(Reply { response, printed: peer.printed() })
}

/// Sorts a child's lines into messages and prints. A print need never end, so it is read in parts.
fn read_lines(
    pipe: PipeReader,
    messages: &Sender<String>,
    printed: &Mutex<Vec<u8>>,
) -> io::Result<()> {
    let (mut pipe, mut line) = (BufReader::new(pipe), Vec::new());
    while pipe.by_ref().take(OUTPUT as u64 / 4).read_until(b'\n', &mut line)? > 0 {
        if line.starts_with(MARK.as_bytes()) {
            if !line.ends_with(b"\n") {
                pipe.read_until(b'\n', &mut line)?;
            }
            // The line break before a message is a part of it.
            printed.lock().unwrap().pop_if(|last| *last == b'\n');
            let _ = messages.send(String::from_utf8_lossy(&line[MARK.len()..]).trim_end().into());
            line.clear();
        } else {
            // On Windows, that line break would otherwise leave a carriage return behind.
            if line.ends_with(b"\r\n") {
                line.remove(line.len() - 2);
            }
            let mut printed = printed.lock().unwrap();
            printed.append(&mut line);
            if printed.len() > OUTPUT {
                printed.drain(..OUTPUT / 2);
            }
        }
    }
    Ok(())
}
