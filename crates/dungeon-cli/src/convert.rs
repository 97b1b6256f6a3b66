//! `dungeon convert`.

use std::{
    ffi::OsString,
    fs::File,
    io::{self, Write},
    iter,
    path::Path,
};

use anyhow::{Result, ensure};
use dungeon_core::BandSource;
use dungeon_io::Bands;
use itertools::Itertools;

use crate::{destination, input, memory::Limit};

/// Write the grids of an input in another format
#[derive(clap::Args)]
#[command(after_help = "Example:\n  dungeon convert level.csv -o level.npy\n\n\
    Text is read whole, within --max-memory. An .npy file may be of any size.")]
pub struct Args {
    #[arg(help = input::HELP, value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    #[command(flatten)]
    destination: destination::Args,

    #[command(flatten)]
    options: input::Options,
}

pub fn run(args: &Args, out: &mut impl Write) -> Result<()> {
    let argument = args.input.as_deref();
    let source = argument.filter(|&argument| argument != "-").unwrap_or("/dev/stdin".as_ref());
    if let Some(Ok(target)) = args.destination.output.as_deref().map(Path::canonicalize) {
        ensure!(
            Path::new(source).canonicalize().ok() != Some(target),
            "the output is the input, which would lose all but its cells: write another file"
        );
    }
    let destination = args.destination.open()?;
    if let Some((name, bands)) = args.options.open_npy(argument, |file, _| file) {
        return destination
            .write(iter::once((bands.shape(), blocks(bands, &name, args.options.limit))), out);
    }
    let (_, grids) = args.options.load(argument)?;
    let grids = grids
        .into_iter()
        .map(|grid| (grid.shape(), destination::blocks(grid.into_cells().into_iter())));
    destination.write(grids, out)
}

/// The cells of a file, row after row. Each block is whole rows, or a piece of one.
fn blocks(
    bands: Bands<File>,
    name: &str,
    limit: Limit,
) -> impl Iterator<Item = io::Result<Vec<i32>>> {
    // A block of a file in Fortran order costs a read for each column, so it should be large.
    let best = if bands.is_transposed() { 1 << 23 } else { 1 << 18 };
    let mut bands = bands.untransposed();
    let (rows, cols) = bands.shape();
    let most = usize::try_from(limit.0).unwrap_or(usize::MAX) / bands.cell_memory();
    let most = most.clamp(1, best);
    let cut = |len: usize, step| (0..len).step_by(step).map(move |at| at..len.min(at + step));
    let blocks = cut(rows, (most / cols).max(1)).cartesian_product(cut(cols, most));
    blocks.map(move |(rows, cols)| {
        let mut block = vec![0; rows.len() * cols.len()];
        let read = bands.read_band(rows, cols, &mut block);
        read.map_err(|error| io::Error::other(format!("{name}: {error}")))?;
        Ok(block)
    })
}
