use dungeon_core::{Grid, Health, Solver};

use crate::{
    forward::{Way, better_way, ends, one_way},
    grids::literal,
};

/// A known wrong solver: one of the recurring ways to get this problem wrong.
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    name: &'static str,
    why: &'static str,
    counterexample: &'static [&'static [i32]],
    /// The ways in which people write it. The first is the one that this solver runs.
    forms: &'static [fn(&Grid) -> Health],
}

const WALL: Health = Health::MAX / 2;

impl Mistake {
    /// Every known mistake.
    pub const ALL: &[Self] = &[
        Self {
            name: "best-sum",
            why: "It goes forward and keeps the best running sum, but the richest way to a cell may have dipped the lowest.",
            counterexample: &[&[0, -1, 2], &[0, 0, 0]],
            forms: &[
                |grid| better_way(grid, |a, b| (a.sum, a.lowest) > (b.sum, b.lowest)),
                |grid| better_way(grid, |a, b| a.sum > b.sum),
                |grid| better_way(grid, |a, b| a.sum >= b.sum),
            ],
        },
        Self {
            name: "lowest-need",
            why: "It goes forward and keeps the lowest need so far, but a costlier way may bring the health that later cells take.",
            counterexample: &[&[0, -1, 2, -1], &[0, 0, 0, -2]],
            forms: &[
                |grid| better_way(grid, |a, b| (a.lowest, a.sum) > (b.lowest, b.sum)),
                |grid| better_way(grid, |a, b| a.lowest > b.lowest),
                |grid| better_way(grid, |a, b| a.lowest >= b.lowest),
            ],
        },
        Self {
            name: "no-clamp",
            why: "It forgets to clamp each need to 1, so a later potion pays for earlier damage.",
            counterexample: &[&[1]],
            forms: &[
                |grid| backward(grid, WALL, 1, |next, cell| next - cell),
                |grid| backward(grid, WALL, 1, |next, cell| next - cell).max(1),
            ],
        },
        Self {
            name: "zero-health",
            why: "It lets health reach 0, where the knight is already dead.",
            counterexample: &[&[0]],
            forms: &[
                |grid| answer(grid) - 1,
                |grid| (answer(grid) - 1).max(1),
                |grid| backward(grid, WALL, 1, |next, cell| (next - cell).max(0)),
            ],
        },
        Self {
            name: "zero-padding",
            why: "It pads the edges with 0 instead of infinity, so the knight may walk out through any wall.",
            counterexample: &[&[0, -1]],
            forms: &[|grid| backward(grid, 0, 1, clamped), |grid| backward(grid, 0, 0, clamped)],
        },
        Self {
            name: "one-padding",
            why: "It pads the edges with 1 instead of infinity, so every cell on the bottom or right is an exit.",
            counterexample: &[&[0, -1]],
            forms: &[|grid| backward(grid, 1, 1, clamped)],
        },
        Self {
            name: "small-infinity",
            why: "Its infinity is 2^15, so a wall looks better than any need above that.",
            counterexample: &[&[0, -32_768]],
            forms: &[
                |grid| backward(grid, 1 << 15, 1, clamped),
                |grid| backward(grid, (1 << 15) - 1, 1, clamped),
            ],
        },
        Self {
            name: "fixed-bound",
            why: "Its binary search stops at 2000, but the bound must grow with the grid.",
            counterexample: &[&[-2000]],
            forms: &[|grid| bisect(grid, 2000), |grid| bisect(grid, 2001)],
        },
        Self {
            name: "overflow",
            why: "It holds needs in 32 bits, which one or two large cells overflow.",
            counterexample: &[&[-i32::MAX]],
            forms: &[
                |grid| backward(grid, i32::MAX.into(), 1, |next, cell| wrap(next - cell).max(1)),
                |grid| {
                    backward(grid, i32::MAX.into(), 1, |next, cell| {
                        (next - cell).clamp(1, i32::MAX.into())
                    })
                },
                |grid| wrap(answer(grid)),
            ],
        },
        Self {
            name: "two-tables",
            why: "It goes forward and keeps the best sum and the shallowest dip apart, but no one route need have both.",
            counterexample: &[&[0, -1, 2, 0], &[0, 0, 0, -1]],
            forms: &[|grid| {
                one_way(grid, |a, b| Way { sum: a.sum.max(b.sum), lowest: a.lowest.max(b.lowest) })
            }],
        },
        Self {
            name: "pruned-frontier",
            why: "It goes forward and keeps only a few ways to each cell, but later damage can make any of the others the best.",
            counterexample: &[&[0, -2, 2, 0], &[0, -1, 2, -1], &[0, 0, 0, -2]],
            forms: &[
                |grid| ends(grid, 1, 1),
                |grid| ends(grid, 2, 2),
                |grid| ends(grid, 4, 4),
                |grid| ends(grid, 8, 8),
                |grid| ends(grid, 2, 0),
                |grid| ends(grid, 3, 0),
                |grid| ends(grid, 4, 0),
                |grid| ends(grid, 8, 0),
                |grid| ends(grid, 16, 0),
                |grid| ends(grid, 0, 2),
                |grid| ends(grid, 0, 3),
                |grid| ends(grid, 0, 4),
                |grid| ends(grid, 0, 8),
                |grid| ends(grid, 0, 16),
            ],
        },
    ];

    /// Why it fails, in a sentence.
    #[must_use]
    pub fn why(&self) -> &'static str {
        self.why
    }

    /// A smallest grid on which it fails.
    #[must_use]
    pub fn counterexample(&self) -> Grid {
        literal(self.counterexample)
    }

    /// Whether one of the usual forms of this mistake gives all of these answers.
    #[doc(hidden)]
    #[must_use]
    pub fn explains(&self, answers: &[(Grid, Health)]) -> bool {
        self.forms.iter().any(|form| answers.iter().all(|(grid, answer)| form(grid) == *answer))
    }
}

impl Solver for Mistake {
    fn name(&self) -> &str {
        self.name
    }

    fn min_health(&self, grid: &Grid) -> Health {
        self.forms[0](grid)
    }
}

/// The backward table, padded with `wall`, and with `exit` on both sides of the last cell.
fn backward(grid: &Grid, wall: Health, exit: Health, need: fn(Health, Health) -> Health) -> Health {
    let mut needs = vec![wall; grid.cols()];
    needs[grid.cols() - 1] = exit;
    for (up, cells) in grid.iter_rows().rev().enumerate() {
        let mut right = if up == 0 { exit } else { wall };
        for (below, &cell) in needs.iter_mut().zip(cells).rev() {
            right = need(right.min(*below), cell.into());
            *below = right;
        }
    }
    needs[0]
}

fn clamped(next: Health, cell: Health) -> Health {
    (next - cell).max(1)
}

/// The right answer.
fn answer(grid: &Grid) -> Health {
    backward(grid, WALL, 1, clamped)
}

#[expect(clippy::cast_possible_truncation, reason = "that is the mistake")]
fn wrap(need: Health) -> Health {
    (need as i32).into()
}

/// The least health under `bound` that survives, or `bound`.
fn bisect(grid: &Grid, bound: Health) -> Health {
    let guesses: Vec<_> = (1..=bound).collect();
    let first = guesses.partition_point(|&guess| !dungeon_core::survives(grid, guess));
    guesses.get(first).copied().unwrap_or(bound)
}
