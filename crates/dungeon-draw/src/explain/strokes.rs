//! A trace as a map.
//!
//! A patch that was read is a dot, or part of a stroke if its reads ran on into the next. Strokes
//! close up where several rows came at once. The colour tells when it was first read, and a thin
//! mark that only some of it was. What was read again lies over that in ink, darker if more often.

use std::{collections::BTreeMap, fmt::Write};

use dungeon_measure::{
    float,
    trace::{Cover, Patch, Trace},
    whole,
};
use svg::node::element::{Group, Path};

use crate::palette::{AGAIN, Colour, RAMP};

/// The steps of the ramp. Each takes a path of its own, so they are few.
const SHADES: f64 = 47.0;

/// The colour that is so far along the ramp, from 0 to 1.
fn shade(share: f64) -> Colour {
    let place = (share * SHADES).round() / SHADES * 5.0;
    let from = (0..5).rfind(|&stop| float(stop) <= place).unwrap_or(0);
    RAMP[from].towards(RAMP[from + 1], place - float(from))
}

/// The opacity of the ink on cells that were read so many `times`.
pub fn darkness(times: f64) -> f64 {
    match whole(times) {
        ..=2 => 0.34,
        3 => 0.52,
        4..=7 => 0.62,
        _ => 0.68,
    }
}

/// A patch is `pitch` pixels wide.
pub fn draw(trace: &Trace, pitch: f64) -> Group {
    let order = |patch: &Patch| patch.order / float(patch.once.cells);
    let orders = || trace.patches.iter().filter(|patch| patch.once.cells > 0).map(order);
    let (first, last) = (orders().fold(f64::MAX, f64::min), orders().fold(0.0, f64::max));
    let colour = |patch: &Patch| {
        format!("stroke:{}", shade((order(patch) - first) / (last - first).max(1.0)))
    };
    let ink = |patch: &Patch| {
        let times = 1.0 + float(patch.reads - patch.once.cells) / float(patch.twice.cells);
        format!("stroke-opacity:{}", darkness(times))
    };
    // A route is too thin to show in that ink, so it gets dots of its own.
    let trail = |patch: &Patch| Cover {
        cells: u64::from(patch.revisits > 0 && 2 * patch.revisits < patch.area),
        ..Cover::default()
    };
    Group::new()
        .set("transform", format!("scale({pitch:.3}) translate(.5 .5)"))
        .set("stroke", AGAIN)
        .set("stroke-linecap", "round")
        .add(layer(trace, |patch| patch.once, "1.16", colour))
        .add(layer(trace, |patch| patch.twice, "1", ink))
        .add(layer(trace, trail, "1", |_| String::new()))
}

/// One path for each thickness and `style`, which is in CSS. Strips are drawn
/// `solid` thick: colours overlap so that no seam shows, but ink would darken there.
fn layer(
    trace: &Trace,
    cover: fn(&Patch) -> Cover,
    solid: &str,
    style: impl Fn(&Patch) -> String,
) -> Group {
    let pen = |patch: &Patch| {
        let thickness = match cover(patch).cells {
            0 => return None,
            cells if cells == patch.area && 2 * cover(patch).in_strips > cells => solid,
            cells if 4 * cells >= 3 * patch.area => ".84",
            cells if 3 * cells >= patch.area => ".68",
            _ => ".54",
        };
        Some(format!("stroke-width:{thickness};{}", style(patch)))
    };
    let is_joined = |patch: &Patch| 2 * cover(patch).joined > cover(patch).cells;
    let mut paths = BTreeMap::<_, String>::new();
    for (row, patches) in trace.patches.chunks(trace.board.across()).enumerate() {
        let mut col = 0;
        for run in patches.chunk_by(|left, right| is_joined(left) && pen(left) == pen(right)) {
            if let Some(pen) = pen(&run[0]) {
                let _ = write!(paths.entry(pen).or_default(), "M{col} {row}h{}", run.len() - 1);
            }
            col += run.len();
        }
    }
    let paths = paths.into_iter().map(|(pen, path)| Path::new().set("style", pen).set("d", path));
    paths.fold(Group::new(), Group::add)
}
