//! Which lines of a C or C++ file the preprocessor keeps.
//!
//! Only the compiler knows what an `#if` comes to. So it is given a probe: the file's directives,
//! with each line of code replaced by its offset. What comes out lists the lines that are live.

use anyhow::Result;
use itertools::Itertools;

use crate::{
    folder::Folder,
    source::{blank, regex},
};

/// A directive with the lines that continue it, or else a line of code.
const LINE: &str = r"(?m)^[ \t]*#(\\\r?\n|.)*|.+";

/// The code without the directives, and without the lines that they switch off. If the language
/// has no preprocessor, that is all of it.
pub fn live_code(folder: &Folder, code: &str) -> Result<String> {
    let mut kept = code.to_owned();
    let Some(preprocessor) = folder.language.preprocessor else { return Ok(kept) };
    let lines = regex(LINE).find_iter(code).collect_vec();
    let mut probe = Vec::new();
    for line in &lines {
        if !line.as_str().trim_start().starts_with('#') {
            probe.push(line.start().to_string());
        } else if !line.as_str().contains("include") {
            probe.push(line.as_str().into());
        }
    }
    folder.write("probe.txt", &probe.join("\n"))?;

    let (_, output) =
        folder.compile(&format!("{preprocessor} -w -DONLINE_JUDGE -E -P probe.txt"))?;
    let live: Vec<usize> = output.split_whitespace().flat_map(str::parse).collect();
    for line in lines {
        if !live.contains(&line.start()) {
            blank(&mut kept, line.range());
        }
    }
    Ok(kept)
}
