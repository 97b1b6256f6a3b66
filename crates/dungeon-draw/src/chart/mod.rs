//! The charts of a comparison, in SVG.

mod axis;
mod kinds;
mod labels;
mod panel;

use dungeon_measure::{float, race::Race};
use itertools::Itertools;
use panel::{HEIGHT, Panel};
use svg::Node;

use crate::{
    canvas::{GREY, MARGIN, moved, page, text},
    units::elide,
};

const WIDTH: f64 = 1200.0;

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
}

impl Charts {
    /// `races` has one for each of `pools` pools on the first grid, then on the second, and so on.
    /// `None` if no contender was timed.
    pub fn of(races: &[Race], pools: usize) -> Option<Self> {
        let grids = races.chunks(pools).filter(|grid| grid.iter().any(Race::has_figures));
        let step = grids.clone().count().div_ceil(MOST_GRIDS).max(1);
        let rows = kinds::rows(&grids.step_by(step).collect_vec())?;
        let mut notes = NOTES.map(String::from).to_vec();
        if step > 1 {
            notes.push(format!("One grid in {step} is drawn"));
        }
        let untimed = races.iter().flat_map(|race| &race.rows).filter(|row| row.result.is_err());
        let missing = untimed.map(|row| &row.label).unique().join(", ");
        if !missing.is_empty() {
            notes.push(format!("Missing where not timed: {}", elide(&missing, 100)));
        }
        Some(Self { rows, notes })
    }

    /// One picture of every panel, above the notes.
    pub fn picture(&self) -> String {
        let bottom = HEIGHT * float(self.rows.len());
        let note_at = |index| bottom + MARGIN * float(index + 1);
        let mut page = page(WIDTH, note_at(self.notes.len()));
        for (down, row) in self.rows.iter().enumerate() {
            let width = WIDTH / float(row.len());
            for (across, panel) in row.iter().enumerate() {
                page.append(moved(
                    panel.draw(width),
                    (width * float(across), HEIGHT * float(down)),
                ));
            }
        }
        for (index, note) in self.notes.iter().enumerate() {
            page.append(text(&format!("{note}."), (MARGIN, note_at(index)), GREY));
        }
        page.to_string()
    }

    /// A picture of each panel. Those that come in pairs go first, so that two columns keep them so.
    pub fn panels(&self) -> Vec<String> {
        let panels = self.rows.iter().sorted_by_key(|row| row.len() == 1).flatten();
        let width = WIDTH / 2.0;
        panels.map(|panel| page(width, HEIGHT).add(panel.draw(width)).to_string()).collect()
    }
}
