//! How time and memory grow with a grid's side.

use dungeon_catalog::Shape;
use itertools::Itertools;

use super::{contender::Contender, figures::Figures, order::Order, results::Race};
use crate::float;

/// Any two points lie on a line, so a power takes one more.
const FEWEST_SIZES: usize = 3;

/// How far a point may lie from the line, as a logarithm: about a fifth.
const STRAY: f64 = 0.2;

/// A shorter time is mostly that of the call, whatever the grid.
const LEAST_NANOS: f64 = 500.0;

/// A call into a file may take a kilobyte of its own, which would flatten the power of fewer bytes.
const LEAST_BYTES: u64 = 8000;

/// With quartiles further apart than this factor, a time tells more of the machine than of the code.
const SPREAD: f64 = 1.5;

/// Races that differ only in the size of their grid, smallest first.
pub struct Series<'a> {
    pub races: Vec<&'a Race>,
    /// That of each row, unless it was never timed.
    pub growths: Vec<Option<Growth>>,
}

impl Series<'_> {
    pub fn holds(&self, race: &Race) -> bool {
        self.races[0].is_like(race)
    }

    /// With too few sizes, only the growth of memory can be told.
    pub fn shows_time(&self) -> bool {
        self.races.len() >= FEWEST_SIZES
    }
}

/// An error says why a growth cannot be told, and what to try.
pub struct Growth {
    /// The power of the side with which time grows. It is infinite for exponential time.
    pub time: Result<f64, &'static str>,
    pub memory: Result<Order, String>,
    /// The power of the side with which memory grows. It may be known where no order is.
    pub memory_power: Option<f64>,
}

/// The logarithms of a side and of a figure. On such axes, a power of the side is a line.
type Point = (f64, f64);

impl Growth {
    /// That of the contender in one `row` of the `races`. `weigh` gives its figures on another grid.
    pub(super) fn of(
        contender: &Contender,
        races: &[&Race],
        row: usize,
        weigh: impl Fn(Shape) -> Option<Figures>,
    ) -> Option<Self> {
        let too_few = "three sizes must finish, and the side must double; try other sizes";
        let (mut times, mut steady_times, mut weights) = (Vec::new(), Vec::new(), Vec::new());
        // If too few times are left, the reason is that for which the last was left out.
        let mut doubt = too_few;
        for race in races.iter().unique_by(|race| race.subject.cells()) {
            let Some(figures) = race.rows[row].figures() else { continue };
            let point = |figure: f64| (float(race.subject.cells()).sqrt().ln(), figure.ln());
            let [lower, median, upper] = figures.times.quartiles();
            times.push(point(median));
            if median < LEAST_NANOS {
                doubt = "runs of under 500 ns are mostly overhead; try larger sizes";
            } else if upper > lower * SPREAD {
                doubt = "the times were unsteady; try a quieter machine, or a longer --time";
            } else {
                steady_times.push(point(median));
            }
            let is_file = figures.reads.is_none();
            let least = if is_file { LEAST_BYTES } else { 1 };
            weights.extend(figures.bytes().filter(|&bytes| bytes >= least).map(float).map(point));
        }
        let overall_power = power(*times.first()?, *times.last()?);
        if is_exponential(&times) {
            let why = "the grids that would show it take too long; read the bytes instead";
            return Some(Self {
                time: Ok(f64::INFINITY),
                memory: Err(why.into()),
                memory_power: slope(&weights),
            });
        }

        let time = if !is_spread_out(&times) {
            Err(too_few)
        } else if !is_spread_out(&steady_times) {
            Err(doubt)
        } else {
            slope(&steady_times)
                .ok_or("the times follow no one power; try other sizes, or a longer --time")
        };
        let grows_gently = is_spread_out(&times) && overall_power < 3.0;
        let memory = Order::of(contender, races, row, grows_gently, weigh);
        let memory_power = match &memory {
            Ok(order) if times.len() >= FEWEST_SIZES => Some(order.power.into()),
            _ => slope(&weights),
        };
        Some(Self { time, memory, memory_power })
    }
}

/// The power of the side that leads from one point to another.
fn power(from: Point, to: Point) -> f64 {
    (to.1 - from.1) / (to.0 - from.0)
}

/// Whether times climb ever more steeply, and end steeper than any polynomial that is written for
/// this problem. Plain recursion goes as n^6 from 4 to 6, as n^9 to 8, and as n^12 to 10.
fn is_exponential(points: &[Point]) -> bool {
    let [.., third_last, next_to_last, last] = *points else { return false };
    // Between sizes that are close, noise alone is steep, but it does not treble a time.
    last.1 - next_to_last.1 > 3_f64.ln()
        && power(third_last, next_to_last) > 4.0
        && power(next_to_last, last) > 7_f64.max(1.15 * power(points[0], points[1]))
}

/// Whether there are three points, in rising order, and the side doubles. If it did not, noise would
/// decide their slope.
fn is_spread_out(points: &[Point]) -> bool {
    matches!(points, [first, _, .., last] if last.0 - first.0 > 0.69)
}

/// By least squares, if the points are spread out and lie on a line.
fn slope(points: &[Point]) -> Option<f64> {
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y)| of(x, y)).sum::<f64>() / float(points.len())
    };
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x).powi(2));
    let is_line = points.iter().all(|(x, y)| (y - mean_y - slope * (x - mean_x)).abs() <= STRAY);
    // Adding zero turns a rounded -0.0 into 0.0.
    (is_line && is_spread_out(points)).then_some((slope * 100.0).round() / 100.0 + 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fitted(points: &[(f64, f64)]) -> Option<f64> {
        slope(&points.iter().map(|(side, value)| (side.ln(), value.ln())).collect::<Vec<_>>())
    }

    #[test]
    fn a_power_needs_three_points_on_a_line_and_a_side_that_doubles() {
        assert_eq!(fitted(&[(10.0, 300.0), (20.0, 1200.0), (50.0, 7500.0)]), Some(2.0));
        assert_eq!(fitted(&[(10.0, 7.0), (15.0, 7.0), (20.0, 7.0)]), Some(0.0));
        assert_eq!(fitted(&[(10.0, 300.0), (20.0, 1200.0)]), None);
        assert_eq!(fitted(&[(10.0, 300.0), (20.0, 300.0), (40.0, 4800.0)]), None);
        assert_eq!(fitted(&[(10.0, 100.0), (11.0, 121.0), (12.0, 144.0)]), None);
    }

    /// In how many of 200 trials the `steps` for each side look exponential, when each time has an
    /// overhead and is up to half as long again.
    fn called_exponential(sides: &[u32], steps: impl Fn(u32) -> f64) -> usize {
        let mut random = fastrand::Rng::with_seed(1);
        let mut point = |&side: &u32| {
            let time = (steps(side) + 20.0) * (1.0 + random.f64() / 2.0);
            (f64::from(side).ln(), time.ln())
        };
        (0..200)
            .filter(|_| is_exponential(&sides.iter().map(&mut point).collect::<Vec<_>>()))
            .count()
    }

    #[test]
    fn plain_recursion_is_exponential_and_no_polynomial_is() {
        let calls = |side| (1..=side).map(|k| f64::from(side + k) / f64::from(k)).product();
        assert_eq!(called_exponential(&[4, 6, 8, 10], calls), 200);
        for sides in [&[4, 6, 8, 10][..], &[10, 11, 12], &[1, 2, 3], &[50, 100, 200], &[2, 99, 100]]
        {
            for power in 0..=4 {
                let steps = |side| f64::from(side).powi(power);
                assert_eq!(called_exponential(sides, steps), 0, "n^{power} at {sides:?}");
            }
        }
    }
}
