#![doc = include_str!("../README.md")]

pub use dungeon_core::{
    Grid, GridError, GridView, Health, Move, Route, RouteError, Router, Solver, survives,
};

/// Goes forward, and keeps every way to a cell that no other beats on both lowest point and sum.
///
/// In the worst case its time is quadratic in the number of cells: see the [crate's page](crate).
#[derive(Clone, Copy, Debug, Default)]
pub struct Frontier;

/// A way to a cell: the lowest that its running sum has been, and that sum.
#[derive(Clone, Copy, Default)]
struct Way {
    lowest: Health,
    sum: Health,
}

impl Solver for Frontier {
    fn name(&self) -> &'static str {
        "frontier"
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        Self::min_health_within(grid, u64::MAX).expect("there is memory for every unbeaten way")
    }
}

impl Frontier {
    /// The answer, or `None` if the ways would take more than `limit` bytes or cannot be allocated.
    #[doc(hidden)]
    #[must_use]
    pub fn min_health_within(grid: GridView<'_>, limit: u64) -> Option<Health> {
        // A cell may hold many ways, so keep the shorter side: the transpose has the same answer.
        let (rows, cols) = grid.shape();
        if cols <= rows {
            cross(grid.iter_rows().map(|cells| cells.iter().copied()), cols, Budget(limit))
        } else {
            cross(
                (0..cols).map(|col| (0..rows).map(move |row| grid[(row, col)])),
                rows,
                Budget(limit),
            )
        }
    }
}

/// The bytes that may yet be allocated.
struct Budget(u64);

impl Budget {
    /// Makes space for `more` in `items`, which are full.
    #[cold]
    fn grow<T>(&mut self, items: &mut Vec<T>, more: usize) -> Option<()> {
        self.0 = self.0.checked_sub(more.checked_mul(size_of::<T>())? as u64)?;
        items.try_reserve_exact(more).ok()
    }
}

fn cross(
    rows: impl Iterator<Item = impl Iterator<Item = i32>>,
    cols: usize,
    mut budget: Budget,
) -> Option<Health> {
    // The frontier of each cell of the latest row. Along one, each way dips lower and ends richer.
    let mut frontiers = Vec::new();
    budget.grow(&mut frontiers, cols)?;
    frontiers.resize(cols, Vec::new());
    budget.grow(&mut frontiers[0], 4)?;
    frontiers[0].push(Way::default());
    let mut spare = Vec::new();
    for cells in rows {
        let mut left = &[][..];
        for (above, cell) in frontiers.iter_mut().zip(cells) {
            enter(cell, above, left, &mut spare, &mut budget)?;
            std::mem::swap(above, &mut spare);
            left = above;
        }
    }
    Some(1 - frontiers[cols - 1][0].lowest)
}

/// Merges two frontiers, shallowest first, into that of the `cell` to which they lead.
fn enter<'a>(
    cell: i32,
    mut above: &'a [Way],
    mut left: &'a [Way],
    kept: &mut Vec<Way>,
    budget: &mut Budget,
) -> Option<()> {
    kept.clear();
    loop {
        let lowest = |ways: &[Way]| ways.first().map_or(Health::MIN, |way| way.lowest);
        let from = if lowest(above) > lowest(left) { &mut above } else { &mut left };
        let Some(way) = from.split_off_first() else { return Some(()) };
        let sum = way.sum + Health::from(cell);
        let lowest = way.lowest.min(sum);
        if kept.last().is_none_or(|last| sum > last.sum) {
            // The cell may have taken a poorer way as low as this one.
            kept.pop_if(|last| last.lowest <= lowest);
            if kept.len() == kept.capacity() {
                budget.grow(kept, kept.len().max(4))?;
            }
            kept.push(Way { lowest, sum });
        }
    }
}
