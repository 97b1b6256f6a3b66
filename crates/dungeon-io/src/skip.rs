//! The one rule for text that is not read as cells.
//!
//! It is skipped in silence only if it cannot be data and cannot change the grid. It is refused if
//! it is plainly data or plainly an operation. Anything else is named in a note.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::cell::{self, is_missing, is_number, is_word};

#[derive(Clone, Copy)]
pub enum Verdict {
    Silent,
    /// A note that a line was taken for this.
    Line(&'static str),
    /// A note that code was not run.
    Code,
    Refuse(&'static str),
}

pub const STRAY_ROW: Verdict = Verdict::Refuse("looks like a row, but is outside the grid");
pub const CHANGES: &str =
    "is a repeat expression or other code that changes the grid: write the cells out";

type Pattern = LazyLock<Regex>;

macro_rules! pattern {
    ($pattern:literal) => {
        LazyLock::new(|| Regex::new(concat!("(?x)", $pattern)).expect("the pattern is sound"))
    };
}

/// Punctuation, and names that hold cells and leave them as they are.
static INERT: Pattern = pattern!(
    r#"(?i)^( [\s(){},;=`*"] | \.(\b|$) | \b( np | numpy | pd | torch | dtype | (int|float)\d*
        | (as|to|int)?(arrays?|list)(of)? | of | matrix | tensor | dataframe | vector )\b )*$"#
);

/// The start of a comment that no cell starts with.
static REMARK: Pattern = pattern!(r"^( / | \#\s*$ | \#+\s+[^\#\s] | \#include )");

/// A sentence, or a line of a problem page such as `Output: 7`.
static PROSE: Pattern = pattern!(r"^[,.\s*]* [A-Z][A-Za-z']* ([\s:][^=]*)? $");

/// `n *`, `grid +=` or `-`, and any calls up to the grid. Markdown's stars and dashes do not count.
static LEADING: Pattern = pattern!(
    r"( (^|\n)[^*\n]*[\w)\]] \x20* ( (\*\*?|[+/@%^])=? | -= | -\x20+[\w.]+\( ) \x20* | [-~] )
        [\w.!]* (\([\w.(!\s]*)? $"
);

/// The ends of the calls round a grid, methods that may only copy or transpose it, and then any operation.
static TRAILING: Pattern = pattern!(
    r#"^(,[^()\[{"]*\))?
        ( \s*\) | \s*\.(T\b|transpose|to|as|into|iter|map|collect|copy|clone|unwrap|expect|values)\w* (\([^\[\n]*?\))? )*
        (?<operation> \[ | \s*\.[A-Za-z] | \x20*[*+][^*\r\n] | \x20*([-/%^]|\*\*)\x20*[\d(]
            | \x20*[-/@]\x20*[a-z]\w*\x20*([^\w\x20]|$) )?"#
);

/// `// 7` is a comment, or in Python a division.
static SLASHES: Pattern = pattern!(r"^\x20* //\x20*[-\w.]+ \x20*([\r\n]|$)");

/// The size in `int grid[3][4] =` or `[3][4]int`.
static DECLARED: Pattern = pattern!(r"\[(\d+)\]\[(\d+)\] \s* (=\s*|\w*) $");

/// The first numbers and words of `text`, whatever parts them.
pub fn pieces(text: &str) -> impl Iterator<Item = &str> + Clone {
    let parts = |c| cell::is_space(c) || cell::BARS.contains(&c) || "[]{}(),;\"".contains(c);
    text.split(parts).filter(|piece| !piece.is_empty()).take(64)
}

pub fn is_mostly_numbers(text: &str) -> bool {
    let count = |is: fn(&str) -> bool| pieces(text).filter(|piece| is(piece)).count();
    count(is_number) > count(is_word)
}

/// Whether the text could be a row, with a label or without.
fn may_be_row(text: &str) -> bool {
    let last = text.trim_end_matches([']', '}']).rsplit_once([',', ';', '\t', '[']);
    is_mostly_numbers(text) || last.is_some_and(|(_, last)| is_number(last.trim()))
}

/// Whether the line is blank, a Markdown fence or a `#` comment. Labels and a spreadsheet's errors
/// start with `#` too, and have no space after it.
pub fn is_aside(line: &str) -> bool {
    let line = line.trim_matches(cell::is_space);
    let is_fence = |tag: &str| tag.chars().all(char::is_alphabetic);
    let is_row = || may_be_row(line) || pieces(line).all(is_missing);
    match line.strip_prefix('#').map(|text| text.trim_start_matches('#').chars().next()) {
        None => line.is_empty() || line.strip_prefix("```").is_some_and(is_fence),
        Some(None | Some(' ' | '-')) => true,
        Some(Some(next)) => !",;\t".contains(next) && !is_row(),
    }
}

/// A line that starts as a comment may be a row that was put aside, or one with a damaged cell.
pub fn comment(line: &str) -> Verdict {
    let is_plain = REMARK.is_match(line) && !may_be_row(line.trim_start_matches(['#', '/', '*']));
    if is_plain { Verdict::Silent } else { Verdict::Line("a comment") }
}

/// A line, or the part of one, beside grids in brackets. Code can change a grid only if it stands
/// below it. Where a grid is a line by itself, as in JSON Lines, any other line may have been one.
pub fn line<'a>(line: &'a str, is_below: bool, is_list: bool) -> Verdict {
    let code = |line: &'a str, comment| line.split(comment).next().unwrap_or(line).trim();
    let line = ["//", "/*", " #"].into_iter().fold(line, code);
    let least = if line.contains(['[', '{']) { 1 } else { 2 };
    if pieces(line).count() >= least && pieces(line).all(is_number) {
        STRAY_ROW
    } else if is_missing(line) {
        Verdict::Refuse("is no grid")
    } else if line.ends_with([':', '=']) || INERT.is_match(line) {
        Verdict::Silent
    } else if is_below && !PROSE.is_match(line) && !is_number(line) {
        Verdict::Code
    } else if is_list || is_mostly_numbers(line) || pieces(line).any(is_missing) {
        Verdict::Line("text")
    } else {
        Verdict::Silent
    }
}

/// Whether the grid between `before` and `after` is plainly operated on.
pub fn is_operand(before: &str, after: &str) -> bool {
    let lead = before.rsplit([':', ',']).next().filter(|lead| !lead.trim().is_empty());
    lead.is_some_and(|lead| LEADING.is_match(lead))
        || (!is_next(after)
            && TRAILING.captures(after).is_some_and(|it| it.name("operation").is_some()))
        || (after.starts_with('\'') && !before.contains('\''))
}

/// The code on each side of a grid of this `shape` that may make another of it. C fills a declared
/// size with zeros, and a transpose has the same answer but other routes.
pub fn doubts<'a>(before: &'a str, shape: [usize; 2], after: &'a str) -> [Option<&'a str>; 3] {
    let declared = before.contains("][").then(|| DECLARED.captures(before)).flatten();
    let declared = declared.filter(|size| [size[1].parse(), size[2].parse()] != shape.map(Ok));
    let declared = declared.and_then(|size| Some(size.get(0)?.as_str()));
    if is_next(after) {
        return [declared, None, None];
    }
    let (calls, rest) = after.split_at(TRAILING.find(after).map_or(0, |calls| calls.end()));
    [declared, calls.matches(".T").next(), SLASHES.find(rest).map(|code| code.as_str())]
}

/// Whether another grid or the end of an object comes next: the quick way out for JSON Lines.
fn is_next(after: &str) -> bool {
    after.trim_start().starts_with(['[', '{', '}']) && !after.starts_with('[')
}

/// The name at the end of `before`, which makes a call of the bracket after it.
pub fn call(before: &str) -> (&str, Verdict) {
    let before = before.trim_end().trim_end_matches('.');
    let is_name = |c: char| c.is_alphanumeric() || "_.".contains(c);
    let name = &before[before.trim_end_matches(is_name).len()..];
    (name, if INERT.is_match(name) { Verdict::Silent } else { Verdict::Code })
}
