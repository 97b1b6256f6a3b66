use std::{fmt, ops::RangeInclusive, str::FromStr};

use dungeon_core::{Grid, GridError};

use crate::{
    dice::{Dice, cells_in},
    ways::{corridor, ladder},
};

/// A named kind of random grid. The same shape and seed give the same cells on every platform
/// and in every release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pattern {
    /// Cells in `-1000..=200`. Damage outweighs potions, so far cells decide the answer.
    #[default]
    Mixed,
    /// One winding way of `-9..=-1` through `-1000..=-500`. Every cell on it counts.
    Corridor,
    /// Cells in `-1000..=1000`. The first few rows and columns decide the answer.
    Uniform,
    /// Cells in `-1000..=-1`.
    Damage,
    /// Cells in `-1..=0`, so that many routes are equally good.
    Ties,
    /// Cells in `-2_000_000_000..=400_000_000`: like `Mixed`, with needs past 32 bits.
    Heavy,
    /// Cells from all of `i32`.
    Full,
    /// Up to 250 routes, one for each two cells of the longer side. Each dips lower and ends richer
    /// than the last, and damage in the last cell makes a random one the best. Within ±1000.
    Rivals,
}

impl Pattern {
    /// Every pattern.
    pub const ALL: &[Self] = &[
        Self::Mixed,
        Self::Corridor,
        Self::Uniform,
        Self::Damage,
        Self::Ties,
        Self::Heavy,
        Self::Full,
        Self::Rivals,
    ];

    /// The name in lower case.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Mixed => "mixed",
            Self::Corridor => "corridor",
            Self::Uniform => "uniform",
            Self::Damage => "damage",
            Self::Ties => "ties",
            Self::Heavy => "heavy",
            Self::Full => "full",
            Self::Rivals => "rivals",
        }
    }

    /// The range of the cells, off the ways that are laid through them.
    pub(crate) fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Mixed => -1000..=200,
            Self::Corridor => -1000..=-500,
            Self::Uniform => -1000..=1000,
            Self::Damage => -1000..=-1,
            Self::Ties | Self::Rivals => -1..=0,
            Self::Heavy => -2_000_000_000..=400_000_000,
            Self::Full => i32::MIN..=i32::MAX,
        }
    }

    /// A grid of this pattern.
    ///
    /// ```
    /// let grid = dungeon_testkit::Pattern::Mixed.grid(2, 4, 7)?;
    /// assert_eq!(grid.row(0), [-934, -794, -139, -487]);
    /// # Ok::<(), dungeon_testkit::GridError>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0, or the grid cannot be allocated.
    pub fn grid(self, rows: usize, cols: usize, seed: u64) -> Result<Grid, GridError> {
        let mut cells = Vec::new();
        let reserved = cells.try_reserve_exact(rows.saturating_mul(cols));
        reserved.map_err(|_| GridError::TooLarge { rows, cols })?;
        cells.extend(self.cells(rows, cols, seed));
        Grid::new(rows, cols, cells)
    }

    /// The cells of [`grid`](Self::grid), row after row, in a few kilobytes on any shape.
    ///
    /// A corridor is drawn after all the other cells, so it throws the dice for those twice: once
    /// before the first cell comes.
    #[doc(hidden)]
    pub fn cells(self, rows: usize, cols: usize, seed: u64) -> impl Iterator<Item = i32> {
        let len = rows.saturating_mul(cols);
        let mut overlay = match self {
            Self::Corridor if len > 0 => Some(corridor(rows, cols, Dice::new(seed).after(len))),
            Self::Rivals if len > 0 => Some(ladder(rows, cols, Dice::new(!seed))),
            _ => None,
        };
        (0..len).zip(cells_in(self.range(), seed)).map(move |(at, ground)| match &mut overlay {
            Some(overlay) => overlay(at).unwrap_or(ground),
            None => ground,
        })
    }
}

/// A text is not the name of a [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no pattern {0:?}; choose from {all:?}", all = Pattern::ALL)]
pub struct ParsePatternError(String);

impl FromStr for Pattern {
    type Err = ParsePatternError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.iter().find(|pattern| pattern.name().eq_ignore_ascii_case(text));
        named.copied().ok_or_else(|| ParsePatternError(text.into()))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
