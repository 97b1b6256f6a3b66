use dungeon_core::{GridView, Health, WALL, sum_of_products};
use dungeon_simd::{slab::pieces, sweep::Sweep};

/// A row and a column of the whole grid.
pub type Cell = (usize, usize);

/// The needs between the square tiles of a block. With them, any tile can be worked out alone.
pub struct Cuts {
    /// Just below and right of the block's last cell.
    end: Cell,
    height: usize,
    width: usize,
    side: usize,
    /// Under each row of tiles, from the bottom up.
    belows: Vec<Health>,
    /// Right of each column of tiles, from the right.
    rights: Vec<Health>,
}

impl Cuts {
    /// Sweeps the block that starts at `first`, from the needs along its bottom and right.
    pub fn new(
        first: Cell,
        block: GridView,
        side: usize,
        mut below: Vec<Health>,
        mut right: Vec<Health>,
    ) -> Self {
        let (height, width) = (block.rows(), block.cols());
        let mut belows = Vec::with_capacity(height.div_ceil(side) * width);
        let mut rights = vec![WALL; width.div_ceil(side) * height];
        rights[..height].copy_from_slice(&right);
        for rows in pieces(height, side) {
            belows.extend_from_slice(&below);
            // No cut depends on the first tile.
            let cols = if rows.start == 0 { (width - 1) % side + 1..width } else { 0..width };
            if !cols.is_empty() {
                let cuts = rights.chunks_exact_mut(height).skip(1);
                let mut cuts: Vec<_> = cuts.map(|cut| &mut cut[rows.clone()]).collect();
                let band = block.part(rows.clone(), cols.clone());
                Sweep::best().tap(band, &mut below[cols], &mut right[rows], side, &mut cuts);
            }
        }
        Self { end: (first.0 + height, first.1 + width), height, width, side, belows, rights }
    }

    /// The bytes of the cuts in such a block.
    pub fn memory(rows: usize, cols: usize, side: usize) -> u64 {
        let need = size_of::<Health>();
        let (down, across) = (rows.div_ceil(side), cols.div_ceil(side));
        // While they are made, there is also a slice for each cut.
        sum_of_products(&[&[down, cols, need], &[across, rows, need], &[across.max(4), 2 * need]])
    }

    /// Whether a route that has entered the block is still in it.
    pub fn holds(&self, (row, col): Cell) -> bool {
        row < self.end.0 && col < self.end.1
    }

    /// The needs below and right of the tile that holds a cell, cropped to start at that cell.
    pub fn edges(&self, (row, col): Cell) -> (Vec<Health>, Vec<Health>) {
        let (rows, cols) = (self.end.0 - row, self.end.1 - col);
        let (up, left) = ((rows - 1) / self.side, (cols - 1) / self.side);
        let below = &self.belows[(up + 1) * self.width - cols..][..cols - left * self.side];
        let right = &self.rights[(left + 1) * self.height - rows..][..rows - up * self.side];
        (below.to_vec(), right.to_vec())
    }
}
