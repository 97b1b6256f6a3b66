//! A solution's text, which can be searched and edited without parsing it. Every place is an offset
//! in bytes.

use std::ops::Range;

use regex_lite::Regex;

#[derive(Clone)]
pub struct Source {
    pub text: String,
    /// The text with its comments and literals blanked, so every byte is in the same place.
    pub code: String,
}

impl Source {
    /// `not_code` matches a comment, or a literal whose inside is a group.
    pub fn new(text: &str, not_code: &str) -> Self {
        let mut code = text.to_owned();
        for found in regex(not_code).captures_iter(text) {
            if let Some(inside) = found.iter().flatten().last() {
                blank(&mut code, inside.range());
            }
        }
        Self { text: text.into(), code }
    }

    /// Where the group `part` matches, with the block that it opens if it ends in a brace.
    pub fn find(&self, pattern: &str) -> Vec<Range<usize>> {
        let pattern = regex(pattern);
        let found = pattern.captures_iter(&self.code).filter_map(|found| found.name("part"));
        found.filter_map(|part| Some(part.start()..block_end(&self.code, part.end())?)).collect()
    }

    /// Blanks the range, and writes `with` at its start. No line moves, and no byte either, unless
    /// `with` is the longer.
    pub fn replace(&mut self, range: Range<usize>, with: &str) {
        for text in [&mut self.text, &mut self.code] {
            blank(text, range.clone());
            text.replace_range(range.start..range.end.min(range.start + with.len()), with);
        }
    }

    /// The number of the line that holds a place.
    pub fn line(&self, at: usize) -> usize {
        self.code[..at].matches('\n').count() + 1
    }

    /// The place of the first brace that is never closed.
    pub fn unclosed(&self) -> Option<usize> {
        let mut braces = self.code.match_indices('{').map(|(at, _)| at);
        braces.find(|at| block_end(&self.code, at + 1).is_none())
    }
}

/// What lies between two braces, or in Python a class or a function.
#[derive(Default)]
pub struct Block {
    /// Where its head starts. The head is what comes before the body, such as `class Solution`.
    pub start: usize,
    pub body: Range<usize>,
    /// This and the path are filled in by the outline.
    pub scope: Scope,
    /// Such as `Outer.Solution`. Only a block that holds definitions has one.
    pub path: String,
}

/// What a block makes of the functions in it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Scope {
    /// They are out of reach, as in the body of a function or a loop.
    #[default]
    Local,
    /// They are methods.
    Class,
    /// They are added to a class's methods.
    Impl,
    /// They need no object.
    Namespace,
}

/// The blocks between braces. A head starts after the statement or brace before it.
pub fn braced(code: &str) -> Vec<Block> {
    let block = |(brace, _)| Block {
        start: code[..brace].rfind(['{', '}', ';']).map_or(0, |at| at + 1),
        body: brace..block_end(code, brace + 1).unwrap_or(code.len()),
        ..Block::default()
    };
    code.match_indices('{').map(block).collect()
}

/// The place after the closing brace, if a brace opens just before `start`. Otherwise `start`.
fn block_end(code: &str, start: usize) -> Option<usize> {
    if !code[..start].ends_with('{') {
        return Some(start);
    }
    let mut depth = 1;
    let last = code[start..].bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })?;
    Some(start + last + 1)
}

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// Replaces each byte but the line ends by a space.
pub fn blank(text: &mut String, range: Range<usize>) {
    let spaces = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    text.replace_range(range, &spaces.collect::<String>());
}
