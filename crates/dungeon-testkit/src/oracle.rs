use dungeon_core::{GridView, Health};

use crate::forward::Way;

/// The answer by trying every route. It takes exponential time: keep to about 10x10.
#[must_use]
pub fn brute_force<'a>(grid: impl Into<GridView<'a>>) -> Health {
    let grid = grid.into();
    let mut best = Health::MAX;
    // Each unfinished route: the place that it steps to next, and its way so far.
    let mut routes = vec![(0, 0, Way::default())];
    while let Some((row, col, way)) = routes.pop() {
        let Some(cell) = grid.get(row, col) else { continue };
        let way = way.enter(cell);
        if (row + 1, col + 1) == grid.shape() {
            best = best.min(way.start());
        }
        routes.extend([(row + 1, col, way), (row, col + 1, way)]);
    }
    best
}
