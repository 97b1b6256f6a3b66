//! What the pictures share.

use svg::{
    Document,
    node::element::{Rectangle, Text},
};

pub const INK: &str = "#22272e";
pub const GREY: &str = "#59636e";

pub const MARGIN: f64 = 24.0;

/// It has a white ground of its own, so it reads on any page.
pub fn page(width: f64, height: f64) -> Document {
    Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Helvetica, Arial, sans-serif")
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"))
}

pub fn text(text: &str, (x, y): (f64, f64), size: u32, fill: &str) -> Text {
    Text::new(text).set("x", x).set("y", y).set("font-size", size).set("fill", fill)
}
