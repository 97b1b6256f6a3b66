//! The values that several subcommands take.

use std::{ops::RangeInclusive, time::Duration};

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use dungeon_testkit::Pattern;

/// Parses the name of one of `all`, and lists them in the help.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(&'static T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(name)).try_map(move |text| {
        all.iter().find(|item| name(item) == text).copied().ok_or("no such name")
    })
}

pub fn pattern() -> impl TypedValueParser<Value = Pattern> {
    one_of(Pattern::ALL, |pattern| pattern.name())
}

pub fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1024)
}

pub fn timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime::parse_duration(text).ok());
    time.filter(|time| !time.is_zero()).ok_or("a time is above zero, such as 2s or 500ms")
}

/// Ten seconds, or a second for each million cells if that is more.
pub fn default_timeout(cells: usize) -> Duration {
    Duration::from_secs((cells as u64 / 1_000_000).max(10))
}

pub fn range(text: &str) -> Result<RangeInclusive<i32>, &'static str> {
    let (low, high) = text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or_default();
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        (Ok(_), Ok(_)) => Err("the lower end comes first, as in -9..9"),
        _ => Err("a range is LOW..HIGH, such as -9..9, with ends from -2147483648 to 2147483647"),
    }
}
