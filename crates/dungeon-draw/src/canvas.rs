//! The colours and shapes that the pictures share.

use std::{collections::BTreeMap, fmt::Write};

use dungeon_measure::{float, whole};
use svg::{
    Document, Node,
    node::element::{Group, Path, Polyline, Rectangle, Text},
};

use crate::units::{elide, plain};

pub const FAINT: &str = "#f1f3f5";
pub const GREY: &str = "#59636e";
pub const INK: &str = "#22272e";

/// A place or a size: across, and then down.
pub type Pixel = (f64, f64);

pub const MARGIN: f64 = 24.0;

/// The size of ordinary text.
const FONT: f64 = 15.0;

/// A generous width for a character, as a share of the size of its text.
const CHARACTER: f64 = 0.53;

/// It has a white ground of its own, so it reads on any page.
pub fn page(width: f64, height: f64) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("font-size", FONT)
        .add(bar((0.0, 0.0), (width, height), "white"))
}

/// The top of a picture that is so wide.
pub fn heading(title: &str, subtitle: &str, width: f64) -> Group {
    moved(fitted(title, width - MARGIN, 40.0, 22.0, INK), (MARGIN, 0.0)).add(fitted(
        subtitle,
        width - MARGIN,
        64.0,
        FONT,
        GREY,
    ))
}

/// All text is drawn by this, so no name can break a picture.
pub fn text(words: &str, (x, y): Pixel, fill: &str) -> Text {
    Text::new(plain(words)).set("x", x).set("y", y).set("fill", fill)
}

/// A line of text at the left edge, which loses its middle if it is longer than `width`.
pub fn fitted(words: &str, width: f64, y: f64, size: f64, fill: &str) -> Text {
    let most = whole(width / (size * CHARACTER)).try_into().unwrap_or_default();
    text(&elide(words, most), (0.0, y), fill).set("font-size", size)
}

/// The width of ordinary text.
pub fn width_of(words: &str) -> f64 {
    (FONT * CHARACTER * float(words.chars().count())).ceil()
}

/// The largest of some amounts, or 0 if there are none.
pub fn largest(amounts: impl Iterator<Item = f64>) -> f64 {
    amounts.fold(0.0, f64::max)
}

pub fn bar((x, y): Pixel, (width, height): Pixel, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width.ceil())
        .set("height", height.ceil())
        .set("fill", fill)
}

pub fn line(path: &[Pixel], colour: &str) -> Polyline {
    Polyline::new().set("points", path.to_vec()).set("fill", "none").set("stroke", colour)
}

pub fn moved(node: impl Node, (x, y): Pixel) -> Group {
    Group::new().set("transform", format!("translate({x:.1} {y:.1})")).add(node)
}

/// How one patch of a map is drawn.
#[derive(Default)]
pub struct Mark {
    /// Its stroke, in CSS. A patch is 1 wide.
    pub style: String,
    /// Whether the stroke runs on into the next patch, if that has the same style.
    pub is_joined: bool,
}

/// A map of patches that each take so many pixels, from their `marks` row after row. The marks of
/// one style make one path, which keeps the file small.
pub fn patches(marks: &[Mark], across: usize, (width, height): Pixel) -> Group {
    let mut paths = BTreeMap::<_, String>::new();
    for (row, marks) in marks.chunks(across).enumerate() {
        let mut col = 0;
        for run in marks.chunk_by(|left, right| left.is_joined && left.style == right.style) {
            let path = paths.entry(run[0].style.as_str()).or_default();
            let _ = write!(path, "M{col} {row}h{}", run.len() - 1);
            col += run.len();
        }
    }
    // A patch with no style is left blank.
    paths.remove("");
    let mut map =
        Group::new().set("transform", format!("scale({width} {height}) translate(.5 .5)"));
    for (style, path) in paths {
        map.append(Path::new().set("style", style).set("d", path));
    }
    map
}
