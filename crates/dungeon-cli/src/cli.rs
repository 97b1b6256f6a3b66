//! The command line.

use bytesize::ByteSize;
use clap::{Parser, Subcommand};

use crate::{check, compare, explain, generate, solve};

/// Solves the Dungeon Game: the least starting health that gets a knight across a grid.
#[derive(Parser)]
#[command(name = "dungeon", version, max_term_width = 100)]
#[command(after_help = "Example:\n  dungeon solve '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n\n\
    Exit status: 0 done, 1 a comparison or check failed, 2 bad input or usage.")]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    /// Refuse an input, or a grid and its strategy, that would take more, such as 500M or 2GiB
    #[arg(long, global = true, value_name = "SIZE", default_value = "8G", display_order = 100, value_parser = memory_size)]
    pub max_memory: ByteSize,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print the least starting health for each grid
    #[command(
        after_help = "Examples:\n  dungeon solve --route '[[-2,-3,3],[-5,-10,1],[10,30,-5]]'\n  dungeon solve -s rolling level1.csv level2.npy"
    )]
    Solve(solve::Args),
    /// Show the table of needs, the route, the knight's health on it, and how strategies work
    #[command(
        after_help = "Examples:\n  dungeon explain '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --svg route.svg\n  dungeon gen 400 | dungeon explain -s bisect,checkpoint:k=3 --route --svg work.svg"
    )]
    Explain(explain::Args),
    /// Measure the strategies' time, memory and work side by side
    #[command(
        after_help = "Examples:\n  dungeon compare --size 2000 --plot chart.svg\n  dungeon compare level1.csv --route --format csv\n  dungeon compare --size 2000 --pattern mixed,uniform -s simd,squeeze"
    )]
    Compare(compare::Args),
    /// Write a random grid
    #[command(
        after_help = "Example:\n  dungeon gen 200x300 --pattern corridor --seed 7 -o level.csv"
    )]
    Gen(generate::Args),
    /// Test your own solution, in any language
    #[command(
        after_help = "Examples:\n  dungeon check solution.py\n  dungeon check --send judge -- ./a.out"
    )]
    Check(check::Args),
    /// List the strategies
    #[command(after_help = "Example:\n  dungeon strategies")]
    Strategies,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  dungeon completions bash > ~/.local/share/bash-completion/completions/dungeon"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn memory_size(text: &str) -> Result<ByteSize, &'static str> {
    text.parse()
        .map_err(|_| "a size is a number of bytes with an optional unit, such as 500M or 2GiB")
}
