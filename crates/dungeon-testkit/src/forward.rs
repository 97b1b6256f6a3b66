//! The forward pass, and how the mistakes make it forget too much.

use std::cmp::Reverse;

use dungeon_core::{GridView, Health};

/// A row and a column, from 0.
pub type Cell = (usize, usize);

/// A way to a cell: the sum of its cells, and the lowest that this sum has been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Way {
    pub sum: Health,
    pub lowest: Health,
}

impl Way {
    pub(crate) fn enter(self, cell: i32) -> Self {
        let sum = self.sum + Health::from(cell);
        Self { sum, lowest: self.lowest.min(sum) }
    }

    /// The least starting health that survives it.
    #[must_use]
    pub fn start(self) -> Health {
        1 - self.lowest
    }
}

/// The least start of the ways that reach the last cell. `prune` gets the ways into each cell, those
/// from above before those from the left, and leaves the ones that go on.
pub fn forward(grid: GridView<'_>, mut prune: impl FnMut(Cell, &mut Vec<Way>)) -> Health {
    let mut frontiers = vec![Vec::new(); grid.cols()];
    frontiers[0].push(Way::default());
    for (row, cells) in grid.iter_rows().enumerate() {
        let mut left: &[Way] = &[];
        for (col, ways) in frontiers.iter_mut().enumerate() {
            for way in &mut *ways {
                *way = way.enter(cells[col]);
            }
            // Copying these first and entering the cell afterwards takes twice as long.
            for way in left {
                ways.push(way.enter(cells[col]));
            }
            prune((row, col), ways);
            left = ways;
        }
    }
    frontiers[grid.cols() - 1].iter().fold(Health::MAX, |best, way| best.min(way.start()))
}

/// Of the ways that no other beats, keeps up to `shallow` of the shallowest and up to `rich` of the
/// richest, shallowest first.
pub fn keep_ends(ways: &mut Vec<Way>, shallow: usize, rich: usize) {
    ways.sort_by_key(|way| Reverse((way.lowest, way.sum)));
    ways.dedup_by(|deeper, kept| deeper.sum <= kept.sum);
    if ways.len() > shallow + rich {
        ways.drain(shallow..ways.len() - rich);
    }
}
