//! The strategies that `explain` and `check` rely on.

pub use dungeon_checkpoint::Checkpoint;
use dungeon_core::Router;
pub use dungeon_table::{Needs, Table};

/// The plainest strategy, by which other code is judged.
pub const REFERENCE: &dyn Router = &Table;

/// A strategy for each main idea, as `-s` names it, with settings that let the idea show on a grid
/// of this shape.
#[must_use]
pub fn set(rows: usize, cols: usize) -> Vec<String> {
    let (height, width) = (rows.div_ceil(4), cols.div_ceil(4));
    // Cuts that small would fall in their millions on a very long thin grid.
    let leaf = height.min(width).max(height.max(width) / 1024);
    let checkpoint = format!("checkpoint:k=2:leaf={leaf}");
    let wavefront = format!("wavefront:tile={height}x{width}");
    ["table", "rolling", &checkpoint, &wavefront, "memo", "bisect"].map(String::from).into()
}
