//! The route across a grid that is never held whole.

use std::ops::Range;

use dungeon_core::{BandSource, GridError, GridView, Move, Route, check_shape};
use dungeon_simd::sweep::HEIGHT;

use crate::{
    block::{Block, Cell},
    cuts::{Cells, Cuts},
    plan::Plan,
};

/// The best route across a grid that is read in bands, in at most `max_memory` bytes, the route
/// included. It is move for move the route that [`Checkpoint`](crate::Checkpoint) finds in memory.
///
/// The grid is read once to make the cuts, and the tiles that the route crosses are read again.
/// Under a tight limit there are fewer cuts, so more is read again. A limit of 50 kB, plus 70 bytes
/// for each row and each column, is always enough.
///
/// ```
/// use std::ops::Range;
///
/// use dungeon_checkpoint::{BandSource, GridError, route_in_bands};
///
/// /// A grid of 4 MB whose cells are computed: only the top row and the last column are safe.
/// struct Ledge;
///
/// impl BandSource for Ledge {
///     type Error = GridError;
///
///     fn shape(&self) -> (usize, usize) {
///         (1000, 1000)
///     }
///
///     fn read_band(
///         &mut self,
///         rows: Range<usize>,
///         cols: Range<usize>,
///         cells: &mut [i32],
///     ) -> Result<(), GridError> {
///         let places = rows.flat_map(|row| cols.clone().map(move |col| (row, col)));
///         for (cell, (row, col)) in cells.iter_mut().zip(places) {
///             *cell = if row == 0 || col == 999 { 0 } else { -1 };
///         }
///         Ok(())
///     }
/// }
///
/// let route = route_in_bands(&mut Ledge, 500_000)?;
/// assert_eq!(route.to_string(), "R".repeat(999) + &"D".repeat(999));
/// # Ok::<(), GridError>(())
/// ```
///
/// # Errors
/// If the source fails, or its grid is empty or too large. If no way of cutting the grid fits the
/// limit, [`GridError::OverLimit`] gives the least limit that would do.
pub fn route_in_bands<S: BandSource>(source: &mut S, max_memory: u64) -> Result<Route, S::Error> {
    let (rows, cols) = source.shape();
    check_shape(rows, cols)?;
    let plan = Plan::all(source).find(|plan| plan.memory(source) <= max_memory);
    let plan = plan.ok_or_else(|| GridError::OverLimit {
        least: least_route_memory(source),
        limit: max_memory,
    })?;
    let (mut moves, mut values, mut cells) = (Vec::new(), Vec::new(), Vec::new());
    let too_large = |_| GridError::TooLarge { rows, cols };
    moves.try_reserve_exact(rows + cols - 1).map_err(too_large)?;
    values.try_reserve_exact(rows + cols - 1).map_err(too_large)?;
    cells.try_reserve_exact(plan.window).map_err(too_large)?;
    cells.resize(plan.window, 0);

    let whole = Block::whole(source.read_shape());
    let window = Window { source, cells, tallest: plan.leaf };
    let mut walk = Walk { window, at: (0, 0), moves, values };
    walk.cross(whole, &plan.sides)?;
    // The last move has left the grid.
    walk.moves.pop();
    Ok(Route::from_parts(walk.moves, walk.values))
}

/// The smallest limit under which [`route_in_bands`] finds the route of a source that has cells.
#[doc(hidden)]
pub fn least_route_memory(source: &impl BandSource) -> u64 {
    Plan::all(source).map(|plan| plan.memory(source)).fold(u64::MAX, u64::min)
}

/// The one buffer through which a source is seen.
struct Window<'a, S> {
    source: &'a mut S,
    cells: Vec<i32>,
    tallest: usize,
}

impl<S: BandSource> Cells for Window<'_, S> {
    type Error = S::Error;

    fn most_rows(&self, cols: usize) -> usize {
        let rows = self.tallest.min(self.cells.len() / cols);
        if rows < HEIGHT { rows } else { rows / HEIGHT * HEIGHT }
    }

    fn see(&mut self, rows: Range<usize>, cols: Range<usize>) -> Result<GridView<'_>, S::Error> {
        let (height, width) = (rows.len(), cols.len());
        let cells = &mut self.cells[..height * width];
        self.source.read_band(rows, cols, cells)?;
        Ok(GridView::new(height, width, cells)?)
    }
}

/// The route so far. Its moves are those on the grid, even if the source reads the transpose.
struct Walk<'a, S> {
    window: Window<'a, S>,
    /// The cell that it enters next, as the source counts.
    at: Cell,
    moves: Vec<Move>,
    values: Vec<i32>,
}

impl<S: BandSource> Walk<'_, S> {
    /// Goes from the first cell of `block` until it has left it, through tiles of these `sides`.
    fn cross(&mut self, block: Block, sides: &[usize]) -> Result<(), S::Error> {
        let Some((&side, smaller)) = sides.split_first() else { return self.cross_leaf(block) };
        let cuts = Cuts::new(block, side, &mut self.window)?;
        while cuts.holds(self.at) {
            self.cross(cuts.tile(self.at), smaller)?;
        }
        Ok(())
    }

    fn cross_leaf(&mut self, mut block: Block) -> Result<(), S::Error> {
        let (rows, cols) = self.window.source.shape();
        let is_transposed = self.window.source.is_transposed();
        let mut cells = self.window.see(block.rows.clone(), block.cols.clone())?;
        // Needs are the same either way round, but a tie must go to the grid's own right.
        let turned;
        if is_transposed {
            turned = transpose(cells);
            (cells, block) =
                (GridView::new(cells.cols(), cells.rows(), &turned)?, block.transposed());
        }
        let first = (block.rows.start, block.cols.start);
        let (choices, mut at) = (block.into_choices(cells), first);
        while let Some(best) = choices.best(at) {
            let (row, col) = at;
            let step = if row + 1 == rows {
                Move::Right
            } else if col + 1 == cols {
                Move::Down
            } else {
                best
            };
            self.values.push(cells[(row - first.0, col - first.1)]);
            self.moves.push(step);
            at = step.after(at);
        }
        self.at = if is_transposed { (at.1, at.0) } else { at };
        Ok(())
    }
}

/// The cells, column after column. A few rows are taken at a time, so that they stay in cache.
fn transpose(cells: GridView) -> Vec<i32> {
    let (height, width) = cells.shape();
    let mut turned = vec![0; height * width];
    for top in (0..height).step_by(8) {
        let rows: [_; 8] = std::array::from_fn(|row| cells.row((top + row).min(height - 1)));
        for (col, column) in turned.chunks_exact_mut(height).enumerate() {
            for (cell, row) in column[top..].iter_mut().zip(rows) {
                *cell = row[col];
            }
        }
    }
    turned
}
