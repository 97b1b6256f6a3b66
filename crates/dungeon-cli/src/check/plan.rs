//! Which cases to try, and for how long.

use std::time::Duration;

use dungeon_testkit::cases::Limits;

/// The first cases are the most telling. This many are tried, however long they take.
pub const TELLING: usize = 100;

#[derive(Clone, Copy)]
pub struct Plan {
    pub limits: Limits,
    pub seed: u64,
    pub cases: usize,
    pub timeout: Duration,
    /// After this time and the telling cases, the rest are left out.
    pub budget: Duration,
    /// After a timeout, a grid that takes this long is slow, and the budget is ten times this.
    pub patience: Duration,
}

/// The first cases of a default check, which are tried before a race.
pub const SCREENING: Plan = Plan {
    limits: Limits::CLASSIC,
    seed: 0,
    cases: TELLING,
    timeout: Duration::from_secs(2),
    budget: Duration::MAX,
    patience: Duration::from_millis(300),
};
