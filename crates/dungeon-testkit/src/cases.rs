//! The grids that the shared suite and `dungeon check` try.

use std::ops::RangeInclusive;

use dungeon_core::{Grid, Health};

use crate::{Mistake, Pattern, dice::Dice};

/// How many of [`for_program`]'s cases make a thorough check.
pub const DEFAULT_COUNT: usize = 3000;

/// Which grids a solution must handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limits {
    /// Up to 200x200, with cells of ±1000.
    Classic,
    /// Any.
    Wide,
}

impl Limits {
    #[must_use]
    pub fn cells(self) -> RangeInclusive<i32> {
        match self {
            Self::Classic => -1000..=1000,
            Self::Wide => i32::MIN..=i32::MAX,
        }
    }

    /// The longest side to try.
    #[must_use]
    pub fn side(self) -> usize {
        match self {
            Self::Classic => 200,
            Self::Wide => 300,
        }
    }

    /// Whether every cell of `grid` is within the limits.
    fn allow(self, grid: &Grid) -> bool {
        grid.iter_rows().flatten().all(|cell| self.cells().contains(cell))
    }

    pub(crate) fn patterns(self) -> Vec<Pattern> {
        Pattern::ALL
            .iter()
            .copied()
            .filter(|pattern| self.cells().contains(pattern.range().start()))
            .collect()
    }
}

/// A grid whose shape the caller knows to be valid.
pub(crate) fn grid_of(rows: usize, cols: usize, mut cell: impl FnMut(usize, usize) -> i32) -> Grid {
    let cells = (0..rows * cols).map(|at| cell(at / cols, at % cols)).collect();
    Grid::new(rows, cols, cells).expect("a valid shape")
}

pub(crate) fn literal(rows: &[&[i32]]) -> Grid {
    Grid::from_rows(rows).expect("a valid literal")
}

pub(crate) fn patterned(pattern: Pattern, rows: usize, cols: usize, seed: u64) -> Grid {
    pattern.grid(rows, cols, seed).expect("a valid shape")
}

/// Grids with their answers.
#[must_use]
pub fn known(limits: Limits) -> Vec<(Grid, Health)> {
    let mut known = vec![
        (literal(&[&[-2, -3, 3], &[-5, -10, 1], &[10, 30, -5]]), 7),
        (literal(&[&[0]]), 1),
        (literal(&[&[1000]]), 1),
        (literal(&[&[-1000, -1000, 0]]), 2001),
        (literal(&[&[3, -20, 30], &[-3, 4, 0]]), 1),
        (literal(&[&[0, 0, 0], &[-1, 0, 0], &[2, 0, -2]]), 2),
        (literal(&[&[-5, 1, 3], &[30, -10, -3], &[10, -5, -2]]), 6),
        (grid_of(1, 34, |_, _| -1000), 34_001),
        (grid_of(200, 200, |_, _| -1000), 399_001),
        (literal(&[&[-2_000_000_000, -2_000_000_000]]), 4_000_000_001),
        (literal(&[&[i32::MIN, i32::MIN], &[i32::MIN, i32::MAX]]), 4_294_967_297),
    ];
    known.retain(|(grid, _)| limits.allow(grid));
    known
}

/// Squares, single rows and single columns up to the longest side: of the lowest cell, of the
/// highest, of both, and of the patterns on which far cells decide the answer.
pub fn edges(limits: Limits) -> impl Iterator<Item = Grid> {
    let (low, high) = limits.cells().into_inner();
    let sides = [1, 2, 17, limits.side() * 6 / 7, limits.side()];
    let shapes = sides.into_iter().flat_map(|n| [(1, n), (n, 1), (n, n)]).skip(2);
    shapes.zip(0..).flat_map(move |((rows, cols), seed)| {
        let mut dice = Dice::new(seed);
        [
            grid_of(rows, cols, |_, _| low),
            grid_of(rows, cols, |_, _| high),
            grid_of(rows, cols, |_, _| if dice.index(8) == 0 { high } else { low }),
            patterned(Pattern::Mixed, rows, cols, seed),
            patterned(Pattern::Corridor, rows, cols, seed),
        ]
    })
}

/// Endless cases for a program, the most telling first: the known answers, the edge cases,
/// every shape up to 5x5, then random grids.
pub fn for_program(limits: Limits, seed: u64) -> impl Iterator<Item = Grid> {
    let patterns = limits.patterns();
    let mut dice = Dice::new(seed);
    let random = (0..).map(move |index| {
        let (rows, cols) = if index < 25 {
            (1 + index / 5, 1 + index % 5)
        } else {
            let side = [5, 12, 40, limits.side()][index % 4];
            (1 + dice.index(side), 1 + dice.index(side))
        };
        // Small numbers make ties and exact zeros common.
        match patterns.get(dice.index(patterns.len() + 2)) {
            Some(&pattern) => patterned(pattern, rows, cols, dice.index(1 << 30) as u64),
            None => grid_of(rows, cols, |_, _| dice.cell(&(-5..=4))),
        }
    });
    let known = known(limits).into_iter().map(|(grid, _)| grid);
    known
        .chain(edges(limits).filter(move |grid| {
            let side = grid.rows().max(grid.cols());
            side == 1 || side == limits.side()
        }))
        .chain(random)
}

/// Grids on which the known mistakes differ from each other, and from unknown ones.
pub fn telling(limits: Limits) -> impl Iterator<Item = Grid> {
    let counterexamples =
        Mistake::ALL.iter().map(Mistake::counterexample).filter(move |grid| limits.allow(grid));
    let random = [Pattern::Uniform, Pattern::Mixed].into_iter().flat_map(|pattern| {
        [(2, 5), (6, 3), (9, 9), (30, 40)].map(|(rows, cols)| patterned(pattern, rows, cols, 0))
    });
    counterexamples.chain(random).chain([grid_of(2, 40, |_, _| -1000)])
}
