//! The grids that the shared suite and `dungeon check` try.

use std::iter::repeat_with;

use dungeon_core::Grid;

use crate::{Mistake, Pattern, dice::Dice};

/// How many of [`for_program`]'s cases make a thorough check.
pub const DEFAULT_COUNT: usize = 3000;

/// Which grids a solution must handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The longest side to try.
    pub(crate) side: usize,
    /// The lowest cell.
    pub(crate) low: i32,
    /// The highest cell.
    pub(crate) high: i32,
}

impl Limits {
    /// The judge's.
    pub const CLASSIC: Self = Self { side: 200, low: -1000, high: 1000 };
    pub const WIDE: Self = Self { side: 300, low: i32::MIN, high: i32::MAX };

    /// Whether every cell of `grid` is within the limits.
    fn allow(self, grid: &Grid) -> bool {
        grid.iter_rows().flatten().all(|cell| (self.low..=self.high).contains(cell))
    }

    pub(crate) fn patterns(self) -> Vec<Pattern> {
        Pattern::ALL
            .iter()
            .copied()
            .filter(|pattern| *pattern.range().start() >= self.low)
            .collect()
    }
}

pub(crate) fn grid_of(rows: usize, cols: usize, cell: impl FnMut(usize, usize) -> i32) -> Grid {
    Grid::from_fn(rows, cols, cell).expect("a valid shape")
}

pub(crate) fn patterned(pattern: Pattern, rows: usize, cols: usize, seed: u64) -> Grid {
    pattern.grid(rows, cols, seed).expect("a valid shape")
}

pub(crate) fn literal(rows: &[&[i32]]) -> Grid {
    Grid::from_rows(rows).expect("a valid literal")
}

/// The usual example, the mistakes' counterexamples that a judge could give, and needs that outgrow
/// 16 and 32 bits.
pub fn known(limits: Limits) -> impl Iterator<Item = Grid> {
    let mut known = vec![literal(&[&[-2, -3, 3], &[-5, -10, 1], &[10, 30, -5]])];
    known.extend(Mistake::ALL.iter().map(Mistake::counterexample));
    known.retain(|grid| Limits::CLASSIC.allow(grid));
    known.extend([
        grid_of(1, 34, |_, _| -1000),
        grid_of(200, 200, |_, _| -1000),
        literal(&[&[-2_000_000_000, -2_000_000_000]]),
        literal(&[&[i32::MIN, i32::MIN], &[i32::MIN, i32::MAX]]),
    ]);
    known.into_iter().filter(move |grid| limits.allow(grid))
}

/// Squares, single rows and single columns up to the longest side: of the lowest cell, of the
/// highest, of both, of the patterns on which far cells decide the answer, with the one free route
/// round either far corner, and gaining all that a route can before losing it. Before them come
/// large flat grids, on which a memo whose mark for "unknown" is a real value remembers nothing.
pub fn edges(limits: Limits) -> impl Iterator<Item = Grid> {
    let Limits { side, low, high } = limits;
    let sides = [1, 2, 17, side * 6 / 7, side];
    let shapes = sides.into_iter().flat_map(|n| [(1, n), (n, 1), (n, n)]).skip(2);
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
    // These are the shapes within 3x3, but for that one itself.
    let every = (0..8).flat_map(|at| every_grid(1 + at / 3, 1 + at % 3, &[0, -1, 1, -2, 2]));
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
    let long = limits.side - 1;
    let shapes =
        [(2, 12), (12, 3), (3, 60), (60, 2), (2, long), (long, 2), (5, long), (long, 5), (50, 50)];
    let mut dice = Dice::new(seed);
    shapes.into_iter().cycle().enumerate().map(move |(index, (rows, cols))| {
        let grid = patterned(Pattern::Rivals, rows, cols, dice.seed());
        // Every other grid gets one more row. A prize that comes too late misleads a solver that
        // looks ahead by sums.
        let prize = |col| if col + 1 < cols { -1000 } else { 1000 };
        grid_of(rows + index % 2, cols, |row, col| grid.get(row, col).unwrap_or(prize(col)))
    })
}

/// Endless cases for a program. The first hundred are the most telling: the known grids, every
/// shape up to 5x5, rival routes and the edge cases. Of the rest, few are large.
pub fn for_program(limits: Limits, seed: u64) -> impl Iterator<Item = Grid> {
    let mut dice = Dice::new(seed);
    let rivals = rivals(limits, dice.seed()).take(27);
    let shapes: Vec<_> =
        (0..25).map(|at| grid_of(1 + at / 5, 1 + at % 5, |_, _| dice.cell(&(-5..=4)))).collect();
    let edges =
        edges(limits).filter(move |grid| [1, limits.side].contains(&grid.rows().max(grid.cols())));
    let patterns = limits.patterns();
    let random = (0..).map(move |index| {
        let side = match index % 100 {
            0 => limits.side,
            step if step % 10 == 0 => 40,
            step if step % 4 == 0 => 12,
            _ => return close_call(&mut dice),
        };
        let pattern = patterns[dice.index(patterns.len())];
        patterned(pattern, 1 + dice.index(side), 1 + dice.index(side), dice.seed())
    });
    known(limits).chain(shapes).chain(rivals).chain(edges).chain(random)
}

/// Grids on which the known mistakes differ from each other, and from unknown ones.
#[must_use]
pub fn telling(limits: Limits) -> Vec<Grid> {
    let mut grids: Vec<_> = Mistake::ALL.iter().map(Mistake::counterexample).collect();
    for pattern in [Pattern::Uniform, Pattern::Mixed] {
        for (rows, cols) in [(2, 5), (6, 3), (9, 9), (30, 40)] {
            grids.push(patterned(pattern, rows, cols, 0));
        }
    }
    grids.extend(rivals(limits, 0).take(4));
    // A potion before great damage lowers a need that was cut short, but not an answer that was.
    for (rows, cols) in [(2, 40), (1, 200), (200, 2), (200, 200)] {
        grids.push(grid_of(rows, cols, |row, col| if row + col == 0 { 1000 } else { -1000 }));
    }
    grids.push(literal(&[&[1000, -i32::MAX]]));
    grids.retain(|grid| limits.allow(grid));
    grids
}
