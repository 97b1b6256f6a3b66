//! How strategies work through a grid, as an SVG picture with a panel for each.

use dungeon_catalog::Task;
use dungeon_core::Grid;
use dungeon_measure::{
    float,
    trace::{Board, Trace},
    whole,
};
use svg::{
    Document,
    node::element::{Group, Path},
};

use super::{
    explanation::{Explanation, Work},
    strokes::{self, SHADES},
};
use crate::{
    canvas::{self, MARGIN, bar, moved, text},
    palette::{AGAIN, Colour, FAINT, GREY, INK},
    units::{elide, plain, size},
};

/// With these, the file stays under 1 MB: a patch takes at most 27 bytes, and a panel 10 kB more.
pub const MOST_PANELS: usize = 24;
const MOST_PATCHES: usize = 27_648;

const GAP: f64 = 28.0;

/// The room above the panels, and in each above its map and under it.
const TOP: f64 = 100.0;
const HEAD: f64 = 48.0;
const FOOT: f64 = 46.0;

/// The width that the key takes, and that a panel's words take.
const KEY_WIDTH: f64 = 820.0;
const WORDS_WIDTH: f64 = 240.0;

/// For so many panels: their columns, and the most patches and pixels along the side of a map.
fn arrange(panels: usize) -> (usize, usize, f64) {
    match panels {
        0 | 1 => (1, 96, 816.0),
        2 => (2, 64, 448.0),
        3 | 5 | 6 | 9 => (3, 48, 288.0),
        _ => (4, 48, 240.0),
    }
}

/// The patches in which so many strategies are best watched.
pub fn board(grid: &Grid, panels: usize) -> Board {
    let most = arrange(panels).1.min((MOST_PATCHES / panels.max(1)).isqrt());
    // A thin grid is stretched, or it would be a line.
    let longest = grid.rows().max(grid.cols());
    let patches = |cells: usize| (cells * most).div_ceil(longest).max(most / 4);
    Board::new(grid, patches(grid.rows()), patches(grid.cols()))
}

#[derive(Clone, Copy)]
struct Layout {
    board: Board,
    /// The pixels of a patch.
    pitch: f64,
}

impl Layout {
    fn map(self) -> (f64, f64) {
        (self.pitch * float(self.board.across()), self.pitch * float(self.board.down()))
    }

    fn width(self) -> f64 {
        self.map().0.max(WORDS_WIDTH)
    }
}

pub fn draw(explanation: &Explanation) -> Document {
    let &Explanation { grid, ref works, board, .. } = explanation;
    let (columns, _, side) = arrange(works.len());
    let layout =
        Layout { board, pitch: (side / float(board.down().max(board.across()))).min(56.0) };
    let step = (layout.width() + GAP, HEAD + layout.map().1 + FOOT + GAP / 2.0);
    let width = 2.0 * MARGIN + (float(columns) * step.0 - GAP).max(KEY_WIDTH);
    let height = TOP + float(works.len().div_ceil(columns)) * step.1;
    let title = format!("How each strategy reads a {}x{} grid", grid.rows(), grid.cols());
    let page = canvas::page(width.ceil(), height.ceil())
        .add(text(&title, (MARGIN, 40.0), 22, INK))
        .add(moved(key(), (MARGIN, 70.0)));
    let panels = works.iter().enumerate().map(|(index, Work { task, trace, .. })| {
        let (row, column) = (float(index / columns), float(index % columns));
        let body = match trace {
            Some(trace) => body(explanation, trace, layout),
            None => Group::new().add(text("It did not finish.", (0.0, 16.0), 14, INK)),
        };
        let panel = heading(task, layout).add(moved(body, (0.0, HEAD)));
        moved(panel, (MARGIN + column * step.0, TOP + row * step.1))
    });
    panels.fold(page, Document::add)
}

fn heading(task: &Task, layout: Layout) -> Group {
    let route = if task.finds_route() { ", route" } else { "" };
    let fitted = |words: &str, char_width: u64| {
        elide(&plain(words), usize::try_from(whole(layout.width()) / char_width).unwrap_or(0))
    };
    let name = text(&fitted(&format!("{}{route}", task.label()), 8), (0.0, 18.0), 17, INK);
    let summary = text(&fitted(task.strategy().summary(), 6), (0.0, 37.0), 13, GREY);
    Group::new().add(name.set("font-weight", "bold")).add(summary)
}

/// The map, and under it the figures and a bar for the heap.
fn body(explanation: &Explanation, trace: &Trace, layout: Layout) -> Group {
    let ((width, height), pitch) = (layout.map(), layout.pitch);
    let map = strokes::draw(trace).set("transform", format!("scale({pitch:.3}) translate(.5 .5)"));
    let reads = explanation.reads(trace);
    let (end, line) = (layout.width(), height + 20.0);
    let traces = explanation.works.iter().flat_map(|work| &work.trace);
    let largest_peak = traces.map(|other| other.peak_bytes).fold(1, u64::max);
    let share = float(trace.peak_bytes) / float(largest_peak);
    Group::new()
        .add(bar((0.0, 0.0), (width, height), FAINT).set("rx", pitch.min(24.0) / 2.0))
        .add(map)
        .add(text(&format!("keeps {}", size(trace.peak_bytes)), (0.0, line), 14, INK))
        .add(text(&format!("reads {reads}"), (end, line), 14, INK).set("text-anchor", "end"))
        .add(bar((0.0, line + 8.0), (end, 6.0), FAINT))
        .add(bar((0.0, line + 8.0), ((end * share).max(1.0), 6.0), GREY))
}

/// Each kind of mark, and after it what it means.
fn key() -> Group {
    let mark = |path: &str, colour: Colour| {
        Path::new()
            .set("d", path)
            .set("stroke", colour)
            .set("stroke-width", 9)
            .set("stroke-linecap", "round")
    };
    let (middle, mut key) = (strokes::shade(SHADES * 2 / 5), Group::new());
    for step in 0..SHADES {
        key = key.add(mark(&format!("M{} 0h2", 68 + 2 * step), strokes::shade(step)));
    }
    for (x, times) in [(228, 2.0), (240, 3.0), (252, 20.0)] {
        let (dot, opacity) = (format!("M{x} 0h0"), format!(".{}", strokes::darkness(times)));
        key = key.add(mark(&dot, middle)).add(mark(&dot, AGAIN).set("stroke-opacity", opacity));
    }
    key = key
        .add(bar((356.0, -7.0), (24.0, 14.0), FAINT).set("rx", 3))
        .add(
            mark("M486 -4h0M494 -4h0M502 -4h0M486 4h0M494 4h0M502 4h0", middle)
                .set("stroke-width", 6),
        )
        .add(mark("M628 -4h18M628 4h18", middle).set("stroke-width", 6))
        .add(bar((718.0, -7.0), (24.0, 14.0), middle).set("rx", 3));
    let words = [
        (0.0, "read first"),
        (176.0, "last"),
        (263.0, "read again"),
        (387.0, "never read"),
        (512.0, "a cell at a time"),
        (656.0, "a row"),
        (749.0, "many rows"),
    ];
    words.into_iter().map(|(x, words)| text(words, (x, 5.0), 14, GREY)).fold(key, Group::add)
}
