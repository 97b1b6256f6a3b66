//! The charts of a comparison.

mod axis;
mod kinds;
mod labels;
mod layout;
mod panel;

pub use layout::Charts;
