//! Passes edges from tile to tile, from the bottom right.
//!
//! Each row and each column of tiles has one edge of needs, which goes through its tiles in turn.
//! A tile is ready once those below it and right of it are done, and whoever finishes the second of
//! the two takes it. So no thread ever waits for a tile, or finds an edge locked.

use std::sync::{Mutex, MutexGuard};

use dungeon_core::{GridView, Health, WALL, exit_row};
use dungeon_simd::sweep::Sweep;

use crate::tiling::Tiling;

/// A tile, by how many tiles are below it, and how many to its right.
type Tile = (usize, usize);

/// What the threads share.
struct Relay<'a> {
    grid: GridView<'a>,
    tiling: Tiling,
    /// The edge of each column of tiles, and that of each row, last first.
    belows: Vec<Mutex<&'a mut [Health]>>,
    rights: Vec<Mutex<&'a mut [Health]>>,
    /// How many tiles of each row are done.
    done: Mutex<Vec<usize>>,
}

/// The answer, from the threads of the current pool.
pub fn sweep_tiles(grid: GridView, tiling: Tiling) -> Health {
    let (mut below, mut right) = (exit_row(tiling.cols), vec![WALL; tiling.rows]);
    let relay = Relay {
        grid,
        tiling,
        belows: below.rchunks_mut(tiling.width).map(Mutex::new).collect(),
        rights: right.rchunks_mut(tiling.height).map(Mutex::new).collect(),
        done: Mutex::new(vec![0; tiling.counts().0]),
    };
    rayon::scope(|scope| relay.run(scope, (0, 0)));
    below[0]
}

impl Relay<'_> {
    /// Sweeps `tile`, and goes on to one that this makes ready. If there are two, the pool gets the other.
    fn run<'s>(&'s self, scope: &rayon::Scope<'s>, mut tile: Tile) {
        let (down, across) = self.tiling.counts();
        loop {
            self.sweep(tile);
            let mut ready = finish(tile, &mut lock(&self.done), across);
            // Keeping to the longer line of tiles lets each thread follow another with few hand-overs.
            if down < across {
                ready.reverse();
            }
            let mut ready = ready.into_iter().flatten();
            let Some(next) = ready.next() else { return };
            for other in ready {
                scope.spawn(move |scope| self.run(scope, other));
            }
            tile = next;
        }
    }

    fn sweep(&self, (up, left): Tile) {
        let Tiling { rows, cols, height, width } = self.tiling;
        let (mut below, mut right) = (lock(&self.belows[left]), lock(&self.rights[up]));
        let (bottom, end) = (rows - up * height, cols - left * width);
        let block = self.grid.part(bottom - right.len()..bottom, end - below.len()..end);
        Sweep::best().block(block, &mut below, &mut right);
    }
}

/// Counts a tile as `done`. Returns the tiles above it and left of it, if they are now ready.
fn finish((up, left): Tile, done: &mut [usize], across: usize) -> [Option<Tile>; 2] {
    done[up] += 1;
    // Each of the two also waits for one other tile, unless it is on the edge of the grid.
    let above = done.get(up + 1) == Some(&left);
    let done_below = if up == 0 { across } else { done[up - 1] };
    let beside = done_below > left + 1;
    [above.then_some((up + 1, left)), beside.then_some((up, left + 1))]
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("a tile that panics passes no edge on")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whoever_finishes_the_second_neighbour_takes_the_tile() {
        let done = &mut [0; 2];
        assert_eq!(finish((0, 0), done, 2), [Some((1, 0)), Some((0, 1))]);
        assert_eq!(finish((0, 1), done, 2), [None, None]);
        assert_eq!(finish((1, 0), done, 2), [None, Some((1, 1))]);
        assert_eq!(finish((1, 1), done, 2), [None, None]);
    }
}
