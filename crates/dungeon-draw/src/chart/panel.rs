//! One chart on log axes, with its points labelled.

use itertools::Itertools;
use svg::{
    Node,
    node::element::{Circle, Group, Text},
};

use super::{
    axis::Axis,
    labels::{self, Rect},
};
use crate::{
    canvas::{GREY, MARGIN, Pixel, heading, largest, line, text, width_of},
    units::elide,
};

pub const HEIGHT: f64 = 520.0;

const RULE: &str = "#e4e7eb";

#[derive(Clone)]
pub struct Panel {
    pub title: String,
    pub subtitle: String,
    pub x: Axis,
    pub y: Axis,
    /// The points of each are joined by a line. None is empty.
    pub curves: Vec<Vec<Point>>,
    /// Whether its labels stand among the points, and not beside the plot.
    pub is_scatter: bool,
}

#[derive(Clone)]
pub struct Point {
    pub x: f64,
    /// The value, between the ends of its whisker.
    pub y: [f64; 3],
    pub colour: &'static str,
    /// Empty if it has none.
    pub label: String,
    pub is_filled: bool,
}

impl Panel {
    /// It must have a curve.
    pub fn draw(&self, width: f64) -> Group {
        let points = || self.curves.iter().flatten();
        let label = |point: &Point| elide(&point.label, 24);
        let widest = largest(points().map(|point| width_of(&label(point))));
        let right = width - MARGIN - if self.is_scatter { 0.0 } else { widest };
        let (left, top, bottom) = (110.0, 84.0, HEIGHT - 80.0);

        let x = self.x.scale(points().map(|point| point.x), left..right);
        let y = self.y.scale(points().flat_map(|point| point.y), bottom..top);
        let mut group = Group::new()
            .add(heading(&self.title, &self.subtitle, width))
            .add(turned(x.name, (left.midpoint(right), bottom + 54.0), "middle", 0))
            .add(turned(y.name, (MARGIN + 12.0, top.midpoint(bottom)), "middle", -90));
        // Names that would touch if they were level are written at a slant.
        let is_crowded = x.ticks.iter().tuple_windows().any(|((a, first), (b, second))| {
            x.pixel(*b) - x.pixel(*a) < width_of(first).midpoint(width_of(second)) + 10.0
        });
        let (anchor, angle) = if is_crowded { ("end", -30) } else { ("middle", 0) };
        for (value, name) in &x.ticks {
            let at = x.pixel(*value);
            group.append(line(&[(at, top), (at, bottom)], RULE));
            group.append(turned(&elide(name, 18), (at, bottom + 20.0), anchor, angle));
        }
        for (value, name) in &y.ticks {
            let at = y.pixel(*value);
            group.append(line(&[(left, at), (right, at)], RULE));
            group.append(turned(name, (left - 8.0, at + 5.0), "end", 0));
        }
        group.append(line(&[(left, top), (left, bottom), (right, bottom)], GREY));

        let pixel = |point: &Point| (x.pixel(point.x), y.pixel(point.y[1]));
        let mut taken = Vec::new();
        for curve in &self.curves {
            let path = curve.iter().map(pixel).collect_vec();
            taken.extend(path.windows(2).flat_map(|ends| labels::along(ends[0], ends[1])));
            group.append(line(&path, curve[0].colour).set("stroke-width", 2));
        }
        for point in points() {
            let (across, down) = pixel(point);
            taken.push(Rect::around((across, down), 8.0, 8.0));
            group.append(line(&point.y.map(|value| (across, y.pixel(value))), point.colour));
            let fill = if point.is_filled { point.colour } else { "white" };
            let circle = Circle::new().set("cx", across).set("cy", down).set("r", 5);
            group.append(
                circle.set("fill", fill).set("stroke", point.colour).set("stroke-width", 2),
            );
        }

        let left = if self.is_scatter { left } else { right };
        let mut frame = Rect { left, right: width, top: top - 10.0, bottom };
        let labelled = points().filter(|point| !point.label.is_empty());
        let mut from_the_top = labelled.sorted_by(|a, b| b.y[1].total_cmp(&a.y[1]));
        while let Some(point) = from_the_top.next() {
            let (label, at) = (label(point), pixel(point));
            let place = if self.is_scatter {
                labels::place(&label, at, &taken, frame)
            } else {
                labels::place_in_column(at.1, &mut frame, from_the_top.len())
            };
            taken.push(place);
            let end = place.anchor(at);
            if place.distance(at) > 16.0 {
                // It is dotted so that nobody takes it for a part of the curve.
                group.append(line(&[at, end], point.colour).set("stroke-dasharray", "1 4"));
            }
            let anchor = if end.0 < at.0 { "end" } else { "start" };
            group.append(
                text(&label, (end.0, end.1 + 5.0), point.colour).set("text-anchor", anchor),
            );
        }
        group
    }
}

fn turned(words: &str, (x, y): Pixel, anchor: &str, degrees: i32) -> Text {
    let words = text(words, (x, y), GREY).set("text-anchor", anchor);
    words.set("transform", format!("rotate({degrees} {x} {y})"))
}
