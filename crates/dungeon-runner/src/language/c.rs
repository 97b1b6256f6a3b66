//! C, and what C++ takes over from it. The harness includes the file.

use super::{Compiled, Language};
use crate::{
    outline::{PARAMETERS, Syntax, braced},
    sanitizer,
};

pub const C: Language = Language {
    extensions: &["c"],
    toolchain: "GCC or Clang",
    signature: "int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize)",
    syntax: Syntax {
        not_code: r#"(?xs) //[^\n]* | /\*.*?\*/ | \bR"\((.*?)\)" | "((?:\\.|[^"\\])*)"
            | '(\\.[^'\n]*|[^'\\\n])'"#,
        blocks: braced,
        scopes: &[],
        function: &[r"\b\w+[>&*\]\s]+((?:\w+::)*\w+)\s*", PARAMETERS, r"[^(){};]*\{"],
    },
    // Headers that are absent on some systems, or that need a library to be linked.
    edits: &[(UNUSABLE_HEADER, "")],
    harness: harness!("harness.c", "dungeon_harness.h"),
    call: |call| {
        let last = call.function.parameters.iter().flatten().last();
        let has_widths = last.is_some_and(|last| last.contains(['*', '[']));
        call.on("").replace(" cols)", if has_widths { " widths)" } else { " cols)" })
    },
    compiled: Some(COMPILED),
    environment: sanitizer::ENVIRONMENT,
    weigh_environment: &[("MALLOC_MMAP_MAX_", "0"), ("MALLOC_TRIM_THRESHOLD_", "1000000000000")],
    ..Language::USUAL
};

pub const UNUSABLE_HEADER: &str =
    r"(?<part>#\s*include\s*<(bits/stdc|gtest|gmock|catch|doctest|conio|windows)[^>]*>)";

pub const COMPILED: Compiled = Compiled {
    compiler: "gcc|clang",
    dialects: &["-std=gnu11", "-std=gnu2x"],
    // With the old meaning of `inline`, such a function links even where it is not inlined.
    arguments: "-g1 -fgnu89-inline -DONLINE_JUDGE -iquote {} harness.c -lm -o solution.exe",
    has_preprocessor: true,
    // A float that overflows an integer is in Clang's group `undefined` and not in GCC's.
    sanitizers: Some("-fno-sanitize=float-cast-overflow"),
    extras: &[
        r#"(?<part>#\s*include\s*"[^"]*")"#,
        r"(?x) (?<part> ( ( template\s*<.*> | \b(static|inline) ) \s+ )*
            \b ( TEST\w* | (void|bool|int\w*|signed) \s+ ( main | (t|\w*_t|\w*T)est\w* ) )
            \s* \([^)]*\) [^{};]* \{ )",
    ],
    library: Some(("uthash|UT_hash", "uthash.h")),
    // These lines only say how a file came to be read.
    noise: r"(?m)^(In file included| +) ?from .*\n",
    ..Compiled::USUAL
};
