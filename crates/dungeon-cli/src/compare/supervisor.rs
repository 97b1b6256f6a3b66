//! Handing races to the worker, and starting another whenever a strategy has cost us one.

use std::{
    env,
    io::{self, BufRead, BufReader, BufWriter, Write},
    process::{Child, ChildStderr, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use dungeon_core::Grid;

use super::{
    measure,
    protocol::{Entry, Event, Job, WORKER},
    race::Outcome,
    subject::{Origin, Subject},
};
use crate::{
    args::Shape,
    output::{self, Progress, float},
};

/// The time beyond the timeout in which the worker may report. It covers a batch of quick runs.
const GRACE: Duration = Duration::from_millis(500);

/// How many times as long a watched run may take.
const WATCHING: u32 = 20;

/// After so many timeouts on one pattern or input, a strategy is spared its grids that are as large.
const PATIENCE: usize = 2;

#[derive(Default)]
pub struct Supervisor<'a> {
    worker: Option<Worker>,
    /// Who had to be stopped, and on what.
    hangs: Vec<(Entry, &'a Subject)>,
}

impl<'a> Supervisor<'a> {
    /// The outcome of each entry. When one is lost the others start again, so that all those which
    /// are compared have shared their rounds.
    pub fn race(
        &mut self,
        subject: &'a Subject,
        entries: &[Entry],
        budget: Duration,
        timeout: Duration,
    ) -> Result<Vec<Outcome>> {
        let (generate, grid) = match &subject.origin {
            Origin::Generated { pattern, seed } => (Some((pattern.to_string(), *seed)), None),
            Origin::Input { grid, .. } => (None, Some(grid)),
        };
        let mut job = Job { shape: subject.shape, generate, entries: Vec::new(), budget, timeout };
        let mut lost: Vec<_> = entries.iter().map(|entry| self.hopeless(entry, subject)).collect();
        loop {
            let left: Vec<_> = (0..entries.len()).filter(|&index| lost[index].is_none()).collect();
            job.entries = left.iter().map(|&index| entries[index].clone()).collect();
            let mut worker = self.worker.take().map_or_else(Worker::start, Ok)?;
            match worker.run(&job, grid)? {
                Ending::Done(outcomes) => {
                    self.worker = Some(worker);
                    let mut outcomes = outcomes.into_iter();
                    let merge = |why: Option<_>| why.map(Err).or_else(|| outcomes.next());
                    return Ok(lost.into_iter().filter_map(merge).collect());
                }
                Ending::Hung(entry) => {
                    self.hangs.push((job.entries[entry].clone(), subject));
                    lost[left[entry]] = Some(job.too_slow());
                }
                Ending::Died(entry, why) => lost[left[entry]] = Some(why),
            }
        }
    }

    fn hopeless(&self, entry: &Entry, subject: &Subject) -> Option<String> {
        let Shape { rows, cols } = subject.shape;
        let hangs = self.hangs.iter().filter(|(who, on)| {
            let is_no_larger = on.shape.rows <= rows && on.shape.cols <= cols;
            who == entry && on.source() == subject.source() && is_no_larger
        });
        (hangs.count() >= PATIENCE)
            .then(|| format!("timed out on {PATIENCE} grids no larger, and was not tried again"))
    }
}

/// How a job ended. The numbers are its entries.
enum Ending {
    Done(Vec<Outcome>),
    Hung(usize),
    Died(usize, String),
}

struct Worker {
    child: Child,
    jobs: BufWriter<ChildStdin>,
    /// Its events, and at the end the last that it printed since the last of them.
    events: Receiver<Result<Event, String>>,
}

impl Worker {
    fn start() -> Result<Self> {
        let child = env::current_exe().and_then(|program| {
            let mut command = Command::new(program);
            command.args(env::args_os().skip(1)).env(WORKER, "1");
            // What a strategy prints must not end up among the results.
            command.stdin(Stdio::piped()).stdout(io::stderr()).stderr(Stdio::piped()).spawn()
        });
        let mut child = child.context("cannot start the process that measures")?;
        let (jobs, reports) = child.stdin.take().zip(child.stderr.take()).context("no pipes")?;
        let (sender, events) = mpsc::channel();
        thread::spawn(move || listen(reports, &sender));
        Ok(Self { child, jobs: BufWriter::new(jobs), events })
    }

    fn run(&mut self, job: &Job, grid: Option<&Grid>) -> Result<Ending> {
        // This fails only if the worker has died, which its events will tell.
        let _ = job.send(grid, &mut self.jobs);
        let (start, bar) = (Instant::now(), Progress::new("{msg:40} {wide_bar}"));
        let runs =
            job.entries.len() * (measure::rounds(job.budget).fewest + measure::UNTIMED as usize);
        let (mut running, mut panic, mut patience, mut started) = (None, None, Duration::MAX, 0);
        let last_words = loop {
            match self.events.recv_timeout(patience) {
                Ok(Ok(Event::Running { entry, watched })) => {
                    let factor = if watched { WATCHING } else { 1 };
                    patience = job.timeout.saturating_mul(factor).saturating_add(GRACE);
                    (running, panic, started) = (Some(entry), None, started + 1);
                    let by_time = start.elapsed().div_duration_f64(job.budget);
                    let done = output::whole(100.0 * by_time.min(float(started) / float(runs)));
                    let name = output::plain(&job.entries[entry].strategy);
                    bar.show(format_args!("{} {name}", job.shape), done, Some(100));
                }
                Ok(Ok(Event::Panicked(message))) => drop(panic.get_or_insert(message)),
                Ok(Ok(Event::Done(outcomes))) => return Ok(Ending::Done(outcomes)),
                Ok(Ok(Event::Refused(why))) => bail!(why),
                Ok(Err(last_words)) => break last_words,
                Err(RecvTimeoutError::Disconnected) => break String::new(),
                Err(RecvTimeoutError::Timeout) => return Ok(Ending::Hung(running.unwrap_or(0))),
            }
        };
        let status = self.child.wait()?;
        let why = panic.unwrap_or_else(|| format!("crashed ({status}): {last_words}"));
        let why = why.split_whitespace().collect::<Vec<_>>().join(" ");
        let why =
            output::plain(&why.trim_end_matches([':', '.']).chars().take(300).collect::<String>());
        match running {
            Some(entry) => Ok(Ending::Died(entry, why)),
            None => {
                bail!("before any strategy ran on {}, the process that measures {why}", job.shape)
            }
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        // These fail only if there is nothing left to stop.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Sends on the worker's events, and prints the rest of its standard error.
fn listen(reports: ChildStderr, events: &Sender<Result<Event, String>>) {
    let mut last_words = String::new();
    for line in BufReader::new(reports).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        let (text, event) = Event::split(&line);
        if !text.is_empty() {
            let _ = writeln!(io::stderr(), "{text}");
        }
        match event {
            Some(event) => {
                last_words.clear();
                let _ = events.send(Ok(event));
            }
            // The runtime's advice on backtraces follows what went wrong.
            None if text.is_empty() || text.starts_with("note: ") => {}
            None => text.clone_into(&mut last_words),
        }
    }
    let _ = events.send(Err(last_words));
}
