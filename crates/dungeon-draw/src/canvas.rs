//! What the pictures share.

use std::fmt::Display;

use dungeon_measure::{float, whole};
use svg::{
    Document, Node,
    node::element::{Group, Polyline, Rectangle, Text},
};

use crate::{
    palette::{Colour, GREY, INK, WHITE},
    units::{elide, plain},
};

/// A place or a size: across, and then down.
pub type Pixel = (f64, f64);

pub const MARGIN: f64 = 24.0;

/// The size of ordinary text.
pub const FONT: f64 = 15.0;

/// A generous width for a character, as a share of the size of its text.
const CHARACTER: f64 = 0.53;

/// It has a white ground of its own, so it reads on any page.
pub fn page(width: f64, height: f64) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .add(bar((0.0, 0.0), (width, height), WHITE))
}

/// The top of a picture that is so wide.
pub fn heading(title: &str, subtitle: &str, width: f64) -> Group {
    Group::new().add(fitted(title, width - MARGIN, (MARGIN, 40.0), 22.0, INK)).add(fitted(
        subtitle,
        width - MARGIN,
        (MARGIN, 64.0),
        FONT,
        GREY,
    ))
}

/// All text is drawn by this, so no name can break a picture.
pub fn text(words: impl Display, (x, y): Pixel, size: f64, fill: Colour) -> Text {
    let text = Text::new(plain(&words.to_string()));
    text.set("x", x).set("y", y).set("font-size", size).set("fill", fill)
}

/// Text that loses its middle if it is longer than `width`.
pub fn fitted(words: &str, width: f64, at: Pixel, size: f64, fill: Colour) -> Text {
    let most = whole(width / (size * CHARACTER)).try_into().unwrap_or_default();
    text(elide(words, most), at, size, fill)
}

/// The width of ordinary text.
pub fn width_of(words: &str) -> f64 {
    (FONT * CHARACTER * float(words.chars().count())).ceil()
}

pub fn bar((x, y): Pixel, (width, height): Pixel, fill: Colour) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width.ceil())
        .set("height", height.ceil())
        .set("fill", fill)
}

pub fn line(path: &[Pixel], colour: Colour, width: f64) -> Polyline {
    let points: Vec<_> = path.iter().flat_map(|&(x, y)| [x, y]).collect();
    let line = Polyline::new().set("points", points).set("fill", "none");
    line.set("stroke", colour).set("stroke-width", width)
}

pub fn moved(node: impl Node, (x, y): Pixel) -> Group {
    Group::new().set("transform", format!("translate({x:.1} {y:.1})")).add(node)
}
