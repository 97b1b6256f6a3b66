#![doc = include_str!("../README.md")]
#![doc(hidden)]
#![allow(
    clippy::missing_errors_doc,
    clippy::missing_panics_doc,
    clippy::must_use_candidate,
    missing_docs,
    reason = "only siblings call this crate"
)]

pub mod machine;
pub mod race;
pub mod ratio;
pub mod timing;
pub mod trace;

/// A count as a float.
#[expect(clippy::cast_precision_loss, reason = "only for showing and for statistics")]
pub fn float(count: impl TryInto<i128>) -> f64 {
    count.try_into().map_or(f64::INFINITY, |count| count as f64)
}

/// A measured amount, to the nearest whole.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
pub fn whole(amount: f64) -> u64 {
    amount.round() as u64
}
