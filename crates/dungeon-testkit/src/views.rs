//! One grid, laid out in each way that a caller may hold it.

use dungeon_core::{Grid, GridError, GridView};

/// The cells round each row in a layout with gaps: more than a vector load can overreach.
const GAP: usize = 19;

/// Runs `check` on every kind of view of `grid`, until it fails. The gaps between rows hold first
/// the best potion and then the worst damage, so that a cell read from one would show.
///
/// # Errors
/// The first of `check`'s, with the kind of view added.
pub fn through_each_view(
    grid: &Grid,
    mut check: impl FnMut(GridView<'_>) -> Result<(), String>,
) -> Result<(), String> {
    let mut check = |kind: &str, view: Result<GridView<'_>, GridError>| {
        check(view.expect("a valid view")).map_err(|why| format!("{why}, through {kind}"))
    };
    let (rows, cols) = grid.shape();
    let nested: Vec<_> = grid.iter_rows().map(Vec::from).collect();
    check("a flat slice", GridView::new(rows, cols, &nested.concat()))?;
    check("nested vectors", GridView::from_vecs(&nested))?;

    for hostile in [i32::MAX, i32::MIN] {
        let stride = GAP + cols + GAP;
        let mut framed = vec![vec![hostile; stride]; 1 + rows + 1];
        for (wide, cells) in framed[1..].iter_mut().zip(&nested) {
            wide[GAP..][..cols].copy_from_slice(cells);
        }
        let flat = framed.concat();
        let inside = |whole| GridView::part(whole, 1..rows + 1, GAP..GAP + cols);
        let from_first = &flat[stride + GAP..];
        let to_last = &from_first[..(rows - 1) * stride + cols];
        let slices: Vec<_> = framed[1..=rows].iter().map(|wide| &wide[GAP..][..cols]).collect();
        for (kind, view) in [
            ("a strided slice", GridView::with_stride(rows, cols, stride, from_first)),
            (
                "a strided slice with no last gap",
                GridView::with_stride(rows, cols, stride, to_last),
            ),
            ("row slices", GridView::from_slices(&slices)),
            ("a part of a flat slice", GridView::new(rows + 2, stride, &flat).map(inside)),
            ("a part of nested vectors", GridView::from_vecs(&framed).map(inside)),
        ] {
            check(&format!("{kind} amid cells of {hostile}"), view)?;
        }
    }
    Ok(())
}
