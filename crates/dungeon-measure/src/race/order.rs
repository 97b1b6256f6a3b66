//! Naming the order of a contender's memory, from its bytes on a few grids: the *probes*.
//!
//! A thin grid that gets taller shows the bytes for each row, and one that gets wider shows those for
//! each column. Three squares show what is left, which grows only when both sides do: either with
//! the cells, or with the shorter side. No order is named unless the middle square bears it out.

use std::{collections::HashMap, fmt};

use dungeon_catalog::Shape;

use super::{
    contender::{Code, Contender},
    figures::Figures,
    results::Race,
};
use crate::float;

/// Code that has finished a square of this side is not exponential, and will finish the probes. The
/// second side will do if its time was seen to grow gently.
const LEAST_SIDE: usize = 25;
const LEAST_GENTLE_SIDE: usize = 8;

/// The largest probe's side is the judge's limit for a file. For a strategy it is the largest side
/// that it has finished, kept between these two.
const JUDGED_SIDE: usize = 200;
const LARGEST_SIDE: usize = 4000;

/// The smallest square, and the short side of a thin probe, are so many times shorter than that.
const THIN: usize = 20;

/// The length of a strategy's thin probes. Even at half of it, a buffer that is only as long as a
/// cache allows, such as the sweep's, has stopped growing.
const LONG_SIDE: usize = 40_000;

/// Two figures may differ by so many bytes for no reason. A row of 200 `int`s takes twice as many.
const NOISE: f64 = 400.0;

/// A rise of fewer bytes is too small to tell a parabola from a line. A bit a cell takes twice as many.
const LEAST_CURVE: f64 = 6.0 * NOISE;

/// How far the middle square may lie from a line or a parabola, as a share of its rise. This keeps
/// n^1.5 off both.
const STRAY: f64 = 0.05;

/// The same, where the small square went to other code and so is only roughly on the line.
const ROUGHLY: f64 = 0.15;

/// So many bytes on the smallest probe are no call's overhead, but space for the largest grid.
const FIXED: f64 = 16_000.0;

/// Such as `O(n)`, `fixed` or `fixed + O(m + n)`, for m rows and n columns.
pub struct Order {
    /// Whether it sets space aside for the largest grid, whatever grid it is given.
    pub is_fixed: bool,
    /// The part that grows, such as `m + n`.
    term: &'static str,
    /// The power of a square's side with which it grows.
    pub(super) power: u8,
}

impl Order {
    /// That of the contender in one `row` of a series. `weigh` gives its figures on another grid.
    pub(super) fn of(
        contender: &Contender,
        series: &[&Race],
        row: usize,
        grows_gently: bool,
        weigh: impl Fn(Shape) -> Option<Figures>,
    ) -> Result<Self, String> {
        // No probe is weighed twice, nor one that has been raced.
        let mut known = HashMap::new();
        let mut finished_side = 0;
        for race in series {
            let Shape { rows, cols } = race.subject.shape;
            let figures = race.rows[row].figures();
            if figures.is_some() && rows == cols && race.subject.seed.is_some() {
                finished_side = rows;
            }
            known.insert((rows, cols), figures.cloned());
        }
        let least_side = if grows_gently { LEAST_GENTLE_SIDE } else { LEAST_SIDE };
        if finished_side < least_side {
            return Err("a generated square of 25 or more must finish; try --size 200".into());
        }
        let (side, lengths) = match contender.code {
            Ok(Code::File(_)) => (JUDGED_SIDE, [JUDGED_SIDE / THIN, JUDGED_SIDE]),
            _ => (finished_side.clamp(JUDGED_SIDE, LARGEST_SIDE), [LONG_SIDE / 2, LONG_SIDE]),
        };
        let mut figures_on = |rows, cols| {
            let shape = Shape { rows, cols };
            let figures = known.entry((rows, cols)).or_insert_with(|| weigh(shape)).clone();
            let why = format!("weighing failed on a {shape} grid; try --size {shape} to see why");
            figures.filter(|figures| figures.memory.is_some()).ok_or(why)
        };

        let (thin, long) = (side / THIN, lengths[1]);
        let smallest = figures_on(thin, thin)?;
        let stray = if smallest.delegate.is_some() { ROUGHLY } else { STRAY };
        // A thin grid that stays on one thread does not show which sides the parallel code follows.
        let hides_a_side = contender.is_parallel
            && (figures_on(long, thin)?.delegate.is_some()
                || figures_on(thin, long)?.delegate.is_some());

        let bytes = |rows, cols| Ok(float(figures_on(rows, cols)?.bytes().unwrap_or(0)));
        let order = Self::fit(side, lengths, stray, float(smallest.margin), bytes)?;
        match order.power {
            // Until its cuts number k, `checkpoint` makes more of them on a larger grid.
            2 if is_known_to_need_less(contender) => {
                Err("it shows only on larger grids; try --size 4000".into())
            }
            1 if hides_a_side => Ok(Self { term: "m + n", ..order }),
            _ => Ok(order),
        }
    }

    /// From the `bytes` on squares up to this `side`, and on thin grids of two lengths. The middle
    /// square may `stray` so far from a line, and a sampled figure may be off by `margin` bytes.
    fn fit(
        side: usize,
        [short, long]: [usize; 2],
        stray: f64,
        margin: f64,
        mut bytes: impl FnMut(usize, usize) -> Result<f64, String>,
    ) -> Result<Self, String> {
        let (thin, half) = (side / THIN, side / 2);
        let (small, middle, large) = (bytes(thin, thin)?, bytes(half, half)?, bytes(side, side)?);
        let taller = bytes(long, thin)? - bytes(short, thin)?;
        let wider = bytes(thin, long)? - bytes(thin, short)?;

        // The rise from the small square to the large one has a part that the two sides explain,
        // each by itself, and a rest.
        let rise = large - small;
        let by_sides = (taller + wider) * float(side - thin) / float(long - short);
        let rest = rise - by_sides;
        let midway = float(half - thin) / float(side - thin);
        let off_line = (small + rise * midway - middle).abs();
        let off_parabola = (small + (by_sides + rest * midway) * midway - middle).abs();

        // A side does not count if its rise may be a thread pool's noise, which is less than a bit
        // for each row or column. Nor does it if it is a small part that sampling may have made, or if it
        // is next to nothing beside the rest, as when lists fill up a little on a longer grid.
        let pool_noise = NOISE + float(long - short) / 10.0;
        let sampling_noise = (NOISE + margin).min(rise / 4.0);
        let beside_the_rest = rest / 100.0 * float(long - short) / float(side - thin);
        let least = pool_noise.max(sampling_noise).max(beside_the_rest);
        let (term, power) = match (taller > least, wider > least) {
            _ if rest > LEAST_CURVE && off_parabola <= NOISE / 2.0 + STRAY * rest => ("mn", 2),
            _ if off_line > NOISE + stray * rise => {
                return Err(
                    "it fits none of the usual ones; try more sizes, and read the bytes".into()
                );
            }
            (true, true) => ("m + n", 1),
            (true, false) => ("m", 1),
            (false, true) => ("n", 1),
            (false, false) if rise > NOISE => ("min(m, n)", 1),
            (false, false) => ("1", 0),
        };
        Ok(Self { is_fixed: small >= FIXED.max(large / 5.0), term, power })
    }
}

/// Whether it is one of our own strategies, whose memory does not grow with the cells in the end.
fn is_known_to_need_less(contender: &Contender) -> bool {
    let Ok(Code::Strategy { label, .. }) = &contender.code else { return false };
    let mut ours = dungeon_catalog::strategies().into_iter();
    ours.any(|strategy| strategy.name() == label.name && !strategy.space().contains("mn"))
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.is_fixed, self.term) {
            (true, "1") => write!(f, "fixed"),
            (true, term) => write!(f, "fixed + O({term})"),
            (false, term) => write!(f, "O({term})"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Bytes = fn(f64, f64) -> f64;

    fn order(lengths: [usize; 2], mut bytes: impl FnMut(f64, f64) -> f64) -> String {
        let order =
            Order::fit(200, lengths, STRAY, 0.0, |rows, cols| Ok(bytes(float(rows), float(cols))));
        order.map_or("unclear".into(), |order| order.to_string())
    }

    #[test]
    fn each_way_to_spend_memory_has_its_order_whatever_the_noise() {
        let kinds: [(Bytes, &str); 20] = [
            (|_, _| 0.0, "O(1)"),
            (|_, n| 4.0 * n, "O(n)"),
            (|m, _| 4.0 * m, "O(m)"),
            (|m, n| 4.0 * m.min(n), "O(min(m, n))"),
            (|m, n| 4.0 * m.max(n), "O(m + n)"),
            (|m, n| 4.0 * m + 80.0 * n, "O(m + n)"),
            (|m, n| 2000.0 * (m + n), "O(m + n)"),
            (|m, n| 4.0 * m * n + 24.0 * m, "O(mn)"),
            (|m, n| 4.0 * m * n + 160.0 * (m + n), "O(mn)"),
            (|m, n| 24.0 * (m * n).log2().ceil().exp2(), "O(mn)"),
            (|m, n| 4.0 * m * n + 2000.0 * (m + n), "O(mn)"),
            (|m, n| m * n / 8.0, "O(mn)"),
            (|m, n| m * n / 8.0 + 40.0 * n, "O(mn)"),
            (|m, n| m * n * (m + n), "unclear"),
            (|_, _| 161_604.0, "fixed"),
            (|m, n| 161_604.0 + 80.0 * (m + n), "fixed + O(m + n)"),
            (|m, n| 16.0 * n * m.sqrt(), "unclear"),
            (|_, n| 4000.0 * n.sqrt(), "unclear"),
            (|_, n| 4.0 * n * n, "unclear"),
            (|m, n| 4.0 * m.max(n).powi(2), "unclear"),
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for (number, (bytes, expected)) in kinds.into_iter().enumerate() {
            for _ in 0..100 {
                let noisy = |m, n| bytes(m, n) + 200.0 * random.f64();
                assert_eq!(order([10, 200], noisy), expected, "kind {number}");
            }
        }
    }

    #[test]
    fn a_sample_that_strays_does_not_add_a_side() {
        let two_rows = |rows, cols| Ok(float(16 * cols + if rows == 200 { 600 } else { 0 }));
        let order = Order::fit(200, [10, 200], STRAY, 500.0, two_rows);
        assert_eq!(order.unwrap().to_string(), "O(n)");
    }

    #[test]
    fn lists_that_fill_up_a_little_do_not_add_a_side() {
        let lists = |m: f64, n: f64| m.min(n) * if n > 30_000.0 { 800.0 } else { 400.0 };
        assert_eq!(order([LONG_SIDE / 2, LONG_SIDE], lists), "O(min(m, n))");
    }

    #[test]
    fn a_buffer_of_bounded_length_does_not_count_as_a_side() {
        let slabs =
            |m: f64, n: f64| 8.0 * if n > 16384.0 { m + 16384.0 } else { m.min(1024.0) + n };
        assert_eq!(order([LONG_SIDE / 2, LONG_SIDE], slabs), "O(min(m, n))");
    }
}
