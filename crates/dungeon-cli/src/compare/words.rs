//! What a race found, in sentences. They have no full stop yet.

use std::collections::BTreeMap;

use dungeon_catalog::Label;
use dungeon_draw::units::decimals;
use dungeon_measure::{
    race::{Doubt, Dropout, FEWEST_SIZES, Race, Row, TimeGrowth},
    ratio::{Ratio, Verdict},
};

pub fn dropout(race: &Race, row: &Row, dropout: &Dropout) -> String {
    let (label, grid) = (&row.label, race.subject.title());
    let what = cause(row, dropout);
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

/// What completes "it ...", with the sizes to try if it was too slow.
pub fn cause(row: &Row, dropout: &Dropout) -> String {
    let what = dungeon_draw::words::dropout(dropout);
    let sides: Vec<_> = row.sides_in_reach.iter().map(usize::to_string).collect();
    if sides.is_empty() {
        what
    } else {
        format!("{what}; it can race at --size {}", sides.join(","))
    }
}

/// Why rows were skipped, and which rows are not what they seem. Failures are named at the end.
pub fn remarks(race: &Race) -> Vec<String> {
    let (mut sentences, mut delegates) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for row in &race.rows {
        if let Some(why) = row.figures().and_then(|figures| figures.unweighed.as_ref()) {
            sentences.push(format!("The memory of {} is unknown, since {why}", row.label));
        }
        match row.result.as_ref().map(|figures| &figures.delegate) {
            Err(why @ (Dropout::Needs { .. } | Dropout::TimedOut(_))) => {
                sentences.push(dropout(race, row, why));
            }
            Ok(_) if race.is_for_route() && !row.finds_route => {
                sentences.push(format!("{} finds only the answer, so it has no star", row.label));
            }
            Ok(Some(name)) => delegates.entry(name).or_default().push(row.label.to_string()),
            Ok(None) | Err(_) => {}
        }
    }
    for (name, rows) in delegates {
        sentences.push(format!("On this grid, {} ran the same code as {name}", list(&rows)));
    }
    sentences
}

/// The best value of each setting that was raced, and how each of a pair stands to the other.
pub fn conclusions(race: &Race) -> Vec<String> {
    let mut sentences: Vec<_> = race.at_several_settings().map(|rows| best(&rows)).collect();
    let mut pairs: Vec<_> = race.rows.iter().map(|row| (row, race.reference(row))).collect();
    pairs.retain(|(own, other)| own.label != other.label);
    // Many rows with one reference are better read in the table.
    if pairs.windows(2).any(|two| two[0].1.label == two[1].1.label) {
        return sentences;
    }
    for (own, other) in pairs {
        sentences.extend(own.speed_over(other).map(|speed| duel(&own.label, &other.label, speed)));
    }
    sentences
}

/// Such as `n^2.0` or `exponential`.
pub fn time_growth(row: &Row) -> String {
    match row.growth.time {
        Ok(TimeGrowth::Power(power)) => format!("n^{power:.1}"),
        Ok(TimeGrowth::Exponential) => "exponential".into(),
        Err(_) => "unclear".into(),
    }
}

/// Such as `O(mn)` or `fixed`, or a power of the side if it has no order.
pub fn memory_growth(row: &Row) -> String {
    match (row.growth.memory, row.growth.memory_power) {
        (Ok(order), _) => order.to_string(),
        (Err(_), Some(power)) => format!("n^{power:.1}"),
        (Err(_), None) => "unclear".into(),
    }
}

/// Whether the row at `index` was timed in any of the `races`.
pub fn ever_ran(races: &[&Race], index: usize) -> bool {
    races.iter().any(|race| race.rows[index].result.is_ok())
}

/// Why the growth of some rows over a series cannot be told, and what to try.
pub fn doubts(series: &[&Race]) -> Vec<String> {
    let mut doubted = BTreeMap::<_, Vec<_>>::new();
    for (index, row) in series[0].rows.iter().enumerate() {
        let mut doubts = vec![("order of memory", row.growth.memory.err())];
        if series.len() >= FEWEST_SIZES {
            doubts.push(("growth of time", row.growth.time.err()));
        }
        for (what, doubt) in doubts {
            if let Some(doubt) = doubt
                && ever_ran(series, index)
            {
                doubted.entry((what, reason(doubt, row))).or_default().push(row.label.to_string());
            }
        }
    }
    let sentences = doubted.into_iter();
    sentences
        .map(|((what, why), who)| format!("The {what} is unclear for {}: {why}", list(&who)))
        .collect()
}

fn reason(doubt: Doubt, row: &Row) -> String {
    match doubt {
        Doubt::FewSizes => "three sizes must finish, and the side must double; try other sizes",
        Doubt::TooQuick => "runs of under 500 ns are mostly overhead; try larger sizes",
        Doubt::Unsteady => "the times were unsteady; try a quieter machine, or a longer --time",
        Doubt::NoPower => "the times follow no one power; try other sizes, or a longer --time",
        Doubt::NoLargeSquare if row.growth.time == Ok(TimeGrowth::Exponential) => {
            "the grids that would show it take too long; read the bytes instead"
        }
        Doubt::NoLargeSquare => "a generated square of 25 or more must finish; try --size 200",
        Doubt::SmallGrids => "it shows only on larger grids; try --size 4000",
        Doubt::NoUsualOrder => "it fits none of the usual ones; try more sizes, and read the bytes",
        Doubt::NotWeighed(shape) => {
            return format!("weighing failed on a {shape} grid; try --size {shape} to see why");
        }
    }
    .into()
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
    match &Race::fastest(rows).iter().map(|row| row.label.config.clone()).collect::<Vec<_>>()[..] {
        [only] => format!("{name} is fastest at {only}; the other values are slower"),
        best => format!("{name} has no clear best setting among {}", list(best)),
    }
}

/// Such as `a, b and c`.
pub fn list(names: &[String]) -> String {
    match names {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => names.concat(),
    }
}

/// How one contender's speed stands to another's.
pub fn duel(own: &Label, other: &Label, ratio: Ratio) -> String {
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
