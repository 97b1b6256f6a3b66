//! What the kernel can note on its way, beside the edges.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::lanes::Lanes;

/// The needs of the even and the odd rows after each of the latest steps, in a ring.
pub type Trace<V> = [[V; 2]; 32];

/// Hears of every turn. Each kind compiles a kernel of its own, without the work that it ignores.
pub trait Notes {
    /// Whether to keep the trace.
    const TRACES: bool = false;

    /// Whether a strip of this height takes the kernel that allows for missing rows. A constant
    /// answer spares compiling the other.
    fn is_short(height: usize) -> bool;

    /// These rows of the block come next. After an overflow, they come again.
    fn start(&mut self, _rows: Range<usize>) {}

    /// The strip has now taken so many `steps`. For each of the latest four, last first, `downs` has
    /// a [bit](crate::skew::bit) a row that is set where down was best.
    #[inline(always)]
    fn turn<S: Simd, V: Lanes<S>>(&mut self, _steps: usize, _downs: [u16; 4], _trace: &Trace<V>) {}
}

impl Notes for () {
    #[inline(always)]
    fn is_short(height: usize) -> bool {
        height < crate::skew::HEIGHT
    }
}
