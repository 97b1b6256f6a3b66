//! The kinds of panel, and which of them suit what varied.

use dungeon_measure::{
    float,
    race::{self, Figures, Race, Row},
};
use itertools::Itertools;

use super::{
    axis::Axis,
    panel::{Panel, Point},
};
use crate::units::{BYTES, COUNT, NANOS, scaled};

/// The most grids that a panel names along its axis.
const NAMED: usize = 10;

/// One for each contender. All are dark enough to be read as text on white.
const COLOURS: [&str; 12] = [
    "#c0392b", "#006bb8", "#00855c", "#333333", "#c26a00", "#b8328c", "#6f42c1", "#008c9e",
    "#747a00", "#1f2f8f", "#8c562b", "#6b7a8c",
];

/// The rows of panels. Each of `grids` has its race on every pool.
pub fn rows(grids: &[&[Race]]) -> Option<Vec<Vec<Panel>>> {
    let races = grids.iter().copied().flatten();
    let largest = races.max_by_key(|race| (race.subject.cells(), race.threads))?;
    let goal = if largest.is_for_route() { "route" } else { "least health" };
    let mut rows =
        vec![vec![TIME.against_memory(largest, &format!("against memory, to find the {goal}"))]];
    if largest.is_for_route() {
        rows.push(vec![WORK.against_memory(largest, "against memory")]);
    }
    for settings in largest.at_several_settings() {
        rows.push(BOTH.map(|measure| measure.at_each_setting(largest, &settings)).into());
    }

    // A row with no memory has no place on the first panel.
    let is_unweighed = |row: &Row| row.figures().is_some_and(|figures| figures.memory.is_none());
    if grids.len() > 1 || largest.rows.iter().any(is_unweighed) {
        for pool in 0..grids[0].len() {
            rows.extend(by_grid(&grids.iter().map(|grid| &grid[pool]).collect_vec()));
        }
    }
    for pools in grids {
        if pools.len() > 1 && pools[0].subject.shape == largest.subject.shape {
            rows.push(by_threads(&pools.iter().sorted_by_key(|race| race.threads).collect_vec()));
        }
    }
    for row in &mut rows {
        row.retain(|panel| !panel.curves.is_empty());
    }
    rows.retain(|row| !row.is_empty());
    Some(rows)
}

/// Against size, if each pattern was raced at several sizes of one shape, and otherwise by name.
fn by_grid(races: &[&Race]) -> Vec<Vec<Panel>> {
    let patterns = races.chunk_by(|a, b| a.subject.pattern() == b.subject.pattern());
    let grows = |races: &[&Race]| {
        races.iter().all(|race| race.subject.is_like(&races[0].subject))
            && !races.iter().map(|race| race.subject.shape).all_equal()
    };
    if patterns.clone().all(grows) {
        patterns.map(against_size).collect()
    } else {
        races.chunks(NAMED).map(on_each_grid).collect()
    }
}

/// The grids have the same proportions, so a line's slope is its power of the side.
fn against_size(races: &[&Race]) -> Vec<Panel> {
    let axis = Axis::Numbers("side n, in columns", |side| scaled(side, COUNT));
    let side = |index: usize| float(races[index].subject.shape.cols);
    BOTH.map(|measure| measure.lines("against size", races, &axis, side)).into()
}

fn on_each_grid(races: &[&Race]) -> Vec<Panel> {
    let axis = named(race::captions(races).1);
    BOTH.map(|measure| measure.lines("on each grid", races, &axis, evenly)).into()
}

/// Each strategy's speed-up over its smallest pool, and its time. The `races` are in the order of
/// their threads.
fn by_threads(races: &[&Race]) -> Vec<Panel> {
    let threads = |index: usize| float(races[index].threads);
    let ticks = races.iter().map(|race| (float(race.threads), race.threads.to_string()));
    let time =
        TIME.lines("against threads", races, &Axis::Names("threads", ticks.collect()), threads);

    let mut speed_up = Panel {
        title: "Speed-up against threads".into(),
        y: Axis::Numbers("speed-up", times),
        ..time.clone()
    };
    for curve in &mut speed_up.curves {
        let base = curve[0].y[1];
        for point in curve {
            point.y = point.y.map(|time| base / time);
        }
    }
    let ideal = |index, label: &str| Point {
        x: threads(index),
        y: [threads(index) / threads(0); 3],
        colour: "#a0a7b0",
        label: label.into(),
        is_filled: false,
    };
    speed_up.curves.insert(0, vec![ideal(0, ""), ideal(races.len() - 1, "ideal")]);
    vec![speed_up, time]
}

/// What a panel shows upward.
struct Measure {
    title: &'static str,
    axis: Axis,
    /// A value between the ends of its whisker.
    read: fn(&Race, &Figures) -> Option<[f64; 3]>,
}

const TIME: Measure = Measure {
    title: "Time",
    axis: Axis::Numbers("time of one call", |nanos| scaled(nanos, NANOS)),
    read: |_, figures| Some(figures.times.quartiles()),
};

const MEMORY: Measure = Measure {
    title: "Memory",
    axis: Axis::Numbers("peak memory beyond the grid", |bytes| scaled(bytes, BYTES)),
    read: |_, figures| Some([bytes(figures)?; 3]),
};

const WORK: Measure = Measure {
    title: "Work",
    axis: Axis::Numbers("cells read, as a multiple of the grid", times),
    read: |race, figures| {
        Some([float(figures.reads?.value.max(1)) / float(race.subject.cells()); 3])
    },
};

const BOTH: [Measure; 2] = [TIME, MEMORY];

/// A log axis has no zero, so 1 stands for it.
fn bytes(figures: &Figures) -> Option<f64> {
    Some(float(figures.bytes()?.max(1)))
}

fn times(ratio: f64) -> String {
    format!("{}x", (ratio * 1e9).round() / 1e9)
}

impl Measure {
    /// A row's point, in the colour of the `first` row on its curve.
    fn point(&self, x: f64, race: &Race, row: &Row, first: &Row) -> Option<Point> {
        let y = (self.read)(race, row.figures()?)?;
        let index = race.rows.iter().position(|other| other.label == first.label)?;
        let colour = COLOURS[index % COLOURS.len()];
        Some(Point { x, y, colour, label: String::new(), is_filled: race.is_unbeaten(row) })
    }

    fn panel(&self, title: &str, races: &[&Race], x: Axis, mut curves: Vec<Vec<Point>>) -> Panel {
        curves.retain(|curve| !curve.is_empty());
        Panel {
            title: format!("{} {title}", self.title),
            subtitle: race::captions(races).0,
            x,
            y: self.axis.clone(),
            curves,
            is_scatter: false,
        }
    }

    /// A point for each contender, at its memory. The settings of one strategy make a curve.
    fn against_memory(&self, race: &Race, title: &str) -> Panel {
        let curve = |rows: Vec<&Row>| {
            let point = |row: &&Row| {
                let is_first = row.label == rows[0].label;
                let label = if is_first { row.label.to_string() } else { row.label.config.clone() };
                Some(Point { label, ..self.point(bytes(row.figures()?)?, race, row, rows[0])? })
            };
            rows.iter().filter_map(point).collect()
        };
        let curves = race.strategies().into_iter().map(curve).collect();
        Panel { is_scatter: true, ..self.panel(title, &[race], MEMORY.axis, curves) }
    }

    /// The `rows` are one strategy at several settings.
    fn at_each_setting(&self, race: &Race, rows: &[&Row]) -> Panel {
        let title = format!("of {} at each setting", rows[0].label.name);
        let axis = named(rows.iter().map(|row| row.label.config.clone()).collect());
        let point = |index| self.point(evenly(index), race, rows[index], rows[0]);
        self.panel(&title, &[race], axis, vec![(0..rows.len()).filter_map(point).collect()])
    }

    /// A line for each contender, with each race at the `place` of its index.
    fn lines(&self, title: &str, races: &[&Race], x: &Axis, place: impl Fn(usize) -> f64) -> Panel {
        let line = |(index, row): (usize, &Row)| {
            let point = |at| self.point(place(at), races[at], &races[at].rows[index], row);
            let mut points = (0..races.len()).filter_map(point).collect_vec();
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            points.last_mut()?.label = row.label.to_string();
            Some(points)
        };
        let curves = races[0].rows.iter().enumerate().filter_map(line).collect();
        self.panel(title, races, x.clone(), curves)
    }
}

/// Places that are evenly spaced on a log axis.
fn evenly(index: usize) -> f64 {
    float(index).exp2()
}

/// An axis with these names at such places.
fn named(names: Vec<String>) -> Axis {
    Axis::Names("", (0..).map(evenly).zip(names).collect())
}
