//! The classes and functions that a file defines, found by patterns in code whose comments and
//! literals have been blanked.
//!
//! In `class Solution { int solve(int[][] grid) { ... } }` there are two *blocks*. The *head* of
//! the outer one is `class Solution`. That makes it a *scope*, a block that holds definitions. The
//! function's *path* is `Solution.solve`, with dots in every language, and its *owner* is `Solution`.

use regex_lite::Captures;

use crate::{
    call::{Function, required_parameters},
    language::Language,
    source::{Block, Scope, regex},
};

pub struct Outline {
    pub code: String,
    pub blocks: Vec<Block>,
    /// Those outside the body of any other, in the order of the file.
    pub functions: Vec<Function>,
}

impl Outline {
    pub fn new(code: &str, language: &Language) -> Self {
        let mut outline = Self { code: code.into(), blocks: Vec::new(), functions: Vec::new() };
        for block in (language.blocks)(code) {
            outline.blocks.push(outline.scope(&block, language).unwrap_or(block));
        }
        for head in regex(&language.function.concat()).captures_iter(code) {
            outline.functions.extend(outline.function(&head));
        }
        outline
    }

    pub fn head(&self, block: &Block) -> &str {
        &self.code[block.start..block.body.start]
    }

    /// The block as a scope, which starts at its keyword. The blocks round it must be known.
    fn scope(&self, block: &Block, language: &Language) -> Option<Block> {
        let owner = self.owner_at(block.start)?;
        language.scopes.iter().find_map(|&(scope, pattern)| {
            let found = regex(pattern).captures(self.head(block))?;
            let start = block.start + found.get(0)?.start();
            Some(Block {
                start,
                body: block.body.clone(),
                scope,
                path: join(owner, &found["name"]),
            })
        })
    }

    /// The function with this head, unless it is in the body of another.
    fn function(&self, head: &Captures) -> Option<Function> {
        let mut groups = head.iter().skip(1).flatten();
        let written = groups.next()?;
        let start = written.start();
        // A name may be written with its owner, as in `Solution::solve`.
        let path = join(self.owner_at(start)?, written.as_str());
        let (owner, name) = path.rsplit_once('.').unwrap_or(("", &path));
        let in_namespace =
            self.blocks.iter().any(|block| block.scope == Scope::Namespace && block.path == owner);
        Some(Function {
            owner: owner.into(),
            name: name.into(),
            is_method: !owner.is_empty() && !in_namespace,
            head: head[0].into(),
            parameters: groups.next().map(|list| required_parameters(list.as_str())),
            start,
        })
    }

    /// The path of the innermost block round a place, or `None` in the body of a function.
    fn owner_at(&self, at: usize) -> Option<&str> {
        match self.blocks.iter().rfind(|block| block.body.contains(&at)) {
            None => Some(""),
            Some(Block { scope: Scope::Local, .. }) => None,
            Some(block) => Some(&block.path),
        }
    }
}

/// A path with dots, however the language writes it.
fn join(owner: &str, name: &str) -> String {
    let path = format!("{owner}.{name}").replace("::", ".").replace(".prototype", "");
    path.trim_matches('.').into()
}
