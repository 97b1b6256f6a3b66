//! One chart on log axes, with its points labelled.

use svg::{
    Node,
    node::element::{Circle, Group},
};

use super::{
    axis::{Axis, Scale},
    labels::{self, Rect},
};
use crate::{
    canvas::{FONT, MARGIN, Pixel, heading, line, moved, text, width_of},
    palette::{Colour, GREY, RULE, WHITE},
    units::elide,
};

pub const HEIGHT: f64 = 520.0;

pub struct Panel {
    pub title: String,
    pub subtitle: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    /// Whether its labels stand among the points, and not beside the plot.
    pub is_scatter: bool,
}

/// Points of one colour, joined by a line.
pub struct Series {
    pub colour: Colour,
    pub points: Vec<Point>,
}

pub struct Point {
    pub x: f64,
    /// The value, between the ends of its whisker.
    pub y: [f64; 3],
    pub label: Option<String>,
    pub is_filled: bool,
}

impl Panel {
    pub fn points(&self) -> impl Iterator<Item = (Colour, &Point)> {
        self.series.iter().flat_map(|line| line.points.iter().map(|point| (line.colour, point)))
    }

    /// It must have a point.
    pub fn draw(&self, width: f64) -> Group {
        let mut labelled: Vec<_> = self
            .points()
            .filter_map(|(colour, point)| Some((colour, point, elide(point.label.as_ref()?, 24))))
            .collect();
        labelled.sort_by(|(_, a, _), (_, b, _)| b.y[1].total_cmp(&a.y[1]));
        let widest = labelled.iter().map(|(_, _, label)| width_of(label)).fold(0.0, f64::max);
        let right = width - MARGIN - if self.is_scatter { 0.0 } else { widest };
        let plot = Rect { left: 110.0, top: 84.0, right, bottom: HEIGHT - 80.0 };

        let x = self.x.scale(self.points().map(|(_, point)| point.x), [plot.left, plot.right]);
        let y = self.y.scale(self.points().flat_map(|(_, point)| point.y), [plot.bottom, plot.top]);
        let mut group = heading(&self.title, &self.subtitle, width)
            .add(turned(x.name, (plot.left.midpoint(plot.right), plot.bottom + 54.0), "middle", 0))
            .add(turned(y.name, (MARGIN + 12.0, plot.middle()), "middle", -90));
        let (anchor, angle) = if is_crowded(&x) { ("end", -30) } else { ("middle", 0) };
        for (value, name) in &x.ticks {
            let at = x.pixel(*value);
            group.append(line(&[(at, plot.top), (at, plot.bottom)], RULE, 1.0));
            group.append(turned(&elide(name, 18), (at, plot.bottom + 20.0), anchor, angle));
        }
        for (value, name) in &y.ticks {
            let at = y.pixel(*value);
            group.append(line(&[(plot.left, at), (plot.right, at)], RULE, 1.0));
            group.append(turned(name, (plot.left - 8.0, at + 5.0), "end", 0));
        }
        let corner = [(plot.left, plot.top), (plot.left, plot.bottom), (plot.right, plot.bottom)];
        group.append(line(&corner, GREY, 1.0));

        let pixel = |point: &Point| (x.pixel(point.x), y.pixel(point.y[1]));
        let mut taken = Vec::new();
        for Series { colour, points } in &self.series {
            let path: Vec<_> = points.iter().map(pixel).collect();
            taken.extend(path.windows(2).flat_map(|ends| along(ends[0], ends[1])));
            group.append(line(&path, *colour, 2.0));
        }
        for (colour, point) in self.points() {
            let (across, down) = pixel(point);
            taken.push(Rect::around((across, down), (8.0, 8.0)));
            group.append(line(&point.y.map(|value| (across, y.pixel(value))), colour, 1.0));
            let fill = if point.is_filled { colour } else { WHITE };
            let circle = Circle::new().set("cx", across).set("cy", down).set("r", 5);
            group.append(circle.set("fill", fill).set("stroke", colour).set("stroke-width", 2));
        }

        let left = if self.is_scatter { plot.left } else { plot.right };
        let frame = Rect { left, right: width, top: plot.top - 10.0, ..plot };
        let mut last = None;
        for (later, (colour, point, label)) in (0..labelled.len()).rev().zip(labelled) {
            let point = pixel(point);
            let frame =
                if self.is_scatter { frame } else { labels::next_in_column(frame, last, later) };
            let place = labels::place(&label, point, &taken, frame);
            taken.push(place);
            last = Some(place);
            let end = place.anchor(point);
            if place.distance(point) > 16.0 {
                // It is dotted so that nobody takes it for a part of the curve.
                group.append(line(&[point, end], colour, 1.0).set("stroke-dasharray", (1, 4)));
            }
            let anchor = if end.0 < point.0 { "end" } else { "start" };
            group.append(
                text(&label, (end.0, end.1 + 5.0), FONT, colour).set("text-anchor", anchor),
            );
        }
        group
    }
}

/// Whether the names of two ticks would touch if they were written level.
fn is_crowded(axis: &Scale) -> bool {
    axis.ticks.windows(2).any(|pair| {
        let [(left, first), (right, second)] = [&pair[0], &pair[1]];
        let space = (axis.pixel(*right) - axis.pixel(*left)).abs();
        space < width_of(first).midpoint(width_of(second)) + 10.0
    })
}

fn turned(words: &str, at: Pixel, anchor: &str, degrees: i32) -> Group {
    let words = text(words, (0.0, 0.0), FONT, GREY).set("text-anchor", anchor);
    moved(words.set("transform", format!("rotate({degrees})")), at)
}

/// Spots along a line, close enough that no label fits between them.
fn along(from: Pixel, to: Pixel) -> impl Iterator<Item = Rect> {
    (0..20).map(move |step| {
        let between = |from: f64, to: f64| from + (to - from) * f64::from(step) / 20.0;
        Rect::around((between(from.0, to.0), between(from.1, to.1)), (1.0, 1.0))
    })
}
