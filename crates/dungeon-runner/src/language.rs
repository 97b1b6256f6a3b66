//! What the runner must know of a language. Each has a file in `language/`, and a harness.

use std::path::Path;

use crate::{
    call::Call,
    source::{Block, Scope, braced},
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

pub const LANGUAGES: &[Language] =
    &[python::PYTHON, javascript::JAVASCRIPT, cpp::CPP, c::C, java::JAVA, rust::RUST, go::GO];

type Text = &'static str;

/// A regular expression. In the user's file, only `not_code` sees comments and literals.
type Pattern = Text;

/// A command line as `Folder::start` takes it, or a part of one.
type Words = Text;

/// The pattern of a list of parameters. It captures what is between the parentheses, which may hold
/// others, one deep.
const PARAMETERS: Pattern = r"\(((?:[^()]|\([^()]*\))*)\)";

pub struct Language {
    /// The first is that of the solution's copy, `submitted.EXT`.
    pub extensions: &'static [Text],
    /// What to install.
    pub toolchain: Text,
    /// The names that judges give the function.
    pub methods: [Text; 2],
    /// The function, as a judge declares it.
    pub signature: Text,

    // Enough of the grammar to find a file's definitions.
    /// A comment or a literal. It captures a literal's inside, so the quotes stay.
    pub not_code: Pattern,
    /// Finds the blocks, outer ones first.
    pub blocks: fn(&str) -> Vec<Block>,
    /// The heads of blocks that hold definitions, each with a group `name`.
    pub scopes: &'static [(Scope, Pattern)],
    /// A function's head, in pieces that are joined. Each of its alternatives captures the name,
    /// and then the parameters if it can see them.
    pub function: &'static [Pattern],
    /// If `#if` can switch lines off, a compiler that reads any file as this language.
    pub preprocessor: Option<Words>,

    // How the file and the harness are fitted together.
    /// What can never work with the harness: each pattern's group `part`, and its replacement.
    pub edits: &'static [(Pattern, Text)],
    /// The harness's files. The first makes the call.
    pub harness: &'static [(Text, Text)],
    /// What replaces `DUNGEON_CELL` in the harness, unless the function takes 64-bit cells.
    pub cell: Text,
    /// What replaces `DUNGEON_SETUP`.
    pub setup: fn(&Call) -> String,
    /// What replaces `DUNGEON_CALL`: an expression that gives the solution the harness's `grid`.
    pub call: fn(&Call) -> String,

    // How the file is compiled, without the project round it.
    /// `None` if the harness loads the file for itself.
    pub compiler: Option<Words>,
    /// Flags for the judge's version of the language, then for older ones to fall back on.
    pub dialects: &'static [Words],
    /// If the compiler has sanitizers, this language's flags on top of the usual ones.
    pub sanitizers: Option<Words>,
    /// The rest of the compiler's command line.
    pub arguments: Words,
    /// If memory is counted in a second build, the rest of each command line that makes it. They
    /// must leave the code of the solution in `weighed.o`, and the program in `weighed.exe`.
    pub weighed: &'static [Words],
    /// What goes before the first line, and after the last.
    pub frame: [Text; 2],
    /// An error about a name that a judge would supply, and what to add to each side of the frame
    /// for it. There, `{}` stands for the pattern's group.
    pub supplies: &'static [(Pattern, [Text; 2])],
    /// Imports, tests and `main`, as a group `part`. Each is left out only if the compiler blames it.
    pub extras: &'static [Pattern],
    /// A library that a judge has: an error that shows it is missing, and its name.
    pub library: Option<(Pattern, Text)>,

    // How the harness is run.
    /// The variables for the compiler and the harness.
    pub environment: Words,
    /// Starts a harness that answers and is timed.
    pub run: Words,
    /// Starts one whose memory is measured.
    pub weigh: Words,
    /// Whether code is compiled as it runs, so that its first calls are slow.
    pub needs_warm_up: bool,
    /// What tells the user nothing, among the compiler's errors or in the report of a crash.
    pub noise: Pattern,
}

impl Language {
    /// What a language has unless its file says otherwise.
    const USUAL: Self = Self {
        extensions: &[],
        toolchain: "",
        methods: ["calculateMinimumHP", "minPoints"],
        signature: "",
        not_code: "",
        blocks: braced,
        scopes: &[],
        function: &[],
        preprocessor: None,
        edits: &[],
        harness: &[],
        cell: "int",
        setup: |_| String::new(),
        call: |_| String::new(),
        compiler: None,
        dialects: &[""],
        sanitizers: None,
        arguments: "",
        weighed: &[],
        frame: ["", "\n"],
        supplies: &[],
        extras: &[],
        library: None,
        environment: "",
        run: "",
        weigh: "",
        needs_warm_up: false,
        noise: "",
    };

    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?;
        let fits = |known| extension.eq_ignore_ascii_case(known);
        LANGUAGES.iter().find(|language| language.extensions.iter().any(fits))
    }

    /// The name of the solution's copy.
    pub fn file(&self) -> String {
        format!("submitted.{}", self.extensions[0])
    }
}
