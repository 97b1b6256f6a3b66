//! Which lines of a C or C++ file the preprocessor keeps.
//!
//! Only the compiler knows what an `#if` comes to. So it is given a probe: the file's directives,
//! with each line of code replaced by its offset. What comes out lists the lines that are live.

use std::fmt::Write;

use anyhow::Result;

use crate::{
    folder::Folder,
    language::Compiled,
    source::{blank, regex},
};

/// A directive with the lines that continue it, or else a line of code.
const LINE: &str = r"(?m)^[ \t]*#(\\\r?\n|.)*|.+";

/// The code without the directives, and without the lines that they switch off.
pub fn live_code(folder: &Folder, compiled: &Compiled, code: &str) -> Result<String> {
    let lines = regex(LINE);
    let mut probe = String::new();
    for line in lines.find_iter(code) {
        if !line.as_str().trim_start().starts_with('#') {
            writeln!(probe, "{}", line.start())?;
        } else if !line.as_str().contains("include") {
            writeln!(probe, "{}", line.as_str())?;
        }
    }
    let file = format!("probe.{}", folder.language.extensions[0]);
    folder.write(&file, &probe)?;

    let Compiled { compiler, dialects, .. } = compiled;
    let oldest = dialects.last().unwrap_or(&"");
    let (_, output) =
        folder.compile(&format!("{compiler} {oldest} -DONLINE_JUDGE -E -P {file}"))?;
    let live: Vec<usize> = output.split_whitespace().flat_map(str::parse).collect();
    let mut kept = code.to_owned();
    for line in lines.find_iter(code).filter(|line| !live.contains(&line.start())) {
        blank(&mut kept, line.range());
    }
    Ok(kept)
}
