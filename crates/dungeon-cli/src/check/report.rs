//! A failure as text. The first line is the grid alone, so that it can be piped on.

use std::io::{self, Write};

use dungeon_core::{Router, Solver};
use dungeon_table::Table;

use super::{Args, Failure, process::Reply};
use crate::output::plain;

pub fn write(failure: &Failure, args: &Args, out: &mut impl Write) -> io::Result<()> {
    let Failure { grid, reply, case, mistake } = failure;
    let route = Table.route(grid);
    let by = if route.moves().is_empty() { String::new() } else { format!(", by {route}") };
    writeln!(out, "{grid}\nThe right answer is {}{by}.", route.health())?;
    match reply {
        Reply::Answer(health) => writeln!(out, "The program said {health}.")?,
        Reply::NoInteger(text) if text.is_empty() => {
            writeln!(out, "The program printed nothing, where one integer was expected.")?;
        }
        Reply::NoInteger(text) => {
            writeln!(out, "The program's output is not an integer:")?;
            excerpt(text, out)?;
        }
        Reply::Crash(status, errors) => {
            writeln!(
                out,
                "The program crashed ({status}){}",
                if errors.is_empty() { "." } else { ". Its standard error ends:" }
            )?;
            excerpt(errors, out)?;
        }
        Reply::Timeout => writeln!(
            out,
            "The program timed out after {}; --timeout allows more.",
            humantime::format_duration(args.timeout)
        )?,
        Reply::Endless => writeln!(out, "The program printed endless output, and was stopped.")?,
    }
    if *case == 1 && matches!(reply, Reply::NoInteger(_) | Reply::Crash(..)) {
        writeln!(
            out,
            "It must read the grid from standard input, in the form that --send names, and print \
             the answer alone. A Python `class Solution` needs adapter.py, from the examples."
        )?;
    }
    if let Some(mistake) = mistake {
        writeln!(
            out,
            "Its answers match the known mistake `{}`. {}",
            mistake.name(),
            mistake.why()
        )?;
    }
    writeln!(out, "Found at case {case} with seed {}.", args.seed)
}

/// The last lines of `text`, indented.
fn excerpt(text: &str, out: &mut impl Write) -> io::Result<()> {
    let lines = text.lines().skip(text.lines().count().saturating_sub(20));
    lines
        .map(|line| line.replace('\t', "    ").chars().take(200).collect::<String>())
        .try_for_each(|line| writeln!(out, "    {}", plain(&line)))
}
