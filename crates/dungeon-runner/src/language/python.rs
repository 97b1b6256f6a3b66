//! Python. The harness loads the file for itself.

use super::{Language, PARAMETERS};
use crate::source::{Block, Scope, regex};

/// On Windows, `python3` is often a stub that only opens the app store.
const RUN: &str = if cfg!(windows) {
    "py|python|python3 -B -u -X utf8 harness.py {}"
} else {
    "python3|python|py -B -u -X utf8 harness.py {}"
};

pub const PYTHON: Language = Language {
    extensions: &["py"],
    toolchain: "Python 3.9 or later",
    signature: "class Solution: def calculateMinimumHP(self, dungeon)",
    not_code: r#"(?xs) \#[^\n]* | """(.*?)""" | '''(.*?)'''
        | "((?:\\.|[^"\\\n])*)" | '((?:\\.|[^'\\\n])*)'"#,
    blocks: indented,
    scopes: &[(Scope::Class, r"\bclass\s+(?<name>\w+)")],
    function: &[
        // A `def` counts even if its list is broken, so that Python gets to name the error.
        r"(?m)\bdef\s+(\w+)\s*(?:",
        PARAMETERS,
        // An assignment, which may be of a lambda.
        r")?|^[ \t]*([\w.]+)\s*=\s*(?:lambda\b([^:]*))?",
    ],
    harness: harness!("harness.py"),
    // The file may have a `len` of its own.
    call: |call| call.on("{}()", "grid.__len__(), grid[0].__len__()"),
    run: RUN,
    weigh: RUN,
    ..Language::USUAL
};

/// The classes and functions. Each ends at a line that is indented no further.
fn indented(code: &str) -> Vec<Block> {
    let heads = regex(r"(?m)^[ \t]*(class\s[^:]*|(async\s+)?def\s+\w+)");
    let block = |head: regex_lite::Match| {
        let indent = head.len() - head.as_str().trim_start().len();
        let next = regex(&format!(r"\n[ \t]{{0,{indent}}}[A-Za-z_@]"));
        let end = next.find_at(code, head.end()).map_or(code.len(), |line| line.start());
        Block { start: head.start(), body: head.end()..end, ..Block::default() }
    };
    heads.find_iter(code).map(block).collect()
}
