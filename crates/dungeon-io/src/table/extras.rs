//! Numbers that were read as cells, but may be something else: an index, totals, an error's code.
//!
//! Each function here is one reason to refuse a table, and none changes how it is read. A table of
//! bare numbers may be one that `write` made, so only a first column of 0, 1, 2 puts that in doubt.

use dungeon_core::Grid;
use itertools::Itertools;

use super::{heading::Heading, line::Line};
use crate::{
    Doubt, cell,
    error::{Result, doubt, refuse},
    fields::lines,
    text::is_break,
    words,
};

/// Refuses the `grid` if it may have such numbers. `above` is the text over its first row.
pub fn rule_out(grid: &Grid, heading: &Heading, above: &str) -> Result {
    let names: Vec<_> = heading.names.iter().flat_map(Line::fields).collect();
    // The names before these are those of an index.
    let cell_names = &names[names.len().saturating_sub(grid.cols())..];
    let width = grid.cols() + usize::from(heading.has_index);
    let has_words = lines(above).any(words::is_prose);
    let is_under_words = has_words || has_naming_remark(above, grid.cols());

    if states_another_size(above, grid) {
        refuse(above, "gives a size that the cells do not have")
    } else if let Some(rule) = rule_of_other_columns(above, width) {
        refuse(rule, "underlines another number of columns than the rows fill")
    } else if has_words && may_be_error_code(grid, heading) {
        let why = "may be an error's code, or the one cell under a header";
        doubt(heading.top.text, why, Doubt::Header)
    } else if let Some(line) = heading.names
        && is_long_form(grid, &names)
    {
        refuse(
            line.text,
            "heads a table with a line for each cell: pivot it to a line for each row",
        )
    } else if may_start_with_index(grid, heading, cell_names, is_under_words) {
        heading.top.doubt_index()
    } else if let Some(extra) = extra_column(grid, heading, cell_names).or(extra_row(grid, heading))
    {
        refuse(extra, "may hold totals or an index: remove it, or else all the labels")
    } else {
        Ok(())
    }
}

/// Julia and R print the size, as in `3×4` or `3 x 4`, even if they leave cells out.
fn states_another_size(above: &str, grid: &Grid) -> bool {
    let cells = |size: &str| {
        size.split('×').try_fold(1_usize, |cells, side| cells.checked_mul(side.parse().ok()?))
    };
    let joined = above.replace(" × ", "×").replace(" x ", "×");
    let sizes = words::pieces(&joined).filter(|piece| piece.contains('×'));
    sizes.filter_map(cells).any(|cells| cells != grid.rows() * grid.cols())
}

/// `tabulate` prints spaces for a missing cell, so only its dashes show how many columns there are.
fn rule_of_other_columns(above: &str, cols: usize) -> Option<&str> {
    let mut rules = lines(above).filter(|line| words::is_dashes(line));
    rules.find(|rule| ![1, cols].contains(&words::pieces(rule).count()))
}

/// Whether a remark may name so many columns. Words alone may, however many they are, since a name
/// can have spaces in it and an index can have no name.
fn has_naming_remark(above: &str, cols: usize) -> bool {
    let mut remarks = above.split(is_break).filter_map(|line| line.strip_prefix('#'));
    remarks.any(|remark| {
        let pieces = || words::pieces(remark);
        pieces().any(words::is_word) && (pieces().count() == cols || !pieces().any(cell::is_number))
    })
}

/// One number under words may be all that a failed download left, as in `Not Found` over `404`.
fn may_be_error_code(grid: &Grid, heading: &Heading) -> bool {
    let is_one_cell = grid.shape() == (1, 1);
    is_one_cell && heading.answers.header.is_none() && (grid[0][0] > 0 || heading.header.is_none())
}

/// Whether each line is a cell's row, column and value. Either the names or the numbers show it.
fn is_long_form(grid: &Grid, names: &[&str]) -> bool {
    let is_axis = |name| words::is_in(name, "x y i j r c row col column");
    // The letters of `x,y,z` only count the columns.
    let name_a_cell =
        |(outer, inner, value)| is_axis(outer) && is_axis(inner) && !follows(inner, value);
    let has_value_after = names.iter().copied().tuple_windows().any(name_a_cell);
    let has_value_before = grid.cols() > 2
        && matches!(*names, [.., value, inner, outer] if name_a_cell((outer, inner, value)));
    let has_places =
        matches!(grid.cols(), 3 | 4) && (1..grid.cols()).any(|col| lists_places(grid, col));
    has_value_after || has_value_before || has_places
}

/// Whether this column and the one before it list each place of a rectangle once, in any order.
fn lists_places(grid: &Grid, col: usize) -> bool {
    /// So many places with none twice are no chance.
    const PROOF: usize = 1000;
    let [height, width] = [col - 1, col].map(|col| {
        let ends = grid.iter_rows().map(|cells| cells[col]).minmax().into_option();
        ends.map_or(0, |(low, high)| u128::from(high.abs_diff(low)) + 1)
    });
    height.min(width) > 1
        && height * width == grid.rows() as u128
        && grid.iter_rows().take(PROOF).map(|cells| &cells[col - 1..=col]).all_unique()
}

/// Whether the first column, which was read as cells, looks like an index.
fn may_start_with_index(
    grid: &Grid,
    heading: &Heading,
    names: &[&str],
    is_under_words: bool,
) -> bool {
    if grid.cols() == 1 || heading.has_index || heading.answers.index.is_some() {
        return false;
    }
    let column = || grid.iter_rows().map(|cells| cells[0]);
    let is_tall = grid.rows() > 2;
    // A count of one or two numbers is chance, unless it starts at 0 or 1.
    let is_count = counts_up(grid, 0) && (is_tall || heading.top.starts_count());
    let is_headed = (is_under_words || !names.is_empty()) && heading.answers.header != Some(false);

    // A column such as `year` need not count. A remark may be no names at all, so there it must rise.
    let has_own_name = stands_out(names, 0)
        && column().all(|cell| cell >= 0)
        && (heading.header.is_some() || is_count || (is_tall && column().is_sorted()));
    let counts_under_words = is_count && is_headed && grid.rows() > 1;
    let counts_as_pandas_does = is_count && is_tall && grid[0][0] == 0;
    has_own_name || counts_under_words || counts_as_pandas_does
}

/// The name of a column that is called a total or an index, or that has the numbers of one.
fn extra_column<'a>(grid: &Grid, heading: &Heading, names: &[&'a str]) -> Option<&'a str> {
    let (rows, cols) = grid.shape();
    let is_extra = |col: usize| {
        let is_index = rows > 2 && stands_out(names, col) && counts_up(grid, col);
        let is_total = col + 1 == cols && is_sum(names[col], cols, rows, |col, row| grid[row][col]);
        is_called_extra(names[col]) || is_index || is_total
    };
    // The caller may have said that the first column is cells.
    let start = usize::from(heading.answers.index == Some(false));
    (start..names.len()).find(|&col| cols > 1 && is_extra(col)).map(|col| names[col])
}

/// The first or last row of a table with labels, if it is called a total or has the numbers of one.
fn extra_row<'a>(grid: &Grid, heading: &Heading<'a>) -> Option<&'a str> {
    let Heading { header, has_index, top, last, .. } = *heading;
    let label = if has_index { last.first } else { "" };
    let is_total = || is_sum(label, grid.rows(), grid.cols(), |row, col| grid[row][col]);
    if is_called_extra(top.first) {
        Some(top.text)
    } else if (has_index || header.is_some()) && (is_called_extra(label) || is_total()) {
        Some(last.text)
    } else {
        None
    }
}

fn is_called_extra(name: &str) -> bool {
    let is_listed =
        |word| words::is_in(word, "total totals sum all mean average avg id index unnamed");
    name.split([' ', ':', '*', '_']).any(is_listed)
}

/// Whether each cell of the column is one more than the cell above it.
fn counts_up(grid: &Grid, col: usize) -> bool {
    (1..grid.rows()).all(|row| grid[row - 1][col].wrapping_add(1) == grid[row][col])
}

/// Whether the name of this column and its neighbour's form no sequence, as with `year` and `a`.
fn stands_out(names: &[&str], col: usize) -> bool {
    matches!(names[col.saturating_sub(1)..], [left, right, ..] if !follows(left, right))
}

/// Whether two names differ by one step in one character, as `a` and `b`, or `V1` and `V2`.
fn follows(name: &str, next: &str) -> bool {
    let steps = name.bytes().zip(next.bytes()).map(|(byte, other)| byte.abs_diff(other));
    name.len() == next.len() && steps.filter(|&step| step > 0).eq([1])
}

/// Whether the last of so many `lines`, each of `len` cells, is the sum of the others. It is chance
/// if its `name` is a number, and so are a lone 1 + 2 = 3, a copy of one line, and a sum of 0.
fn is_sum(name: &str, lines: usize, len: usize, cell: impl Fn(usize, usize) -> i32) -> bool {
    let last = |at| i64::from(cell(lines - 1, at));
    let others = |at| (0..lines - 1).map(|line| i64::from(cell(line, at))).sum::<i64>();
    let is_telling = lines > 2 && lines * len > 3 && (0..len).any(|at| last(at) != 0);
    is_telling && !cell::is_number(name) && (0..len).all(|at| others(at) == last(at))
}
