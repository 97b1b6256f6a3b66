//! Go. The file is compiled into the harness's package.

use super::{Compiled, Language};
use crate::outline::{PARAMETERS, Syntax, braced};

pub const GO: Language = Language {
    extensions: &["go"],
    toolchain: "Go 1.18 or later",
    signature: "func calculateMinimumHP(dungeon [][]int) int",
    syntax: Syntax {
        // A build constraint counts as code.
        not_code: r#"(?xs) //go:build() | //[^\n]* | /\*.*?\*/ | `([^`]*)`
            | "((?:\\.|[^"\\])*)" | '(\\.[^'\n]*|[^'\\\n])'"#,
        blocks: braced,
        scopes: &[],
        function: &[
            r"\bfunc\s+(?:\([^()]*\)\s*)?(\w+)\s*",
            PARAMETERS,
            r"[^{]*\{",
            r"|\bvar\s+(\w+)\s*=\s*func",
            PARAMETERS,
        ],
    },
    edits: &[
        (r"(?m)(?<part>^//go:build.*|^\s*package\s+\w+;?)", ""),
        (r"\bfunc\s+(?<part>main)\b", "_"),
    ],
    harness: harness!("harness.go", "harness_weigh.go", "harness_windows.go"),
    compiled: Some(Compiled {
        compiler: "go",
        arguments: if cfg!(windows) {
            "build -o solution.exe harness.go harness_weigh.go harness_windows.go submitted.go"
        } else {
            "build -o solution.exe harness.go harness_weigh.go submitted.go"
        },
        frame: ["package main; ", "\n"],
        supplies,
        extras: &[
            r#"(?m)^[ \t]*(?<part>(import\s+)?([\w.]+[ \t]+)?"[^"]*")\s*$"#,
            // By now, `main` is named `_`.
            r"(?<part>\bfunc\s+(_|(t|\w*_t|\w*T)est\w*)\s*\([^)]*\)[^{};]*\{)",
        ],
        noise: "# command-line-arguments\n",
        ..Compiled::USUAL
    }),
    // Nothing is downloaded.
    environment: &[("GOPROXY", "off"), ("GOTOOLCHAIN", "local"), ("GOTRACEBACK", "none")],
    weigh: Some("./solution.exe weigh"),
    // The solution stands still during a collection and keeps its stack. The sampler runs beside it.
    weigh_environment: &[("GODEBUG", "gcstoptheworld=1,gcshrinkstackoff=1"), ("GOMAXPROCS", "2")],
    crash_dump: Some("\n\nruntime stack:"),
    ..Language::USUAL
};

/// What a judge supplies for a name that Go calls undefined, to put before and after the file.
fn supplies(error: &str) -> Option<[String; 2]> {
    let (_, name) = error.split_once("undefined: ")?;
    let folder = match name {
        "fmt" | "math" | "sort" | "slices" | "maps" | "cmp" | "strconv" | "strings" => "",
        "heap" | "list" => "container/",
        "bits" => "math/",
        // These are built in only from Go 1.21.
        "min" | "max" => {
            let beats = if name == "min" { '<' } else { '>' };
            let function = format!(
                "func {name}[T ~int | ~int32 | ~int64 | ~float64](best T, rest ...T) T {{ \
                 for _, next := range rest {{ if next {beats} best {{ best = next }} }}; return best }}\n"
            );
            return Some([String::new(), function]);
        }
        _ => return None,
    };
    Some([format!("import \"{folder}{name}\"; "), String::new()])
}
