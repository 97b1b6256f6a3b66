//! What there is to say about one grid, and the pictures and the page that say it.

pub mod page;
pub mod panels;
pub mod picture;

use dungeon_catalog::{Task, teaching::Needs};
use dungeon_core::{Grid, Health, Route};
use dungeon_measure::trace::Trace;
use dungeon_testkit::study::{Cell, Study};
use itertools::iproduct;

use crate::units::{multiple, plain, size};

pub struct Explanation {
    pub grid: Grid,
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

impl Explanation {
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
        let mut rows = vec![header.map(String::from).into()];
        for Work { task, trace, .. } in &self.works {
            let goal = if task.finds_route { "route" } else { "answer" };
            let mut row = vec![plain(&task.label.to_string()), goal.into()];
            if let Some(trace) = trace {
                row.extend([
                    trace.cells_read().to_string(),
                    reads(trace),
                    trace.read_again().to_string(),
                    trace.never_read().to_string(),
                    size(trace.peak_bytes),
                ]);
            }
            row.resize(header.len(), "?".into());
            rows.push(row);
        }
        rows
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.works.iter().filter_map(|work| work.note.as_deref().map(plain))
    }
}

/// Every cell, row after row.
pub fn places(grid: &Grid) -> impl Iterator<Item = Cell> {
    iproduct!(0..grid.rows(), 0..grid.cols())
}

/// The cells read, as a multiple of the grid.
fn reads(trace: &Trace) -> String {
    multiple(trace.cells_read(), trace.board.cells(), trace.is_upper_bound)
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
