//! JavaScript. The harness loads the file for itself, as a script.

use super::{Language, PARAMETERS};
use crate::source::Scope;

pub const JAVASCRIPT: Language = Language {
    extensions: &["js", "mjs", "cjs"],
    toolchain: "Node.js 18.15 or later",
    signature: "function calculateMinimumHP(dungeon)",
    not_code: r#"(?xs) //[^\n]* | /\*.*?\*/ | `([^`]*)` | "((?:\\.|[^"\\\n])*)"
        | '((?:\\.|[^'\\\n])*)' | [=(,] \s* /([^/*\n](?:\\.|[^/\n])*)/"#,
    scopes: &[
        (Scope::Class, r"\bclass\s+(?<name>[\w$]+)[^()=]*$"),
        // An object, or a class with no name of its own.
        (Scope::Class, r"(?<name>[\w$.]+)\s*=\s*(class\s*)?$"),
    ],
    function: &[
        // A declaration, even if its list is broken, so that Node gets to name the error.
        r"\bfunction\s+([\w$]+)\s*(?:",
        PARAMETERS,
        // A method.
        r")?|([\w$]+)\s*",
        PARAMETERS,
        r"\s*\{",
        // A variable or a property, which may be given a `function` or an arrow.
        r"|([\w$.]+)\s*[=:]\s*(?:function[\s\w$]*",
        PARAMETERS,
        "|",
        PARAMETERS,
        r"\s*=>|([\w$]+)\s*=>)?",
    ],
    // A script keeps its top-level names, however they were declared, and a module does not.
    edits: &[
        (r"(?m)^(?<part>export\s+(default\s+)?)(function|class|var|let|const)\s+\w", ""),
        (r"(?m)^(?<part>export default)", "var _default ="),
        (r"(?m)^(?<part>export\s*\{|await\b)", ""),
        (r"(?<part>import\.meta)", "({})"),
    ],
    harness: harness!("harness.cjs", "weigh.cjs"),
    call: |call| {
        let object = format!("({{}}.{} ? {{}} : new {{}}())", call.function.name);
        call.on(&object, "grid.length, grid[0].length")
    },
    run: "node --stack-size=4000 harness.cjs {}",
    // The interpreter alone runs the code, and what V8 keeps about it neither comes nor goes.
    weigh: "node --expose-gc --jitless --single-threaded --no-flush-bytecode \
            --no-lazy-feedback-allocation --stack-size=4000 harness.cjs {}",
    needs_warm_up: true,
    ..Language::USUAL
};
