//! The worker's own side: it runs the strategies, so one that hangs or crashes takes only it along.

use std::{
    collections::{HashMap, hash_map::Entry::Vacant},
    env,
    hint::black_box,
    io, panic, process,
    time::Duration,
};

use anyhow::{Context, Result};
use dungeon_catalog::{Roster, Task};
use dungeon_core::{Grid, Health, Route};
use dungeon_runner::serve;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{
    figures::{Amount, Dropout, Figures},
    protocol::{Entry, GREETING, Job, Request, WORKER},
};
use crate::{
    machine,
    timing::Turn,
    trace::{self, Board, Trace},
};

/// In a process that a race has started, answers its requests and exits. Elsewhere does nothing.
pub fn serve_if_asked(roster: &Roster) {
    if env::var_os(WORKER).is_some() {
        // The last line that a worker prints is taken for the cause of its crash.
        panic::set_hook(Box::new(|panic| eprintln!("\n{}", panic.to_string().replace('\n', " "))));
        process::exit(serve(roster).inspect_err(|why| eprintln!("{why:#}")).is_err().into());
    }
}

fn serve(roster: &Roster) -> Result<()> {
    let (mut grid, mut pools) = (None, HashMap::new());
    serve::say(&format!("{GREETING} {}", machine::PROFILE));
    while let Some(line) = serve::next(&mut io::stdin().lock(), &mut grid)? {
        let reply = match serde_json::from_str(&line)? {
            Request::Find { text, route } => {
                let labels =
                    |tasks: Vec<Task>| tasks.into_iter().map(|task| task.label).collect_vec();
                json!(roster.tasks(&text, route).map(labels))
            }
            Request::Run(Entry { label, route, threads, limit }, job) => {
                if let Vacant(place) = pools.entry(threads) {
                    place.insert(machine::pool(threads)?);
                }
                let task = roster.task(&label.argument(), route).map_err(anyhow::Error::msg)?;
                let grid = grid.as_ref().context("no grid was sent")?;
                json!(pools[&threads].install(|| run(&task, grid, limit, &job)))
            }
        };
        serve::say(&reply.to_string());
    }
    Ok(())
}

fn run(task: &Task, grid: &Grid, limit: u64, job: &Job) -> Result<Value, Dropout> {
    let mut taken = Grid::memory(grid.shape());
    if let Job::Trace(_) = job {
        taken += Trace::memory(grid);
    }
    Dropout::fit(task.memory(grid.shape()).saturating_add(taken), limit)?;
    let spare = limit - taken;
    let gave_up = Dropout::Needs { bytes: None, limit };
    Ok(match *job {
        Job::Time(turn, answer) => json!(time(task, grid, spare, turn, answer, gave_up)?),
        Job::Trace(board) => json!(trace::record(task, grid, board, spare).ok_or(gave_up)?),
        Job::Weigh(answer) => {
            let trace = trace::record(task, grid, Board::new(grid, 1, 1), spare).ok_or(gave_up)?;
            verify(trace.answer, answer)?;
            json!(Figures {
                memory: Some(Amount { value: trace.peak_bytes, is_upper_bound: false }),
                reads: Some(Amount {
                    value: trace.cells_read(),
                    is_upper_bound: trace.is_upper_bound
                }),
                delegate: trace.delegate,
                ..Figures::default()
            })
        }
    })
}

/// Takes a turn. Every answer is verified, and the last route is replayed once the clock has stopped.
fn time(
    task: &Task,
    grid: &Grid,
    limit: u64,
    turn: Turn,
    answer: Health,
    gave_up: Dropout,
) -> Result<Duration, Dropout> {
    let (mut said, mut route) = (Some(answer), None);
    let time = turn.time(|| {
        // The last route is freed first, as it would be in any loop.
        route = None;
        match task.run(black_box(grid).view(), limit) {
            Some((health, new)) if health == answer => route = new,
            other => said = other.map(|(health, _)| health),
        }
    });
    let replays =
        |route: Route| Route::new(grid, &route).is_ok_and(|walked| walked.health() == answer);
    if !route.is_none_or(replays) {
        let how = format!("gave a route that does not cross the grid on {answer} health");
        return Err(Dropout::Wrong { answer: Some(answer), how });
    }
    verify(said.ok_or(gave_up)?, answer)?;
    Ok(time)
}

fn verify(said: Health, answer: Health) -> Result<(), Dropout> {
    if said == answer {
        return Ok(());
    }
    let how = format!("gave {said}, and the answer is {answer}");
    Err(Dropout::Wrong { answer: Some(said), how })
}
