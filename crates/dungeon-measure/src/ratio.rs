//! How many times as fast one thing is as another, and how sure that is.
//!
//! The sign test gives a range for independent rounds, and that serves for like code. But a
//! machine stays in one state for seconds, and a state slows unlike code unequally. So the range also spans
//! the median of any batch of consecutive rounds that is shown to have drifted. A race may pass
//! within one state, so the range allows for drift that it did not see as well.

use std::fmt;

use crate::{float, whole};

/// Speeds that differ by no more than this share count as the same.
const MARGIN: f64 = 0.03;

/// Equal speeds put this many pairs on one side of 1 in one race of 32.
pub const FEWEST_PAIRS: usize = 6;

const BATCHES: usize = 4;

/// The allowance for unseen drift, as a share of a ratio's distance from 1, and at the most. The
/// same code drifts together and needs none. dungeon-cli's `verdicts` benchmark tests these figures.
const DRIFT: f64 = 0.4;
const MOST_DRIFT: f64 = 0.1;

/// A ratio of speeds, and the range in which it is likely to lie. Above 1 is faster.
#[derive(Clone, Copy)]
pub struct Ratio {
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Faster,
    Slower,
    Same,
    Unsure,
}

/// Of an even number it is the geometric mean of the middle two, so inverse ratios give the inverse.
pub fn median(values: &[f64]) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    (sorted[(sorted.len() - 1) / 2] * sorted[sorted.len() / 2]).sqrt()
}

impl Ratio {
    /// From the ratios of paired times, in the order in which they were taken.
    pub fn of(pairs: &[f64]) -> Self {
        let Self { mut low, median, mut high } = Self::by_sign_test(pairs);
        let drift = (median.ln().abs() * DRIFT).min(MOST_DRIFT).exp();
        low = low.min(median / drift);
        high = high.max(median * drift);
        for batch in pairs.chunks(pairs.len().div_ceil(BATCHES)).map(Self::by_sign_test) {
            if batch.high < median {
                low = low.min(batch.median);
            } else if batch.low > median {
                high = high.max(batch.median);
            }
        }
        Self { low, median, high }
    }

    /// The median with its 95% interval, were the pairs independent.
    fn by_sign_test(pairs: &[f64]) -> Self {
        let (len, mut sorted) = (pairs.len(), pairs.to_vec());
        sorted.sort_by(f64::total_cmp);
        // So many pairs are left out on each side.
        let outer = whole((float(len) - 1.96 * float(len).sqrt()) / 2.0 - 1.0);
        let outer = usize::try_from(outer).unwrap_or(0);
        Self { low: sorted[outer], median: median(pairs), high: sorted[len - 1 - outer] }
    }

    pub fn verdict(self) -> Verdict {
        if self.low >= 1.0 - MARGIN && self.high <= 1.0 + MARGIN {
            Verdict::Same
        } else if self.low > 1.0 && self.median > 1.0 + MARGIN {
            Verdict::Faster
        } else if self.high < 1.0 && self.median < 1.0 - MARGIN {
            Verdict::Slower
        } else {
            Verdict::Unsure
        }
    }

    /// `Faster`, or at least the `Same`, if that stands when this is the luckiest pair among so many
    /// `rows`. The range widens as the greatest of that many normal errors does, and a lead must pass
    /// the margin, which is what the placing of code alone can give.
    pub fn verdict_among(self, rows: usize) -> Verdict {
        let pairs = float(rows * (rows - 1) / 2).max(1.0);
        let low = self.median * (self.low / self.median).powf((1.0 + pairs.ln() / 2.0).sqrt());
        if low > 1.0 + MARGIN {
            Verdict::Faster
        } else if low >= 1.0 - MARGIN {
            Verdict::Same
        } else {
            Verdict::Unsure
        }
    }

    /// Whether more pairs would tell little more: the range is narrow for its distance from 1, and
    /// lies on one side of the margin. Stopping as soon as it left 1 would turn chance into verdicts.
    pub fn is_settled(self) -> bool {
        let is_narrow = (self.high / self.low).ln() <= MARGIN.max(self.median.ln().abs());
        let is_clear = self.low > 1.0 + MARGIN || self.high < 1.0 - MARGIN;
        is_narrow && (is_clear || self.verdict() == Verdict::Same)
    }

    /// Whether the range leaves no doubt, either way, that one of the two takes over `factor` times
    /// as long as the other.
    pub fn is_clear_of(self, factor: f64) -> bool {
        let range = self.low..=self.high;
        !range.contains(&factor) && !range.contains(&factor.recip())
    }

    /// Whether it takes over `factor` times as long. The median decides, since a range that is too
    /// wide to tell is no reason to pass.
    pub fn is_slower_by(self, factor: f64) -> bool {
        self.median * factor < 1.0
    }
}

/// Such as `4.12 (3.88 to 4.37)`.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} ({:.2} to {:.2})", self.median, self.low, self.high)
    }
}

impl Verdict {
    pub fn word(self) -> &'static str {
        match self {
            Self::Faster => "faster",
            Self::Slower => "slower",
            Self::Same => "same",
            Self::Unsure => "unsure",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drift_widens_the_range_and_the_same_rounds_shuffled_do_not() {
        let drifting = [[0.9; 24], [1.0; 24], [1.1; 24]].concat();
        assert_eq!(Ratio::of(&drifting).to_string(), "1.00 (0.90 to 1.10)");
        assert_eq!(Ratio::of(&[0.9, 1.0, 1.1].repeat(24)).to_string(), "1.00 (1.00 to 1.00)");
    }

    #[test]
    fn a_few_pairs_must_all_agree() {
        assert_eq!(Ratio::of(&[1.2, 1.2, 0.99, 1.3, 1.2, 1.2]).verdict(), Verdict::Unsure);
    }

    #[test]
    fn unlike_code_is_allowed_drift_that_was_not_seen() {
        assert_eq!(Ratio::of(&[5.0; 100]).to_string(), "5.00 (4.52 to 5.53)");
        let tenth = Ratio::of(&[1.0 / 1.1; 100]);
        assert_eq!((&*tenth.to_string(), tenth.is_settled()), ("0.91 (0.88 to 0.94)", true));
    }

    #[test]
    fn a_verdict_follows_from_the_range() {
        for (low, high, word, is_settled) in [
            (0.99, 1.01, "same", true),
            (1.01, 1.02, "same", true),
            (0.975, 1.025, "same", false),
            (1.01, 1.035, "unsure", false),
            (1.01, 1.06, "faster", false),
            (0.90, 0.92, "slower", true),
            (0.75, 0.95, "slower", false),
            (4.7, 5.3, "faster", true),
            (0.95, 1.01, "unsure", false),
        ] {
            let ratio = Ratio { low, median: f64::midpoint(low, high), high };
            assert_eq!((ratio.verdict().word(), ratio.is_settled()), (word, is_settled), "{ratio}");
        }
    }

    #[test]
    fn a_lead_that_counts_between_two_may_be_chance_among_many() {
        let ratio = Ratio { low: 1.05, median: 1.2, high: 1.3 };
        assert_eq!([2, 12].map(|rows| ratio.verdict_among(rows).word()), ["faster", "unsure"]);
    }
}
