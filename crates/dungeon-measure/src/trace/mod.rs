//! What one run of a strategy read of a grid, and the heap that it took.

mod board;
mod tally;

use std::sync::{Mutex, PoisonError};

pub use board::Board;
use dungeon_catalog::{OutOfMemory, Task};
use dungeon_core::{Grid, Health};
use serde::{Deserialize, Serialize};
use tally::Tally;
pub use tally::{Cover, Patch};

use crate::watch;

#[derive(Serialize, Deserialize)]
pub struct Trace {
    pub board: Board,
    /// Row after row.
    pub patches: Vec<Patch>,
    pub answer: Health,
    pub peak_bytes: u64,
    /// Whether it may have used fewer cells than it was handed.
    pub is_upper_bound: bool,
    /// The strategy to whose code it handed this grid.
    pub delegate: Option<String>,
}

/// Runs the task once, on the caller's pool.
pub fn record(task: &Task, grid: &Grid, board: Board) -> Result<Trace, OutOfMemory> {
    // Adding to the tally allocates nothing, so the heap is the strategy's alone.
    let tally = Mutex::new(Tally::new(board));
    let read = |rows, cols| tally.lock().unwrap_or_else(PoisonError::into_inner).add(rows, &cols);
    let (solved, peak_bytes) = watch::heap(|| task.run(grid.view().watched(&read)));
    let Tally { patches, in_rows, .. } = tally.into_inner().unwrap_or_else(PoisonError::into_inner);
    // A row counts whole, whatever is used of it. Our own strategies use all that they ask for. For
    // another, a second pass looks just like a row that is asked for again for each part of it.
    let is_ours = dungeon_catalog::strategies().iter().any(|ours| ours.name() == task.label.name);
    let is_upper_bound = !is_ours && in_rows >= 2 * grid.rows() * grid.cols();
    let delegate = task.defers_to(grid.view()).map(String::from);
    Ok(Trace { board, patches, answer: solved?.0, peak_bytes, is_upper_bound, delegate })
}

impl Trace {
    /// The bytes that recording takes, apart from a few for each patch: two bits a cell.
    pub fn memory(grid: &Grid) -> u64 {
        (grid.rows() * grid.cols() / 4) as u64
    }

    pub fn cells_read(&self) -> u64 {
        self.patches.iter().map(|patch| patch.reads).sum()
    }

    pub fn never_read(&self) -> u64 {
        self.patches.iter().map(|patch| patch.area - patch.once.cells).sum()
    }

    pub fn read_again(&self) -> u64 {
        self.patches.iter().map(|patch| patch.twice.cells).sum()
    }
}
