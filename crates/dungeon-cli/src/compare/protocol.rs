//! What `compare` and its worker say to each other.
//!
//! The worker is this same program, started again with the same arguments and [`WORKER`] set. It
//! reads jobs from standard input, and reports on standard error among whatever else is printed
//! there. Each message is a line of JSON.

use std::{
    io::{self, BufRead, Write},
    time::Duration,
};

use anyhow::{Result, ensure};
use dungeon_core::Grid;
use serde::{Deserialize, Serialize};

use super::race::Outcome;
use crate::args::Shape;

/// The environment variable that makes `compare` a worker.
pub const WORKER: &str = "DUNGEON_COMPARE_WORKER";

/// What starts an event. No strategy prints it by chance.
const MARK: &str = "\u{1e}dungeon\u{1e}";

/// One strategy on one pool.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// As `-s` takes it.
    pub strategy: String,
    pub route: bool,
    pub threads: usize,
}

/// A race on one grid.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub shape: Shape,
    /// A pattern's name and a seed. Without them, the cells follow the job's line.
    pub generate: Option<(String, u64)>,
    pub entries: Vec<Entry>,
    pub budget: Duration,
    pub timeout: Duration,
}

impl Job {
    /// Why an entry that passed the timeout is skipped.
    pub fn too_slow(&self) -> String {
        format!("timed out, past --timeout {}", humantime::format_duration(self.timeout))
    }

    pub fn send(&self, grid: Option<&Grid>, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", serde_json::to_string(self)?)?;
        let mut cells = grid.into_iter().flat_map(Grid::iter_rows).flatten();
        cells.try_for_each(|cell| out.write_all(&cell.to_ne_bytes()))?;
        out.flush()
    }

    /// `None` at the end of the input.
    pub fn receive(input: &mut impl BufRead) -> Result<Option<(Self, Option<Grid>)>> {
        let Some(line) = input.lines().next() else { return Ok(None) };
        let job: Self = serde_json::from_str(&line?)?;
        let (mut bytes, mut whole) = ([0; 4], true);
        let cell = |_, _| {
            whole = whole && input.read_exact(&mut bytes).is_ok();
            i32::from_ne_bytes(bytes)
        };
        let grid =
            job.generate.is_none().then(|| Grid::from_fn(job.shape.rows, job.shape.cols, cell));
        ensure!(whole, "the grid was cut short");
        Ok(Some((job, grid.transpose()?)))
    }
}

#[derive(Serialize, Deserialize)]
pub enum Event {
    /// Whatever goes wrong until the next event is this entry's doing.
    Running {
        entry: usize,
        watched: bool,
    },
    Panicked(String),
    /// The outcome of each entry.
    Done(Vec<Outcome>),
    /// The job cannot be done, through no entry's fault.
    Refused(String),
}

impl Event {
    pub fn send(&self) {
        let line = format!("{MARK}{}\n", serde_json::to_string(self).unwrap_or_default());
        // If nobody listens, the input has ended too, and that ends the worker.
        let _ = io::stderr().write_all(line.as_bytes());
    }

    /// A line of standard error as what others printed, and the event that ends it.
    pub fn split(line: &str) -> (&str, Option<Self>) {
        let (text, event) = line.split_once(MARK).unwrap_or((line, ""));
        (text, serde_json::from_str(event).ok())
    }
}
