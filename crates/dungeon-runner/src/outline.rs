//! The classes and functions that a file defines, found by patterns in code whose comments and
//! literals have been blanked. Every place is an offset in bytes.
//!
//! In `class Solution { int solve(int[][] grid) { ... } }` there are two *blocks*. The *head* of
//! the outer one is `class Solution`. That makes it a *scope*, a block that holds definitions. The
//! function's *path* is `Solution.solve`, with dots in every language, and its *owner* is `Solution`.

use std::ops::Range;

use regex_lite::Captures;

use crate::source::{block_end, line, regex};

/// The pattern of a list of parameters. It captures what is between the parentheses, which may hold
/// others, one deep.
pub const PARAMETERS: &str = r"\(((?:[^()]|\([^()]*\))*)\)";

/// Enough of a language's grammar to find its definitions.
pub struct Syntax {
    /// The pattern of a comment or a literal. It captures a literal's inside, so the quotes stay.
    pub not_code: &'static str,
    /// Finds the blocks, outer ones first.
    pub blocks: fn(&str) -> Vec<Span>,
    /// The patterns of the heads of blocks that hold definitions, each with a group `name`.
    pub scopes: &'static [(Scope, &'static str)],
    /// The pattern of a function's head, in pieces that are joined. Each of its alternatives
    /// captures the name, and then the parameters if it can see them.
    pub function: &'static [&'static str],
}

/// Where a block lies. Its body starts where its head ends.
pub struct Span {
    pub head: Range<usize>,
    pub end: usize,
}

/// A kind of block that holds definitions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// Its functions are methods.
    Class,
    /// It adds methods to a class.
    Impl,
    /// Its functions need no object.
    Namespace,
}

/// What lies between two braces, or in Python a class or a function.
pub struct Block<'a> {
    /// What comes before the body, from the keyword on if there is one.
    pub head: &'a str,
    /// From the start of `head` to the end of the body.
    pub range: Range<usize>,
    /// `None` for the body of a function, a loop and the like.
    pub scope: Option<Scope>,
    /// Such as `Outer.Solution`. Only a scope that has nothing but scopes round it has a path.
    pub path: Option<String>,
}

impl Block<'_> {
    fn body(&self) -> Range<usize> {
        self.range.start + self.head.len()..self.range.end
    }
}

#[derive(Clone)]
pub struct Function {
    /// The path of its class or namespace, or empty.
    pub owner: String,
    pub name: String,
    pub is_method: bool,
    /// Its definition, up to the body.
    pub head: String,
    /// Those that a call must give. `None` if they cannot be seen, as in `solve = cached(other)`.
    pub parameters: Option<Vec<String>>,
    /// Where its name is.
    pub start: usize,
    pub line: usize,
}

impl Function {
    pub fn path(&self) -> String {
        join(&self.owner, &self.name)
    }
}

pub struct Outline<'a> {
    pub code: &'a str,
    pub blocks: Vec<Block<'a>>,
    /// Those outside the body of any other, in the order of the file.
    pub functions: Vec<Function>,
}

impl<'a> Outline<'a> {
    pub fn new(code: &'a str, syntax: &Syntax) -> Self {
        let mut outline = Self { code, blocks: Vec::new(), functions: Vec::new() };
        for span in (syntax.blocks)(code) {
            outline.blocks.push(outline.block(span, syntax));
        }
        for head in regex(&syntax.function.concat()).captures_iter(code) {
            outline.functions.extend(outline.function(&head));
        }
        outline
    }

    /// Names a block, once those round it are known.
    fn block(&self, Span { head, end }: Span, syntax: &Syntax) -> Block<'a> {
        let text = &self.code[head.clone()];
        for &(scope, pattern) in syntax.scopes {
            if let Some(found) = regex(pattern).captures(text) {
                let start = head.start + found.get(0).map_or(0, |whole| whole.start());
                let path = self.owner_at(start).map(|owner| join(owner, &found["name"]));
                let head = &self.code[start..head.end];
                return Block { head, range: start..end, scope: Some(scope), path };
            }
        }
        Block { head: text, range: head.start..end, scope: None, path: None }
    }

    /// The function with this head, unless it is in the body of another.
    fn function(&self, head: &Captures) -> Option<Function> {
        let mut groups = head.iter().skip(1).flatten();
        let written = groups.next()?;
        // A name may be written with its owner, as in `Solution::solve`.
        let path = join(self.owner_at(written.start())?, written.as_str());
        let (owner, name) = path.rsplit_once('.').unwrap_or(("", &path));
        let block = self.blocks.iter().find(|block| block.path.as_deref() == Some(owner));
        let in_namespace = block.is_some_and(|block| block.scope == Some(Scope::Namespace));
        Some(Function {
            owner: owner.into(),
            name: name.into(),
            is_method: !owner.is_empty() && !in_namespace,
            head: head[0].into(),
            parameters: groups.next().map(|list| required_parameters(list.as_str())),
            start: written.start(),
            line: line(self.code, written.start()),
        })
    }

    /// The path of the innermost block round a place, or `None` in the body of a function.
    fn owner_at(&self, at: usize) -> Option<&str> {
        let inner = self.blocks.iter().rfind(|block| block.body().contains(&at));
        inner.map_or(Some(""), |block| block.path.as_deref())
    }
}

/// A path with dots, however the language writes it.
fn join(owner: &str, name: &str) -> String {
    let path = format!("{owner}.{name}").replace("::", ".").replace(".prototype", "");
    path.trim_matches('.').into()
}

/// The blocks between braces. A head starts after the statement or brace before it.
pub fn braced(code: &str) -> Vec<Span> {
    let block = |(brace, _)| {
        let start = code[..brace].rfind(['{', '}', ';']).map_or(0, |at| at + 1);
        Span { head: start..brace, end: block_end(code, brace + 1).unwrap_or(code.len()) }
    };
    code.match_indices('{').map(block).collect()
}

/// The parameters in a list, without `self` and those that are optional.
fn required_parameters(list: &str) -> Vec<String> {
    let mut depth = 0;
    let parameters = list.split(|c| {
        depth += i32::from("<([{".contains(c)) - i32::from(">)]}".contains(c));
        c == ',' && depth <= 0
    });
    // A default, a receiver, C's `void`, any number of arguments, Python's `/`, or nothing.
    let optional = regex(r"=|^(self\b|cls$|void$|\*|\.\.\.|/|$)");
    parameters.map(str::trim).filter(|text| !optional.is_match(text)).map(String::from).collect()
}
