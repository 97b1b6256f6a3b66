//! Printing a comparison in each format, as far as possible while it goes on.

use std::io::{self, Write};

use dungeon_draw::chart::Charts;
use dungeon_measure::{machine::Machine, race::Race};

use super::{document::Block, records, report, tables};

/// With more races than this there is no summary, which nobody could read, and so no growth.
pub const MOST_RACES: usize = 100;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Markdown,
    Html,
    Csv,
    Json,
}

pub struct Printer<W> {
    format: Format,
    machine: Machine,
    /// How many races there will be, and how many are printed.
    total: usize,
    printed: usize,
    out: W,
}

impl<W: Write> Printer<W> {
    pub fn new(format: Format, total: usize, out: W) -> Self {
        Self { format, machine: Machine::this(), total, printed: 0, out }
    }

    /// Prints what it can of the races so far. A record must wait for the growth that it holds.
    pub fn update(&mut self, races: &[Race]) -> io::Result<()> {
        let is_record = matches!(self.format, Format::Csv | Format::Json);
        if is_record && self.total <= MOST_RACES { Ok(()) } else { self.catch_up(races) }
    }

    /// Prints the rest. The `verdicts` are sentences on the comparison as a whole.
    pub fn finish(
        mut self,
        races: &[Race],
        verdicts: Vec<String>,
        charts: Option<&Charts>,
    ) -> io::Result<()> {
        self.catch_up(races)?;
        match self.format {
            Format::Table | Format::Markdown => {
                let few = self.few(races);
                let mut blocks = tables::summary(few);
                blocks.push(tables::key(races, &self.machine));
                let verdicts = [tables::conclusions(few), verdicts].concat();
                if !verdicts.is_empty() {
                    blocks.push(Block::Sentences(verdicts));
                }
                self.blocks(&blocks)?;
            }
            Format::Html => {
                let page = report::page(races, verdicts, charts, &self.machine);
                self.out.write_all(page.as_bytes())?;
            }
            Format::Csv => {}
            Format::Json => writeln!(self.out, "\n]")?,
        }
        self.out.flush()
    }

    /// The races, if they are few enough to be summed up.
    fn few<'a>(&self, races: &'a [Race]) -> &'a [Race] {
        if self.total <= MOST_RACES { races } else { &[] }
    }

    fn catch_up(&mut self, races: &[Race]) -> io::Result<()> {
        for race in &races[self.printed..] {
            let is_first = self.printed == 0;
            match self.format {
                Format::Table | Format::Markdown => {
                    self.blocks(&tables::race(race, is_first))?;
                    writeln!(self.out)?;
                }
                Format::Html => {}
                Format::Csv => {
                    self.out.write_all(&records::csv(race, &self.machine, is_first)?)?;
                }
                Format::Json => {
                    let items = records::json(race, &self.machine)?;
                    write!(self.out, "{}{items}", if is_first { '[' } else { ',' })?;
                }
            }
            self.printed += 1;
        }
        self.out.flush()
    }

    fn blocks(&mut self, blocks: &[Block]) -> io::Result<()> {
        let write = if self.format == Format::Markdown { Block::markdown } else { Block::text };
        writeln!(self.out, "{}", blocks.iter().map(write).collect::<Vec<_>>().join("\n\n"))
    }
}
