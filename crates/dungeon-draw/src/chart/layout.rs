//! A comparison as an SVG picture, with the panels that suit what varied.

use dungeon_measure::{
    float,
    race::{Race, Row},
};

use super::{
    kinds::{self, MEMORY, TIME, TIME_A_CELL, WORK},
    panel::{HEIGHT, Panel},
};
use crate::{
    canvas::{MARGIN, moved, page, text},
    palette::GREY,
    units::{elide, plain},
};

const WIDTH: f64 = 1200.0;

/// The most grids that a panel names along its axis.
const NAMED: usize = 10;

/// Of more grids than this, an even sample is drawn.
const MOST_GRIDS: usize = 40;

/// `races` has one for each of `pools` pools on the first grid, then on the second, and so on.
/// `None` if no contender was timed.
pub fn draw(races: &[Race], pools: usize) -> Option<String> {
    let grids: Vec<_> = races.chunks(pools).filter(|it| it.iter().any(Race::has_figures)).collect();
    let step = grids.len().div_ceil(MOST_GRIDS).max(1);
    let rows = rows(&grids.into_iter().step_by(step).collect::<Vec<_>>())?;
    let (notes, bottom) = (notes(races, step), HEIGHT * float(rows.len()));
    let mut page = page(WIDTH, bottom + MARGIN * float(notes.len() + 1));
    for (down, row) in rows.iter().enumerate() {
        let width = WIDTH / float(row.len());
        for (across, panel) in row.iter().enumerate() {
            page =
                page.add(moved(panel.draw(width), (width * float(across), HEIGHT * float(down))));
        }
    }
    for (note, down) in notes.iter().zip(1..) {
        page = page.add(text(note, (MARGIN, bottom + MARGIN * float(down)), 15, GREY));
    }
    Some(page.to_string())
}

/// Each of `grids` has its race on every pool.
fn rows(grids: &[&[Race]]) -> Option<Vec<Vec<Panel>>> {
    let races = || grids.iter().copied().flatten();
    let largest = races().max_by_key(|race| (race.subject.cells(), race.threads))?;
    let goal = if largest.is_for_route() { "route" } else { "least health" };
    let mut rows =
        vec![vec![TIME.against_memory(largest, &format!("against memory, to find the {goal}"))]];
    if largest.is_for_route() {
        rows.push(vec![WORK.against_memory(largest, "against memory")]);
    }
    for dial in largest.at_several_settings() {
        rows.push([TIME, MEMORY].map(|it| it.against_setting(largest, &dial)).into());
    }

    // A row with no memory has no place on the first panel.
    let is_unweighed = |row: &Row| row.figures().is_some_and(|it| it.memory.is_none());
    if grids.len() > 1 || largest.rows.iter().any(is_unweighed) {
        for pool in 0..grids[0].len() {
            rows.extend(by_grid(&grids.iter().map(|grid| &grid[pool]).collect::<Vec<_>>()));
        }
    }
    for grid in
        grids.iter().filter(|it| it.len() > 1 && it[0].subject.shape == largest.subject.shape)
    {
        let mut pools: Vec<_> = grid.iter().collect();
        pools.sort_by_key(|race| race.threads);
        rows.push(vec![kinds::speed_up(&pools), TIME.against_threads(&pools)]);
    }
    for row in &mut rows {
        row.retain(|panel| panel.points().next().is_some());
    }
    rows.retain(|row| !row.is_empty());
    Some(rows)
}

/// Against size, if each pattern was raced at several sizes of one shape, and otherwise by name.
fn by_grid(races: &[&Race]) -> Vec<Vec<Panel>> {
    let patterns = || races.chunk_by(|a, b| a.subject.pattern() == b.subject.pattern());
    let grows = |races: &[&Race]| {
        let first = &races[0].subject;
        races.iter().all(|race| race.subject.is_like(first))
            && races.iter().any(|race| race.subject.shape != first.shape)
    };
    let pair = |panel: &dyn Fn(kinds::Measure) -> Panel| [TIME_A_CELL, MEMORY].map(panel).into();
    if patterns().all(grows) {
        patterns().map(|races| pair(&|it| it.against_size(races))).collect()
    } else {
        races.chunks(NAMED).map(|races| pair(&|it| it.on_each_grid(races))).collect()
    }
}

fn notes(races: &[Race], step: usize) -> Vec<String> {
    let mut notes = vec![
        "Log axes, on which lower is better but for speed-up. Times are medians, with whiskers to the quartiles.".into(),
        "Filled: no other contender was shown to be faster on as little memory, or as fast on less.".into(),
    ];
    let mut name = |what: &str, test: fn(&Row) -> bool| {
        let indices =
            (0..races[0].rows.len()).filter(|&at| races.iter().any(|it| test(&it.rows[at])));
        let names: Vec<_> = indices.map(|at| races[0].rows[at].label.to_string()).collect();
        if !names.is_empty() {
            notes.push(plain(&format!("{what}: {}.", elide(&names.join(", "), 100))));
        }
    };
    name("Missing where not timed", |row| row.result.is_err());
    name("Memory is an upper bound", |row| {
        row.figures().and_then(|it| it.memory).is_some_and(|it| it.is_upper_bound)
    });
    if step > 1 {
        notes.push(format!("One grid in {step} is drawn."));
    }
    notes
}
