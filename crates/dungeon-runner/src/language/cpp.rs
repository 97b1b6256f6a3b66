//! C++, as far as it differs from C.

use super::{
    Language,
    c::{C, LINK_WEIGHED, UNUSABLE_HEADER},
};
use crate::{call::Call, source::Scope};

pub const CPP: Language = Language {
    extensions: &["cpp", "cc", "cxx", "hpp", "h"],
    toolchain: "GCC 10 or later, or Clang 14 or later",
    signature: "class Solution { public: int calculateMinimumHP(vector<vector<int>>& dungeon) }",
    scopes: &[
        (Scope::Class, r"\b(class|struct)\s+(?<name>[\w:]*\w)\s*(final\s*)?(:[^()=]*)?$"),
        (Scope::Namespace, r#"\b(namespace\b|extern\s*".*")\s*(?<name>[\w:]*)\s*$"#),
    ],
    preprocessor: Some("g++|clang++ -x c++ -std=gnu++20"),
    edits: &[
        (UNUSABLE_HEADER, ""),
        // A member of a class that nothing has declared becomes a plain function.
        (
            r#"(?xs) ( \b(class|struct|namespace)\s+Solution\b | \#\s*include\s*" ) .*
                | (?<part> \bSolution\s*:: )"#,
            "",
        ),
    ],
    harness: harness!(
        "harness.cpp",
        "dungeon_harness.h",
        "dungeon_weigh.h",
        "dungeon_weigh.c",
        "with_stack.sh"
    ),
    // The type of the object. A bare function gets one that it does not use.
    setup: |Call { function, .. }| {
        if function.is_method { function.owner.replace('.', "::") } else { "char".into() }
    },
    call: |call| {
        let callee = if call.function.is_method {
            format!("owner->{}", call.function.name)
        } else {
            format!("::{}", call.function.path().replace('.', "::"))
        };
        // A grid that is taken by value is moved, so that no copy is timed.
        let grid = if call.grid.matches('&').count() == 1 { "grid" } else { "std::move(grid)" };
        format!("{callee}({})", call.arguments(grid, "rows, cols"))
    },
    compiler: Some(if cfg!(windows) {
        "g++|clang++ -O3 -static -Wl,--stack=8388608"
    } else {
        "g++|clang++ -O3"
    }),
    dialects: &["-std=gnu++2b", "-std=gnu++20"],
    arguments: "-g1 -w -DONLINE_JUDGE -iquote {} harness.cpp -o solution.exe",
    weighed: &[
        "-w -DONLINE_JUDGE -DDUNGEON_WEIGHED -iquote {} -c harness.cpp -o weighed.o",
        LINK_WEIGHED,
    ],
    // The assertions catch an index that is past a vector's size but within its block.
    sanitizers: Some("-fsanitize=float-cast-overflow -D_GLIBCXX_ASSERTIONS"),
    ..C
};
