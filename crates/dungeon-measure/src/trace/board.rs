//! A grid cut into patches.

use std::ops::Range;

use dungeon_core::Grid;
use itertools::iproduct;
use serde::{Deserialize, Serialize};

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
        let (rows, cols) = (grid.rows(), grid.cols());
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
    pub fn patch_at(self, row: usize, col: usize) -> (usize, usize) {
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
