//! The lower bound: every route must get out of the top-left corner alive.

use std::hint::select_unpredictable;

use dungeon_core::{GridView, Health, WALL};
use dungeon_simd::sweep::Sweep;

use crate::knight::{Knight, cross};

/// The edges of a corner are kept on the stack. Where this side is too short, few longer ones would do.
pub const LONGEST_SIDE: usize = 128;

/// The least health that gets out of the grid's first `side` rows and columns, and the knight who
/// starts with it, at the way out that leaves him the most.
///
/// The ways out are the corner's open sides, and in any case its last cell.
pub fn escape(grid: GridView<'_>, side: usize) -> (Health, Knight) {
    let (rows, cols) = (side.min(grid.rows()), side.min(grid.cols()));
    let corner = grid.part(0..rows, 0..cols);
    let (open_below, open_right) = (rows < grid.rows(), cols < grid.cols());

    // Go backward from the ways out, to find the health.
    let outside = |open| if open { 1 } else { WALL };
    let below = &mut [outside(open_below); LONGEST_SIDE][..cols];
    let right = &mut [outside(open_right); LONGEST_SIDE][..rows];
    below[cols - 1] = 1;
    Sweep::best().block(corner, below, right);
    let start = right[0];

    // Play forward with it, to pick the way out.
    let mut best = Knight::default();
    let mut offer = |health, row, col| {
        best = select_unpredictable(health > best.health, Knight { health, row, col }, best);
    };
    let healths = &mut [0; LONGEST_SIDE][..cols];
    healths[0] = start;
    for (row, cells) in corner.iter_rows().enumerate() {
        let mut left = 0;
        for (above, &cell) in healths.iter_mut().zip(cells) {
            left = cross(cell, *above, left);
            *above = left;
        }
        if open_right || row == rows - 1 {
            offer(left, row, cols - 1);
        }
    }
    if open_below {
        healths.iter().enumerate().for_each(|(col, &health)| offer(health, rows - 1, col));
    }
    (start, best)
}
