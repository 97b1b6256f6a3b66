//! What there is to say about one grid, and the pictures and the page that say it.

mod explanation;
pub mod page;
pub mod panels;
pub mod picture;
mod strokes;

pub use explanation::{Cell, Explanation, Work, death, fatal_cell};
