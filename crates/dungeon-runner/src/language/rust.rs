//! Rust. The file includes the harness, so that a private function is within reach.

use super::{Language, PARAMETERS, c::C};
use crate::source::Scope;

pub const RUST: Language = Language {
    extensions: &["rs"],
    toolchain: "Rust",
    methods: ["calculate_minimum_hp", "min_points"],
    signature: "impl Solution { pub fn calculate_minimum_hp(dungeon: Vec<Vec<i32>>) -> i32 }",
    not_code: r#"(?xs) //[^\n]* | /\*.*?\*/ | \br\#"(.*?)"\# | "((?:\\.|[^"\\])*)"
        | '(\\.[^'\n]*|[^'\\\n])'"#,
    scopes: &[
        (Scope::Class, r"\b(struct|enum)\s+(?<name>\w+)"),
        (Scope::Impl, r"(?s)\bimpl\b(.*\sfor\b|\s*<[^>]*>)?\s*(?<name>[\w:]*\w)[^()=]*$"),
        (Scope::Namespace, r"\bmod\s+(?<name>\w+)"),
    ],
    function: &[r"\bfn\s+(\w+)[^(){};]*", PARAMETERS, r"[^{};]*\{"],
    edits: &[
        (r"\bfn\s+(?<part>main)\b", "_run"),
        // While the harness counts, its own allocator stands in. An arena in the file's still counts.
        (
            r"#\[(?<part>global_allocator)\]",
            "cfg_attr(weighed, used)] #[cfg_attr(not(weighed), global_allocator)",
        ),
    ],
    harness: harness!("harness.rs", "dungeon_weigh.rs", "with_stack.sh"),
    cell: "i32",
    call: |call| {
        let grid = if call.grid.contains('&') { "grid" } else { "std::mem::take(grid)" };
        let arguments = call.arguments(grid, "rows as _, cols as _");
        format!("self::{}({arguments})", call.function.path().replace('.', "::"))
    },
    compiler: Some("rustc"),
    dialects: &["--edition 2024", "--edition 2021"],
    arguments: "-Copt-level=3 --cap-lints allow submitted.rs -o solution.exe",
    weighed: &["-Copt-level=3 --cap-lints allow --cfg weighed submitted.rs \
                --emit obj=weighed.o,link=weighed.exe"],
    frame: ["", "\ninclude!(\"harness.rs\");\n"],
    extras: &[
        r"(?x) \buse\s+std\b
            | (?<part> (\#\[[^\]]*\]\s*)* \b(pub\s+)? (use\s[^;]* | (mod|extern\s+crate)\s+\w+); )",
        // By now, `main` is named `_run`.
        r"(?x) (?<part> ( ( \#\[.*\] | \b(pub|async) ) \s+ )*
            \b fn \s+ ( _run | (t|\w*_t|\w*T)est\w* ) \s* \([^)]*\) [^{};]* \{ )",
    ],
    run: C.run,
    // As in C, no function may be looked up during the call.
    weigh: "LD_BIND_NOW=1 ./weighed.exe",
    ..Language::USUAL
};
