//! Where `gen` and `convert` write their grids.

use std::{
    io::{self, Write},
    iter,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use dungeon_io::{Format, write_blocks};
use itertools::Itertools;

use crate::output::{self, NewFile, Progress};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The file to write. Its extension picks the format: .json, .jsonl, .csv, .txt (a judge's
    /// input) or .npy [default: JSON on standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

pub struct Destination {
    pub format: Format,
    /// Whether it may hold more than one grid.
    holds_several: bool,
    /// `None` for standard output.
    pub file: Option<NewFile>,
}

impl Args {
    pub fn open(&self) -> Result<Destination> {
        let Some(path) = self.output.as_deref().filter(|&path| path != Path::new("-")) else {
            return Ok(Destination { format: Format::Bracketed, holds_several: true, file: None });
        };
        let (format, holds_several) =
            match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
                Some("json") => (Format::Bracketed, false),
                Some("jsonl") => (Format::Bracketed, true),
                Some("csv") => (Format::Delimited, false),
                Some("txt" | "in") => (Format::Judge, true),
                Some("npy") => (Format::Npy, false),
                _ => bail!(
                    "cannot write {}: its name must end in .json, .jsonl, .csv, .txt or .npy",
                    output::path(path)
                ),
            };
        Ok(Destination { format, holds_several, file: Some(NewFile::open(path)?) })
    }
}

impl Destination {
    /// Writes grids, each given as its shape and its cells in blocks. If a block is an error, no
    /// file appears.
    pub fn write<Blocks: Iterator<Item = io::Result<Vec<i32>>>>(
        self,
        grids: impl ExactSizeIterator<Item = ((usize, usize), Blocks)>,
        out: &mut dyn Write,
    ) -> Result<()> {
        ensure!(
            self.holds_several || grids.len() == 1,
            "the input has {} grids, and such a file holds only one: write .jsonl or .txt",
            grids.len()
        );
        let Some(file) = self.file else { return Ok(write_blocks(grids, self.format, out)?) };
        let bar = &Progress::new("{msg} {wide_bar} {percent}%");
        let grids = grids.map(|((rows, cols), blocks)| {
            let mut done = 0;
            let blocks = blocks.inspect(move |block| {
                if done > 0 {
                    bar.show("writing", done, rows as u64 * cols as u64);
                }
                done += block.as_ref().map_or(0, Vec::len) as u64;
            });
            ((rows, cols), blocks)
        });
        file.write(|sink| write_blocks(grids, self.format, sink))
    }
}

/// Gathers cells into blocks that fit in the cache.
pub fn blocks(mut cells: impl Iterator<Item = i32>) -> impl Iterator<Item = io::Result<Vec<i32>>> {
    iter::repeat_with(move || cells.by_ref().take(1 << 16).collect_vec())
        .take_while(|block| !block.is_empty())
        .map(Ok)
}
