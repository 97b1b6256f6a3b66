//! How strategies work through a grid, as an SVG picture with a panel for each.

use dungeon_core::Grid;
use dungeon_measure::{
    float,
    trace::{Board, Trace},
};
use svg::{
    Document, Node,
    node::element::{Group, Path},
};

use super::{
    explanation::{Explanation, Work},
    strokes,
};
use crate::{
    canvas::{FONT, MARGIN, bar, fitted, heading, moved, page, text, width_of},
    palette::{AGAIN, Colour, FAINT, GREY, INK, RAMP},
    units::size,
};

/// With these, the file stays under 1 MB: a patch takes at most 27 bytes, and a panel 10 kB more.
pub const MOST_PANELS: usize = 24;
const MOST_PATCHES: usize = 27_648;

const GAP: f64 = 28.0;

/// The space above the panels, and in each above its map and under it.
const TOP: f64 = 100.0;
const HEAD: f64 = 48.0;
const FOOT: f64 = 60.0;

/// The width that the key takes, and that a panel's words take.
const KEY_WIDTH: f64 = 870.0;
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

pub fn draw(explanation: &Explanation) -> Document {
    let Explanation { grid, works, .. } = explanation;
    let (columns, _, side) = arrange(works.len());
    let board = board(grid, works.len());
    // The pixels of a patch, and then of a whole map and of a panel.
    let pitch = (side / float(board.down().max(board.across()))).min(56.0);
    let (map_width, map_height) = (pitch * float(board.across()), pitch * float(board.down()));
    let (width, height) = (map_width.max(WORDS_WIDTH), HEAD + map_height + FOOT);

    let page_width = 2.0 * MARGIN + (float(columns) * (width + GAP) - GAP).max(KEY_WIDTH);
    let page_height = TOP + float(works.len().div_ceil(columns)) * height;
    let title = format!("How each strategy reads a {}x{} grid", grid.rows(), grid.cols());
    let mut page = page(page_width.ceil(), page_height.ceil())
        .add(heading(&title, "", page_width))
        .add(moved(key(), (MARGIN, 70.0)));

    for (index, Work { task, trace, .. }) in works.iter().enumerate() {
        let name = format!("{}{}", task.label, if task.finds_route { ", route" } else { "" });
        let mut panel = Group::new()
            .add(fitted(&name, width, (0.0, 18.0), 16.0, INK).set("font-weight", "bold"))
            .add(fitted(task.strategy.summary(), width, (0.0, 37.0), 12.0, GREY));
        if let Some(trace) = trace {
            let ground = bar((0.0, HEAD), (map_width, map_height), FAINT);
            panel.append(ground.set("rx", pitch.min(24.0) / 2.0));
            panel.append(moved(strokes::draw(trace, pitch), (0.0, HEAD)));
            panel.append(moved(figures(explanation, trace, width), (0.0, HEAD + map_height)));
        } else {
            panel.append(text("It did not finish.", (0.0, HEAD + FONT), FONT, INK));
        }
        let (row, column) = (float(index / columns), float(index % columns));
        page.append(moved(panel, (MARGIN + column * (width + GAP), TOP + row * height)));
    }
    page
}

/// What a strategy kept and read, and a bar that sets its heap against the largest.
fn figures(explanation: &Explanation, trace: &Trace, width: f64) -> Group {
    let traces = explanation.works.iter().flat_map(|work| &work.trace);
    let largest_peak = traces.map(|other| other.peak_bytes).fold(1, u64::max);
    let share = float(trace.peak_bytes) / float(largest_peak);
    let reads = format!("reads {}", explanation.reads(trace));
    Group::new()
        .add(text(format!("keeps {}", size(trace.peak_bytes)), (0.0, 20.0), FONT, INK))
        .add(text(reads, (width, 20.0), FONT, INK).set("text-anchor", "end"))
        .add(bar((0.0, 28.0), (width, 6.0), FAINT))
        .add(bar((0.0, 28.0), (width * share, 6.0), GREY))
}

/// Each kind of mark, and after it what it means.
fn key() -> Group {
    let read = RAMP[2];
    let again = [2.0, 3.0, 20.0].map(|times| read.towards(AGAIN, strokes::darkness(times)));
    // The words, and a path that is stroked so thick, once in each colour.
    let kinds: [(_, _, _, &[Colour]); _] = [
        ("read first to last", "M4 0h4", 9, &RAMP),
        ("read again", "M4 0h0", 8, &again),
        ("never read", "M6 0h5", 14, &[FAINT; 3]),
        ("a cell at a time", "M4 -4h0M4 4h0", 6, &[read; 3]),
        ("a row", "M4 -4h4M4 4h4", 6, &[read; 3]),
        ("many rows", "M6 0h5", 14, &[read; 3]),
    ];
    let mut key = Group::new().set("stroke-linecap", "round");
    let mut x = 0.0;
    for (words, path, thickness, colours) in kinds {
        for &colour in colours {
            let mark = Path::new().set("d", path).set("stroke", colour);
            key.append(moved(mark.set("stroke-width", thickness), (x, 0.0)));
            x += 8.0;
        }
        key.append(text(words, (x + 13.0, 5.0), FONT, GREY));
        x += width_of(words) + 28.0;
    }
    key
}
