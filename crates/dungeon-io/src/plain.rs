//! The fast path for every text format: rows of plain integers, punctuated like the row before.
//!
//! A format's own parser reads one row and offers its text as a sample, such as `[1, -2, 3],`.
//! The rows that differ from it only in their digits, signs and padding would be read the same way,
//! so they are read here. The first row that differs in any other way goes back to that parser,
//! which alone gives errors.

use std::{collections::VecDeque, hint::select_unpredictable, iter, thread};

use itertools::Itertools;

use crate::{collector::Collector, text::Text};

/// The bytes of text that a thread takes. Threads start once so many have been plain, and take no
/// longer rows, since each holds a copy of its cells.
const CHUNK: usize = 1 << 19;
/// One thread stores all the cells, and it keeps up with no more than this many that parse.
const THREADS: usize = 4;

/// Reads rows from `rest`, up to row `last` at most, and returns what is left of it. The sample is
/// the text from the `row` just ended to `rest`. If it `has_label`, every row starts with letters or
/// digits that are no cell.
pub fn read<'a>(
    collector: &mut Collector,
    row: &str,
    rest: &'a str,
    has_label: bool,
    last: usize,
) -> &'a str {
    let sample = collector.text.until(row, rest);
    let mut at = 0;
    // Tiny grids gain nothing.
    if collector.cells.len() >= 64
        && let Some(pattern) = Pattern::of(sample, rest, has_label, collector.cols)
    {
        let mut may_share = sample.len() < CHUNK;
        while collector.rows < last
            && collector.reserve(collector.cols).is_ok()
            && let Some(end) = pattern.row(at, &mut collector.cells)
        {
            at = end;
            collector.rows += 1;
            if may_share && at > CHUNK {
                at = pattern.share(at, last, collector);
                may_share = false;
            }
        }
        collector.cells.truncate(collector.rows * collector.cols);
    }
    &rest[at..]
}

/// What stands around the cells of a row. Spaces may be added before a row and before a cell.
struct Pattern<'a> {
    /// The text after the sample.
    text: &'a [u8],
    open: &'a str,
    gap: &'a str,
    close: &'a str,
    has_label: bool,
    cols: usize,
}

impl<'a> Pattern<'a> {
    fn of(sample: &'a str, rest: &'a str, has_label: bool, cols: usize) -> Option<Self> {
        let sample = sample
            .trim_start_matches(' ')
            .trim_start_matches(|char: char| has_label && char.is_alphanumeric());
        // The sample must be plain itself: numbers, with the same marks between each two.
        let mut marks = sample.split(|char: char| char == '-' || char.is_ascii_digit());
        let (open, close) =
            (marks.next()?.trim_end_matches(' '), marks.next_back()?.trim_end_matches(' '));
        let mut gaps = marks.filter(|gap| !gap.is_empty()).map(|gap| gap.trim_end_matches(' '));
        let gap = gaps.next().unwrap_or(",");
        let is_mark = |char| " \t\r\n,;|[]{}()".contains(char);
        let is_plain = [open, gap, close].iter().all(|marks| marks.chars().all(is_mark));
        if !is_plain || gaps.any(|other| other != gap) {
            return None;
        }
        let [gap, close] = [gap, close].map(|marks| if marks.is_empty() { " " } else { marks });
        Some(Self { text: rest.as_bytes(), open, gap, close, has_label, cols })
    }

    /// Adds the row that starts `at` to `cells`, and returns its end. If it is not plain, what was
    /// added must be dropped.
    fn row(&self, mut at: usize, cells: &mut Vec<i32>) -> Option<usize> {
        at = past_spaces(self.text, at);
        if self.has_label {
            let len = self.text[at..].iter().position(|byte| !byte.is_ascii_alphanumeric());
            at += len.filter(|&len| len > 0)?;
        }
        at = self.past(self.open, at)?;
        let len = cells.len();
        cells.resize(len + self.cols, 0);
        let (last, others) = cells[len..].split_last_mut()?;
        for other in others {
            (*other, at) = cell(self.text, at)?;
            at = self.past(self.gap, at)?;
        }
        (*last, at) = cell(self.text, at)?;
        self.past(self.close, at)
    }

    /// The end of `marks`, if they stand `at` this place. They are too short for a call to compare.
    fn past(&self, marks: &str, at: usize) -> Option<usize> {
        marks.bytes().try_fold(at, |at, mark| (self.text.get(at) == Some(&mark)).then_some(at + 1))
    }

    /// Reads from `start` on several threads, up to row `last` at most, and returns where it ended.
    ///
    /// The text is cut into chunks, each at what looks like the end of a row, and a thread parses each.
    /// This thread stores them in order, up to the first that is not plain rows from end to end.
    fn share(&self, start: usize, last: usize, collector: &mut Collector) -> usize {
        let cuts = iter::successors(Some(start), |cut| {
            let more = memchr::memmem::find(self.text.get(cut + CHUNK..)?, self.close.as_bytes())?;
            Some(cut + CHUNK + more + self.close.len())
        });
        let parse = |(mut at, end), mut cells| {
            while at < end {
                at = self.row(at, &mut cells)?;
            }
            (at == end).then_some((end, cells))
        };
        thread::scope(|scope| {
            let mut chunks = cuts.tuple_windows();
            // A thread takes over an emptied buffer, whose pages are already mapped.
            let mut spawn = |buffer| {
                let chunk = chunks.next()?;
                thread::Builder::new().spawn_scoped(scope, move || parse(chunk, buffer)).ok()
            };
            let mut running: VecDeque<_> = (0..THREADS).map(|_| spawn(Vec::new())).collect();
            let mut at = start;
            while let Some(Some(thread)) = running.pop_front()
                && let Ok(Some((end, mut cells))) = thread.join()
                && let rows = collector.rows + cells.len() / self.cols
                && rows <= last
                && collector.reserve(cells.len()).is_ok()
            {
                collector.cells.append(&mut cells);
                collector.rows = rows;
                at = end;
                running.push_back(spawn(cells));
            }
            at
        })
    }
}

/// The least number with so many digits. A leading zero is not plain, since it may mean octal,
/// decimals or thousands.
const LEAST: [i32; 9] = [i32::MAX, 0, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];

/// The integer `at` this place, and its end. No branch depends on its sign or, up to seven bytes, on
/// its length. With such branches, as libraries have them, small cells take twice as long.
#[inline(always)]
fn cell(text: &[u8], at: usize) -> Option<(i32, usize)> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let at = past_spaces(text, at);
    let near = text[at..].first_chunk::<12>()?;
    // A digit becomes its value, and a minus a leading zero. Any other byte gets its top bit set in
    // `others`.
    let is_negative = near[0] == b'-';
    let minus = u64::from(b'-' ^ b'0') * u64::from(is_negative);
    let bytes = u64::from_le_bytes(*near.first_chunk()?) ^ (EACH * 0x30) ^ minus;
    let others = (bytes.wrapping_add(EACH * 0x76) | bytes) & (EACH * 0x80);
    let mut len = others.trailing_zeros() as usize / 8;

    // With the last digit in the top byte, each product joins neighbours: twos, fours, all eight.
    let digits = bytes.wrapping_shl(64 - others.trailing_zeros() / 8 * 8);
    let twos = digits.wrapping_mul(10 << 8 | 1) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_ffff_0000_ffff;
    let mut size = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i32;
    if len == 0 || size < LEAST[len - usize::from(is_negative)] {
        return None;
    }
    while (8..12).contains(&len) && near[len].is_ascii_digit() {
        size = size.checked_mul(10)?.checked_add(i32::from(near[len] - b'0'))?;
        len += 1;
    }
    Some((select_unpredictable(is_negative, -size, size), at + len))
}

fn past_spaces(text: &[u8], mut at: usize) -> usize {
    while text.get(at) == Some(&b' ') {
        at += 1;
    }
    at
}
