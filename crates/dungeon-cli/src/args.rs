//! The command line, and the values that several subcommands take.

use std::str::FromStr;

use anyhow::Context;
use bytesize::ByteSize;
use clap::{
    Parser, Subcommand,
    builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser},
};
use dungeon_testkit::Pattern;
use rayon::{ThreadPool, ThreadPoolBuilder};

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
    /// Show the table of needs, the route, and the knight's health on it
    #[command(
        after_help = "Example:\n  dungeon explain '[[-2,-3,3],[-5,-10,1],[10,30,-5]]' --svg route.svg"
    )]
    Explain(explain::Args),
    /// Measure the strategies' time and memory side by side
    #[command(
        after_help = "Examples:\n  dungeon compare --size 2000 --plot chart.svg\n  dungeon compare level1.csv --route --format csv"
    )]
    Compare(compare::Args),
    /// Write a random grid
    #[command(
        after_help = "Example:\n  dungeon gen 200x300 --pattern corridor --seed 7 -o level.csv"
    )]
    Gen(generate::Args),
    /// Test your own solution, in any language
    #[command(after_help = "Example:\n  dungeon check --send judge -- ./a.out")]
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

/// `ROWSxCOLS`, or one number for a square.
#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows @ 1..), Ok(cols @ 1..)) => Ok(Self { rows, cols }),
            _ => Err("a size is ROWSxCOLS or one number, each at least 1, such as 200x300 or 200"),
        }
    }
}

pub fn pattern() -> impl TypedValueParser<Value = Pattern> {
    PossibleValuesParser::new(Pattern::ALL.iter().map(|pattern| pattern.name())).try_map(|name| {
        Pattern::ALL.iter().copied().find(|pattern| pattern.name() == name).ok_or("no such pattern")
    })
}

pub fn threads() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1024)
}

/// A pool of so many threads, or of one a core.
pub fn pool(threads: Option<usize>) -> anyhow::Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.context("cannot start the threads; fewer may fit, with --threads")
}

fn memory_size(text: &str) -> Result<ByteSize, &'static str> {
    text.parse()
        .map_err(|_| "a size is a number of bytes with an optional unit, such as 500M or 2GiB")
}
