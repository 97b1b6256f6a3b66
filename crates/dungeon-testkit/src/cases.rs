//! The grids that the shared suite and `dungeon check` try.

use std::{iter::repeat_with, ops::RangeInclusive};

use dungeon_core::{Grid, Health};

use crate::{
    Mistake, Pattern,
    dice::Dice,
    grids::{grid_of, literal},
};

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
        (literal(&[&[-2, -2, 2, -2], &[-1, 0, 0, -1]]), 5),
        (literal(&[&[0, -2, 2, 0], &[0, -1, 2, -1], &[0, 0, 0, -2]]), 2),
        (grid_of(1, 34, |_, _| -1000), 34_001),
        (grid_of(200, 200, |_, _| -1000), 399_001),
        (literal(&[&[-2_000_000_000, -2_000_000_000]]), 4_000_000_001),
        (literal(&[&[i32::MIN, i32::MIN], &[i32::MIN, i32::MAX]]), 4_294_967_297),
    ];
    known.retain(|(grid, _)| limits.allow(grid));
    known
}

/// Squares, single rows and single columns up to the longest side: of the lowest cell, of the
/// highest, of both, of the patterns on which far cells decide the answer, with the one free route
/// round either far corner, and gaining all that a route can before losing it. Before them come
/// large flat grids, on which a memo whose mark for "unknown" is a real value remembers nothing.
pub fn edges(limits: Limits) -> impl Iterator<Item = Grid> {
    let (low, high) = limits.cells().into_inner();
    let sides = [1, 2, 17, limits.side() * 6 / 7, limits.side()];
    let shapes = sides.into_iter().flat_map(|n| [(1, n), (n, 1), (n, n)]).skip(2);
    let side = limits.side();
    let flat = [(0, -1), (0, 1), (side - 1, -1), (side - 1, 1)].map(|(end, cell)| {
        grid_of(side, side, |row, col| if row == end && col == end { cell } else { 0 })
    });
    flat.into_iter().chain(shapes.zip(0..).flat_map(move |((rows, cols), seed)| {
        let mut dice = Dice::new(seed);
        [
            grid_of(rows, cols, |_, _| low),
            grid_of(rows, cols, |_, _| high),
            grid_of(rows, cols, |_, _| if dice.index(8) == 0 { high } else { low }),
            patterned(Pattern::Mixed, rows, cols, seed),
            patterned(Pattern::Corridor, rows, cols, seed),
            grid_of(rows, cols, |row, col| -i32::from(row > 0 && col + 1 < cols)),
            grid_of(rows, cols, |row, col| -i32::from(col > 0 && row + 1 < rows)),
            grid_of(
                rows,
                cols,
                |row, col| if 2 * (row + col + 1) < rows + cols { high } else { low },
            ),
        ]
    }))
}

/// Every grid of this shape whose cells are all among `values`.
pub fn every_grid(rows: usize, cols: usize, values: &[i32]) -> impl Iterator<Item = Grid> {
    let count = (0..rows * cols).map(|_| values.len()).product();
    (0..count).map(move |mut code: usize| {
        grid_of(rows, cols, |_, _| {
            let value = values[code % values.len()];
            code /= values.len();
            value
        })
    })
}

/// Every grid up to 2x3 and 3x2 with cells of ±2, then thousands of seeded ones up to 6x6.
pub fn tiny() -> impl Iterator<Item = Grid> {
    let shapes = [(1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2)];
    let every =
        shapes.into_iter().flat_map(|(rows, cols)| every_grid(rows, cols, &[0, -1, 1, -2, 2]));
    let mut dice = Dice::new(0);
    every.chain(repeat_with(move || close_call(&mut dice)).take(10_000))
}

/// From 2x2 to 6x6, with cells so small that ties, exact zeros and near rivals are common.
fn close_call(dice: &mut Dice) -> Grid {
    let range = &[-2..=2, -3..=3, -5..=4, -9..=9][dice.index(4)];
    grid_of(2 + dice.index(5), 2 + dice.index(5), |_, _| dice.cell(range))
}

/// Endless grids of rival routes. Most are long and thin, which gives the most rivals for their
/// cells, and is quick to shrink.
pub fn rivals(limits: Limits, seed: u64) -> impl Iterator<Item = Grid> {
    let long = limits.side() - 1;
    let shapes =
        [(2, 12), (12, 3), (3, 60), (60, 2), (2, long), (long, 2), (5, long), (long, 5), (50, 50)];
    let mut dice = Dice::new(seed);
    shapes.into_iter().cycle().zip([false, true].into_iter().cycle()).map(
        move |((rows, cols), prize)| {
            let grid = patterned(Pattern::Rivals, rows, cols, dice.seed());
            // A prize that comes too late misleads a solver that looks ahead by sums.
            grid_of(rows + usize::from(prize), cols, |row, col| {
                match (row < rows, col + 1 < cols) {
                    (true, _) => grid[(row, col)],
                    (false, true) => -1000,
                    (false, false) => 1000,
                }
            })
        },
    )
}

/// Endless cases for a program. The first hundred are the most telling: the known answers, every
/// shape up to 5x5, rival routes and the edge cases. Of the rest, few are large.
pub fn for_program(limits: Limits, seed: u64) -> impl Iterator<Item = Grid> {
    let known = known(limits).into_iter().map(|(grid, _)| grid);
    let mut dice = Dice::new(seed);
    let rivals = rivals(limits, dice.seed()).take(27);
    let shapes: Vec<_> =
        (0..25).map(|at| grid_of(1 + at / 5, 1 + at % 5, |_, _| dice.cell(&(-5..=4)))).collect();
    let edges = edges(limits).filter(move |grid| {
        let side = grid.rows().max(grid.cols());
        side == 1 || side == limits.side()
    });
    let patterns = limits.patterns();
    let random = (0..).map(move |index: usize| {
        let sides = [(100, limits.side()), (10, 40), (4, 12)];
        let Some((_, side)) = sides.into_iter().find(|&(every, _)| index.is_multiple_of(every))
        else {
            return close_call(&mut dice);
        };
        let pattern = patterns[dice.index(patterns.len())];
        patterned(pattern, 1 + dice.index(side), 1 + dice.index(side), dice.seed())
    });
    known.chain(shapes).chain(rivals).chain(edges).chain(random)
}

/// Grids on which the known mistakes differ from each other, and from unknown ones.
pub fn telling(limits: Limits) -> impl Iterator<Item = Grid> {
    let counterexamples = Mistake::ALL.iter().map(Mistake::counterexample);
    let random = [Pattern::Uniform, Pattern::Mixed].into_iter().flat_map(|pattern| {
        [(2, 5), (6, 3), (9, 9), (30, 40)].map(|(rows, cols)| patterned(pattern, rows, cols, 0))
    });
    // A potion before great damage lowers a need that was cut short, but not an answer that was.
    let deep = [(2, 40), (1, 200), (200, 2), (200, 200)].map(|(rows, cols)| {
        grid_of(rows, cols, |row, col| if row + col == 0 { 1000 } else { -1000 })
    });
    let deepest = literal(&[&[1000, -i32::MAX]]);
    let all = counterexamples.chain(random).chain(rivals(limits, 0).take(4)).chain(deep);
    all.chain([deepest]).filter(move |grid| limits.allow(grid))
}
