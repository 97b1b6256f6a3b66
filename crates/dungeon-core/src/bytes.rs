use std::ops::{Add, Mul};

use crate::Health;

/// An estimate of memory. Its arithmetic saturates, since callers may ask about any shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

impl Bytes {
    /// The size of one need.
    pub const NEED: Self = Self::of::<Health>();

    /// The size of one `T`.
    #[must_use]
    pub const fn of<T>() -> Self {
        Self(size_of::<T>() as u64)
    }
}

impl Add for Bytes {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Mul<usize> for Bytes {
    type Output = Self;

    #[inline]
    fn mul(self, count: usize) -> Self {
        Self(self.0.saturating_mul(count as u64))
    }
}
