//! `dungeon strategies`.

use std::io::{self, Write};

use dungeon_catalog::Roster;

use crate::output;

pub fn list(roster: &Roster, out: &mut impl Write) -> io::Result<()> {
    let rows = roster.0.iter().map(|strategy| {
        let route = if strategy.as_router().is_some() { "yes" } else { "" };
        [strategy.name(), strategy.time(), strategy.space(), route, strategy.summary()]
    });
    let table = output::table(["strategy", "time", "space", "route", "how"], rows, 0..0);
    writeln!(
        out,
        "{}\n\nThe grid has m rows and n columns. There are p threads, the answer is at most h, each side\n\
        is cut into k pieces, and at most f unbeaten ways lead to a cell.\n\n\
        These take a setting with -s. Given no value, `dungeon compare` races those listed:",
        table.trim_fmt()
    )?;
    for strategy in &roster.0 {
        for setting in &strategy.settings {
            writeln!(out, "  {}:{}={}", strategy.name(), setting.key, setting.values.join(" | "))?;
        }
    }
    Ok(())
}
