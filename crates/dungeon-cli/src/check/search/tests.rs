use dungeon_core::{Health, Solver};
use dungeon_runner::Reply;

use super::*;

/// Gives no answer where it would time out.
impl<F: FnMut(&Grid) -> Option<Health>> Subject for F {
    fn ask(&mut self, grid: &Grid) -> Result<Reply> {
        let response = self(grid).map_or(Response::Timeout, Response::Answer);
        Ok(Reply { response, printed: String::new() })
    }
}

const NEVER: Duration = Duration::MAX;
const PLAN: Plan = Plan {
    limits: Limits::CLASSIC,
    seed: 0,
    cases: 150,
    timeout: NEVER,
    budget: NEVER,
    patience: NEVER,
};

fn right(grid: &Grid) -> Health {
    dungeon_catalog::teaching::REFERENCE.min_health(grid)
}

/// The table, padded with `infinity`, with `rule` making a need of the next need and a cell.
fn table(grid: &Grid, infinity: Health, rule: impl Fn(Health, Health) -> Health) -> Health {
    let mut needs = vec![infinity; grid.cols() + 1];
    needs[grid.cols() - 1] = 1;
    for row in grid.iter_rows().rev() {
        for (col, &cell) in row.iter().enumerate().rev() {
            needs[col] = rule(needs[col].min(needs[col + 1]), cell.into()).max(1);
        }
    }
    needs[0]
}

/// Whether plain recursion would finish it, if it finishes 9x9 and no more.
fn is_small(grid: &Grid) -> bool {
    Size::of(grid) <= Size::of(&Grid::from_fn(9, 9, |_, _| 0).unwrap())
}

fn cause(mut subject: impl FnMut(&Grid) -> Option<Health>) -> Cause {
    search(&mut subject, PLAN).unwrap().failure.unwrap().cause
}

fn named(subject: impl FnMut(&Grid) -> Option<Health>) -> Option<&'static str> {
    if let Cause::Mistake(mistake) = cause(subject) { Some(mistake.name()) } else { None }
}

#[test]
fn a_spent_budget_leaves_only_the_telling_cases() {
    for (budget, cases) in [(Duration::ZERO, TELLING), (NEVER, 150)] {
        let report = search(&mut |grid: &Grid| Some(right(grid)), Plan { budget, ..PLAN }).unwrap();
        assert!(report.failure.is_none());
        assert_eq!(report.cases, cases);
    }
}

#[test]
fn plain_recursion_is_right_up_to_a_size_and_seldom_waited_for() {
    let mut timeouts = 0;
    let cause = cause(|grid| {
        timeouts += usize::from(!is_small(grid));
        is_small(grid).then(|| right(grid))
    });
    assert!(matches!(cause, Cause::Slow { right_up_to: 9, depends_on_cells: false }));
    assert!(timeouts <= 3, "{timeouts}");
}

#[test]
fn a_memo_that_forgets_on_some_cells_is_sized_on_those() {
    let forgets = |grid: &Grid| grid[0][0] == 0 && grid[grid.rows() - 1][grid.cols() - 1] == -1;
    let cause = cause(|grid| (is_small(grid) || !forgets(grid)).then(|| right(grid)));
    assert!(matches!(cause, Cause::Slow { right_up_to: 9, depends_on_cells: true }));
}

#[test]
fn a_hang_on_a_tiny_grid_is_not_mere_slowness() {
    assert!(matches!(cause(|_| None), Cause::Hang));
    // No 4x4 grid comes before the first large one.
    let finishes = |grid: &Grid| is_small(grid) && (grid.rows(), grid.cols()) != (4, 4);
    assert!(matches!(cause(|grid| finishes(grid).then(|| right(grid))), Cause::Hang));
}

#[test]
fn a_slow_solution_is_still_caught_in_each_mistake() {
    for mistake in Mistake::ALL.iter().filter(|mistake| mistake.name() != "overflow") {
        let name = named(|grid| is_small(grid).then(|| mistake.min_health(grid)));
        assert_eq!(name, Some(mistake.name()));
    }
    let name = named(|grid| is_small(grid).then(|| right(grid).min(100_000)));
    assert_eq!(name, Some("fixed-bound"));
}

#[test]
fn a_limit_is_named_whatever_its_constant() {
    for limit in [99, 9999, 100_000] {
        let padded = named(|grid| Some(table(grid, limit, |next, cell| next - cell)));
        let filled = named(|grid| Some(table(grid, limit, |next, cell| limit.min(next - cell))));
        assert_eq!([padded, filled], [Some("small-infinity"); 2], "{limit}");
        for past_it in [limit, limit + 1, -1] {
            let search = |grid: &Grid| if right(grid) > limit { past_it } else { right(grid) };
            assert_eq!(named(|grid| Some(search(grid))), Some("fixed-bound"), "{limit}");
        }
    }
}

#[test]
fn other_faults_that_cut_a_large_answer_short_are_not_named() {
    let first_columns =
        |grid: &Grid| grid.view().part(0..grid.rows(), 0..grid.cols().min(30)).into();
    assert_eq!(named(|grid| Some(right(&first_columns(grid)))), None);
    assert_eq!(named(|grid| Some(right(grid) % 10_007)), None);
    // A global that kept the best answer so far.
    assert_eq!(named(|grid| Some(right(grid).min(6))), None);
    assert_eq!(named(|grid| Some(right(grid) - Health::from(right(grid) > 9999))), None);
    assert_eq!(named(|grid| Some(if grid.cols() > 30 { 30_000 } else { right(grid) })), None);
}
