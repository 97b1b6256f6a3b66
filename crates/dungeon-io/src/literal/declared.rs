//! The size and the type that the code round a grid gives it, either of which can change its cells.

use dungeon_core::Grid;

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
    // A narrow type would wrap a cell round.
    let fits_type = |name, low, high| {
        !code.contains(name) || grid.iter_rows().flatten().all(|cell| (low..=high).contains(cell))
    };
    has_size
        && fits_type("uint", 0, i32::MAX)
        && fits_type("int8", -128, 127)
        && fits_type("int16", -32_768, 32_767)
}
