//! A known mistake at work on one grid: its own values, and where they go wrong.

use std::fmt;

use dungeon_core::{Grid, Health, Route, Solver, WALL, need};

pub use crate::forward::Cell;
use crate::{
    Mistake,
    forward::{Way, forward},
    mistake::{Form, backward, clamped},
};

/// Whether a grid is small enough for its values to be kept and shown.
#[must_use]
pub fn is_small(grid: &Grid) -> bool {
    grid.rows().max(grid.cols()) <= 40
}

pub struct Study {
    pub mistake: Mistake,
    pub answer: Health,
    /// Row after row. Empty if the grid is large, or if the method has no table.
    pub values: Vec<Value>,
    /// Where it goes wrong, if its answer is wrong.
    pub fault: Option<Cell>,
    /// What happens there, in words.
    pub finding: String,
}

/// What a method has for one cell. A way prints as its sum and its starting health, as in `-1/2`.
pub enum Value {
    Need(Health),
    Ways(Vec<Way>),
}

impl Study {
    /// `best` is a route that takes the least health.
    #[must_use]
    pub fn of(mistake: &Mistake, grid: &Grid, best: &Route) -> Self {
        let (form, answer) = (mistake.forms[0], mistake.min_health(grid));
        let values = if is_small(grid) { values(form, grid) } else { vec![] };
        let is_right = answer == best.health();
        let found = match form {
            _ if is_right => None,
            Form::Better(_) | Form::Ends(..) => dropped_winner(form, grid, best),
            Form::Merged(_) => first_made_up_way(form, grid),
            _ => first_wrong_need(form, grid),
        };
        let finding = match &found {
            Some(((row, col), what)) => format!("At row {}, column {} {what}", row + 1, col + 1),
            None if is_right => "It happens to be right on this grid.".into(),
            None => "It fills no table, so no one cell is at fault.".into(),
        };
        let fault = found.map(|(cell, _)| cell);
        Self { mistake: *mistake, answer, values, fault, finding }
    }

    /// The most bytes that a study of a large grid takes: a row of ways, and the cells of a route.
    #[must_use]
    pub fn memory(grid: &Grid) -> u64 {
        (160 * grid.cols() + 48 * grid.rows()) as u64
    }
}

fn values(form: Form, grid: &Grid) -> Vec<Value> {
    let mut values = Vec::new();
    match form {
        Form::Opaque(_) | Form::Limited(..) => {}
        Form::Backward(wall, exit, rule) => {
            values
                .extend(backward(grid.view(), wall, exit, rule).map(|(_, need)| Value::Need(need)));
            values.reverse();
        }
        _ => {
            forward(grid.view(), |_, ways| {
                form.prune(ways);
                values.push(Value::Ways(ways.clone()));
            });
        }
    }
    values
}

/// The cell of the `best` route from which on no kept way could finish it on the least health.
fn dropped_winner(form: Form, grid: &Grid, best: &Route) -> Option<(Cell, String)> {
    let least = best.health();
    let cells: Vec<_> = best.cells().collect();
    // What he must leave each cell of the route with.
    let mut after = vec![1; cells.len()];
    for step in (1..cells.len()).rev() {
        after[step - 1] = need(grid[cells[step]], after[step], WALL);
    }
    let (mut winner, mut found) = (Way::default(), None);
    forward(grid.view(), |at, kept| {
        form.prune(kept);
        let step = at.0 + at.1;
        if cells[step] != at {
            return;
        }
        winner = winner.enter(grid[at]);
        let mut what =
            format!("it drops the route that wins, which so far has {}.", describe(winner));
        for way in kept {
            let (has, needs) = (least + way.sum, after[step]);
            let fate = if way.start() > least {
                format!("That way already takes {} to start", way.start())
            } else if has < needs {
                format!("Starting with {least} he has {has} that way, but needs {needs} to go on")
            } else {
                // This way could still win, so no earlier cell is at fault either.
                found = None;
                return;
            };
            what = format!("{what} It keeps a way with a sum of {}. {fate}.", way.sum);
        }
        found.get_or_insert((at, what));
    });
    found
}

/// The first cell whose way is neither of the two that lead to it.
fn first_made_up_way(form: Form, grid: &Grid) -> Option<(Cell, String)> {
    let mut found = None;
    forward(grid.view(), |at, ways| {
        let offered = [ways[0], ways[ways.len() - 1]];
        form.prune(ways);
        if !offered.contains(&ways[0]) {
            found.get_or_insert((at, ways[0]));
        }
    });
    let (at, way) = found?;
    Some((
        at,
        format!("it first makes up a way, which has {}. No route there has both.", describe(way)),
    ))
}

/// The first need that a backward form gets wrong, in the order in which it fills them.
fn first_wrong_need(form: Form, grid: &Grid) -> Option<(Cell, String)> {
    let Form::Backward(wall, exit, rule) = form else { return None };
    let given = backward(grid.view(), wall, exit, rule);
    let right = backward(grid.view(), WALL, 1, clamped);
    let ((at, given), (_, right)) = given.zip(right).find(|(given, right)| given != right)?;
    Some((at, format!("it first goes wrong: it has {given}, and the true need is {right}.")))
}

fn describe(way: Way) -> String {
    format!("a sum of {} and takes {} to start", way.sum, way.start())
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Need(need) => need.fmt(f),
            Self::Ways(ways) => {
                let ways: Vec<_> =
                    ways.iter().map(|way| format!("{}/{}", way.sum, way.start())).collect();
                ways.join(",").fmt(f)
            }
        }
    }
}
