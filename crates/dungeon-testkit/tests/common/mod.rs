use dungeon_testkit::{
    GridView, Health,
    forward::{Way, forward, keep_ends},
};

/// Keeps what `prune` leaves of each cell's unbeaten ways, which it gets shallowest first.
pub fn pruned(grid: GridView<'_>, mut prune: impl FnMut(&mut Vec<Way>)) -> Health {
    forward(grid, |_, ways| {
        keep_ends(ways, usize::MAX, 0);
        prune(ways);
    })
}
