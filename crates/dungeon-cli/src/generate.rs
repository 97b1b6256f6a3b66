//! `dungeon gen`. The cells are written as they are drawn, so no grid is held.

use std::{io::Write, iter, ops::RangeInclusive};

use anyhow::{Result, anyhow};
use dungeon_catalog::Shape;
use dungeon_io::Format;
use dungeon_testkit::{Pattern, cells_in};

use crate::{
    args, destination,
    memory::{DEFAULT_LIMIT, Limit},
    output::{self, float},
};

/// Write a random grid
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dungeon gen 200x300 --pattern corridor --seed 7 -o level.csv")]
pub struct Args {
    /// The size of the grid, such as 200x300. One number means a square
    #[arg(value_name = "ROWSxCOLS")]
    shape: Shape,

    /// How the cells are drawn. Those of mixed are from -1000 to 200, and those of uniform from -1000
    /// to 1000
    #[arg(long, value_name = "NAME", value_parser = args::pattern(), default_value_t)]
    pattern: Pattern,

    /// Draw the cells evenly from a range instead, such as -9..9. Both ends are included
    #[arg(long, value_name = "LOW..HIGH", value_parser = args::range, allow_hyphen_values = true, conflicts_with = "pattern")]
    range: Option<RangeInclusive<i32>>,

    /// The same seed always gives the same grid
    #[arg(long, value_name = "N", default_value_t)]
    seed: u64,

    #[command(flatten)]
    destination: destination::Args,

    /// Refuse to print a grid whose cells would take more memory than this, such as 500M or 2GiB.
    /// With -o there is no limit
    #[arg(long = "max-memory", value_name = "SIZE", default_value = DEFAULT_LIMIT, value_parser = Limit::parse)]
    limit: Limit,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let Shape { rows, cols } = args.shape;
    dungeon_core::check_shape(rows, cols)?;
    let destination = args.destination.open()?;
    match &destination.file {
        Some(file) => file.ensure_space(args.bytes(destination.format))?,
        None => args
            .limit
            .allow_grid(args.shape)
            .map_err(|why| anyhow!("{why}, or write it with -o FILE"))?,
    }
    destination.write(iter::once(((rows, cols), destination::blocks(args.cells(rows, cols)))), out)
}

impl Args {
    fn cells(&self, rows: usize, cols: usize) -> Box<dyn Iterator<Item = i32>> {
        match self.range.clone() {
            Some(range) => Box::new(cells_in(range, self.seed).take(rows.saturating_mul(cols))),
            None => Box::new(self.pattern.cells(rows, cols, self.seed)),
        }
    }

    /// About the size of the file. That of text is judged from a small grid of the same kind.
    fn bytes(&self, format: Format) -> u64 {
        let Shape { rows, cols } = self.shape;
        let (height, width) = (rows.min(256), cols.min(256));
        let text = self.cells(height, width).map(|cell| cell.to_string().len() + 1);
        let cell = float(text.sum::<usize>()) / float(height * width);
        let row = match format {
            Format::Npy => 4.0 * float(cols),
            Format::Bracketed => cell * float(cols) + 2.0,
            _ => cell * float(cols),
        };
        output::whole(row * float(rows))
    }
}
