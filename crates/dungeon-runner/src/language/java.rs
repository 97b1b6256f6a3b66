//! Java. The file is compiled into the harness's package.

use super::{Compiled, Language};
use crate::outline::{PARAMETERS, Scope, Syntax, braced};

/// The end of each command line that starts the harness.
macro_rules! launch {
    () => {
        "-XX:-UsePerfData -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -Xss64m -cp . \
         dungeon.DungeonHarness"
    };
}

pub const JAVA: Language = Language {
    extensions: &["java"],
    toolchain: "a JDK, 11 or later",
    signature: "class Solution { public int calculateMinimumHP(int[][] dungeon) }",
    syntax: Syntax {
        not_code: r#"(?xs) //[^\n]* | /\*.*?\*/ | """(.*?)""" | "((?:\\.|[^"\\])*)"
            | '(\\.[^'\n]*|[^'\\\n])'"#,
        blocks: braced,
        scopes: &[(Scope::Class, r"\b(class|interface|enum|record)\s+(?<name>\w+)")],
        function: &[r"\b\w+[>\]\s]+(\w+)\s*", PARAMETERS, r"[^(){};]*\{"],
    },
    edits: &[
        (r"(?<part>\bpackage\s[^;]*;)", ""),
        // A public class would have to be named as the file is, and a private one is out of reach.
        (
            r"(?x) \b (?<part> public|private ) \s+ ( (static|final|abstract) \s+ )*
                (class|interface|enum|record) \b",
            "",
        ),
    ],
    harness: harness!("DungeonHarness.java", "DungeonWeigher.java"),
    setup: |call| {
        let arrays = format!("{}Arrays(cells)", call.wide_cell().unwrap_or("int"));
        if call.grid.contains('<') { "lists(cells)".into() } else { arrays }
    },
    call: |call| call.on("create({}.class)"),
    compiled: Some(Compiled {
        compiler: "javac",
        arguments: "-J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Duser.language=en \
                    -J-Dfile.encoding=UTF-8 -J-Dstderr.encoding=UTF-8 -encoding UTF-8 -nowarn \
                    -cp . -d . DungeonHarness.java DungeonWeigher.java submitted.java",
        frame: [
            "package dungeon; import java.io.*; import java.math.*; import java.util.*; \
             import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
             import java.util.function.*; import java.util.stream.*; \
             import dungeon.DungeonHarness.*; ",
            "",
        ],
        extras: &[
            r"\bimport\s+(static\s+)?java\.|(?<part>\bimport\s[^;]*;)",
            r"(?<part>@(\w+\.)*(\w*Test|Before\w*|After\w*)\b[^;]*?\bvoid\b[^{]*\{)",
            r"@interface|@Override|(?<part>@[\w.]+(\s*\([^)]*\))?)",
            r"(?x) (?<part> ( ( @\w+ | \b(public|private|static) ) \s+ )*
                \b (void|int) \s+ ( main | (t|\w*_t|\w*T)est\w* ) \s* \([^)]*\) [^{};]* \{ )",
        ],
        ..Compiled::USUAL
    }),
    run: concat!("java ", launch!()),
    // Nothing is compiled, a collection leaves no garbage, and no memory is reserved ahead.
    weigh: Some(concat!(
        "java -Xint -XX:MarkSweepDeadRatio=0 -XX:-UseTLAB -XX:MaxJavaStackTraceDepth=0 ",
        launch!()
    )),
    needs_warm_up: true,
    ..Language::USUAL
};
