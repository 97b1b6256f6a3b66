//! What is being checked, and what it can do with a grid.

use std::{ffi::OsString, process::Command, time::Duration};

use anyhow::{Context, Result, bail};
use dungeon_catalog::teaching::REFERENCE;
use dungeon_core::Grid;
use dungeon_io::Format;
use dungeon_runner::{Build, Harness, Reply, Response};

/// A whole program, or a solution in its harness.
pub trait Subject {
    /// Fails only if it cannot be run here.
    fn ask(&mut self, grid: &Grid) -> Result<Reply>;

    /// Whether a grid that it failed comes out right in a process that has made no other call.
    fn is_right_afresh(&self, _grid: &Grid) -> bool {
        false
    }
}

pub fn is_right(grid: &Grid, reply: &Reply) -> bool {
    matches!(reply.response, Response::Answer(health) if REFERENCE.min_health(grid) == health)
}

/// A solution in its harness: one process that answers grid after grid.
pub struct Solution<'a> {
    pub build: &'a Build,
    pub timeout: Duration,
    /// `None` at first, and after a crash or a timeout.
    pub harness: Option<Harness>,
}

impl Subject for Solution<'_> {
    fn ask(&mut self, grid: &Grid) -> Result<Reply> {
        let mut harness = self.harness.take().map_or_else(|| self.build.start(), Ok)?;
        let reply = harness.ask(grid, self.timeout);
        match &reply.response {
            Response::Answer(_) | Response::NoInteger(_) => self.harness = Some(harness),
            Response::Lacks(what) => bail!("{what}"),
            _ => {}
        }
        Ok(reply)
    }

    fn is_right_afresh(&self, grid: &Grid) -> bool {
        self.build.start().is_ok_and(|mut new| is_right(grid, &new.ask(grid, self.timeout)))
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Form {
    /// One line of JSON, such as [[1,2],[3,4]]
    Json,
    /// The numbers of rows and columns, then one row on each line
    Judge,
    /// The number of cases, which is 1, then the same as judge
    Cases,
}

impl Form {
    fn encode(self, grid: &Grid) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let format = if self == Self::Json { Format::Bracketed } else { Format::Judge };
        dungeon_io::write(grid, format, &mut bytes)?;
        if self == Self::Judge {
            bytes.drain(.."1\n".len());
        }
        Ok(bytes)
    }
}

/// A whole program, started once for each grid.
pub struct Program<'a> {
    pub command: &'a [OsString],
    pub form: Form,
    pub timeout: Duration,
}

impl Program<'_> {
    fn cannot_start(&self) -> String {
        let name = self.command[0].display().to_string();
        let hint = if name.contains(' ') {
            " (give the program and each argument as separate words)"
        } else if Build::takes(name.as_ref()) {
            " (to check a source file, leave out the `--`)"
        } else {
            ""
        };
        format!("cannot start `{name}`{hint}")
    }

    /// Whole lines on how the grid is sent, which is often why the first one fails.
    pub fn hint(&self) -> String {
        let form = match self.form {
            Form::Json => "one line of JSON; `--send judge` and `--send cases` send plain numbers",
            Form::Judge => "`ROWS COLS`, then the rows; `--send cases` puts a count first",
            Form::Cases => "a count, `ROWS COLS`, then the rows; `--send judge` has no count",
        };
        let mut hint = format!(
            "It must read the grid from standard input and print the answer alone. It was sent {form}.\n"
        );
        if let Some(file) = self.command.iter().rfind(|word| Build::takes(word.as_ref())) {
            let file = file.display();
            hint = format!(
                "{hint}If {file} was written for a judge to call, give it alone, with no `--`.\n"
            );
        }
        hint
    }
}

impl Subject for Program<'_> {
    fn ask(&mut self, grid: &Grid) -> Result<Reply> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]);
        dungeon_runner::run(command, self.form.encode(grid)?, self.timeout)
            .with_context(|| self.cannot_start())
    }
}
