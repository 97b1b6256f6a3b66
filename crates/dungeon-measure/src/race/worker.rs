//! Starting a worker, and asking things of it.

use std::{
    env,
    io::{self, Write},
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Result, anyhow, bail};
use dungeon_catalog::{Label, Task};
use dungeon_core::Grid;
use dungeon_runner::{Ending, Peer};
use serde::de::DeserializeOwned;
use serde_json::json;

use super::{
    figures::Dropout,
    protocol::{Entry, GREETING, Job, Request, WORKER},
};
use crate::trace::{Board, Trace};

/// How long a process may take to say that it is ready.
const STARTING: Duration = Duration::from_secs(10);

/// How many times as long a run may take while it is watched for its figures.
const WATCHING: u32 = 20;

/// Has a job done by the worker in the `slot`, which holds the grid. If there is none, one is started
/// from the `program`. It goes back only if all went well. `timeout` is for one run.
pub fn run<T: DeserializeOwned>(
    slot: &mut Option<Worker>,
    program: Option<&str>,
    grid: &Grid,
    entry: Entry,
    job: Job,
    timeout: Duration,
) -> Result<T, Dropout> {
    let mut worker = if let Some(running) = slot.take() {
        running
    } else {
        let mut new = Worker::start(program)
            .map_err(|why| Dropout::Crashed(format!("could not be started: {why:#}")))?;
        new.peer.send_grid(grid);
        new
    };
    let runs = if let Job::Weigh(_) = job { WATCHING } else { 1 };
    // Beyond its runs, it needs this long to take in the grid and to reply.
    let grace = Duration::from_millis(500 + (grid.rows() * grid.cols() / 5000) as u64);
    let wait = timeout.saturating_mul(runs).saturating_add(grace);
    // It replies with what the job gave, or with a dropout of its own.
    let reply = worker.ask(&Request::Run(entry, job), wait)?;
    let outcome = reply.unwrap_or(Err(Dropout::TimedOut(timeout, vec![])))?;
    *slot = Some(worker);
    Ok(outcome)
}

/// Watches one run in a worker of its own. `limit` is the bytes for the task, the grid and the
/// recording, and 0 `threads` are one a core.
pub fn trace(
    task: &Task,
    grid: &Grid,
    board: Board,
    limit: u64,
    timeout: Duration,
    threads: usize,
) -> Result<Trace, Dropout> {
    let entry = Entry { label: task.label.clone(), route: task.finds_route, threads, limit };
    run(&mut None, None, grid, entry, Job::Trace(board), timeout)
}

/// A running program that is known to be able to race.
pub struct Worker {
    program: PathBuf,
    pub is_debug_build: bool,
    peer: Peer,
}

impl Worker {
    /// Starts a `saved` build, or else this program.
    pub fn start(saved: Option<&str>) -> Result<Self> {
        let (program, arguments) = match saved {
            // The user's `main` may look at the arguments before it hands over.
            None => (env::current_exe()?, env::args_os().skip(1).collect()),
            Some(name) => {
                // A bare name would be looked for on the PATH alone.
                let here = Path::new(".").join(name);
                let path = if here.is_file() { here } else { name.into() };
                // Any program that is no worker does no harm with this, and ends at once.
                (path, vec!["--version".into()])
            }
        };
        let mut command = Command::new(&program);
        command.args(arguments).env(WORKER, "1");
        let mut peer = Peer::start(command)?;
        let greeting = peer.receive(STARTING).unwrap_or_default();
        let Some((GREETING, profile)) = greeting.rsplit_once(' ') else {
            bail!(
                "it is not a build of the dungeon command, or it is from a release that races in \
                 another way; build its strategies again with this release of dungeon-cli"
            );
        };
        Ok(Self { program, is_debug_build: profile == "debug", peer })
    }

    /// Its strategies that `text` picks, or why it has none. The outer error is for no answer at all.
    pub fn find(&mut self, text: &str, route: bool) -> Result<Result<Vec<Label>>> {
        let reply =
            self.ask::<Result<_, String>>(&Request::Find { text: text.into(), route }, STARTING);
        let program = self.program.display();
        let Ok(Some(labels)) = reply else { bail!("{program} does not answer") };
        Ok(labels.map_err(|why| anyhow!("{program}: {why}")))
    }

    /// The reply, or `None` if it is late. What the strategies print goes on to standard error.
    fn ask<T: DeserializeOwned>(
        &mut self,
        request: &Request,
        wait: Duration,
    ) -> Result<Option<T>, Dropout> {
        self.peer.send(&json!(request).to_string());
        let reply = self.peer.receive(wait);
        let printed = self.peer.printed();
        let printed = printed.trim();
        match reply {
            Ok(reply) => {
                if !printed.is_empty() {
                    // If standard error is closed, there is nobody left to tell.
                    let _ = writeln!(io::stderr(), "{printed}");
                }
                let garbled = |why| Dropout::Crashed(format!("garbled a message: {why}"));
                serde_json::from_str(&reply).map(Some).map_err(garbled)
            }
            Err(Ending::Timeout) => Ok(None),
            Err(Ending::Exit(status)) => {
                let cause =
                    printed.lines().last().map(|line| format!(": {line}")).unwrap_or_default();
                Err(Dropout::Crashed(format!("crashed ({status}){cause}")))
            }
        }
    }
}
