//! The command line, and which module runs each subcommand.

use std::io::{self, Write};

use anyhow::Result;
use clap::{CommandFactory, Parser};
use dungeon_catalog::{Roster, Strategy};

use crate::{check, compare, convert, explain, generate, memory::Limit, solve, strategies};

/// Solves the Dungeon Game: the least starting health that gets a knight across a grid.
#[derive(Parser)]
#[command(name = "dungeon", version, max_term_width = 100)]
#[command(after_help = "Example:\n  dungeon solve '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n\n\
    The exit status is 0 for success, 1 if a check or a comparison fails, and 2 for bad input \
    or usage.")]
enum Command {
    Solve(Limited<solve::Args>),
    Explain(Limited<explain::Args>),
    Compare(Limited<compare::Args>),
    Gen(Limited<generate::Args>),
    Convert(Limited<convert::Args>),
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

// The arguments of a subcommand that keeps to a memory limit.
#[derive(clap::Args)]
struct Limited<A: clap::Args> {
    #[command(flatten)]
    args: A,

    /// The memory limit, such as 500M or 2GiB. It applies separately to an input's text, to its
    /// cells, and to a grid together with its strategy, so reading text can take twice as much
    #[arg(long = "max-memory", value_name = "SIZE", default_value = "8G", value_parser = Limit::parse)]
    limit: Limit,
}

pub fn run(extra: impl IntoIterator<Item = Strategy>) -> Result<()> {
    let roster = &Roster::with(extra).map_err(anyhow::Error::msg)?;
    compare::serve_if_worker(roster);
    let out = &mut io::BufWriter::new(io::stdout());
    match Command::parse() {
        Command::Solve(Limited { args, limit }) => solve::run(&args, roster, limit, out)?,
        Command::Explain(Limited { args, limit }) => explain::run(&args, roster, limit, out)?,
        Command::Compare(Limited { args, limit }) => compare::run(&args, roster, limit, out)?,
        Command::Gen(Limited { args, limit }) => generate::run(&args, limit, out)?,
        Command::Convert(Limited { args, limit }) => convert::run(&args, limit, out)?,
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
