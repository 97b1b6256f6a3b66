//! The best move from every cell of a block, at a bit a cell.

use dungeon_core::{Bytes, Move};

use crate::{
    layout::{HEIGHT, LANES, locate, turns},
    scalar,
};

/// The choices of one turn of the kernel.
const TURN: Bytes = Bytes(16);

/// A bit for each cell, which is set where down is best. They lie just as the sweep finds them.
#[derive(Debug)]
pub struct Choices {
    rows: usize,
    cols: usize,
    /// Whether the kernel made them. It writes a byte for each vector, with a bit for each lane.
    in_turns: bool,
    pub(crate) downs: Vec<u8>,
}

impl Choices {
    pub(crate) fn blank(rows: usize, cols: usize, in_turns: bool) -> Self {
        let len = usize::try_from(Self::memory(rows, cols, in_turns).0).unwrap_or(usize::MAX);
        Self { rows, cols, in_turns, downs: vec![0; len] }
    }

    #[inline]
    pub(crate) fn memory(rows: usize, cols: usize, in_turns: bool) -> Bytes {
        if in_turns {
            TURN * rows.div_ceil(HEIGHT) * turns(cols) + TURN * LANES
        } else {
            Bytes(1) * rows.div_ceil(8) * cols
        }
    }

    /// The move towards the lower need, and right on a tie. Beside a wall it may be either, and
    /// outside the block there is none.
    #[inline]
    #[must_use]
    pub fn at(&self, row: usize, col: usize) -> Option<Move> {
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
