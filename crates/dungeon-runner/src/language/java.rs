//! Java. The file is compiled into the harness's package.

use super::{Language, PARAMETERS};
use crate::source::Scope;

pub const JAVA: Language = Language {
    extensions: &["java"],
    toolchain: "a JDK, 11 or later",
    signature: "class Solution { public int calculateMinimumHP(int[][] dungeon) }",
    not_code: r#"(?xs) //[^\n]* | /\*.*?\*/ | """(.*?)""" | "((?:\\.|[^"\\])*)"
        | '(\\.[^'\n]*|[^'\\\n])'"#,
    scopes: &[(Scope::Class, r"\b(class|interface|enum|record)\s+(?<name>\w+)")],
    function: &[r"\b\w+[>\]\s]+(\w+)\s*", PARAMETERS, r"[^(){};]*\{"],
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
    // The harness's method that copies the grid.
    setup: |call| {
        let arrays = format!("{}Arrays", call.wide_cell().unwrap_or("int"));
        if call.grid.contains('<') { "lists".into() } else { arrays }
    },
    call: |call| call.on("create({}.class)", "cells.length, cells[0].length"),
    compiler: Some("javac"),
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
    // Java's streams would use the system's encoding. Each version has its own name for that.
    run: "java -XX:-UsePerfData -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -Xss64m \
          -Dfile.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
          -cp . dungeon.DungeonHarness",
    // Nothing is compiled, a collection leaves no garbage, and no memory is reserved ahead.
    weigh: "java -Xint -XX:MarkSweepDeadRatio=0 -XX:-UseTLAB -XX:MaxJavaStackTraceDepth=0 \
            -XX:-UsePerfData -XX:+UseSerialGC -Xss64m \
            -Dfile.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
            -cp . dungeon.DungeonHarness",
    needs_warm_up: true,
    ..Language::USUAL
};
