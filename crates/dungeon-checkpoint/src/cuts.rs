use std::{convert::Infallible, ops::Range};

use dungeon_core::{Bytes, GridView, Health, WALL};
use dungeon_simd::{slab::pieces, sweep::Sweep};

use crate::block::{Block, Cell};

/// The cells of a grid, which may have to be read before they can be seen.
pub trait Cells {
    type Error;

    /// The most rows of this width that can be seen at once.
    fn most_rows(&self, _cols: usize) -> usize {
        usize::MAX
    }

    fn see(&mut self, rows: Range<usize>, cols: Range<usize>) -> Result<GridView<'_>, Self::Error>;
}

impl Cells for GridView<'_> {
    type Error = Infallible;

    fn see(&mut self, rows: Range<usize>, cols: Range<usize>) -> Result<GridView<'_>, Infallible> {
        Ok(self.part(rows, cols))
    }
}

/// The needs between the square tiles of a block. With them, any tile can be worked out alone.
pub struct Cuts {
    rows: Range<usize>,
    cols: Range<usize>,
    side: usize,
    /// Under each row of tiles, from the bottom up.
    belows: Vec<Health>,
    /// Right of the block, as [`Block::right`].
    right: Vec<Health>,
    /// Between the columns of tiles, from the right.
    betweens: Vec<Health>,
}

impl Cuts {
    /// Sweeps `block`, and keeps the needs round its tiles of this `side`.
    pub fn new<C: Cells>(block: Block, side: usize, cells: &mut C) -> Result<Self, C::Error> {
        let Block { rows, cols, mut below, right } = block;
        let (height, width) = (rows.len(), cols.len());
        let mut belows = Vec::with_capacity(height.div_ceil(side) * width);
        let mut betweens = vec![WALL; (width - 1) / side * height];
        for tiles in pieces(height, side) {
            belows.extend_from_slice(&below);
            // No cut depends on the first tile.
            let skipped = if tiles.start == 0 { (width - 1) % side + 1 } else { 0 };
            if skipped == width {
                break;
            }
            for band in pieces(tiles.len(), cells.most_rows(width - skipped)) {
                let band = tiles.start + band.start..tiles.start + band.end;
                let cuts = betweens.chunks_exact_mut(height);
                let mut cuts: Vec<_> = cuts.map(|cut| &mut cut[band.clone()]).collect();
                let mut edge = copy(&right, band.clone());
                edge.resize(band.len(), WALL);
                let view = cells.see(
                    rows.start + band.start..rows.start + band.end,
                    cols.start + skipped..cols.end,
                )?;
                let below = &mut below[skipped..];
                Sweep::best().block_and_columns(view, below, &mut edge, side, &mut cuts);
            }
        }
        Ok(Self { rows, cols, side, belows, right, betweens })
    }

    /// The bytes of the cuts in such a block, but for its right edge.
    pub fn memory(rows: usize, cols: usize, side: usize) -> Bytes {
        let (down, between) = (rows.div_ceil(side), cols.saturating_sub(1) / side);
        // While they are made, there is also a slice for each cut.
        let slices = Bytes::of::<&[Health]>() * between.max(4);
        Bytes::NEED * down * cols + Bytes::NEED * between * rows + slices
    }

    /// Whether a route that has entered the block is still in it.
    pub fn holds(&self, (row, col): Cell) -> bool {
        row < self.rows.end && col < self.cols.end
    }

    /// The tile that holds a cell, cropped to start at that cell.
    pub fn tile(&self, (row, col): Cell) -> Block {
        let (rows, cols) = (self.rows.end - row, self.cols.end - col);
        let (up, left) = ((rows - 1) / self.side, (cols - 1) / self.side);
        let (height, width) = (rows - up * self.side, cols - left * self.side);
        let right = match left {
            0 => &self.right[..],
            _ => &self.betweens[(left - 1) * self.rows.len()..],
        };
        let top = row - self.rows.start;
        Block {
            rows: row..row + height,
            cols: col..col + width,
            below: self.belows[(up + 1) * self.cols.len() - cols..][..width].to_vec(),
            right: copy(right, top..top + height),
        }
    }
}

/// A part of a right edge. That of the wall is empty, as the whole is.
fn copy(right: &[Health], rows: Range<usize>) -> Vec<Health> {
    right.get(rows).unwrap_or_default().to_vec()
}
