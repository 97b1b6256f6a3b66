//! A few lines of a program's output, fit to show. Each is indented, and starts with a line break.

use crate::output::plain;

pub const LINES: usize = 20;
const WIDTH: usize = 160;

pub fn head<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let line = |line: &str| {
        let mut line: Vec<_> = plain(&line.trim_end().replace('\t', "    ")).chars().collect();
        if line.len() > WIDTH {
            line.splice(WIDTH / 2..line.len() - WIDTH / 2, " ... ".chars());
        }
        format!("\n    {}", String::from_iter(line))
    };
    lines.take(LINES).map(line).collect()
}

pub fn tail(text: &str) -> String {
    let lines = text.trim_end().lines();
    head(lines.clone().skip(lines.count().saturating_sub(LINES)))
}
