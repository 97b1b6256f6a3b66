//! The best move from every cell of a block, at a bit a cell.

use dungeon_core::{Bytes, Move};

use crate::{
    cost::fills_lanes,
    layout::{HEIGHT, LANES, locate, turns},
    scalar,
};

/// The choices of one turn of the kernel.
const TURN: Bytes = Bytes(16);

/// A bit for each cell, which is set where down is best. They lie just as the sweep finds them.
#[derive(Debug)]
pub struct Choices {
    /// The row and column of the block's first cell.
    pub(crate) first: (usize, usize),
    pub(crate) rows: usize,
    pub(crate) cols: usize,
    /// Whether the kernel made them. It writes a byte for each vector, with a bit for each lane.
    pub(crate) in_turns: bool,
    pub(crate) downs: Vec<u8>,
}

impl Choices {
    /// The bytes for a block of this shape. The scalar sweep never needs more than the kernel.
    #[inline]
    #[must_use]
    pub fn memory(rows: usize, cols: usize) -> Bytes {
        if fills_lanes(rows, cols) {
            TURN * rows.div_ceil(HEIGHT) * turns(cols) + TURN * LANES
        } else {
            Bytes(1) * rows.div_ceil(8) * cols
        }
    }

    /// The move towards the lower need, and right on a tie. Beside a wall it may be either. There
    /// is none once a route that entered the block has left it.
    #[inline]
    #[must_use]
    pub fn best(&self, (row, col): (usize, usize)) -> Option<Move> {
        let (row, col) = (row - self.first.0, col - self.first.1);
        if row >= self.rows || col >= self.cols {
            return None;
        }
        if !self.in_turns {
            return Some(scalar::chosen(&self.downs, self.cols, self.rows - 1 - row, col));
        }
        let row = row + self.rows.wrapping_neg() % HEIGHT;
        let (turn, step) = locate(self.cols, row, col);
        let (byte, lane) = (self.downs[16 * turn + row % 4 * 4 + step], row % HEIGHT / 4);
        Some(if byte >> lane & 1 == 1 { Move::Down } else { Move::Right })
    }
}
