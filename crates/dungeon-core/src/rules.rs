use std::hint::select_unpredictable;

use crate::{Grid, Health};

/// The need past the edges of the grid.
pub const WALL: Health = Health::MAX;

/// The needs just under a grid: walls, and the way out under the last cell.
#[must_use]
pub fn floor(cols: usize) -> Vec<Health> {
    let mut needs = vec![WALL; cols];
    needs[cols - 1] = 1;
    needs
}

/// The recurrence: the least health on entering `cell`, given the needs of its two ways on.
#[inline]
#[must_use]
pub fn need(cell: i32, below: Health, right: Health) -> Health {
    // This is `(below.min(right) - cell).max(1)`. Written so, it compiles to branches that random
    // cells mispredict, at a third of the speed. A wall may wrap, but is never the one chosen.
    let cell = Health::from(cell);
    let via = |next: Health| select_unpredictable(next > cell, next.wrapping_sub(cell), 1);
    select_unpredictable(right < below, via(right), via(below))
}

/// Whether a knight who starts with `health` can reach the last cell alive.
///
/// This plays the game forward and shares nothing with the recurrence, so it can judge a solver:
/// the answer survives, and one less does not.
#[must_use]
pub fn survives(grid: &Grid, health: Health) -> bool {
    const DEAD: Health = 0;
    // The most health with which he can leave each cell of the latest row.
    let mut best = vec![DEAD; grid.cols()];
    best[0] = health;
    for row in grid.iter_rows() {
        let mut left = DEAD;
        for (above, &cell) in best.iter_mut().zip(row) {
            let entering = select_unpredictable(left > *above, left, *above);
            // A health that saturates outlasts any route, as the true one would.
            left =
                select_unpredictable(entering > DEAD, entering.saturating_add(cell.into()), DEAD);
            *above = left;
        }
    }
    best[grid.cols() - 1] > DEAD
}
