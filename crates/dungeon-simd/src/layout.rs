//! The shape of a strip, and the turn in which each of its cells is worked out.

/// The lanes of a vector. Lane 0 has the top rows of a strip.
pub const LANES: usize = 8;

/// The rows of a strip: four for each lane.
pub const HEIGHT: usize = 4 * LANES;

/// The turns by which the bottom lane leads the top one.
pub const LEAD: usize = LANES - 1;

/// The columns of the narrowest strip. In a narrower one, the bottom lane would come to the next
/// strip before the top lane had begun this one.
pub const NARROWEST: usize = 4 * LANES;

/// The rows of a strip, top first.
pub type Rows<'a> = [&'a [i32]; HEIGHT];

/// The choices of one turn: a byte for each layer and column, with a bit for each lane.
pub type Downs = [u8; 16];

/// The turns that a strip of this width takes.
#[inline]
pub fn turns(width: usize) -> usize {
    width.div_ceil(4)
}

/// The columns that a strip is given on its left, to make its width a multiple of four.
#[inline]
pub fn margin(width: usize) -> usize {
    width.wrapping_neg() % 4
}

/// The turn that takes a cell, and which of that turn's four columns it is in. Turns are numbered
/// from the top left of the block, so the sweep counts them down. Rows are numbered as if the top
/// strip were whole.
#[inline]
pub fn locate(width: usize, row: usize, col: usize) -> (usize, usize) {
    let (strip, lane, col) = (row / HEIGHT, row % HEIGHT / 4, col + margin(width));
    (strip * turns(width) + col / 4 + lane, col % 4)
}

/// The cells from the start of one row to that of the next, judging by the last two.
#[inline]
pub fn stride(rows: &Rows) -> usize {
    let [.., upper, lower] = rows;
    lower.as_ptr().addr().abs_diff(upper.as_ptr().addr()) / size_of::<i32>()
}

/// The cells in 4 KiB. Those that are this far apart share a set of the L1 cache, which has room
/// for only eight to twelve lines.
pub const PAGE: usize = 1024;

/// Whether the cells of a turn are in so few sets that they push each other out of the cache.
#[inline]
pub fn collide(rows: &Rows) -> bool {
    (stride(rows) + 2) % PAGE < 6
}

/// An array with an item for each number. Unlike a loop or `from_fn`, it is certain to be unrolled
/// and inlined, so the numbers are constants and the items can stay in registers.
macro_rules! each {
    ($name:ident in ..4 => $item:expr) => {
        each!($name in [0, 1, 2, 3] => $item)
    };
    ($name:ident in ..8 => $item:expr) => {
        each!($name in [0, 1, 2, 3, 4, 5, 6, 7] => $item)
    };
    ($name:ident in [$($number:literal),*] => $item:expr) => {
        [$({
            let $name: usize = $number;
            $item
        }),*]
    };
}
pub(crate) use each;
