//! Go. The file is compiled into the harness's package.

use super::{Language, PARAMETERS};

pub const GO: Language = Language {
    extensions: &["go"],
    toolchain: "Go 1.18 or later",
    signature: "func calculateMinimumHP(dungeon [][]int) int",
    // A build constraint counts as code.
    not_code: r#"(?xs) //go:build() | //[^\n]* | /\*.*?\*/ | `([^`]*)`
        | "((?:\\.|[^"\\])*)" | '(\\.[^'\n]*|[^'\\\n])'"#,
    function: &[
        r"\bfunc\s+(?:\([^()]*\)\s*)?(\w+)\s*",
        PARAMETERS,
        r"[^{]*\{",
        r"|\bvar\s+(\w+)\s*=\s*func",
        PARAMETERS,
    ],
    edits: &[
        (r"(?m)(?<part>^//go:build.*|^\s*package\s+\w+;?)", ""),
        (r"\bfunc\s+(?<part>main)\b", "_"),
    ],
    harness: harness!("harness.go", "harness_weigh.go", "harness_windows.go"),
    call: |call| call.on("", "len(grid), len(grid[0])"),
    compiler: Some("go"),
    arguments: if cfg!(windows) {
        "build -o solution.exe harness.go harness_weigh.go harness_windows.go submitted.go"
    } else {
        "build -o solution.exe harness.go harness_weigh.go submitted.go"
    },
    frame: ["package main; ", "\n"],
    supplies: &[
        (r"undefined: (fmt|math|sort|slices|maps|cmp|strconv|strings)\n", [r#"import "{}"; "#, ""]),
        (r"undefined: (heap|list)\n", [r#"import "container/{}"; "#, ""]),
        (r"undefined: (bits)\n", [r#"import "math/{}"; "#, ""]),
        // These are built in only from Go 1.21.
        (
            r"undefined: (min)\n",
            [
                "",
                "func min[T ~int | ~int32 | ~int64 | ~float64](best T, rest ...T) T { \
                  for _, next := range rest { if next < best { best = next } }; return best }\n",
            ],
        ),
        (
            r"undefined: (max)\n",
            [
                "",
                "func max[T ~int | ~int32 | ~int64 | ~float64](best T, rest ...T) T { \
                  for _, next := range rest { if next > best { best = next } }; return best }\n",
            ],
        ),
    ],
    extras: &[
        r#"(?m)^[ \t]*(?<part>(import\s+)?([\w.]+[ \t]+)?"[^"]*")\s*$"#,
        // By now, `main` is named `_`.
        r"(?<part>\bfunc\s+(_|(t|\w*_t|\w*T)est\w*)\s*\([^)]*\)[^{};]*\{)",
    ],
    // Nothing is downloaded.
    environment: "GOPROXY=off GOTOOLCHAIN=local GOTRACEBACK=none",
    run: "./solution.exe",
    // The solution stands still during a collection and keeps its stack. The sampler runs beside it.
    weigh: "GODEBUG=gcstoptheworld=1,gcshrinkstackoff=1 GOMAXPROCS=2 ./solution.exe weigh",
    noise: r"(?s)# command-line-arguments\n|\n\nruntime stack:.*",
    ..Language::USUAL
};
