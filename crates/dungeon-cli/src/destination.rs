//! Where `gen` and `convert` write their grids.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use dungeon_io::{Format, write_cells};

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
    /// Writes grids, each given as its shape and its cells. If a cell is an error, no file appears.
    pub fn write(
        self,
        grids: impl ExactSizeIterator<Item = ((usize, usize), impl Iterator<Item = io::Result<i32>>)>,
        out: &mut dyn Write,
    ) -> Result<()> {
        ensure!(
            self.holds_several || grids.len() == 1,
            "the input has {} grids, and such a file holds only one: write .jsonl or .txt",
            grids.len()
        );
        let Some(file) = self.file else { return Ok(write_cells(grids, self.format, out)?) };
        let bar = &Progress::new("{msg} {wide_bar} {percent}%");
        let grids = grids.map(|((rows, cols), cells)| {
            let cells = cells.zip(1..).map(move |(cell, done)| {
                if done % (1 << 20) == 0 {
                    bar.show("writing", done, rows as u64 * cols as u64);
                }
                cell
            });
            ((rows, cols), cells)
        });
        file.write(|sink| write_cells(grids, self.format, sink))
    }
}
