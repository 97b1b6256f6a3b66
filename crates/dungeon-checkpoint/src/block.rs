use std::ops::Range;

use dungeon_core::{GridView, Health, Move, WALL, exit_row};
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
    pub fn into_leaf(mut self, cells: GridView) -> Leaf {
        Leaf::new((self.rows.start, self.cols.start), cells, &mut self.below, &mut self.right)
    }
}

/// A block in which the best move from every cell is known.
pub struct Leaf {
    first: Cell,
    choices: Choices,
}

impl Leaf {
    /// Sweeps the block that starts at `first`, and turns its edges as any sweep does.
    #[inline]
    pub fn new(first: Cell, block: GridView, below: &mut [Health], right: &mut [Health]) -> Self {
        Self { first, choices: Sweep::best().choices(block, below, right) }
    }

    /// `None` once a route that entered the block has left it.
    #[inline]
    pub fn best(&self, (row, col): Cell) -> Option<Move> {
        self.choices.at(row - self.first.0, col - self.first.1)
    }
}
