use std::{iter::repeat_with, ops::RangeInclusive};

use rand_xoshiro::{
    Xoshiro256PlusPlus,
    rand_core::{Rng, SeedableRng},
};

/// Endless seeded cells, each as likely as another.
pub fn cells_in(range: RangeInclusive<i32>, seed: u64) -> impl Iterator<Item = i32> {
    let mut dice = Dice::new(seed);
    repeat_with(move || dice.cell(&range))
}

/// Seeded numbers. Ranges are mapped here because `rand` may change its mapping in any release.
pub(crate) struct Dice(Xoshiro256PlusPlus);

#[expect(clippy::cast_possible_truncation, reason = "each result is within the range asked for")]
impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The dice as they are after `throws` throws.
    pub fn after(mut self, throws: usize) -> Self {
        for _ in 0..throws {
            self.seed();
        }
        self
    }

    #[inline]
    fn below(&mut self, count: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(count)) >> 64) as u64
    }

    /// A seed for other dice.
    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn index(&mut self, count: usize) -> usize {
        self.below(count as u64) as usize
    }

    #[inline]
    pub fn cell(&mut self, range: &RangeInclusive<i32>) -> i32 {
        let count = u64::from(range.end().abs_diff(*range.start())) + 1;
        range.start().wrapping_add_unsigned(self.below(count) as u32)
    }
}
