//! The kinds of panel, each made from the races that it shows.

use dungeon_measure::{
    float,
    race::{self, Figures, Race, Row},
};

use super::{
    axis::Axis,
    panel::{Panel, Point, Series},
};
use crate::{
    palette::{Colour, SERIES, SILVER},
    units::{BYTES, COUNT, NANOS, scaled},
};

/// What a panel shows upward.
pub struct Measure {
    title: &'static str,
    axis: Axis,
    /// A value between the ends of its whisker.
    read: fn(&Race, &Figures) -> Option<[f64; 3]>,
}

pub const TIME: Measure = Measure {
    title: "Time",
    axis: Axis::Numbers("time of one call", |nanos| scaled(nanos, NANOS)),
    read: |_, figures| Some(figures.times.quartiles()),
};

pub const MEMORY: Measure = Measure {
    title: "Memory",
    axis: Axis::Numbers("peak memory beyond the grid", |bytes| scaled(bytes, BYTES)),
    read: |_, figures| Some([bytes(figures)?; 3]),
};

pub const WORK: Measure = Measure {
    title: "Work",
    axis: Axis::Numbers("cells read, as a multiple of the grid", times),
    read: |race, figures| {
        Some([float(figures.reads?.value.max(1)) / float(race.subject.cells()); 3])
    },
};

/// A log axis has no zero, so 1 stands for it.
fn bytes(figures: &Figures) -> Option<f64> {
    Some(float(figures.bytes()?.max(1)))
}

fn times(ratio: f64) -> String {
    format!("{}x", (ratio * 1e9).round() / 1e9)
}

impl Measure {
    fn point(&self, x: f64, race: &Race, row: &Row) -> Option<Point> {
        let y = (self.read)(race, row.figures()?)?;
        Some(Point { x, y, label: None, is_filled: race.is_unbeaten(row) })
    }

    fn panel(&self, title: &str, races: &[&Race], x: Axis, series: Vec<Series>) -> Panel {
        let (title, subtitle) = (format!("{} {title}", self.title), race::captions(races).0);
        Panel { title, subtitle, x, y: self.axis.clone(), series, is_scatter: false }
    }

    /// A point for each contender, at its memory. The settings of one strategy make a curve.
    pub fn against_memory(&self, race: &Race, title: &str) -> Panel {
        let curve = |rows: Vec<&Row>| {
            let point = |(index, row): (usize, &&Row)| {
                let x = bytes(row.figures()?)?;
                let label =
                    if index == 0 { row.label.to_string() } else { row.label.config.clone() };
                Some(Point { label: Some(label), ..self.point(x, race, row)? })
            };
            let points = rows.iter().enumerate().filter_map(point).collect();
            Series { colour: colour(race, rows[0]), points }
        };
        let series = race.strategies().into_iter().map(curve).collect();
        Panel { is_scatter: true, ..self.panel(title, &[race], MEMORY.axis, series) }
    }

    /// The `rows` are one strategy at several settings.
    pub fn at_each_setting(&self, race: &Race, rows: &[&Row]) -> Panel {
        let settings = rows.iter().map(|row| row.label.config.clone());
        let points = places().zip(rows).filter_map(|(x, row)| self.point(x, race, row)).collect();
        self.panel(
            &format!("of {} at each setting", rows[0].label.name),
            &[race],
            Axis::Names("", places().zip(settings).collect()),
            vec![Series { colour: colour(race, rows[0]), points }],
        )
    }

    /// The grids have the same proportions, so a line's slope is its power of the side.
    pub fn against_size(&self, races: &[&Race]) -> Panel {
        let sides: Vec<_> = races.iter().map(|race| float(race.subject.shape.cols)).collect();
        let axis = Axis::Numbers("side n, in columns", |side| scaled(side, COUNT));
        self.lines("against size", races, axis, &sides)
    }

    pub fn on_each_grid(&self, races: &[&Race]) -> Panel {
        self.named("on each grid", races, "", places().zip(race::captions(races).1).collect())
    }

    pub fn against_threads(&self, races: &[&Race]) -> Panel {
        let ticks = races.iter().map(|race| (float(race.threads), race.threads.to_string()));
        self.named("against threads", races, "threads", ticks.collect())
    }

    fn named(
        &self,
        title: &str,
        races: &[&Race],
        name: &'static str,
        ticks: Vec<(f64, String)>,
    ) -> Panel {
        let places: Vec<_> = ticks.iter().map(|&(x, _)| x).collect();
        self.lines(title, races, Axis::Names(name, ticks), &places)
    }

    /// A line for each contender, with each race at its place.
    fn lines(&self, title: &str, races: &[&Race], axis: Axis, places: &[f64]) -> Panel {
        let line = |(index, row): (usize, &Row)| {
            let point = |(race, &x): (&&Race, _)| self.point(x, race, &race.rows[index]);
            let mut points: Vec<_> = races.iter().zip(places).filter_map(point).collect();
            points.sort_by(|a, b| a.x.total_cmp(&b.x));
            points.last_mut()?.label = Some(row.label.to_string());
            Some(Series { colour: colour(races[0], row), points })
        };
        self.panel(title, races, axis, races[0].rows.iter().enumerate().filter_map(line).collect())
    }
}

/// Each strategy against itself on its smallest pool. The `races` are in the order of their threads.
pub fn speed_up(races: &[&Race]) -> Panel {
    let mut panel = TIME.against_threads(races);
    for Series { points, .. } in &mut panel.series {
        let base = points[0].y[1];
        for point in points {
            point.y = point.y.map(|time| base / time);
        }
    }
    let [fewest, most] = [0, races.len() - 1].map(|at| float(races[at].threads));
    let ideal = [(fewest, None), (most, Some("ideal".into()))];
    let points = ideal.map(|(x, label)| Point { x, y: [x / fewest; 3], label, is_filled: false });
    panel.series.insert(0, Series { colour: SILVER, points: points.into() });
    Panel { title: "Speed-up against threads".into(), y: Axis::Numbers("speed-up", times), ..panel }
}

/// Places that are evenly spaced on a log axis.
fn places() -> impl Iterator<Item = f64> {
    (0..).map(|power| 2_f64.powi(power))
}

fn colour(race: &Race, row: &Row) -> Colour {
    SERIES[race.rows.iter().take_while(|other| other.label != row.label).count() % SERIES.len()]
}
