//! Printing a comparison in each format, as far as possible while it goes on.

use std::io::{self, Write};

use dungeon_draw::chart::Charts;
use dungeon_measure::race::{Race, Series};

use super::{document::Format, records, report, tables};

pub struct Printer<W> {
    pub format: Format,
    /// How many races are printed.
    pub printed: usize,
    pub out: W,
}

impl<W: Write> Printer<W> {
    /// Prints the races that are new. Records take their growth from the `series`.
    pub fn catch_up(&mut self, races: &[Race], series: &[Series]) -> io::Result<()> {
        for race in &races[self.printed..] {
            let is_first = self.printed == 0;
            let text = match self.format {
                Format::Table | Format::Markdown => {
                    let title = self.format.heading(&tables::title(race));
                    title + &tables::race(self.format, race, is_first)
                }
                Format::Html => String::new(),
                Format::Csv | Format::Json => records::race(self.format, race, series, is_first)?,
            };
            self.out.write_all(text.as_bytes())?;
            self.printed += 1;
        }
        self.out.flush()
    }

    /// Prints the rest. The `verdicts` are sentences on the comparison as a whole.
    pub fn finish(
        mut self,
        races: &[Race],
        series: &[Series],
        verdicts: Vec<String>,
        charts: Option<&Charts>,
    ) -> io::Result<()> {
        self.catch_up(races, series)?;
        let text = match self.format {
            Format::Table | Format::Markdown => {
                tables::ending(self.format, races, series, verdicts)
            }
            Format::Html => report::page(races, series, verdicts, charts),
            Format::Csv => return Ok(()),
            Format::Json => "\n]".into(),
        };
        writeln!(self.out, "{}", text.trim_end())?;
        self.out.flush()
    }
}
