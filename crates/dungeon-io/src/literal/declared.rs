//! The size and the type that the code round a grid gives it, either of which can change its cells.

use std::ops::RangeInclusive;

use dungeon_core::Grid;

/// Parts of the names of the types that wrap some cells round, and the cells that they keep.
const NARROW: [(&str, RangeInclusive<i32>); 3] =
    [("uint", 0..=i32::MAX), ("int8", -128..=127), ("int16", -32_768..=32_767)];

/// Whether the cells fit each type that `code` names, and the sides in `int g[3][4]`, `[][4]int` or
/// `array<array<int, 4>, 3>`. The compiler would fill a larger size with zeros.
pub fn fits(grid: &Grid, code: &str) -> bool {
    let side = |part: &str| part.split_once([']', '>'])?.0.trim().parse::<usize>().ok();
    let sides: Vec<_> = code.split(['[', ',']).filter_map(side).take(2).collect();
    let has_size = match sides[..] {
        [first, second] => first.saturating_mul(second) == grid.rows() * grid.cols(),
        [side] => side == grid.rows() || side == grid.cols(),
        _ => true,
    };
    let mut types = NARROW.iter().filter(|(name, _)| code.contains(name));
    has_size && types.all(|(_, kept)| grid.iter_rows().flatten().all(|cell| kept.contains(cell)))
}
