//! What one run of a strategy read of a grid, and the heap that it took.

use std::{alloc::System, ops::Range, sync::Mutex};

use dungeon_catalog::Task;
use dungeon_core::{Grid, Health};
use itertools::iproduct;
use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};
use serde::{Deserialize, Serialize};

use crate::float;

/// Counts the bytes that all threads take. A trace shows none in a program that has not made a
/// reference to [`HEAP`] its global allocator.
pub type Heap = PeakMemAlloc<System>;

pub static HEAP: Heap = Heap::new(System);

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

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Patch {
    pub area: u64,
    /// The cells read, each as often as it was.
    pub reads: u64,
    /// The cells that were read at all, and those that were read a second time.
    pub once: Cover,
    pub twice: Cover,
    /// The reads of a single cell that had been read before, as along a route.
    pub revisits: u64,
    /// Over its cells that were read, the sum of how late each was first read.
    pub order: f64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Cover {
    pub cells: u64,
    /// Those of them whose read went on into the next patch.
    pub joined: u64,
    /// Those that came with other rows.
    pub in_strips: u64,
}

/// Runs the task once, on the caller's pool. `None` if it gave up at the `limit` of bytes.
pub fn record(task: &Task, grid: &Grid, board: Board, limit: u64) -> Option<Trace> {
    let patches = board
        .patches()
        .map(|(rows, cols)| Patch { area: (rows.len() * cols.len()) as u64, ..Patch::default() });
    let marks = vec![[0; 2]; board.cells().div_ceil(64)];
    // Adding to the tally allocates nothing, so the heap is the strategy's alone.
    let tally = Mutex::new(Tally { board, marks, patches: patches.collect(), seen: 0, in_rows: 0 });
    let read = |rows, cols| tally.lock().expect("adding does not panic").add(rows, &cols);
    HEAP.reset_peak_memory();
    let solved = task.run(grid.view().watched(&read), limit);
    let peak_bytes = HEAP.get_peak_memory() as u64;
    let Tally { patches, in_rows, .. } = tally.into_inner().expect("adding does not panic");
    // A row counts whole, whatever is used of it. Our own strategies use all that they ask for. For
    // another, a second pass looks just like a row that is asked for again for each part of it.
    let is_ours = dungeon_catalog::strategies().iter().any(|ours| ours.name() == task.label.name);
    let is_upper_bound = !is_ours && in_rows >= 2 * board.cells();
    let delegate = task.defers_to(grid.view()).map(String::from);
    Some(Trace { board, patches, answer: solved?.0, peak_bytes, is_upper_bound, delegate })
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

/// A grid cut into nearly equal patches, which are numbered row after row.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Board {
    pub rows: usize,
    pub cols: usize,
    /// How many patches there are each way.
    pub down: usize,
    pub across: usize,
}

impl Board {
    /// At most so many patches down and across, and never more than there are cells.
    pub fn new(grid: &Grid, down: usize, across: usize) -> Self {
        let (rows, cols) = grid.shape();
        Self { rows, cols, down: down.min(rows), across: across.min(cols) }
    }

    pub fn cells(self) -> usize {
        self.rows * self.cols
    }

    /// The rows and columns of each patch.
    pub fn patches(self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        iproduct!(parts(self.rows, self.down), parts(self.cols, self.across))
    }

    /// The number of the patch that holds a cell, and the column at which that patch ends.
    fn patch_at(self, row: usize, col: usize) -> (usize, usize) {
        let Self { rows, cols, down, across } = self;
        let part = col * across / cols;
        (row * down / rows * across + part, ((part + 1) * cols).div_ceil(across))
    }
}

/// A side of the grid, cut into so many parts.
fn parts(len: usize, count: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let start = move |part: usize| (part * len).div_ceil(count);
    (0..count).map(move |part| start(part)..start(part + 1))
}

/// Reads, added up over each patch.
struct Tally {
    board: Board,
    /// For each 64 cells, a bit for those read once, and a bit for those read twice.
    marks: Vec<[u64; 2]>,
    patches: Vec<Patch>,
    /// How many cells have been read at all.
    seen: u64,
    /// The cells that were handed out as single rows.
    in_rows: usize,
}

impl Tally {
    fn add(&mut self, rows: Range<usize>, cols: &Range<usize>) {
        let (order, in_strip) = (float(self.seen), rows.len() > 1);
        if !in_strip && cols.len() > 1 {
            self.in_rows += cols.len();
        }
        for row in rows {
            let offset = row * self.board.cols;
            let mut start = cols.start;
            while start < cols.end {
                let (index, edge) = self.board.patch_at(row, start);
                let end = edge.min(cols.end);
                let [once, twice] = self.mark(offset + start..offset + end);
                let patch = &mut self.patches[index];
                patch.reads += (end - start) as u64;
                patch.revisits += u64::from(cols.len() == 1 && once == 0);
                patch.order += order * float(once);
                for (cover, cells) in [(&mut patch.once, once), (&mut patch.twice, twice)] {
                    cover.cells += cells;
                    cover.in_strips += if in_strip { cells } else { 0 };
                    cover.joined += if end < cols.end { cells } else { 0 };
                }
                self.seen += once;
                start = end;
            }
        }
    }

    /// How many of these cells are now read for the first time, and for the second.
    fn mark(&mut self, mut cells: Range<usize>) -> [u64; 2] {
        let mut counts = [0; 2];
        while !cells.is_empty() {
            let len = cells.len().min(64 - cells.start % 64);
            let mask = u64::MAX >> (64 - len) << (cells.start % 64);
            let [once, twice] = &mut self.marks[cells.start / 64];
            counts[0] += u64::from((mask & !*once).count_ones());
            counts[1] += u64::from((mask & *once & !*twice).count_ones());
            *twice |= mask & *once;
            *once |= mask;
            cells.start += len;
        }
        counts
    }
}
