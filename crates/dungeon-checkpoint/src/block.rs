use std::ops::Range;

use dungeon_core::{GridView, Health, WALL, exit_row};
use dungeon_simd::sweep::{Choices, Sweep};

/// A row and a column of the whole grid.
pub type Cell = (usize, usize);

/// A rectangle of the grid with the needs just outside it, which is enough to work it out alone.
pub struct Block {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
    pub below: Vec<Health>,
    /// Empty along the grid's right wall, so that a tall grid keeps nothing for each of its rows.
    pub right: Vec<Health>,
}

impl Block {
    pub fn whole((rows, cols): (usize, usize)) -> Self {
        Self { rows: 0..rows, cols: 0..cols, below: exit_row(cols), right: Vec::new() }
    }

    /// The same block of the transposed grid, whose needs are the transposed needs.
    pub fn transposed(mut self) -> Self {
        self.right.resize(self.rows.len(), WALL);
        Self { rows: self.cols, cols: self.rows, below: self.right, right: self.below }
    }

    /// Finds the best move from each of the block's `cells`.
    pub fn into_choices(mut self, cells: GridView) -> Choices {
        let first = (self.rows.start, self.cols.start);
        Sweep::best().choices(first, cells, &mut self.below, &mut self.right)
    }
}
