//! Which of a file's functions is judged. It is decided once, by name, before any code has run.
//!
//! 1. A name that the user gave decides.
//! 2. If the file has a `Solution`, the choice is its method with a judge's name, or else its only
//!    method that could take a grid.
//! 3. Otherwise it is the function with a judge's name, or else the only one that could take a grid.
//!
//! A *judge's name* is one that a judge calls, such as `calculateMinimumHP`. A *bare* function is
//! one that is no method. Each rule gives every definition of its choice, since a function may be
//! overloaded or redefined, and gives none if the choice is in doubt.

use std::ops::Range;

use itertools::Itertools;

use crate::{
    call::{Function, takes_grid},
    outline::Outline,
    source::{Block, Scope},
};

const SOLUTION: &str = "Solution";

/// Rule 1. If several functions have the name, that of `Solution` goes first, and then a bare one.
pub fn by_given_name(outline: &Outline, name: &str) -> Vec<Function> {
    let path = solution(outline).map_or(SOLUTION, |class| &class.path);
    let matching = select(&outline.functions, |function| ends_in(&function.path(), name));
    let own = select(&matching, |method| method.owner == path);
    let bare = select(&matching, |function| !function.is_method);
    sole_function([own, bare, matching], &[name])
}

/// Rules 2 and 3. `names` are the judges', the best first.
pub fn by_judges_names(outline: &Outline, names: &[&str]) -> Vec<Function> {
    let Outline { code, functions: all, .. } = outline;
    let class = solution(outline);
    let (path, head, body) = match class {
        Some(class) => (&*class.path, outline.head(class), &code[class.body.clone()]),
        None => (SOLUTION, "", &**code),
    };
    let matching = select(all, |function| names.contains(&&*function.name));
    let bare = select(&matching, |function| !function.is_method);

    // Another function is a candidate only if the author did not use a judge's name. Where that
    // name merely appears, it may have a definition that the outline missed.
    let uses_judges_name = !bare.is_empty() || names.iter().any(|name| mentions(body, name));
    let others = if uses_judges_name { Vec::new() } else { select(all, takes_grid) };

    // Methods can show a `Solution` that has no block, as `Solution.prototype.solve = ...` does.
    let is_own = |method: &Function| method.owner == path;
    if class.is_some() || all.iter().any(is_own) {
        let inherited =
            select(&matching, |method| method.is_method && mentions(head, &method.owner));
        let groups = [select(&matching, is_own), inherited, select(&others, is_own)];
        // An inherited method is called on a `Solution` too.
        let of_solution = |method| Function { owner: path.into(), ..method };
        return sole_function(groups, names).into_iter().map(of_solution).collect();
    }

    // Java has no bare functions. So a method will do, if nothing outside its class takes a grid.
    let of_only_class = select(&matching, |method| {
        all.iter().all(|other| other.owner == method.owner || !takes_grid(other))
    });
    sole_function([bare, of_only_class, others], names)
}

/// Looks in the first group that is not empty for the definitions with the best name. Gives them if
/// they are all of one function. In a group with none of the names, every definition counts.
fn sole_function(groups: [Vec<Function>; 3], names: &[&str]) -> Vec<Function> {
    let group = groups.into_iter().find(|group| !group.is_empty()).unwrap_or_default();
    let rank = |function: &Function| names.iter().position(|&name| name == function.name);
    let found = group.into_iter().min_set_by_key(rank);
    if found.iter().map(Function::path).all_equal() { found } else { Vec::new() }
}

/// A file may hold several attempts, each named `Solution`. This takes the functions of the earlier
/// ones out of the outline, and returns their places, to be blanked before the file is compiled.
pub fn drop_earlier_solutions(outline: &mut Outline) -> Vec<Range<usize>> {
    let Some(last) = solution(outline) else { return Vec::new() };
    let names = |block: &Block| {
        let inside = select(&outline.functions, |function| block.body.contains(&function.start));
        inside.into_iter().map(|function| function.name)
    };
    let mut earlier = Vec::new();
    for block in &outline.blocks {
        // In Rust, `impl` blocks add up, unless they define the same function.
        let adds_up = [block.scope, last.scope].contains(&Scope::Impl)
            && !names(block).any(|name| names(last).contains(&name));
        if block.start < last.start && block.path == last.path && !adds_up {
            earlier.push(block.start..block.body.end);
        }
    }
    outline.functions.retain(|function| !earlier.iter().any(|at| at.contains(&function.start)));
    earlier
}

/// The last of the outermost classes named `Solution`.
fn solution(outline: &Outline) -> Option<&Block> {
    let classes = outline.blocks.iter().filter(|block| ends_in(&block.path, SOLUTION));
    classes.rev().min_by_key(|class| class.path.matches('.').count())
}

fn select(functions: &[Function], test: impl Fn(&Function) -> bool) -> Vec<Function> {
    functions.iter().filter(|function| test(function)).cloned().collect()
}

/// `a.b.c` ends in `c` and in `b.c`, but `a.bc` ends in neither.
fn ends_in(path: &str, name: &str) -> bool {
    format!(".{path}").ends_with(&format!(".{name}"))
}

fn mentions(code: &str, name: &str) -> bool {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').contains(&name)
}
