//! A comparison in SVG, with the panels that suit what varied.

use dungeon_measure::{
    float,
    race::{Race, Row},
};
use svg::Node;

use super::{
    kinds::{self, MEMORY, TIME, WORK},
    panel::{HEIGHT, Panel},
};
use crate::{
    canvas::{FONT, MARGIN, moved, page, text},
    palette::GREY,
    units::elide,
};

const WIDTH: f64 = 1200.0;

/// The most grids that a panel names along its axis.
const NAMED: usize = 10;

/// Of more grids than this, an even sample is drawn.
const MOST_GRIDS: usize = 40;

const NOTES: [&str; 3] = [
    "The axes are logarithmic, so equal steps multiply, and 0 bytes is drawn as 1. Lower is better, except for speed-up",
    "A time is the median of many calls, and its whisker spans the middle half of them",
    "A point is filled if no other contender was shown to be faster on as little memory, or as fast on less",
];

pub struct Charts {
    rows: Vec<Vec<Panel>>,
    /// How to read them, in sentences with no full stop.
    pub notes: Vec<String>,
    /// The contenders that were not timed on some grid.
    missing: Vec<String>,
}

impl Charts {
    /// `races` has one for each of `pools` pools on the first grid, then on the second, and so on.
    /// `None` if no contender was timed.
    pub fn of(races: &[Race], pools: usize) -> Option<Self> {
        let was_timed = |grid: &&[Race]| grid.iter().any(Race::has_figures);
        let grids: Vec<_> = races.chunks(pools).filter(was_timed).collect();
        let step = grids.len().div_ceil(MOST_GRIDS).max(1);
        let rows = rows(&grids.into_iter().step_by(step).collect::<Vec<_>>())?;
        let mut notes = NOTES.map(String::from).to_vec();
        if step > 1 {
            notes.push(format!("One grid in {step} is drawn"));
        }
        let mut missing = Vec::new();
        for (index, row) in races[0].rows.iter().enumerate() {
            if races.iter().any(|race| race.rows[index].result.is_err()) {
                missing.push(row.label.to_string());
            }
        }
        Some(Self { rows, notes, missing })
    }

    /// One picture of every panel, above the notes.
    pub fn picture(&self) -> String {
        let mut notes = self.notes.clone();
        if !self.missing.is_empty() {
            notes
                .push(format!("Missing where not timed: {}", elide(&self.missing.join(", "), 100)));
        }
        let bottom = HEIGHT * float(self.rows.len());
        let mut page = page(WIDTH, bottom + MARGIN * float(notes.len() + 1));
        for (down, row) in self.rows.iter().enumerate() {
            let width = WIDTH / float(row.len());
            for (across, panel) in row.iter().enumerate() {
                let corner = (width * float(across), HEIGHT * float(down));
                page.append(moved(panel.draw(width), corner));
            }
        }
        for (note, down) in notes.iter().zip(1..) {
            let corner = (MARGIN, bottom + MARGIN * float(down));
            page.append(text(format!("{note}."), corner, FONT, GREY));
        }
        page.to_string()
    }

    /// A picture of each panel. Those that come in pairs go first, so that two columns keep them so.
    pub fn panels(&self) -> Vec<String> {
        let mut rows: Vec<_> = self.rows.iter().collect();
        rows.sort_by_key(|row| row.len() == 1);
        let picture = |panel: &Panel| page(WIDTH / 2.0, HEIGHT).add(panel.draw(WIDTH / 2.0));
        rows.into_iter().flatten().map(|panel| picture(panel).to_string()).collect()
    }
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
    for settings in largest.at_several_settings() {
        rows.push([TIME, MEMORY].map(|measure| measure.at_each_setting(largest, &settings)).into());
    }

    // A row with no memory has no place on the first panel.
    let is_unweighed = |row: &Row| row.figures().is_some_and(|figures| figures.memory.is_none());
    if grids.len() > 1 || largest.rows.iter().any(is_unweighed) {
        for pool in 0..grids[0].len() {
            rows.extend(by_grid(&grids.iter().map(|grid| &grid[pool]).collect::<Vec<_>>()));
        }
    }
    for grid in
        grids.iter().filter(|grid| grid.len() > 1 && grid[0].subject.shape == largest.subject.shape)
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
    let pair = |panel: &dyn Fn(kinds::Measure) -> Panel| [TIME, MEMORY].map(panel).into();
    if patterns().all(grows) {
        patterns().map(|races| pair(&|measure| measure.against_size(races))).collect()
    } else {
        races.chunks(NAMED).map(|races| pair(&|measure| measure.on_each_grid(races))).collect()
    }
}
