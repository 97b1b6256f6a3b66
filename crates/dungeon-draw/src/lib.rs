#![doc = include_str!("../README.md")]
#![doc(hidden)]
#![allow(
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    clippy::must_use_candidate,
    missing_docs,
    reason = "only siblings call this crate"
)]

mod canvas;
pub mod chart;
pub mod explain;
pub mod units;
pub mod words;
