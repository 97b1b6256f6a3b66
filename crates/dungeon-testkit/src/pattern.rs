use std::{fmt, ops::RangeInclusive};

use dungeon_core::{Grid, GridError};
use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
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
        }
    }

    /// The range of the cells, off the corridor if there is one.
    pub(crate) fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Mixed => -1000..=200,
            Self::Corridor => -1000..=-500,
            Self::Uniform => -1000..=1000,
            Self::Damage => -1000..=-1,
            Self::Ties => -1..=0,
            Self::Heavy => -2_000_000_000..=400_000_000,
            Self::Full => i32::MIN..=i32::MAX,
        }
    }

    /// A grid of this pattern.
    ///
    /// # Errors
    /// If a side is 0, or the grid cannot be allocated.
    pub fn grid(self, rows: usize, cols: usize, seed: u64) -> Result<Grid, GridError> {
        let len = rows.saturating_mul(cols);
        let mut cells = Vec::new();
        cells.try_reserve_exact(len).map_err(|_| GridError::TooLarge { rows, cols })?;
        let (mut dice, range) = (Dice::new(seed), self.range());
        cells.extend((0..len).map(|_| dice.cell(&range)));
        if self == Self::Corridor && len > 0 {
            dig(&mut cells, rows, cols, &mut dice);
        }
        Grid::new(rows, cols, cells)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Digs straight runs of up to 8 cells, each the more likely to go the way that has further to go.
fn dig(cells: &mut [i32], rows: usize, cols: usize, dice: &mut Dice) {
    const CHEAP: RangeInclusive<i32> = -9..=-1;
    let (mut downs, mut rights, mut at) = (rows - 1, cols - 1, 0);
    cells[at] = dice.cell(&CHEAP);
    while downs + rights > 0 {
        let down = dice.index(downs + rights) < downs;
        let (left, stride) = if down { (&mut downs, cols) } else { (&mut rights, 1) };
        for _ in 0..=dice.index(8.min(*left)) {
            *left -= 1;
            at += stride;
            cells[at] = dice.cell(&CHEAP);
        }
    }
}

/// Seeded numbers. Ranges are mapped here because `rand` may change its mapping in any release.
pub(crate) struct Dice(Xoshiro256PlusPlus);

#[expect(clippy::cast_possible_truncation, reason = "each result is within the range asked for")]
impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u64
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.below(count as u64) as usize
    }

    pub fn cell(&mut self, range: &RangeInclusive<i32>) -> i32 {
        let count = u64::from(range.end().abs_diff(*range.start())) + 1;
        range.start().wrapping_add_unsigned(self.below(count) as u32)
    }
}
