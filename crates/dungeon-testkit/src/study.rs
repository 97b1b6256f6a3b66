//! A known mistake at work on one grid: its own values, and where they go wrong.

use std::fmt;

use dungeon_core::{Grid, Health, Route, Solver, WALL, exit_row, need};

pub use crate::forward::Cell;
use crate::{Mistake, forward::Way, mistake::Form};

/// The longest side of a grid whose values are kept and shown.
pub const SMALL: usize = 40;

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
        let values =
            if grid.rows().max(grid.cols()) <= SMALL { values(form, grid) } else { vec![] };
        let found = match form {
            _ if answer == best.health() => None,
            Form::Merged(_) => first_made_up_way(form, grid),
            Form::Ends(..) => dropped_winner(form, grid, best),
            _ => first_wrong_need(form, grid),
        };
        let finding = match &found {
            Some(((row, col), what)) => format!("At row {}, column {} {what}", row + 1, col + 1),
            None if answer == best.health() => "It happens to be right on this grid.".into(),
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
    let (mut ways, mut needs) = (Vec::new(), Vec::new());
    form.run(
        grid.view(),
        |_, kept| ways.push(Value::Ways(kept.into())),
        |_, need| needs.push(Value::Need(need)),
    );
    ways.into_iter().chain(needs.into_iter().rev()).collect()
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
    let check = |at: Cell, kept: &[Way]| {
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
    };
    form.run(grid.view(), check, |_, _| ());
    found
}

/// The first cell whose way is neither of the two that lead to it.
fn first_made_up_way(form: Form, grid: &Grid) -> Option<(Cell, String)> {
    let (mut latest, mut found) = (vec![Way::default(); grid.cols()], None);
    let check = |at: Cell, kept: &[Way]| {
        let (col, way) = (at.1, kept[0]);
        let offered = [col, col.saturating_sub(1)].map(|col| latest[col].enter(grid[at]));
        if found.is_none() && !offered.contains(&way) {
            let way = describe(way);
            found = Some((
                at,
                format!("it first makes up a way, which has {way}. No route there has both."),
            ));
        }
        latest[col] = way;
    };
    form.run(grid.view(), check, |_, _| ());
    found
}

/// The first need that a backward form gets wrong, in the order in which it fills them.
fn first_wrong_need(form: Form, grid: &Grid) -> Option<(Cell, String)> {
    let (mut truth, mut found) = (exit_row(grid.cols()), None);
    truth.push(WALL);
    let check = |at: Cell, given| {
        let col = at.1;
        let right = need(grid[at], truth[col], truth[col + 1]);
        truth[col] = right;
        if found.is_none() && given != right {
            found = Some((
                at,
                format!("it first goes wrong: it has {given}, and the true need is {right}."),
            ));
        }
    };
    form.run(grid.view(), |_, _| (), check);
    found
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
