#![doc = include_str!("../README.md")]

pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver,
};
use dungeon_core::{WALL, exit_row, need, sum_of_products};
use dungeon_simd::{
    Simd,
    sweep::{self, Block, Sweep, pieces},
};

/// The longest side of a block that is solved with a whole table.
const LEAF: usize = 32;

/// Finds the route in linear space: it keeps only the needs on a few cuts across the grid, and
/// works out again the blocks that the route crosses.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    k: usize,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self::with_k(12)
    }
}

impl Checkpoint {
    /// Cuts each block into at most `k` by `k`. A larger `k` keeps more and repeats less. A value
    /// under 2 counts as 2.
    #[must_use]
    pub fn with_k(k: usize) -> Self {
        Self { k: k.max(2) }
    }

    /// The side of the tiles of a block. They are square, so a thin block is cut one way only.
    fn tile_side(self, rows: usize, cols: usize) -> usize {
        rows.max(cols).div_ceil(self.k).next_multiple_of(sweep::HEIGHT).max(LEAF)
    }

    /// Adds the moves from the block's first cell until one leaves it, and returns where that leads.
    fn cross(
        self,
        block: &Block,
        below: &[Health],
        right: &[Health],
        moves: &mut Vec<Move>,
    ) -> (usize, usize) {
        let Block { grid, rows, cols } = block;
        let (height, width) = (rows.len(), cols.len());
        if height.max(width) <= LEAF {
            return cross_leaf(block, below, right, moves);
        }
        let side = self.tile_side(height, width);
        let (floors, sides) = cuts(block, side, below, right);
        let (mut row, mut col) = (rows.start, cols.start);
        while row < rows.end && col < cols.end {
            // The tile that the route has entered, cropped to the cell where it did.
            let (up, left) = ((rows.end - 1 - row) / side, (cols.end - 1 - col) / side);
            let tile =
                Block { grid, rows: row..rows.end - up * side, cols: col..cols.end - left * side };
            let below = &floors[up * width + col - cols.start..][..tile.cols.len()];
            let right = &sides[left * height + row - rows.start..][..tile.rows.len()];
            (row, col) = self.cross(&tile, below, right, moves);
        }
        (row, col)
    }
}

/// Sweeps a block in square tiles. Returns the needs under each row of tiles, from the bottom up,
/// and those right of each column of tiles, from the right.
fn cuts(
    block: &Block,
    side: usize,
    below: &[Health],
    right: &[Health],
) -> (Vec<Health>, Vec<Health>) {
    let (height, width) = (right.len(), below.len());
    let mut floors = Vec::with_capacity(height.div_ceil(side) * width);
    let mut sides = vec![WALL; width.div_ceil(side) * height];
    let (mut below, mut right) = (below.to_vec(), right.to_vec());
    for rows in pieces(height, side) {
        floors.extend_from_slice(&below);
        for (cols, cut) in pieces(width, side).zip(sides.chunks_exact_mut(height)) {
            cut[rows.clone()].copy_from_slice(&right[rows.clone()]);
            // No cut depends on the first tile.
            if rows.start + cols.start > 0 {
                let tile = block.part(&rows, &cols);
                Sweep::best().block(&tile, &mut below[cols], &mut right[rows.clone()]);
            }
        }
    }
    (floors, sides)
}

/// [`Checkpoint::cross`] for a block small enough to keep every move.
fn cross_leaf(
    block: &Block,
    below: &[Health],
    right: &[Health],
    moves: &mut Vec<Move>,
) -> (usize, usize) {
    let (height, width) = (right.len(), below.len());
    let mut best = [[Move::Right; LEAF]; LEAF];
    let mut needs = [WALL; LEAF];
    needs[..width].copy_from_slice(below);
    for row in (0..height).rev() {
        let cells = &block.grid.row(block.rows.start + row)[block.cols.clone()];
        let mut right = right[row];
        for col in (0..width).rev() {
            best[row][col] = Move::best(needs[col], right);
            right = need(cells[col], needs[col], right);
            needs[col] = right;
        }
    }
    let (mut row, mut col) = (0, 0);
    while row < height && col < width {
        moves.push(best[row][col]);
        (row, col) = best[row][col].after((row, col));
    }
    (block.rows.start + row, block.cols.start + col)
}

impl Solver for Checkpoint {
    fn name(&self) -> &'static str {
        "checkpoint"
    }

    /// The answer alone needs no cuts: this is [`Simd`]'s.
    fn min_health(&self, grid: &Grid) -> Health {
        Simd.min_health(grid)
    }

    fn working_memory(&self, rows: usize, cols: usize) -> Option<u64> {
        Simd.working_memory(rows, cols)
    }
}

impl Router for Checkpoint {
    fn route(&self, grid: &Grid) -> Route {
        let (rows, cols) = (grid.rows(), grid.cols());
        let mut moves = Vec::new();
        if rows > 1 && cols > 1 {
            moves.reserve_exact(rows + cols - 1);
            let whole = Block { grid, rows: 0..rows, cols: 0..cols };
            self.cross(&whole, &exit_row(cols), &vec![WALL; rows], &mut moves);
        }
        Route::follow(grid.view(), |row, col| moves[row + col])
    }

    fn route_memory(&self, mut rows: usize, mut cols: usize) -> Option<u64> {
        let mut total = Route::memory(rows, cols);
        if rows > 1 && cols > 1 {
            total = total.saturating_add(sweep::memory(rows, cols));
            // Each level of the recursion holds its cuts, and two edges while it sweeps.
            while rows.max(cols) > LEAF {
                let (count, need) = (self.k.min(rows.max(cols) / LEAF + 1), size_of::<Health>());
                let level = sum_of_products(&[
                    &[2, count, rows.min(cols), need],
                    &[2, rows, need],
                    &[2, cols, need],
                ]);
                total = total.saturating_add(level);
                let side = self.tile_side(rows, cols);
                (rows, cols) = (rows.min(side), cols.min(side));
            }
        }
        Some(total)
    }
}
