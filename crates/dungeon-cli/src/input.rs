//! From an argument to its grids.

use std::{
    ffi::{OsStr, OsString},
    fs::{File, Metadata},
    io::{self, IsTerminal, Read, Seek, SeekFrom},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use clap::ValueEnum;
use dungeon_core::Grid;
use dungeon_io::{Bands, Doubt, Format, ReadError, Reader};
use itertools::Itertools;

use crate::{
    memory::{DEFAULT_LIMIT, Limit},
    output,
};

pub const HELP: &str = "A file, - for standard input, or the grid itself";

/// How to read a file that could be read in two ways, and in how much memory.
#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag")]
pub struct Options {
    /// Read the input as this format, instead of detecting the format from its content
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,

    /// Skip the first line of a CSV or other table, as a header
    #[arg(long, overrides_with = "no_header")]
    header: bool,

    /// Read the first line of a CSV or other table as a row of cells
    #[arg(long)]
    no_header: bool,

    /// Skip the first column of a table, as an index that labels the rows
    #[arg(long, overrides_with = "no_index")]
    index: bool,

    /// Read the first column of a table as cells
    #[arg(long)]
    no_index: bool,

    /// The memory limit, such as 500M or 2GiB. It applies separately to an input's text, to its
    /// cells, and to a grid together with its strategy, so reading text can take twice as much
    #[arg(long = "max-memory", value_name = "SIZE", default_value = DEFAULT_LIMIT, value_parser = Limit::parse)]
    pub limit: Limit,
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

impl Options {
    /// Reads `argument`, or standard input if there is none, and prints the reader's notes. Returns
    /// what to call the input in a message, and its grids.
    pub fn load(&self, argument: Option<&OsStr>) -> Result<(String, Vec<Grid>)> {
        let reader = self.reader();
        let (name, input) = match argument.filter(|&argument| argument != "-") {
            None => {
                if io::stdin().is_terminal() {
                    ensure!(
                        argument.is_some(),
                        "no grid given: name a file, pipe one in, or write it out, as in '[[-2,-3,3],[-5,-10,1]]'"
                    );
                    output::note("type or paste a grid, then end the input (Ctrl-D)");
                }
                ("standard input".into(), reader.read(io::stdin().lock()))
            }
            Some(text) if is_literal(text) => {
                ("the grid given".into(), reader.read(text.as_encoded_bytes()))
            }
            Some(path) => (output::path(path.as_ref()), reader.read_file(path)),
        };
        let input =
            input.map_err(|error| with_flags(error, self.limit)).with_context(|| name.clone())?;
        for note in input.notes {
            output::note(format_args!("{name}: {note}"));
        }
        Ok((name, input.grids))
    }

    /// The name of an `.npy` file with a sound header, and its bands, which are read through `wrap`.
    /// Any other input is left as it was, for the reader to take or refuse.
    pub fn open_npy<R: Read + Seek>(
        &self,
        argument: Option<&OsStr>,
        wrap: impl FnOnce(File, u64) -> R,
    ) -> Option<(String, Bands<R>)> {
        let (None | Some(InputFormat::Npy)) = self.input_format else { return None };
        let (name, mut file) = match argument.filter(|&argument| argument != "-").map(Path::new) {
            // A named pipe is not opened, since that would use up its writer.
            Some(path) if path.is_file() => (output::path(path), File::open(path).ok()?),
            #[cfg(unix)]
            None => {
                let stdin = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
                ("standard input".into(), stdin.ok()?.into())
            }
            _ => return None,
        };
        let len = file.metadata().ok().filter(Metadata::is_file)?.len();
        let start = file.stream_position().ok()?;
        let bands = Bands::new(wrap(file.try_clone().ok()?, len));
        // Standard input shares its position with the copy.
        file.seek(SeekFrom::Start(start)).ok()?;
        Some((name, bands.ok()?))
    }

    fn reader(&self) -> Reader {
        let mut reader = Reader::new().max_memory(self.limit.0);
        if self.header || self.no_header {
            reader = reader.header(self.header);
        }
        if self.index || self.no_index {
            reader = reader.index(self.index);
        }
        if let Some(format) = self.input_format {
            reader = reader.format(match format {
                InputFormat::Bracketed => Format::Bracketed,
                InputFormat::Delimited => Format::Delimited,
                InputFormat::Judge => Format::Judge,
                InputFormat::Npy => Format::Npy,
            });
        }
        reader
    }
}

/// The reader's error, with the flag or command that gets past it.
fn with_flags(error: ReadError, limit: Limit) -> anyhow::Error {
    match error {
        ReadError::TooLarge { enough, .. } => {
            let to =
                enough.map_or(String::new(), |bytes| format!(" to {}", output::at_least(bytes)));
            let streams = "`solve` streams the .npy file that `convert` makes, but not from a pipe";
            anyhow!("the input takes more than {limit}: raise the limit{to}; {streams}")
        }
        ReadError::At { doubt: Some(doubt), .. } => {
            let flags = match doubt {
                Doubt::Header => "say which with --header or --no-header",
                Doubt::Index => "say which with --index or --no-index",
                Doubt::Blocks => "if it is all one grid, give --input-format delimited",
                Doubt::Side => "if it is the side, give --input-format judge",
                _ => "say which with --input-format judge or --input-format delimited",
            };
            anyhow!("{error}; {flags}")
        }
        _ => error.into(),
    }
}

/// Refuses a grid that the shell has cut up at its spaces.
pub fn refuse_pieces(arguments: &[OsString]) -> Result<()> {
    for (argument, next) in arguments.iter().tuple_windows() {
        let text = argument.to_string_lossy();
        let is_open = is_literal(argument) && text.matches('[').count() > text.matches(']').count();
        ensure!(
            !is_open || next.to_string_lossy().starts_with("[["),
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
