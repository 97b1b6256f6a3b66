//! Whole families of plausible wrong solvers, none of which may pass a suite or `check`.

mod common;

use common::pruned;
use dungeon_core::{WALL, exit_row, need};
use dungeon_testkit::{
    Grid, GridView, Health, Mistake, Move, Route, Solver, brute_force,
    cases::{DEFAULT_COUNT, Limits, edges, for_program, known},
    forward::{Way, keep_ends},
    suite,
};

type Solve = dyn Fn(&Grid) -> Health + Send + Sync;

fn ends(grid: &Grid, shallow: usize, rich: usize) -> Health {
    pruned(grid.view(), |ways| keep_ends(ways, shallow, rich))
}

struct Shortcut(String, Box<Solve>);

impl Solver for Shortcut {
    fn name(&self) -> &str {
        &self.0
    }

    fn min_health_of(&self, grid: GridView) -> Health {
        self.1(&grid.into())
    }
}

fn shortcut(name: String, solve: impl Fn(&Grid) -> Health + Send + Sync + 'static) -> Shortcut {
    Shortcut(name, Box::new(solve))
}

/// Picks which of too many ways to drop.
type Rule = fn(&[Way]) -> usize;

fn least(ways: &[Way], key: impl Fn(usize) -> Health) -> usize {
    (0..ways.len()).min_by_key(|&at| key(at)).unwrap()
}

const RULES: [(&str, Rule); 5] = [
    ("the middle", |ways| if ways.len() % 2 == 0 { 0 } else { ways.len() - 1 }),
    ("the best totals", |ways| least(ways, |at| ways[at].lowest + ways[at].sum)),
    ("the most apart", |ways| {
        1 + least(&ways[1..], |at| ways.get(at + 2).map_or(WALL, |next| next.sum - ways[at].sum))
    }),
    ("the best bargains", |ways| {
        1 + least(&ways[1..], |at| {
            100 * (ways[at + 1].sum - ways[at].sum) / (ways[at].lowest - ways[at + 1].lowest)
        })
    }),
    ("any", |ways| least(ways, |at| ways[at].sum.wrapping_mul(0x5851_f42d_4c95_7f2d))),
];

/// The best sum from after each cell to the end, row after row.
fn sums_to_come(grid: &Grid) -> Vec<Health> {
    let (cols, len) = (grid.cols(), grid.rows() * grid.cols());
    let mut sums = vec![0; len];
    for at in (0..len).rev() {
        let next =
            [(at + cols < len).then_some(at + cols), (at % cols + 1 < cols).then_some(at + 1)];
        let via = |next: usize| sums[next] + Health::from(grid[(next / cols, next % cols)]);
        sums[at] = next.into_iter().flatten().map(via).max().unwrap_or(0);
    }
    sums
}

fn pruned_frontiers() -> Vec<Shortcut> {
    let mut family = Vec::new();
    for cap in [1, 2, 3, 4, 6, 8, 12, 16] {
        for shallow in [0, cap / 2, cap] {
            let name = format!("the {shallow} shallowest and {} richest", cap - shallow);
            family.push(shortcut(name, move |grid| ends(grid, shallow, cap - shallow)));
        }
        family.push(shortcut(
            format!("{cap} ways, the best with the best sum to come"),
            move |grid| {
                let mut sums = sums_to_come(grid).into_iter();
                pruned(grid.view(), |ways| {
                    let to_come = sums.next().unwrap();
                    ways.sort_by_key(|way| -way.lowest.min(way.sum + to_come));
                    ways.truncate(cap);
                })
            },
        ));
        for (rule, drop) in RULES {
            family.push(shortcut(format!("{cap} ways, {rule}"), move |grid| {
                pruned(grid.view(), |ways| {
                    while ways.len() > cap {
                        ways.remove(drop(ways));
                    }
                })
            }));
        }
    }
    for step in [2, 16] {
        family.push(shortcut(format!("one way for each {step} of depth"), move |grid| {
            pruned(grid.view(), |ways| ways.dedup_by_key(|way| way.lowest / step))
        }));
    }
    family
}

/// The backward table, after `change` has seen each cell's place and need.
fn table(grid: &Grid, change: impl Fn(usize, usize, Health) -> Health) -> Health {
    /// Too much for any route here, and safe to add to.
    const SHUT: Health = 1 << 50;
    let mut needs = exit_row(grid.cols());
    for row in (0..grid.rows()).rev() {
        let mut right = WALL;
        for col in (0..grid.cols()).rev() {
            right = change(row, col, need(grid[(row, col)], needs[col], right)).min(SHUT);
            needs[col] = right;
        }
    }
    needs[0]
}

/// The best sum of `steps` more cells after this one.
fn outlook(grid: &Grid, (row, col): (usize, usize), steps: usize) -> Option<Health> {
    let cell = (row < grid.rows() && col < grid.cols()).then(|| grid[(row, col)])?;
    let ahead = |next| steps.checked_sub(1).and_then(|steps| outlook(grid, next, steps));
    Some(Health::from(cell) + ahead((row + 1, col)).max(ahead((row, col + 1))).unwrap_or(0))
}

/// A search for the least health that survives, if a knight can gain no more than `cap`.
fn capped_gain(grid: &Grid, cap: Health) -> Health {
    let survives = |start: Health| {
        let mut healths = vec![0; grid.cols()];
        healths[0] = start;
        for row in grid.iter_rows() {
            let mut left = 0;
            for (health, &cell) in healths.iter_mut().zip(row) {
                let before = left.max(*health);
                left = if before > 0 { (before + Health::from(cell)).min(start + cap) } else { 0 };
                *health = left;
            }
        }
        healths[grid.cols() - 1] > 0
    };
    let (mut dies, mut lives) = (0, 1 << 42);
    while lives - dies > 1 {
        let middle = Health::midpoint(dies, lives);
        *(if survives(middle) { &mut lives } else { &mut dies }) = middle;
    }
    lives
}

fn other_shortcuts() -> Vec<Shortcut> {
    let mut family = Vec::new();
    for steps in [0, 1, 4] {
        family.push(shortcut(format!("a greedy walk that sees {steps} further"), move |grid| {
            let choose = |row, col| {
                let down =
                    outlook(grid, (row + 1, col), steps) > outlook(grid, (row, col + 1), steps);
                if down { Move::Down } else { Move::Right }
            };
            Route::follow(grid.view(), choose).health()
        }));
    }
    for side in [2, 8, 32, 150] {
        family.push(shortcut(format!("the first {side}x{side} alone"), move |grid| {
            table(grid, |row, col, need| if row.max(col) < side { need } else { 1 })
        }));
    }
    for reach in [2, 8, 32] {
        family.push(shortcut(format!("within {reach} of the diagonal"), move |grid| {
            let (rows, cols) = (grid.rows(), grid.cols());
            let near =
                |row: usize, col| (row * cols).abs_diff(col * rows) <= reach * rows.max(cols);
            table(grid, |row, col, need| if near(row, col) { need } else { WALL })
        }));
    }
    family.push(shortcut("the better of best-sum and lowest-need".into(), |grid| {
        ends(grid, 0, 1).min(ends(grid, 1, 0))
    }));
    family
}

fn shortcuts() -> Vec<Shortcut> {
    pruned_frontiers().into_iter().chain(other_shortcuts()).collect()
}

fn answered(grid: Grid) -> (Grid, Health) {
    let answer = table(&grid, |_, _, need| need);
    (grid, answer)
}

fn caught(solver: &dyn Solver, cases: &[(Grid, Health)]) -> bool {
    cases.iter().any(|(grid, answer)| solver.min_health(grid) != *answer)
}

/// Otherwise the families could be caught for some slip, and not for what they leave out.
#[test]
fn with_nothing_left_out_they_are_right() {
    for grid in dungeon_testkit::cases::tiny().step_by(20) {
        let answer = brute_force(&grid);
        assert_eq!((ends(&grid, 8, 8), table(&grid, |_, _, need| need)), (answer, answer));
    }
}

#[test]
fn both_suites_catch_every_shortcut() {
    for limits in [Limits::CLASSIC, Limits::WIDE] {
        for solver in shortcuts() {
            let outcome = suite::picks_among_rival_routes(&solver, limits)
                .and_then(|()| suite::handles_long_sides_and_extreme_cells(&solver, limits));
            assert!(outcome.is_err(), "{} passes {limits:?}", solver.name());
        }
    }
}

#[test]
fn checks_first_hundred_cases_catch_every_shortcut_and_mistake_on_each_seed() {
    let shortcuts = shortcuts();
    for (limits, seed) in (0..20).flat_map(|seed| [(Limits::CLASSIC, seed), (Limits::WIDE, seed)]) {
        let mut cases: Vec<_> = for_program(limits, seed).take(100).map(answered).collect();
        cases.sort_by_key(|(grid, _)| grid.rows() * grid.cols());
        let mistakes = Mistake::ALL
            .iter()
            .filter(|mistake| limits == Limits::WIDE || mistake.name() != "overflow");
        let solvers = shortcuts
            .iter()
            .map(|shortcut| shortcut as &dyn Solver)
            .chain(mistakes.map(|mistake| mistake as _));
        for solver in solvers {
            assert!(caught(solver, &cases), "{} passes {limits:?} {seed}", solver.name());
        }
    }
}

/// The first hundred cases of `check`, and the shared suite's largest.
fn telling_cases() -> [Vec<Grid>; 2] {
    [for_program(Limits::CLASSIC, 0).take(100).collect(), edges(Limits::CLASSIC).collect()]
}

#[test]
fn a_cap_on_the_gain_is_caught_unless_no_route_can_reach_it() {
    for grids in telling_cases() {
        let cases: Vec<_> = grids.into_iter().map(answered).collect();
        for (cap, is_wrong) in [(1000, true), (198_999, true), (199_000, false)] {
            let solver = shortcut(String::new(), move |grid| capped_gain(grid, cap));
            assert_eq!(caught(&solver, &cases), is_wrong, "{cap}");
        }
    }
}

/// Where nearly every value is the memo's mark for "unknown", it takes exponential time.
#[test]
fn some_large_grid_is_full_of_each_usual_mark_for_unknown() {
    for grids in telling_cases() {
        for mark in [-1, 0, 1] {
            let is_full = |grid: &Grid| {
                sums_to_come(grid).into_iter().filter(|&sum| sum == mark).count() > 39_990
            };
            assert!(grids.iter().any(is_full), "{mark}");
        }
    }
}

/// The known grids hold these mistakes' own counterexamples, which says nothing of their like.
#[test]
fn checks_small_random_cases_alone_catch_the_forward_mistakes() {
    for seed in 0..20 {
        let cases = for_program(Limits::CLASSIC, seed).take(DEFAULT_COUNT);
        let small = cases
            .skip(known(Limits::CLASSIC).count())
            .filter(|grid| grid.rows().max(grid.cols()) <= 6);
        let cases: Vec<_> = small.map(answered).collect();
        for name in ["best-sum", "lowest-need", "two-tables"] {
            let mistake = Mistake::ALL.iter().find(|mistake| mistake.name() == name).unwrap();
            assert!(caught(mistake, &cases), "{name} passes {seed}");
        }
    }
}

#[test]
fn checks_cases_are_within_the_limits_and_mostly_small() {
    let cases: Vec<_> = for_program(Limits::CLASSIC, 0).take(DEFAULT_COUNT).collect();
    assert!(cases.iter().all(|grid| grid.rows().max(grid.cols()) <= 200));
    let cells: Vec<_> = cases.iter().flat_map(Grid::iter_rows).flatten().collect();
    assert!(cells.iter().all(|cell| cell.abs() <= 1000));
    assert!(cells.len() < 1_000_000, "{}", cells.len());
}
