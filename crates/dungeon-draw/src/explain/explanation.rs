use dungeon_catalog::{Task, teaching::Needs};
use dungeon_core::{Grid, Health, Route};
use dungeon_measure::trace::Trace;
pub use dungeon_testkit::study::Cell;
use dungeon_testkit::study::Study;

use crate::units::{multiple, plain, size};

pub struct Explanation<'a> {
    pub grid: &'a Grid,
    /// A best route.
    pub route: Route,
    /// Only for a small grid, or for JSON.
    pub needs: Option<Needs>,
    pub works: Vec<Work>,
    pub studies: Vec<Study>,
    /// A student's route.
    pub moves: Option<Route>,
}

/// A strategy that was watched.
pub struct Work {
    pub task: Task,
    pub trace: Option<Trace>,
    /// What a reader must be told about it. If it has no trace, this says why.
    pub note: Option<String>,
}

impl Explanation<'_> {
    /// Every cell, row after row.
    pub fn places(&self) -> impl Iterator<Item = Cell> {
        (0..self.grid.rows()).flat_map(|row| (0..self.grid.cols()).map(move |col| (row, col)))
    }

    /// A header, and then what each strategy read and kept.
    pub fn figures(&self) -> Vec<Vec<String>> {
        let header = [
            "strategy",
            "finds",
            "cells read",
            "of the grid",
            "read again",
            "never read",
            "peak heap",
        ];
        let rows = self.works.iter().map(|Work { task, trace, .. }| {
            let goal = if task.finds_route { "route" } else { "answer" };
            let mut row = vec![plain(&task.label.to_string()), goal.into()];
            if let Some(trace) = trace {
                row.extend([
                    trace.cells_read().to_string(),
                    self.reads(trace),
                    trace.read_again().to_string(),
                    trace.never_read().to_string(),
                    size(trace.peak_bytes),
                ]);
            }
            row.resize(header.len(), "?".into());
            row
        });
        [header.map(String::from).into()].into_iter().chain(rows).collect()
    }

    /// The cells read, as a multiple of the grid.
    pub(super) fn reads(&self, trace: &Trace) -> String {
        let mark = if trace.is_upper_bound { "≤" } else { "" };
        format!("{mark}{}", multiple(trace.cells_read(), self.grid.rows() * self.grid.cols()))
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.works.iter().filter_map(|work| work.note.as_deref().map(plain))
    }
}

/// Where the knight dies on a route if he starts with less than it takes. `None` if `start` is enough,
/// or if he is dead before the first cell.
pub fn death(route: &Route, start: Health) -> Option<Cell> {
    let lack = route.health() - start;
    let (cell, _) = route.cells().zip(route.healths()).find(|&(_, health)| health <= lack)?;
    (start > 0).then_some(cell)
}

/// The first cell at which he has nothing to spare.
pub fn fatal_cell(route: &Route) -> Option<Cell> {
    death(route, route.health() - 1)
}
