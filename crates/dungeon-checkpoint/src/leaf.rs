use dungeon_core::{GridView, Health, Move};
use dungeon_simd::sweep::{Choices, Sweep};

use crate::cuts::Cell;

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
