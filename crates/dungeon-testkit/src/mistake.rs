use Form::{Backward, Better, Ends, Limited, Merged, Opaque};
use dungeon_core::{Grid, GridView, Health, Solver};

use crate::{
    cases::literal,
    forward::{Cell, Way, forward, keep_ends},
};

/// A known wrong solver: one of the recurring ways to get this problem wrong.
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    name: &'static str,
    why: &'static str,
    counterexample: &'static [&'static [i32]],
    /// The ways in which people write it. The first is the one that this solver runs.
    pub(crate) forms: &'static [Form],
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    /// Keeps the way from above if that is better, and otherwise the one from the left.
    Better(fn(Way, Way) -> bool),
    /// Makes one way of those two.
    Merged(fn(Way, Way) -> Way),
    /// Keeps so many of the shallowest ways, and so many of the richest.
    Ends(usize, usize),
    /// Fills the table from its padding, the need on both sides of the last cell, and a recurrence.
    Backward(Health, Health, fn(Health, Health) -> Health),
    /// Has no value for each cell.
    Opaque(fn(GridView<'_>) -> Health),
    /// Has no value for each cell, and a limit that people set to any number, such as this one.
    /// Raising the limit never takes an answer further from the right one.
    Limited(Health, fn(GridView<'_>, Health) -> Health),
}

impl Form {
    fn answer(self, grid: GridView<'_>) -> Health {
        match self {
            Backward(wall, exit, rule) => first_need(backward(grid, wall, exit, rule)),
            Opaque(answer) => answer(grid),
            Limited(limit, answer) => answer(grid, limit),
            _ => forward(grid, |_, ways| self.prune(ways)),
        }
    }

    /// Leaves what a forward form keeps of the ways into a cell.
    #[inline]
    pub(crate) fn prune(self, ways: &mut Vec<Way>) {
        if let Ends(shallow, rich) = self {
            keep_ends(ways, shallow, rich);
        } else if let [above, left] = ways[..] {
            ways.pop();
            ways[0] = match self {
                Merged(merge) => merge(above, left),
                Better(is_better) if is_better(above, left) => above,
                _ => left,
            };
        }
    }

    /// With the one limit that could give these answers, if it has a limit: the least at which it
    /// is nowhere further from the right answer than they are.
    fn fitted_to(self, answers: &[(Grid, Health)]) -> Self {
        let Limited(_, limited) = self else { return self };
        let is_too_low = |limit| {
            answers.iter().any(|(grid, answer)| {
                let right = RIGHT.answer(grid.view());
                limited(grid.view(), limit).abs_diff(right) > answer.abs_diff(right)
            })
        };
        // Nobody takes less for infinity, so a lower cap has another cause. More is an overflow.
        let (mut limit, mut enough) = (99, INT_MAX - 1);
        while limit < enough {
            let middle = limit.midpoint(enough);
            if is_too_low(middle) {
                limit = middle + 1;
            } else {
                enough = middle;
            }
        }
        Limited(limit, limited)
    }
}

/// The right method.
const RIGHT: Form = Backward(WALL, 1, clamped);

const WALL: Health = Health::MAX / 2;
const INT_MAX: Health = i32::MAX as Health;

/// The limits that `small-infinity` and `fixed-bound` run with.
const INFINITY: Health = 1 << 15;
const BOUND: Health = 2000;

impl Mistake {
    /// Every known mistake.
    pub const ALL: &[Self] = &[
        Self {
            name: "best-sum",
            why: "It goes forward and keeps the best running sum, but the richest way to a cell may have dipped the lowest.",
            counterexample: &[&[0, -1, 2], &[0, 0, 0]],
            forms: &[
                Better(|above, left| (above.sum, above.lowest) > (left.sum, left.lowest)),
                Better(|above, left| above.sum > left.sum),
                Better(|above, left| above.sum >= left.sum),
            ],
        },
        Self {
            name: "lowest-need",
            why: "It goes forward and keeps the lowest need so far, but a costlier way may bring the health that later cells take.",
            counterexample: &[&[0, -1, 2, -1], &[0, 0, 0, -2]],
            forms: &[
                Better(|above, left| (above.lowest, above.sum) > (left.lowest, left.sum)),
                Better(|above, left| above.lowest > left.lowest),
                Better(|above, left| above.lowest >= left.lowest),
            ],
        },
        Self {
            name: "no-clamp",
            why: "It forgets to clamp each need to 1, so a later potion pays for earlier damage.",
            counterexample: &[&[1]],
            forms: &[
                Backward(WALL, 1, |next, cell| next - cell),
                Opaque(|grid| Backward(WALL, 1, |next, cell| next - cell).answer(grid).max(1)),
            ],
        },
        Self {
            name: "zero-health",
            why: "It lets health reach 0, where the knight is already dead.",
            counterexample: &[&[0]],
            forms: &[
                Backward(WALL, 0, |next, cell| (next - cell).max(0)),
                Opaque(|grid| (RIGHT.answer(grid) - 1).max(1)),
                Backward(WALL, 1, |next, cell| (next - cell).max(0)),
            ],
        },
        Self {
            name: "zero-padding",
            why: "It pads the edges with 0 instead of infinity, so the knight may walk out through any wall.",
            counterexample: &[&[0, -1]],
            forms: &[Backward(0, 1, clamped), Backward(0, 0, clamped)],
        },
        Self {
            name: "one-padding",
            why: "It pads the edges with 1 instead of infinity, so every cell on the bottom or right is an exit.",
            counterexample: &[&[0, -1]],
            forms: &[Backward(1, 1, clamped)],
        },
        Self {
            name: "small-infinity",
            why: "Its infinity is too small, so a wall looks better than any need above it.",
            counterexample: &[&[0, -32_768]],
            forms: &[
                Backward(INFINITY, 1, clamped),
                // It pads the table, or starts each minimum, or fills the whole table at first.
                Limited(INFINITY, |grid, infinity| Backward(infinity, 1, clamped).answer(grid)),
                Limited(INFINITY, capped),
                Limited(INFINITY, |grid, infinity| capped(grid, infinity).min(infinity)),
            ],
        },
        Self {
            name: "fixed-bound",
            why: "Its search for the answer stops at a fixed bound, but the bound must grow with the grid.",
            counterexample: &[&[-2000]],
            forms: &[
                Limited(BOUND, |grid, bound| RIGHT.answer(grid).min(bound)),
                Limited(BOUND, search::<0>),
                Limited(BOUND, search::<-1>),
                Limited(BOUND, search::<INT_MAX>),
            ],
        },
        Self {
            name: "overflow",
            why: "It holds needs in 32 bits, which one or two large cells overflow.",
            counterexample: &[&[-i32::MAX]],
            forms: &[
                Backward(INT_MAX, 1, |next, cell| wrap(next - cell).max(1)),
                Backward(INT_MAX, 1, |next, cell| (next - cell).clamp(1, INT_MAX)),
                Opaque(|grid| wrap(RIGHT.answer(grid))),
            ],
        },
        Self {
            name: "two-tables",
            why: "It goes forward and keeps the best sum and the shallowest dip apart, but no one route need have both.",
            counterexample: &[&[0, -1, 2, 0], &[0, 0, 0, -1]],
            forms: &[Merged(|above, left| Way {
                sum: above.sum.max(left.sum),
                lowest: above.lowest.max(left.lowest),
            })],
        },
        Self {
            name: "pruned-frontier",
            why: "It goes forward and keeps only a few ways to each cell, but later damage can make any of the others the best.",
            counterexample: &[&[0, -2, 2, 0], &[0, -1, 2, -1], &[0, 0, 0, -2]],
            forms: &[
                Ends(1, 1),
                Ends(2, 2),
                Ends(4, 4),
                Ends(8, 8),
                Ends(2, 0),
                Ends(3, 0),
                Ends(4, 0),
                Ends(8, 0),
                Ends(16, 0),
                Ends(0, 2),
                Ends(0, 3),
                Ends(0, 4),
                Ends(0, 8),
                Ends(0, 16),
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
        let mut forms = self.forms.iter().map(|form| form.fitted_to(answers));
        forms.any(|form| answers.iter().all(|(grid, answer)| form.answer(grid.view()) == *answer))
    }
}

impl Solver for Mistake {
    fn name(&self) -> &str {
        self.name
    }

    fn min_health_of(&self, grid: GridView<'_>) -> Health {
        self.forms[0].answer(grid)
    }
}

/// Each cell with its need, last cell first.
pub(crate) fn backward(
    grid: GridView<'_>,
    wall: Health,
    exit: Health,
    rule: impl Fn(Health, Health) -> Health,
) -> impl Iterator<Item = (Cell, Health)> {
    let mut needs = vec![wall; grid.cols() + 1];
    let mut exit = Some(exit);
    let cells = (0..grid.rows()).flat_map(move |row| (0..grid.cols()).map(move |col| (row, col)));
    cells.rev().map(move |at @ (_, col)| {
        // The first cell to be filled is the one before the exit.
        let next = exit.take().unwrap_or(needs[col].min(needs[col + 1]));
        needs[col] = rule(next, grid[at].into());
        (at, needs[col])
    })
}

fn first_need(needs: impl Iterator<Item = (Cell, Health)>) -> Health {
    needs.last().expect("a grid has a cell").1
}

pub(crate) fn clamped(next: Health, cell: Health) -> Health {
    (next - cell).max(1)
}

/// The answer if the search for each cell's cheaper neighbour starts from `infinity`.
fn capped(grid: GridView<'_>, infinity: Health) -> Health {
    first_need(backward(grid, WALL, 1, |next, cell| clamped(next.min(infinity), cell)))
}

#[expect(clippy::cast_possible_truncation, reason = "that is the mistake")]
fn wrap(need: Health) -> Health {
    (need as i32).into()
}

/// What a search finds that tries no health above `bound`, or else `OTHERWISE`.
fn search<const OTHERWISE: Health>(grid: GridView<'_>, bound: Health) -> Health {
    let right = RIGHT.answer(grid);
    if right <= bound { right } else { OTHERWISE }
}
