//! `dungeon gen`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use dungeon_io::Format;
use dungeon_testkit::Pattern;

use crate::{
    args::{self, Shape},
    memory::Limit,
    output::{self, NewFile},
};

#[derive(clap::Args)]
pub struct Args {
    /// The shape; one number means a square
    #[arg(value_name = "ROWSxCOLS")]
    shape: Shape,

    /// The kind of cells
    #[arg(long, value_name = "NAME", value_parser = args::pattern(), default_value_t)]
    pattern: Pattern,

    /// The same seed always gives the same grid
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// A .json, .csv, .txt (judge) or .npy file [default: JSON on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, limit: Limit, out: &mut impl Write) -> Result<()> {
    let grid = || limit.generate(args.pattern, args.shape, args.seed);
    match args.output.as_deref().filter(|&path| path != Path::new("-")) {
        Some(path) => {
            let (format, file, grid) = (format_of(path)?, NewFile::open(path)?, grid()?);
            file.write(|file| dungeon_io::write(&grid, format, file))
        }
        None => Ok(dungeon_io::write(&grid()?, Format::Bracketed, out)?),
    }
}

fn format_of(path: &Path) -> Result<Format> {
    Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("json" | "jsonl") => Format::Bracketed,
        Some("csv") => Format::Delimited,
        Some("txt" | "in") => Format::Judge,
        Some("npy") => Format::Npy,
        _ => bail!(
            "cannot write {}: its name must end in .json, .csv, .txt or .npy",
            output::path(path)
        ),
    })
}
