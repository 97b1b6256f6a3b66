//! What a race found, in sentences. They have no full stop yet.

use std::{collections::BTreeMap, fmt::Display};

use dungeon_catalog::Label;
use dungeon_draw::{units::decimals, words::dropout as cause};
use dungeon_measure::{
    race::{Dropout, Figures, Growth, Race, Row, Series},
    ratio::{Ratio, Verdict},
};
use itertools::Itertools;

/// What `fixed` means in an order of memory.
pub const FIXED: &str = "Fixed memory is set aside for the largest grid, whatever grid is given";

pub fn dropout(race: &Race, row: &Row, dropout: &Dropout) -> String {
    let (label, grid) = (&row.label, race.subject.title());
    let what = cause(dropout);
    match dropout {
        Dropout::Refused { .. } => format!("{label} {what}"),
        Dropout::FailedCheck(_) => {
            format!("{label} is wrong: it {what}; `dungeon check` tells more")
        }
        Dropout::Wrong { .. } => format!("{label} is wrong on {grid}: it {what}"),
        Dropout::Crashed(_) => format!("{label} failed on {grid}: it {what}"),
        _ => format!("{label} was skipped: it {what}"),
    }
}

/// Why rows were skipped, and which rows are not what they seem. Failures are named at the end.
pub fn remarks(race: &Race) -> Vec<String> {
    let (mut sentences, mut delegates) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for row in &race.rows {
        match &row.result {
            Err(why @ (Dropout::Needs { .. } | Dropout::TimedOut(..))) => {
                sentences.push(dropout(race, row, why));
            }
            Ok(Figures { unweighed: Some(why), .. }) => {
                sentences.push(format!("The memory of {} is unknown, since {why}", row.label));
            }
            Ok(_) if race.is_for_route() && !row.finds_route => {
                sentences.push(format!("{} finds only the answer, so it has no star", row.label));
            }
            Ok(Figures { delegate: Some(name), .. }) => {
                delegates.entry(name).or_default().push(row);
            }
            _ => {}
        }
    }
    for (name, rows) in delegates {
        sentences.push(format!("On this grid, {} ran the same code as {name}", names(&rows)));
    }
    sentences
}

/// The best value of each setting that was raced, and how each of a pair stands to the other.
pub fn conclusions(race: &Race) -> Vec<String> {
    let mut sentences = race.at_several_settings().map(|rows| best(&rows)).collect_vec();
    let rivals = race.rows.iter().filter(|row| row.label != race.reference(row).label);
    // Many rows with one reference are better read in the table.
    if rivals.clone().map(|row| &race.reference(row).label).all_unique() {
        sentences.extend(rivals.filter_map(|row| duel_of(row, race.reference(row))));
    }
    sentences
}

/// How time grows, if the series shows that, and then memory: such as `n^2.0` and `O(mn)`.
pub fn growth(series: &Series, growth: &Growth) -> Vec<String> {
    let time = match growth.time {
        Ok(f64::INFINITY) => "exponential".into(),
        Ok(power) => format!("n^{power:.1}"),
        Err(_) => "unclear".into(),
    };
    let memory = match (&growth.memory, growth.memory_power) {
        (Ok(order), _) => order.to_string(),
        (Err(_), Some(power)) => format!("n^{power:.1}"),
        (Err(_), None) => "unclear".into(),
    };
    if series.shows_time() { vec![time, memory] } else { vec![memory] }
}

/// Why the growth of some rows over a series cannot be told, and what to try.
pub fn doubts(series: &Series) -> Vec<String> {
    let mut doubted = BTreeMap::<_, Vec<_>>::new();
    for (row, growth) in series.races[0].rows.iter().zip(&series.growths) {
        if let Some(Growth { memory: Err(why), .. }) = growth {
            doubted.entry(("order of memory", why.as_str())).or_default().push(row);
        }
        if let Some(Growth { time: Err(why), .. }) = growth
            && series.shows_time()
        {
            doubted.entry(("growth of time", why)).or_default().push(row);
        }
    }
    doubted
        .into_iter()
        .map(|((what, why), who)| format!("The {what} is unclear for {}: {why}", names(&who)))
        .collect()
}

/// A ratio to three digits or so, as in `5940`, `12.3`, `7.79` or `0.021`.
pub fn times(ratio: f64) -> String {
    match ratio {
        ..9.995 => format!("{ratio:.*}", decimals(ratio)),
        9.995..99.95 => format!("{ratio:.1}"),
        _ => format!("{:.0}", format!("{ratio:.2e}").parse().unwrap_or(ratio)),
    }
}

/// Of the `rows` of one strategy at several settings.
fn best(rows: &[&Row]) -> String {
    let name = &rows[0].label.name;
    let best = Race::fastest(rows);
    let settings = list(best.iter().map(|row| &row.label.config));
    if best.len() == 1 {
        format!("{name} is fastest at {settings}; the other values are slower")
    } else {
        format!("{name} has no clear best setting among {settings}")
    }
}

pub fn names(rows: &[&Row]) -> String {
    list(rows.iter().map(|row| &row.label))
}

/// Such as `a, b and c`.
fn list(mut items: impl DoubleEndedIterator<Item: Display>) -> String {
    let last = items.next_back().map_or(String::new(), |last| last.to_string());
    let most = items.join(", ");
    if most.is_empty() { last } else { format!("{most} and {last}") }
}

/// How one row's speed stands to another's, if both were timed.
pub fn duel_of(own: &Row, other: &Row) -> Option<String> {
    Some(duel(&own.label, &other.label, own.speed_over(other)?))
}

fn duel(own: &Label, other: &Label, ratio: Ratio) -> String {
    match ratio.verdict() {
        Verdict::Same => format!("{own} is as fast as {other}, to within 3% ({})", span(ratio)),
        Verdict::Unsure => format!("{own} cannot be told from {other} ({})", span(ratio)),
        Verdict::Faster | Verdict::Slower => difference(own, other, ratio),
    }
}

/// What the median says, and then the range. Of a slower contender, the percentage is the extra time
/// that it takes, as in `--max-regression`.
pub fn difference(own: &Label, other: &Label, ratio: Ratio) -> String {
    let Ratio { low, median, high } = ratio;
    let (near, far) = if median < 1.0 { (high, low) } else { (low, high) };
    let is_large = factor(median) >= 2.0;
    let amount = |speed| match factor(speed) {
        factor if !is_large => format!("{:.0}%", 100.0 * (factor - 1.0)),
        factor @ ..10.0 => format!("{factor:.1}"),
        factor => times(factor),
    };
    let range = if side(near) == side(far) {
        format!("{} to {}", amount(near), amount(far))
    } else {
        span(ratio)
    };
    let middle = amount(median);
    if !is_large {
        format!("{own} is {middle} {} than {other} ({range})", side(median))
    } else if median < 1.0 {
        format!("{own} takes {middle} times as long as {other} ({range})")
    } else {
        format!("{own} is {middle} times as fast as {other} ({range})")
    }
}

/// Such as `11% slower to 2% faster`.
fn span(ratio: Ratio) -> String {
    let end = |speed| format!("{:.0}% {}", 100.0 * (factor(speed) - 1.0), side(speed));
    format!("{} to {}", end(ratio.low), end(ratio.high))
}

fn side(speed: f64) -> &'static str {
    if speed < 1.0 { "slower" } else { "faster" }
}

/// How many times as fast the faster of the two is.
fn factor(speed: f64) -> f64 {
    speed.max(speed.recip())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_contenders_get_one_plain_sentence() {
        for ([low, median, high], sentence) in [
            ([0.89, 0.909, 0.93], "mine is 10% slower than simd (8% to 12%)"),
            ([1.2, 1.25, 1.3], "mine is 25% faster than simd (20% to 30%)"),
            ([3.9, 4.0, 4.2], "mine is 4.0 times as fast as simd (3.9 to 4.2)"),
            ([0.2, 0.25, 0.4], "mine takes 4.0 times as long as simd (2.5 to 5.0)"),
            ([5375.2, 5940.72, 6565.4], "mine is 5940 times as fast as simd (5380 to 6570)"),
            ([0.99, 1.0, 1.02], "mine is as fast as simd, to within 3% (1% slower to 2% faster)"),
            ([0.9, 1.0, 1.02], "mine cannot be told from simd (11% slower to 2% faster)"),
        ] {
            let [own, other] = ["mine", "simd"].map(Label::new);
            assert_eq!(duel(&own, &other, Ratio { low, median, high }), sentence);
        }
    }

    #[test]
    fn a_ratio_has_no_more_digits_than_were_measured() {
        let ratios = [0.000_168, 0.5, 7.791, 12.34, 99.96, 5940.72, 1_234_567.0];
        assert_eq!(
            ratios.map(times),
            ["0.00017", "0.50", "7.79", "12.3", "100", "5940", "1230000"]
        );
    }
}
