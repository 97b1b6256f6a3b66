//! Numbers and names as people read them.

use dungeon_measure::float;

/// Text from outside, with nothing in it that a terminal would obey or XML would reject.
pub fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// At most `most` characters of `text`: its start and its end.
pub fn elide(text: &str, most: usize) -> String {
    let mut chars: Vec<_> = text.chars().collect();
    if chars.len() > most {
        chars.splice(most / 3..=chars.len() - (most - most / 3), ['…']);
    }
    chars.into_iter().collect()
}

/// A number to three digits, in the largest of `units` that keeps it at 1 or more. Each unit is a
/// thousand of the last.
pub fn scaled(value: f64, units: &[&str]) -> String {
    if value >= 999.5 && units.len() > 1 {
        return scaled(value / 1000.0, &units[1..]);
    }
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    // Once it is a number again, it prints without trailing zeros.
    let rounded = format!("{value:.decimals$}").parse().unwrap_or(value);
    format!("{rounded}{}", units[0])
}

pub const BYTES: &[&str] = &[" B", " kB", " MB", " GB", " TB", " PB", " EB"];
pub const NANOS: &[&str] = &[" ns", " µs", " ms", " s"];
pub const COUNT: &[&str] = &["", " k", " M", " G", " T"];

pub fn size(bytes: u64) -> String {
    scaled(float(bytes), BYTES)
}

/// A need, rounded up: it never prints as a limit that it passes, and is enough as a new one.
pub fn at_least(bytes: u64) -> String {
    size(bytes.checked_next_multiple_of(third_digit(bytes)).unwrap_or(bytes))
}

/// A limit, rounded down.
pub fn at_most(bytes: u64) -> String {
    size(bytes - bytes % third_digit(bytes))
}

/// What the last digit that [`size`] shows is worth.
fn third_digit(bytes: u64) -> u64 {
    10_u64.pow(bytes.max(100).ilog10() - 2)
}

/// Two decimals, or as many as show two digits of a small ratio.
pub fn decimals(ratio: f64) -> usize {
    (2..12).find(|&count| ratio >= 0.1_f64.powf(float(count - 1))).unwrap_or(2)
}

/// Such as `1.00x`, `0.0021x` or `≤3.00x`: the cells read, as a multiple of the grid.
pub fn multiple(cells_read: u64, cells: usize, is_upper_bound: bool) -> String {
    let mark = if is_upper_bound { "≤" } else { "" };
    let times = float(cells_read) / float(cells);
    format!("{mark}{times:.*}x", decimals(times))
}
