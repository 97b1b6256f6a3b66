use std::{fmt, iter::Copied, slice};

use crate::{Bytes, GridView, Health};

/// One step of the knight. It prints as `R` or `D`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    /// The text has a character that is neither a move nor a separator.
    #[error("character {}, {found:?}, is not a move: write R for right and D for down", index + 1)]
    NotAMove {
        /// The index of the character.
        index: usize,
        /// The character.
        found: char,
    },
}

/// A way from the first cell to the last, and the health that it takes. It prints as its moves,
/// such as `RRDD`.
///
/// ```
/// use dungeon_core::{Grid, Move::{Down, Right}, Route};
///
/// let grid = Grid::from_rows([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?;
/// let route = Route::new(&grid, [Right, Right, Down, Down])?;
/// assert_eq!((route.health(), route.to_string()), (7, "RRDD".into()));
/// assert!(route.cells().eq([(0, 0), (0, 1), (0, 2), (1, 2), (2, 2)]));
/// assert!(route.healths().eq([5, 2, 5, 6, 1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Route {
    moves: Vec<Move>,
    /// The value of each cell on the way.
    values: Vec<i32>,
    health: Health,
}

impl Route {
    /// Replays `moves` on a `&Grid` or a view. They need not be the best ones.
    ///
    /// # Errors
    /// If they step off the grid, or end before its last cell.
    pub fn new<'a>(
        grid: impl Into<GridView<'a>>,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, RouteError> {
        let grid = grid.into();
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
        Ok(Self::along(grid, taken))
    }

    /// Replays moves that are written as `R` and `D`, or as `right` and `down`. Case does not
    /// matter. Spaces, commas, quotes, brackets and `->` may stand between the moves.
    ///
    /// ```
    /// # use dungeon_core::{Grid, Route};
    /// let grid = Grid::from_rows([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?;
    /// let route = Route::parse(grid.view(), "DDRR")?;
    /// assert_eq!(route.health(), 8);
    /// assert_eq!(Route::parse(grid.view(), "down -> down -> right -> right")?, route);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text has anything else in it, or the moves step off the grid or end too soon.
    pub fn parse(grid: GridView<'_>, moves: &str) -> Result<Self, RouteError> {
        let mut steps = Vec::new();
        let mut chars = moves.char_indices().enumerate();
        while let Some((index, (at, found))) = chars.next() {
            let (step, word) = match found {
                'R' | 'r' => (Move::Right, "right"),
                'D' | 'd' => (Move::Down, "down"),
                _ if found.is_whitespace() || ",;'\"[]()->→".contains(found) => continue,
                _ => return Err(RouteError::NotAMove { index, found }),
            };
            steps.push(step);
            if moves.get(at..at + word.len()).is_some_and(|text| text.eq_ignore_ascii_case(word)) {
                // Its other letters are no moves.
                chars.nth(word.len() - 2);
            }
        }
        Self::new(grid, steps)
    }

    /// The route that takes the move `choose(row, col)` wherever there is a choice. Along the
    /// last row and column there is none.
    ///
    /// ```
    /// # use dungeon_core::{Grid, Move, Route};
    /// let grid = Grid::from_rows([[-2, -3, 3], [-5, -10, 1], [10, 30, -5]])?;
    /// let greedy = Route::follow(grid.view(), |row, col| {
    ///     Move::best(-grid[(row + 1, col)], -grid[(row, col + 1)])
    /// });
    /// assert_eq!(greedy.to_string(), "RRDD");
    /// # Ok::<(), dungeon_core::GridError>(())
    /// ```
    pub fn follow(grid: GridView<'_>, mut choose: impl FnMut(usize, usize) -> Move) -> Self {
        let (last_row, last_col) = (grid.rows() - 1, grid.cols() - 1);
        let mut moves = Vec::with_capacity(last_row + last_col);
        let (mut row, mut col) = (0, 0);
        while row < last_row && col < last_col {
            let step = choose(row, col);
            moves.push(step);
            (row, col) = step.after((row, col));
        }
        moves.resize(last_row + last_col, if row < last_row { Move::Down } else { Move::Right });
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
        Self::from_parts(moves, values)
    }

    /// The route of `moves`, given the value of every cell on it, the first and last too.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn from_parts(moves: Vec<Move>, values: Vec<i32>) -> Self {
        debug_assert_eq!(moves.len() + 1, values.len());
        let health = 1 - totals(&values).fold(0, Health::min);
        Self { moves, values, health }
    }

    /// The same way across the transposed grid: every move right becomes a move down, and the
    /// reverse. It takes the same health.
    ///
    /// Use it when you have solved the transpose of your grid, as for an array in Fortran order.
    ///
    /// ```
    /// # use dungeon_core::{Grid, Route};
    /// let transpose = Grid::from_rows([[-2, -5], [-3, -10], [3, 1]])?;
    /// let route = Route::parse(transpose.view(), "DDR")?.transposed();
    /// assert_eq!((route.health(), route.to_string()), (6, "RRD".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn transposed(&self) -> Self {
        let across = |step: &Move| match step {
            Move::Right => Move::Down,
            Move::Down => Move::Right,
        };
        let moves = self.moves.iter().map(across).collect();
        Self { moves, values: self.values.clone(), health: self.health }
    }

    /// A bound on the bytes of a route across a grid of this shape.
    #[doc(hidden)]
    #[must_use]
    pub fn memory(rows: usize, cols: usize) -> Bytes {
        (Bytes::of::<Move>() + Bytes::of::<i32>()) * rows.saturating_add(cols)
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

    /// The moves, as `for step in &route` gives them.
    pub fn iter(&self) -> Copied<slice::Iter<'_, Move>> {
        self.moves.iter().copied()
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

impl<'a> IntoIterator for &'a Route {
    type Item = Move;
    type IntoIter = Copied<slice::Iter<'a, Move>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Right => "R",
            Self::Down => "D",
        })
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|step| step.fmt(f))
    }
}
