use std::fmt::{self, Write};

use crate::{Grid, GridView, Health, sum_of_products};

/// One step of the knight. It prints as `R` or `D`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// To the next column.
    Right,
    /// To the next row.
    Down,
}

impl Move {
    /// The `(row, col)` that this move leads to.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn after(self, (row, col): (usize, usize)) -> (usize, usize) {
        match self {
            Self::Right => (row, col + 1),
            Self::Down => (row + 1, col),
        }
    }

    /// The move towards the lower need, and right on a tie: the rule that our routers share.
    #[inline]
    pub fn best<N: Ord + Copy>(below: N, right: N) -> Self {
        if right <= below { Self::Right } else { Self::Down }
    }
}

/// Why some moves do not make a [`Route`]. Fields count from 0, and messages from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RouteError {
    /// A move steps off the grid.
    #[error("move {} steps off the grid from row {}, column {}", index + 1, row + 1, col + 1)]
    OffGrid {
        /// The index of the move.
        index: usize,
        /// The row that it starts from.
        row: usize,
        /// The column that it starts from.
        col: usize,
    },
    /// The moves end too soon.
    #[error("the moves end at row {}, column {}, before the last cell", row + 1, col + 1)]
    Unfinished {
        /// The row where they end.
        row: usize,
        /// The column where they end.
        col: usize,
    },
}

/// A way from the first cell to the last, and the health that it takes. It prints as its moves,
/// such as `RRDD`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Route {
    moves: Vec<Move>,
    /// The value of each cell on the way.
    values: Vec<i32>,
    health: Health,
}

impl Route {
    /// Replays `moves` on `grid`. They need not be the best ones.
    ///
    /// # Errors
    /// If they step off the grid, or end before its last cell.
    pub fn new(grid: &Grid, moves: impl IntoIterator<Item = Move>) -> Result<Self, RouteError> {
        let steps = grid.rows() + grid.cols() - 2;
        let mut taken = Vec::with_capacity(steps);
        let (mut row, mut col) = (0, 0);
        for (index, step) in moves.into_iter().enumerate() {
            let next = step.after((row, col));
            if next.0 == grid.rows() || next.1 == grid.cols() {
                return Err(RouteError::OffGrid { index, row, col });
            }
            (row, col) = next;
            taken.push(step);
        }
        if taken.len() < steps {
            return Err(RouteError::Unfinished { row, col });
        }
        Ok(Self::along(grid.view(), taken))
    }

    /// The route that takes the move `choose(row, col)` wherever there is a choice. Along the
    /// last row and column there is none.
    pub fn follow(grid: GridView<'_>, mut choose: impl FnMut(usize, usize) -> Move) -> Self {
        let last = (grid.rows() - 1, grid.cols() - 1);
        let (mut at, mut moves) = ((0, 0), Vec::with_capacity(last.0 + last.1));
        while at.0 < last.0 && at.1 < last.1 {
            let step = choose(at.0, at.1);
            moves.push(step);
            at = step.after(at);
        }
        moves.resize(last.0 + last.1, if at.0 < last.0 { Move::Down } else { Move::Right });
        Self::along(grid, moves)
    }

    /// Reads the cells on `moves`, which lead to the last one.
    fn along(grid: GridView<'_>, moves: Vec<Move>) -> Self {
        let (mut at, mut values) = ((0, 0), Vec::with_capacity(moves.len() + 1));
        values.push(grid[at]);
        values.extend(moves.iter().map(|step| {
            at = step.after(at);
            grid[at]
        }));
        let health = 1 - totals(&values).fold(0, Health::min);
        Self { moves, values, health }
    }

    /// A bound on the bytes of a route across a grid of this shape.
    #[doc(hidden)]
    #[must_use]
    pub fn memory(rows: usize, cols: usize) -> u64 {
        sum_of_products(&[&[rows.saturating_add(cols), size_of::<Move>() + size_of::<i32>()]])
    }

    /// The least starting health that survives this route.
    #[must_use]
    pub fn health(&self) -> Health {
        self.health
    }

    /// The moves, in order.
    #[must_use]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The `(row, col)` of every cell on the way, the first and last too.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some((0, 0)), move |&at| Some(moves.next()?.after(at)))
    }

    /// The knight's health after each of [`cells`](Self::cells), if he starts with
    /// [`health`](Self::health).
    pub fn healths(&self) -> impl Iterator<Item = Health> {
        totals(&self.values).map(|total| self.health + total)
    }
}

/// The running sums of `values`.
fn totals(values: &[i32]) -> impl Iterator<Item = Health> {
    values.iter().scan(0, |total, &value| {
        *total += Health::from(value);
        Some(*total)
    })
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(match self {
            Self::Right => 'R',
            Self::Down => 'D',
        })
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|step| step.fmt(f))
    }
}
