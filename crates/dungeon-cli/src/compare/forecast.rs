//! Saying beforehand that a comparison will be long.

use std::time::Duration;

use dungeon_testkit::Pattern;

use super::{
    measure::{self, LONG, roughly},
    protocol::Entry,
    subject::{Origin, Subject},
    supervisor::Supervisor,
};
use crate::{
    args::Shape,
    output::{self, float},
};

/// The nanoseconds a cell of a slow strategy.
const SLOW: f64 = 15.0;

/// What it takes to start a run and tell of it.
const HANDOVER: Duration = Duration::from_micros(100);

/// Goes by each entry's speed on a small grid, which is measured only if the run may be long.
pub fn announce(subjects: &[Subject], entries: &[Entry], budget: Duration) {
    if time(subjects, &vec![SLOW; entries.len()], budget) < LONG {
        return;
    }
    let origin = Origin::Generated { pattern: Pattern::default(), seed: 0 };
    let pilot = Subject { shape: Shape { rows: 128, cols: 128 }, origin };
    // The real races will report whatever goes wrong here.
    let outcomes = Supervisor::default()
        .race(&pilot, entries, Duration::ZERO, Duration::from_millis(100))
        .unwrap_or_default();
    let speeds: Vec<_> =
        outcomes.iter().flatten().map(|it| it.fastest / float(pilot.cells())).collect();
    let time = time(subjects, &speeds, budget);
    if time >= LONG {
        let grids = match subjects.len() {
            1 => "this grid".into(),
            count => format!("these {count} grids"),
        };
        output::note(format_args!(
            "{grids} will take about {}; each grid's results are printed when ready",
            roughly(time)
        ));
    }
}

/// The time for all the races, given each entry's nanoseconds a cell.
fn time(subjects: &[Subject], speeds: &[f64], budget: Duration) -> Duration {
    let race = |subject: &Subject| {
        let run = |speed| Duration::from_nanos(output::whole(speed * float(subject.cells())));
        let runs = speeds.iter().map(|speed| run(speed) + HANDOVER);
        runs.clone().sum::<Duration>() * measure::UNTIMED + measure::rounds(budget).forecast(runs)
    };
    subjects.iter().map(race).sum()
}
