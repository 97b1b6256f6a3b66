//! Messages, tables, units, progress and files.

use std::{
    fmt::Display,
    io::{self, Write},
    ops::Range,
    path::Path,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use atomic_write_file::AtomicWriteFile;
use comfy_table::{CellAlignment, Row, Table, presets};
pub use dungeon_draw::units::{NANOS, at_least, at_most, elide, multiple, plain, scaled, size};
pub use dungeon_measure::{float, whole};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use serde::Serialize;

use crate::status::Status;

fn tell(kind: &str, message: impl Display) {
    let text = format!("{message:#}").lines().map(plain).join("\n");
    // If standard error is closed, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{kind}: {text}");
}

pub fn note(message: impl Display) {
    tell("note", message);
}

pub fn warn(message: impl Display) {
    tell("warning", message);
}

/// The command may go on, but it will end with this `status` or a worse one.
pub fn fail(status: Status, message: impl Display) {
    status.record();
    tell("error", message);
}

pub fn error(message: impl Display) {
    fail(Status::Refused, message);
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub fn path(path: &Path) -> String {
    plain(&path.to_string_lossy())
}

/// Text from outside as a cell of CSV, which a spreadsheet will not take for a formula.
pub fn spreadsheet_text(text: &str) -> String {
    let quote = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{quote}{}", plain(text))
}

pub fn json_line(value: &impl Serialize, out: &mut impl Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A table with no borders, whose `numeric` columns are aligned right.
pub fn table(
    header: impl Into<Row>,
    rows: impl IntoIterator<Item = impl Into<Row>>,
    numeric: Range<usize>,
) -> Table {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if numeric.contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
}

/// A progress bar that appears on a terminal once the work has taken more than a moment.
/// Dropping it clears the bar.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("a valid template");
        Self(ProgressBar::no_length().with_style(style))
    }

    pub fn show(&self, message: impl Display, done: u64, total: u64) {
        // Nothing is drawn until the bar is first changed.
        if self.0.elapsed() >= Duration::from_millis(300) {
            self.0.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            self.0.set_message(message.to_string());
        }
    }
}

/// A file that appears whole or not at all. Opening it early finds a bad path before long work.
pub struct NewFile {
    file: AtomicWriteFile,
    failure: String,
}

impl NewFile {
    pub fn open(target: &Path) -> Result<Self> {
        let failure = format!("cannot write {}", path(target));
        match target.metadata() {
            Ok(existing) => {
                ensure!(existing.is_file(), "{failure}: it is not a regular file");
                ensure!(!existing.permissions().readonly(), "{failure}: it is read-only");
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error).context(failure),
        }
        // Write through links, also to a file that is not there yet. A loop was refused above.
        let mut target = target.to_path_buf();
        while let Ok(next) = target.read_link() {
            target.set_file_name(next);
        }
        Ok(Self { file: AtomicWriteFile::open(target).with_context(|| failure.clone())?, failure })
    }

    /// Opens the file that a flag names, if it was given. The ending is checked because
    /// `--html grid.csv` would otherwise overwrite the grid.
    pub fn ending_in(ends: &[&str], target: Option<&Path>) -> Result<Option<Self>> {
        let Some(target) = target else { return Ok(None) };
        let end = target.extension().unwrap_or_default();
        let fits = ends.iter().any(|allowed| end.eq_ignore_ascii_case(allowed));
        ensure!(fits, "cannot write {}: its name must end in .{}", target.display(), ends[0]);
        Self::open(target).map(Some)
    }

    /// Refuses about so many `bytes` if the disk is known to have less room.
    #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix is asked"))]
    pub fn ensure_space(&self, bytes: u64) -> Result<()> {
        #[cfg(unix)]
        if let Ok(disk) = nix::sys::statvfs::fstatvfs(self.file.as_file())
            && disk.blocks() > 0
        {
            let free = whole(float(disk.blocks_available()) * float(disk.fragment_size()));
            ensure!(
                bytes <= free,
                "{}: it would take about {}, and the disk has only {} free",
                self.failure,
                at_least(bytes),
                at_most(free)
            );
        }
        Ok(())
    }

    pub fn write(mut self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        contents(&mut self.file).and_then(|()| self.file.commit()).context(self.failure)
    }
}
