//! How strategies work through a grid, as an SVG picture with a map for each.
//!
//! A patch that was read is a dot, or part of a stroke if its reads ran on into the next. Strokes
//! close up where several rows came at once. The colour tells when it was first read, and a thin
//! mark that only some of it was. What was read again lies over that in ink, darker if more often.

use dungeon_core::Grid;
use dungeon_measure::{
    float,
    trace::{Board, Cover, Patch, Trace},
};
use itertools::Itertools;
use svg::{Document, Node, node::element::Group};

use super::{Explanation, Work, reads};
use crate::{
    canvas::{
        FAINT, GREY, INK, MARGIN, Mark, bar, fitted, heading, largest, moved, page, patches, text,
    },
    units::size,
};

/// With these, the file stays under 1 MB: a patch takes at most 27 bytes, and a panel 12 kB more.
pub const MOST_PANELS: usize = 24;
const MOST_PATCHES: usize = 27_648;

/// The width of the page, and how much of it the maps of one row share.
const WIDTH: f64 = 1080.0;
const MAPS_WIDTH: f64 = 960.0;

/// The space above the first map, and between a map and the one below it.
const TOP: f64 = 148.0;
const BETWEEN: f64 = 108.0;

const KEY: &str = "Read first to last. Dark: read again. Grey: never read. \
    Dots: a cell at a time. Lines: a row. Solid: many rows.";

/// At most four, and three if those come out more even.
fn columns(panels: usize) -> usize {
    match panels {
        5 | 6 | 9 => 3,
        _ => panels.clamp(1, 4),
    }
}

/// The patches in which so many strategies are best watched.
pub fn board(grid: &Grid, panels: usize) -> Board {
    // A patch needs five pixels for its mark to show. A lone map gets larger patches, and not more.
    let most = (MOST_PATCHES / panels.max(1)).isqrt().min(192 / columns(panels).max(2));
    // A thin grid is stretched, or it would be a line.
    let (rows, cols) = grid.shape();
    let patches = |cells: usize| (cells * most).div_ceil(rows.max(cols)).max(most / 4);
    Board::new(grid, patches(rows), patches(cols))
}

pub fn draw(Explanation { grid, works, .. }: &Explanation) -> Document {
    let Board { rows, cols, down, across } = board(grid, works.len());
    let columns = columns(works.len());
    // The pixels of a patch, and then of a whole map and of a panel, which has words to hold.
    let pitch = (MAPS_WIDTH / float(columns * down.max(across))).min(56.0);
    let map = (pitch * float(across), pitch * float(down));
    let (width, height) = (map.0.max(MAPS_WIDTH / 4.0), map.1 + BETWEEN);
    let traces = works.iter().flat_map(|work| &work.trace);
    let largest_peak = largest(traces.map(|trace| float(trace.peak_bytes))).max(1.0);

    let title = format!("How each strategy reads a {rows}x{cols} grid");
    // The last row needs no space under it for the names of another.
    let mut page = page(WIDTH, TOP - 2.0 * MARGIN + float(works.len().div_ceil(columns)) * height)
        .add(heading(&title, KEY, WIDTH));
    // The colours, in their order, underline the first sentence of the key.
    for x in (0..120).step_by(4).map(float) {
        page.append(bar((MARGIN + x, 70.0), (4.0, 10.0), &shade(x / 116.0)));
    }
    for (index, Work { task, trace, .. }) in works.iter().enumerate() {
        let name = format!("{}{}", task.label, if task.finds_route { ", route" } else { "" });
        // It is the corner of the map, and the name stands above that.
        let corner = (
            MARGIN + float(index % columns) * (width + MARGIN),
            TOP + float(index / columns) * height,
        );
        let mut panel =
            moved(fitted(&name, width, -30.0, 16.0, INK).set("font-weight", "bold"), corner)
                .add(fitted(task.strategy.summary(), width, -11.0, 12.0, GREY));
        if let Some(trace) = trace {
            panel.append(bar((0.0, 0.0), map, FAINT).set("rx", pitch.min(24.0) / 2.0));
            panel.append(strokes(trace, pitch));
            panel.append(moved(figures(trace, largest_peak, width), (0.0, map.1)));
        } else {
            panel.append(text("It did not finish.", (0.0, MARGIN), INK));
        }
        page.append(panel);
    }
    page
}

/// What a strategy kept and read, and a bar that sets its heap against the largest.
fn figures(trace: &Trace, largest_peak: f64, width: f64) -> Group {
    let share = float(trace.peak_bytes) / largest_peak;
    Group::new()
        .add(text(&format!("keeps {}", size(trace.peak_bytes)), (0.0, 20.0), INK))
        .add(text(&format!("reads {}", reads(trace)), (width, 20.0), INK).set("text-anchor", "end"))
        .add(bar((0.0, 28.0), (width, 6.0), FAINT))
        .add(bar((0.0, 28.0), (width * share, 6.0), GREY))
}

/// The colour that is so far, from 0 to 1, along the way from yellow through pink to blue. All are
/// light enough for ink to show on them. Each takes a path of its own, so they are few.
fn shade(share: f64) -> String {
    let share = (share * 39.0).round() / 39.0;
    let red = 255.0 - 210.0 * share.powi(3);
    let green = 105.0 + 380.0 * (share - 0.53).powi(2);
    let blue = (45.0 + 245.0 * share).min(230.0);
    format!("rgb({red:.0},{green:.0},{blue:.0})")
}

/// The map of a trace, on which a patch is `pitch` pixels wide.
fn strokes(trace: &Trace, pitch: f64) -> Group {
    let order = |patch: &Patch| patch.order / float(patch.once.cells.max(1));
    let last = largest(trace.patches.iter().map(order)).max(1.0);
    // Solid colours overlap so that no seam shows, but ink would darken there.
    let read = |patch: &Patch| {
        mark(patch.once, patch.area, 1.2, &format!("stroke:{}", shade(order(patch) / last)))
    };
    let read_again = |patch: &Patch| {
        let times = float(patch.reads - patch.once.cells) / float(patch.twice.cells);
        let darkness = 0.7 - 0.36 / times.round();
        mark(patch.twice, patch.area, 1.0, &format!("stroke-opacity:{darkness:.1}"))
    };
    // A route is too thin to show in that ink, so it gets dots of its own.
    let route = |patch: &Patch| {
        let is_crossed = patch.revisits > 0 && 2 * patch.revisits < patch.area;
        Mark { style: if is_crossed { "stroke-width:0.5" } else { "" }.into(), is_joined: false }
    };
    let layer = |mark: &dyn Fn(&Patch) -> Mark| {
        patches(&trace.patches.iter().map(mark).collect_vec(), trace.board.across, (pitch, pitch))
    };
    Group::new()
        .set("stroke", "#14103a")
        .set("stroke-linecap", "round")
        .add(layer(&read))
        .add(layer(&read_again))
        .add(layer(&route))
}

/// A mark that is thicker the more of its patch's `area` it covers, and `solid` thick in a strip.
fn mark(Cover { cells, joined, in_strips }: Cover, area: u64, solid: f64, style: &str) -> Mark {
    if cells == 0 {
        return Mark::default();
    }
    let is_solid = cells == area && 2 * in_strips > cells;
    let thickness = if is_solid { solid } else { 0.5 + 0.3 * float(cells) / float(area) };
    Mark { style: format!("stroke-width:{thickness:.1};{style}"), is_joined: 2 * joined > cells }
}
