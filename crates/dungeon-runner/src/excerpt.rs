//! A few lines of a program's output. Each is indented, and starts with a line break.

use itertools::Itertools;

const LINES: usize = 20;
const WIDTH: usize = 200;

/// The first few lines.
pub fn head<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let line = |line: &str| format!("\n    {:.WIDTH$}", line.trim_end().replace('\t', "    "));
    lines.take(LINES).map(line).collect()
}

/// The last few lines.
#[must_use]
pub fn tail(text: &str) -> String {
    head(text.trim_end().lines().tail(LINES))
}
