//! Which of a file's functions is judged. It is decided once, by name, before any code has run.
//!
//! 1. A name that the user gave decides.
//! 2. If the file has a `Solution`, the choice is its method with a judge's name, or else its only
//!    method that could take a grid.
//! 3. Otherwise it is the function with a judge's name, or else the only one that could take a grid.

use std::ops::Range;

use crate::{
    call::takes_grid,
    outline::{Block, Function, Outline, Scope},
};

/// Takes out each `Solution` that a later one replaces, and returns where they are. In Rust, two
/// `impl` blocks add up, unless they define the same function.
pub fn drop_earlier_solutions(outline: &mut Outline) -> Vec<Range<usize>> {
    let Some(last) = solution(outline) else { return Vec::new() };
    let names = |block: &Block| -> Vec<_> {
        let inside = select(&outline.functions, |function| block.range.contains(&function.start));
        inside.into_iter().map(|function| function.name).collect()
    };
    let is_replaced = |block: &&Block| {
        let adds_up = [block.scope, last.scope].contains(&Some(Scope::Impl));
        block.path == last.path
            && (!adds_up || names(block).iter().any(|name| names(last).contains(name)))
    };
    let earlier = outline.blocks.iter().take_while(|block| block.range != last.range);
    let earlier: Vec<_> = earlier.filter(is_replaced).map(|block| block.range.clone()).collect();
    outline.functions.retain(|function| !earlier.iter().any(|at| at.contains(&function.start)));
    earlier
}

/// The definitions of the function to judge, or none if that is unclear. `names` are the judges',
/// the best first, unless the user gave one.
pub fn choose(outline: &Outline, names: &[&str], is_given: bool) -> Vec<Function> {
    let all = &outline.functions;
    let class = solution(outline);
    let owner = class.and_then(|class| class.path.as_deref()).unwrap_or("Solution");
    let by_name = select(all, |function| rank(function, names).is_some());
    let own = select(&by_name, |function| function.owner == owner);
    let bare = select(&by_name, |function| !function.is_method);
    if is_given {
        return first_of([own, bare, by_name], names);
    }

    // No other name stands in for a judge's, even if its definition is bare, or was not understood.
    let code = class.map_or(outline.code, |class| &outline.code[class.range.clone()]);
    let is_misnamed = bare.is_empty() && !names.iter().any(|name| mentions(code, name));
    let stand_ins = if is_misnamed { select(all, takes_grid) } else { Vec::new() };

    if class.is_some() || all.iter().any(|function| function.owner == owner) {
        let head = class.map_or("", |class| class.head);
        let inherited =
            select(&by_name, |method| method.is_method && mentions(head, &method.owner));
        let own_stand_ins = select(&stand_ins, |method| method.owner == owner);
        let mut methods = first_of([own, inherited, own_stand_ins], names);
        for method in &mut methods {
            method.owner = owner.into();
        }
        return methods;
    }

    // Java has no bare functions, so a class that has no rival stands for the file.
    let unrivalled = select(&by_name, |method| {
        all.iter().all(|other| other.owner == method.owner || !takes_grid(other))
    });
    first_of([bare, unrivalled, stand_ins], names)
}

/// The first group that is not empty decides. Its best name must belong to only one function.
fn first_of(groups: [Vec<Function>; 3], names: &[&str]) -> Vec<Function> {
    let group = groups.into_iter().find(|group| !group.is_empty()).unwrap_or_default();
    let best = group.iter().filter_map(|function| rank(function, names)).min();
    let found = select(&group, |function| rank(function, names) == best);
    if found.iter().all(|function| function.path() == found[0].path()) { found } else { Vec::new() }
}

fn select(functions: &[Function], test: impl Fn(&Function) -> bool) -> Vec<Function> {
    functions.iter().filter(|function| test(function)).cloned().collect()
}

/// Which of the names a function has.
fn rank(function: &Function, names: &[&str]) -> Option<usize> {
    names.iter().position(|name| ends_in(&function.path(), name))
}

/// The last of the outermost classes named `Solution`.
fn solution<'a>(outline: &'a Outline) -> Option<&'a Block<'a>> {
    let is_named = |block: &&Block| block.path.iter().any(|path| ends_in(path, "Solution"));
    let depth = |block: &&Block| block.path.as_ref().map(|path| path.matches('.').count());
    outline.blocks.iter().rev().filter(is_named).min_by_key(depth)
}

fn ends_in(path: &str, name: &str) -> bool {
    format!(".{path}").ends_with(&format!(".{name}"))
}

fn mentions(code: &str, name: &str) -> bool {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
}
