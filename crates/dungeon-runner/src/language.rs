//! What the runner must know of a language. Each has a file in `language/`, and a harness.

use std::path::Path;

use anyhow::{Context, Result};

use crate::{
    call::Call,
    outline::{Syntax, braced},
};

/// The name and the text of each of these files in `harnesses/`.
macro_rules! harness {
    ($($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../harnesses/", $name)))),+]
    };
}

mod c;
mod cpp;
mod go;
mod java;
mod javascript;
mod python;
mod rust;

const LANGUAGES: &[Language] =
    &[python::PYTHON, javascript::JAVASCRIPT, cpp::CPP, c::C, java::JAVA, rust::RUST, go::GO];

/// Names and values of environment variables.
pub type Environment = &'static [(&'static str, &'static str)];

/// Command lines are as `Folder::start` takes them. Patterns see no comments or literals.
pub struct Language {
    /// The first is that of the solution's copy, `submitted.EXT`.
    pub extensions: &'static [&'static str],
    /// What to install.
    pub toolchain: &'static str,
    /// The names that judges give the function.
    pub methods: [&'static str; 2],
    /// The function, as a judge declares it.
    pub signature: &'static str,
    pub syntax: Syntax,
    /// What can never work with the harness: each pattern's group `part`, and its replacement.
    pub edits: &'static [(&'static str, &'static str)],

    /// The harness's files. The first makes the call.
    pub harness: &'static [(&'static str, &'static str)],
    /// What replaces `DUNGEON_CELL` in the harness, unless the function takes 64-bit cells.
    pub cell: &'static str,
    /// What replaces `DUNGEON_SETUP`.
    pub setup: fn(&Call) -> String,
    /// What replaces `DUNGEON_CALL`.
    pub call: fn(&Call) -> String,
    /// None if the harness loads the file for itself.
    pub compiled: Option<Compiled>,

    /// The command line that starts the harness.
    pub run: &'static str,
    /// For the compiler and the harness.
    pub environment: Environment,
    /// The command line of a process whose memory is measured, if it is not `run`.
    pub weigh: Option<&'static str>,
    /// What such a process gets besides `environment`.
    pub weigh_environment: Environment,
    /// Whether code is compiled as it runs, so that its first calls are slow.
    pub needs_warm_up: bool,
    /// The start of what the runtime prints about itself after a crash, which is cut off.
    pub crash_dump: Option<&'static str>,
}

/// How a file is compiled, without the project round it.
pub struct Compiled {
    pub compiler: &'static str,
    /// Flags for the judge's version of the language, then for older ones to fall back on.
    pub dialects: &'static [&'static str],
    /// The rest of the command line.
    pub arguments: &'static str,
    /// If memory is counted in a second build, the rest of each command line that makes it. They
    /// must leave the code of the solution in `weighed.o`.
    pub weighed: &'static [&'static str],
    /// Whether `#if` can switch lines off.
    pub has_preprocessor: bool,
    /// If the compiler has sanitizers, this language's flags on top of the usual ones.
    pub sanitizers: Option<&'static str>,
    /// What goes before the first line, and after the last.
    pub frame: [&'static str; 2],
    /// What to add to the frame for a line of the compiler's errors, if a judge would supply it.
    pub supplies: fn(&str) -> Option<[String; 2]>,
    /// The patterns of imports, tests and `main`, as a group `part`. Each is left out only if the
    /// compiler blames it.
    pub extras: &'static [&'static str],
    /// A library that a judge has: the pattern of an error that shows it is missing, and its name.
    pub library: Option<(&'static str, &'static str)>,
    /// The pattern of the compiler's lines that tell the user nothing.
    pub noise: &'static str,
}

impl Language {
    /// What a language has unless its file says otherwise.
    const USUAL: Self = Self {
        extensions: &[],
        toolchain: "",
        methods: ["calculateMinimumHP", "minPoints"],
        signature: "",
        syntax: Syntax { not_code: "", blocks: braced, scopes: &[], function: &[] },
        edits: &[],
        harness: &[],
        cell: "int",
        setup: |_| String::new(),
        call: |call| call.on(""),
        compiled: None,
        run: "./solution.exe",
        environment: &[],
        weigh: None,
        weigh_environment: &[],
        needs_warm_up: false,
        crash_dump: None,
    };

    pub fn of(path: &Path) -> Result<&'static Self> {
        let extension = path.extension().unwrap_or_default();
        let fits = |known: &&str| extension.eq_ignore_ascii_case(known);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(fits)).with_context(|| {
            let known: Vec<_> = LANGUAGES.iter().map(|language| language.extensions[0]).collect();
            format!("its name must end in one of .{}", known.join(", ."))
        })
    }

    /// The name of the solution's copy.
    pub fn file(&self) -> String {
        format!("submitted.{}", self.extensions[0])
    }
}

impl Compiled {
    const USUAL: Self = Self {
        compiler: "",
        dialects: &[""],
        arguments: "",
        weighed: &[],
        has_preprocessor: false,
        sanitizers: None,
        frame: ["", "\n"],
        supplies: |_| None,
        extras: &[],
        library: None,
        noise: "",
    };
}
