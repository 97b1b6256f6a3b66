//! A logarithmic axis. Every value on it is above zero.

use std::ops::Range;

use itertools::{Itertools, iproduct};

/// The place of a tick, and its name.
pub type Tick = (f64, String);

/// Its name, and how its ticks are chosen.
#[derive(Clone)]
pub enum Axis {
    /// Round numbers, and how to write one.
    Numbers(&'static str, fn(f64) -> String),
    Names(&'static str, Vec<Tick>),
}

/// An axis that is laid over some values and some pixels.
pub struct Scale {
    pub name: &'static str,
    pub ticks: Vec<Tick>,
    values: Range<f64>,
    pixels: Range<f64>,
}

/// The round numbers from 1 to 10, for ever shorter axes.
const STEPS: [&[f64]; 3] = [&[1.0], &[1.0, 2.0, 5.0], &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0]];

/// An axis spans at least this factor. It then holds two round numbers, and does not magnify noise.
const LEAST_SPAN: f64 = 2.6;

impl Axis {
    /// Lays it over the `values`, of which there must be one.
    pub fn scale(&self, values: impl Iterator<Item = f64>, pixels: Range<f64>) -> Scale {
        let (least, most) = values.minmax().into_option().expect("a value");
        let span = most / least;
        let margin = span.powf(0.07).max((LEAST_SPAN / span).sqrt());
        let values = least / margin..most * margin;
        let (name, mut ticks) = match self.clone() {
            Self::Names(name, ticks) => (name, ticks),
            Self::Numbers(name, format) => (name, round_numbers(&values, format)),
        };
        ticks.retain(|(value, _)| values.contains(value));
        Scale { name, ticks, values, pixels }
    }
}

/// The roundest numbers of which three lie among the `values`, or else all that do.
fn round_numbers(values: &Range<f64>, format: fn(f64) -> String) -> Vec<Tick> {
    let mut ticks = Vec::new();
    for steps in STEPS {
        let numbers = iproduct!(-12..20, steps).map(|(power, step)| step * 10_f64.powi(power));
        ticks =
            numbers.filter(|tick| values.contains(tick)).map(|tick| (tick, format(tick))).collect();
        if ticks.len() >= 3 {
            break;
        }
    }
    ticks
}

impl Scale {
    pub fn pixel(&self, value: f64) -> f64 {
        let Self { values, pixels, .. } = self;
        let share = (value / values.start).log(values.end / values.start);
        (pixels.start + (pixels.end - pixels.start) * share).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_can_be_read_wherever_its_only_value_lies() {
        let axis = Axis::Numbers("", |value| value.to_string());
        for value in 100..1000 {
            let scale = axis.scale([f64::from(value)].into_iter(), 0.0..100.0);
            assert!(scale.ticks.len() >= 2, "{value}");
        }
    }
}
