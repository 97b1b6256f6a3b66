//! From an argument to its grids.

use std::{
    ffi::{OsStr, OsString},
    io::{self, IsTerminal},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result, bail};
use clap::ValueEnum;
use dungeon_core::Grid;
use dungeon_io::{Format, Reader};

use crate::{memory::Limit, output};

pub const HELP: &str = "A file, - for standard input, or the grid itself";

/// How to read a file that could be read in two ways.
#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct Options {
    /// Read this kind of file, instead of telling by content
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,

    /// The first line of a delimited file is a header
    #[arg(long, overrides_with = "no_header")]
    header: bool,

    /// The first line of a delimited file is a row
    #[arg(long)]
    no_header: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum InputFormat {
    #[value(aliases = ["json", "jsonl"])]
    Bracketed,
    #[value(aliases = ["csv", "tsv"])]
    Delimited,
    Judge,
    Npy,
}

/// The grids of one argument.
pub struct Loaded {
    /// What to call them in a message.
    pub name: String,
    pub grids: Vec<Grid>,
}

impl Options {
    /// Reads `argument`, or standard input if there is none, and prints the reader's notes.
    pub fn load(&self, argument: Option<&OsStr>, limit: Limit) -> Result<Loaded> {
        if argument.is_none() && io::stdin().is_terminal() {
            bail!(
                "no grid given: name a file, pipe one in, or write it out, as in '[[-2,-3,3],[-5,-10,1]]'"
            );
        }
        let bar = output::Progress::new("{msg} {wide_bar} {decimal_bytes}");
        let progress = move |stage, done, total| bar.show(stage, done, total);
        let reader = self.reader(limit).progress(Arc::new(progress));
        let (name, input) = match argument.filter(|&argument| argument != "-") {
            None => {
                if io::stdin().is_terminal() {
                    output::note("type or paste a grid, then end the input (Ctrl-D)");
                }
                ("standard input".into(), reader.read(io::stdin().lock()))
            }
            Some(text) if is_literal(text) => {
                ("the grid given".into(), reader.read(text.as_encoded_bytes()))
            }
            Some(path) => (output::path(path.as_ref()), reader.read_file(path)),
        };
        // This clears the bar.
        drop(reader);
        let input = input.with_context(|| name.clone())?;
        input.notes.iter().for_each(|note| output::note(format_args!("{name}: {note}")));
        Ok(Loaded { name, grids: input.grids })
    }

    /// Whether an `.npy` file would be read as one.
    pub fn allow_npy(&self) -> bool {
        matches!(self.input_format, None | Some(InputFormat::Npy))
    }

    fn reader(&self, limit: Limit) -> Reader {
        let mut reader = Reader::new().max_memory(limit.0);
        if self.header || self.no_header {
            reader = reader.header(self.header);
        }
        match self.input_format {
            Some(InputFormat::Bracketed) => reader.format(Format::Bracketed),
            Some(InputFormat::Delimited) => reader.format(Format::Delimited),
            Some(InputFormat::Judge) => reader.format(Format::Judge),
            Some(InputFormat::Npy) => reader.format(Format::Npy),
            None => reader,
        }
    }
}

/// Refuses a grid that the shell has cut up at its spaces.
pub fn refuse_pieces(arguments: &[OsString]) -> Result<()> {
    let is_open = |argument: &OsString| {
        let text = argument.to_string_lossy();
        is_literal(argument) && text.matches('[').count() > text.matches(']').count()
    };
    let is_tail = |argument: &OsString| !argument.to_string_lossy().starts_with("[[");
    if arguments.windows(2).any(|pair| is_open(&pair[0]) && is_tail(&pair[1])) {
        bail!(
            "the shell has cut the grid at its spaces: put it in quotes, as in '[[1, 2], [3, 4]]'"
        );
    }
    Ok(())
}

/// Whether the argument is no file and does not look like the name of one. A bare number could be
/// either, and is taken for a name.
fn is_literal(argument: &OsStr) -> bool {
    let (path, text) = (Path::new(argument), argument.to_string_lossy());
    let has_extension = path
        .extension()
        .is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    let is_numbers = !text.contains(char::is_alphabetic) && text.contains([',', ';', ' ', '\t']);
    !path.exists()
        && (text.contains('\n') || is_numbers || (text.contains(['[', '{', '(']) && !has_extension))
}
