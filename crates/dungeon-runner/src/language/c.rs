//! C, and what C++ takes over from it. The harness includes the file.
//!
//! A call has 8 MiB of stack on every system, and a weighed one has 16. On Unix the shell sets that,
//! and on Windows the linker. There the link is static too, since the first `libstdc++` on the `PATH`
//! is often another program's. `.ci/windows` reads Windows' flags from this file.

use super::{Language, PARAMETERS};

pub const C: Language = Language {
    extensions: &["c"],
    toolchain: "GCC or Clang",
    signature: "int calculateMinimumHP(int** dungeon, int dungeonSize, int* dungeonColSize)",
    not_code: r#"(?xs) //[^\n]* | /\*.*?\*/ | \bR"\((.*?)\)" | "((?:\\.|[^"\\])*)"
        | '(\\.[^'\n]*|[^'\\\n])'"#,
    function: &[r"\b\w+[>&*\]\s]+((?:\w+::)*\w+)\s*", PARAMETERS, r"[^(){};]*\{"],
    preprocessor: Some("gcc|clang -x c -std=gnu2x"),
    // Headers that are absent on some systems, or that need a library to be linked.
    edits: &[(UNUSABLE_HEADER, "")],
    harness: harness!(
        "harness.c",
        "dungeon_harness.h",
        "dungeon_weigh.h",
        "dungeon_weigh.c",
        "with_stack.sh"
    ),
    call: |call| {
        let last = call.function.parameters.iter().flatten().last();
        let has_widths = last.is_some_and(|last| *last != call.grid && last.contains(['*', '[']));
        call.on("", if has_widths { "rows, widths" } else { "rows, cols" })
    },
    // The sanitizers' flags come later, and lower the optimisation.
    compiler: Some(if cfg!(windows) {
        "gcc|clang -O3 -static -Wl,--stack=8388608"
    } else {
        "gcc|clang -O3"
    }),
    dialects: &["-std=gnu11", "-std=gnu2x"],
    // With the old meaning of `inline`, such a function links even where it is not inlined.
    arguments: "-g1 -fgnu89-inline -DONLINE_JUDGE -iquote {} harness.c -lm -o solution.exe",
    weighed: &[
        "-w -fgnu89-inline -fno-common -DONLINE_JUDGE -DDUNGEON_WEIGHED -iquote {} -c harness.c -o weighed.o",
        LINK_WEIGHED,
    ],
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
    // The compiler's errors are read in English. Leaks are no fault at a judge. An abort gets a
    // stack trace too, with only the place of each call.
    environment: "LANGUAGE=en \
        ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_stacktrace=1:stack_trace_format=%L:allow_addr2line=1 \
        UBSAN_OPTIONS=detect_leaks=0:handle_abort=1:print_stacktrace=1:stack_trace_format=%L:allow_addr2line=1",
    run: if cfg!(windows) { "./solution.exe" } else { "/bin/sh with_stack.sh 8192 ./solution.exe" },
    // Linux would otherwise look a function up at its first call, which takes kilobytes of stack.
    weigh: if cfg!(windows) {
        "./weighed.exe"
    } else {
        "LD_BIND_NOW=1 /bin/sh with_stack.sh 16384 ./weighed.exe"
    },
    ..Language::USUAL
};

pub const UNUSABLE_HEADER: &str =
    r"(?<part>#\s*include\s*<(bits/stdc|gtest|gmock|catch|doctest|conio|windows)[^>]*>)";

pub const LINK_WEIGHED: &str = if cfg!(windows) {
    "weighed.o dungeon_weigh.c -o weighed.exe -Wl,--stack=16777216,--allow-multiple-definition"
} else {
    "weighed.o dungeon_weigh.c -o weighed.exe -lm"
};
