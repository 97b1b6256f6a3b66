//! A logarithmic axis. Every value on it is above zero.

/// Its name, and how its ticks are chosen.
#[derive(Clone)]
pub enum Axis {
    /// Round numbers, and how to write one.
    Numbers(&'static str, fn(f64) -> String),
    Names(&'static str, Vec<(f64, String)>),
}

/// An axis that is laid over some values and some pixels.
pub struct Scale {
    pub name: &'static str,
    pub ticks: Vec<(f64, String)>,
    values: [f64; 2],
    pixels: [f64; 2],
}

/// The round numbers from 1 to 10, for ever shorter axes.
const STEPS: [&[f64]; 3] = [&[1.0], &[1.0, 2.0, 5.0], &[1.0, 1.5, 2.0, 3.0, 5.0, 7.0]];

/// An axis spans at least this factor. It then holds two round numbers, and does not magnify noise.
const LEAST_SPAN: f64 = 2.6;

impl Axis {
    /// Lays it over the `values`, from the first of `pixels` to the second.
    pub fn scale(&self, values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Scale {
        let mut values: Vec<_> = values.collect();
        if let Self::Names(_, ticks) = self {
            values.extend(ticks.iter().map(|(value, _)| value));
        }
        values.sort_by(f64::total_cmp);
        let (least, most) = (values[0], values[values.len() - 1]);
        let span = most / least;
        let margin = span.powf(0.07).max((LEAST_SPAN / span).sqrt());
        let (low, high) = (least / margin, most * margin);
        let (name, ticks) = match self.clone() {
            Self::Names(name, ticks) => (name, ticks),
            Self::Numbers(name, format) => {
                let ticks = round_numbers(low, high).into_iter().map(|tick| (tick, format(tick)));
                (name, ticks.collect())
            }
        };
        Scale { name, ticks, values: [low, high], pixels }
    }
}

/// The roundest numbers of which three lie between `low` and `high`, or else all that do.
fn round_numbers(low: f64, high: f64) -> Vec<f64> {
    let mut ticks = Vec::new();
    for steps in STEPS {
        let decade = |power| steps.iter().map(move |step| step * 10_f64.powi(power));
        ticks = (-12..20).flat_map(decade).filter(|tick| (low..high).contains(tick)).collect();
        if ticks.len() >= 3 {
            break;
        }
    }
    ticks
}

impl Scale {
    pub fn pixel(&self, value: f64) -> f64 {
        let ([low, high], [from, to]) = (self.values, self.pixels);
        (from + (to - from) * (value / low).log(high / low)).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_can_be_read_wherever_its_only_value_lies() {
        let axis = Axis::Numbers("", |value| value.to_string());
        for value in 100..1000 {
            let scale = axis.scale([f64::from(value)].into_iter(), [0.0, 100.0]);
            assert!(scale.ticks.len() >= 2, "{value}");
        }
    }
}
