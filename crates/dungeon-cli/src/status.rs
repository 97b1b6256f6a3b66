//! The exit status.

/// How a command ended, as its exit status.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// A comparison or check failed.
    Failed = 1,
    /// The input or the usage was bad.
    Refused = 2,
}
