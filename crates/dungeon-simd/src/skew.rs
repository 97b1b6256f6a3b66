//! Where the rows of a strip are at each step: right to left, each behind the row below it.
//!
//! Count a strip's rows from the bottom. Rows 0 to 7 are in the low quads of two vectors, the even
//! rows in one and the odd rows in the other; rows 8 to 15 are likewise in the high quads. Within
//! such a *half* each row lags one column behind the last, so both needs that a cell waits for
//! were found in the step before: `right` in its own lane, and `below` in the other vector.
//!
//! ```text
//!             <- the sweep moves left          # this step    . done
//!   row 15                          #....
//!      :                        #........      the high half
//!   row  8                   #...........
//!   row  7          #....................
//!      :        #........................      the low half
//!   row  0   #...........................
//!            |<---- GAP ---->|
//! ```
//!
//! A *turn* is four steps, and loads one quad of cells from every row.

/// The rows in a strip.
pub const HEIGHT: usize = 16;
pub const HALF: usize = HEIGHT / 2;

/// The columns by which the high half trails. With less, it would wait for the low half's stores.
pub const GAP: usize = 16;

/// The steps before `row` enters the block. All wait two, for the first load of the even rows.
pub const fn lag(row: usize) -> usize {
    2 + row / HALF * GAP + row % HALF
}

/// How far right of the block the first quad of `row` ends. Even rows load two steps early.
pub const fn overhang(row: usize) -> usize {
    lag(row) - 2 * (1 - row % 2)
}

/// Which bit of a word is for this row of a strip: the even rows have the low byte.
pub const fn bit(row: usize) -> usize {
    row % 2 * 8 + row / 2
}

/// The steps that a strip takes beyond its width: until the top row's last need has been stored.
pub const RAMP: usize = lag(HEIGHT - 1) + 1;

/// The turns that a strip takes.
pub const fn turns(width: usize) -> usize {
    width.saturating_add(RAMP).div_ceil(4)
}

/// The quads of an edge that one turn spans.
pub const SPAN: usize = (GAP + HALF) / 4 + 1;

/// An array with an item for each row. Unlike `from_fn`, it is certain to be inlined and unrolled,
/// so that the rows' places are constants and their bounds checks merge.
macro_rules! each_row {
    (|$row:ident| $item:expr) => {
        each_row!($row, $item, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($row:ident, $item:expr, $($index:literal)*) => {
        [$({
            let $row: usize = $index;
            $item
        }),*]
    };
}
pub(crate) use each_row;
