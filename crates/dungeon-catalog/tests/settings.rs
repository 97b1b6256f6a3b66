//! Several settings on one strategy of a user's own.

use dungeon_catalog::{Grid, GridView, Health, Roster, Solver, Strategy};

/// Answers with its two settings.
struct Digits(Health, Health);

impl Solver for Digits {
    fn name(&self) -> &'static str {
        "digits"
    }

    fn min_health_of(&self, _: GridView<'_>) -> Health {
        10 * self.0 + self.1
    }
}

fn digits(tens: Health, ones: Health) -> Strategy {
    Strategy::solver(Digits(tens, ones))
        .setting("tens", [2, 3], move |tens| digits(tens, ones))
        .setting("ones", [4, 5], move |ones| digits(tens, ones))
}

fn answers(strategy: Strategy, text: &str) -> Result<Vec<Health>, String> {
    let grid = Grid::from_rows([[0]]).unwrap();
    let tasks = Roster::with([strategy])?.tasks(text, false)?;
    Ok(tasks.iter().map(|task| task.run(grid.view(), u64::MAX).unwrap().0).collect())
}

#[test]
fn settings_combine_in_either_order() {
    assert_eq!(answers(digits(1, 1), "digits:ones=7"), Ok(vec![17]));
    assert_eq!(answers(digits(1, 1), "digits:tens=6:ones=7"), Ok(vec![67]));
    assert_eq!(answers(digits(1, 1), "digits:ones=7:tens=6"), Ok(vec![67]));
    assert_eq!(answers(digits(1, 1), "digits:tens:ones"), Ok(vec![24, 25, 34, 35]));
}

#[test]
fn a_setting_that_would_undo_an_earlier_one_is_refused() {
    let apart = Strategy::solver(Digits(1, 1))
        .setting("tens", [2], |tens| Strategy::solver(Digits(tens, 1)))
        .setting("ones", [4], |ones| Strategy::solver(Digits(1, ones)));
    let error = answers(apart, "digits:tens=6:ones=7").unwrap_err();
    assert!(error.contains("each must call the function that adds them all"), "{error}");

    let error = answers(digits(1, 1), "digits:tens=6:TENS=7").unwrap_err();
    assert!(error.ends_with("TENS is set twice"), "{error}");
}
