//! The command line, and which module runs each subcommand.

use std::io::{self, Write};

use anyhow::Result;
use clap::{CommandFactory, Parser};
use dungeon_catalog::{Roster, Strategy};

use crate::{check, compare, convert, explain, generate, solve, strategies};

/// Solves the Dungeon Game: the least starting health that gets a knight across a grid.
#[derive(Parser)]
#[command(name = "dungeon", version, max_term_width = 100)]
#[command(after_help = "Example:\n  dungeon solve '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n\n\
    The exit status is 0 for success, 1 if a check or a comparison fails, and 2 for bad input \
    or usage.")]
enum Command {
    Solve(solve::Args),
    Explain(explain::Args),
    Compare(compare::Args),
    Gen(generate::Args),
    Convert(convert::Args),
    Check(check::Args),
    /// List the strategies, with the time and memory that each takes
    #[command(after_help = "Example:\n  dungeon strategies")]
    Strategies,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  dungeon completions bash > ~/.local/share/bash-completion/completions/dungeon"
    )]
    Completions {
        /// The shell that will load the script
        shell: clap_complete::Shell,
    },
}

/// This is not generic, so that a program with its own strategies does not compile it again.
pub fn run(extra: Vec<Strategy>) -> Result<()> {
    let roster = &Roster::with(extra).map_err(anyhow::Error::msg)?;
    dungeon_measure::race::serve_if_asked(roster);
    let out = &mut io::BufWriter::new(io::stdout());
    match Command::parse() {
        Command::Solve(args) => solve::run(&args, roster, out)?,
        Command::Explain(args) => explain::run(&args, roster, out)?,
        Command::Compare(args) => compare::run(&args, roster, out)?,
        Command::Gen(args) => generate::run(&args, out)?,
        Command::Convert(args) => convert::run(&args, out)?,
        Command::Check(args) => check::run(&args, out)?,
        Command::Strategies => strategies::list(roster, out)?,
        Command::Completions { shell } => {
            // Generating straight into a closed pipe would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "dungeon", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(out.flush()?)
}
