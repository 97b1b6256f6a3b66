//! A solution file and its harness, ready to start.

use std::{cmp::Reverse, fs, path::Path, sync::Arc};

use anyhow::{Context, Result, bail};
use itertools::Itertools;

use crate::{
    call::{Call, Function, takes_grid},
    choice,
    compile::{Mode, compile},
    folder::Folder,
    harness::Harness,
    language::{LANGUAGES, Language},
    outline::Outline,
    preprocessor::live_code,
    source::{Source, regex},
};

/// The advice for a file that is not what a judge calls.
const WHOLE_PROGRAM: &str = "A program that reads standard input goes after `--`, as in `dungeon check --send judge -- ./a.out`.";

/// A solution file and its harness, ready to start.
pub struct Build {
    pub(crate) folder: Arc<Folder>,
    /// The function that is called, and its place in the user's file.
    pub function: String,
    /// What the user should know about how the file was built and loaded.
    pub notes: Vec<String>,
}

impl Build {
    /// Whether the file's extension is that of a known language.
    #[must_use]
    pub fn takes(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    /// Builds the file and loads it once. `method` names the function to call, in place of the
    /// judges' names.
    ///
    /// # Errors
    /// [`DoesNotCompile`](crate::DoesNotCompile), or any other reason why it cannot be checked.
    pub fn new(file: &Path, mode: Mode, method: Option<&str>) -> Result<Self> {
        let name = file.display();
        let Some(language) = Language::of(file) else {
            let known = LANGUAGES.iter().map(|language| language.extensions[0]).join(", .");
            bail!("cannot check {name}: its name must end in one of .{known}\n{WHOLE_PROGRAM}")
        };
        let folder = Arc::new(Folder::new(file, language)?);
        let bytes = fs::read(file).with_context(|| format!("cannot read {name}"))?;
        let mut source = Source::new(&encoding_rs::UTF_8.decode(&bytes).0, language.not_code);
        for (pattern, with) in language.edits {
            // From the end, since an edit may move what comes after it.
            for range in source.find(pattern).into_iter().rev() {
                source.replace(range, with);
            }
        }
        let mut outline = Outline::new(&live_code(&folder, &source.code)?, language);
        let earlier = choice::drop_earlier_solutions(&mut outline);
        let function = judged(&folder, &outline, method)?;

        let (path, line) = (function.path(), source.line(function.start));
        let uncallable = format!(
            "a judge cannot call the function at {name}:{line}; it expects `{}`",
            language.signature
        );
        let call = Call::of(&function).context(uncallable.clone())?;
        for (file, text) in language.harness {
            let text = text
                .replace("DUNGEON_CELL", call.wide_cell().unwrap_or(language.cell))
                .replace("DUNGEON_SETUP", &(language.setup)(&call))
                .replace("DUNGEON_CALL", &(language.call)(&call));
            folder.write(file, &text)?;
        }
        let mut notes = Vec::new();
        if let Some(compiler) = language.compiler {
            for range in earlier {
                source.replace(range, "");
            }
            notes = compile(&folder, compiler, mode, &source, &uncallable)?;
        } else {
            folder.write(&language.file(), &source.text)?;
        }
        if method.is_none() && !language.methods.contains(&&*function.name) {
            let usual = language.methods[0];
            notes.push(format!("using `{path}` in {name}, where a judge would call `{usual}`"));
        }
        notes.extend(Harness::start(&folder, language.run)?.notes);
        Ok(Self { folder, function: format!("`{path}` at {name}:{line}"), notes })
    }

    /// Starts a process, and waits until it has loaded the file.
    ///
    /// # Errors
    /// If the file does not load.
    pub fn start(&self) -> Result<Harness> {
        Harness::start(&self.folder, self.folder.language.run)
    }
}

/// The function to call, or a refusal that lists the candidates.
fn judged(folder: &Folder, outline: &Outline, method: Option<&str>) -> Result<Function> {
    let Folder { language, name: file, .. } = folder;
    let mut found = match method {
        Some(name) => choice::by_given_name(outline, &name.replace("::", ".")),
        None => choice::by_judges_names(outline, &language.methods),
    };
    if language.compiler.is_some() {
        // Of overloads, a judge's call reaches the one that takes only a grid of `int`.
        let of_int = regex(r"\(.*\bint\s*(>|\w*\s*\[)");
        found.sort_by_key(|overload| {
            (Reverse(overload.parameters.as_ref().map(Vec::len)), of_int.is_match(&overload.head))
        });
    }
    if let Some(function) = found.pop() {
        return Ok(function);
    }
    let candidates = outline.functions.iter().filter(|function| takes_grid(function));
    let list = candidates.map(Function::path).join("`, `");
    if list.is_empty() {
        bail!(
            "{file} has no function that takes a grid; a judge expects `{}`\n{WHOLE_PROGRAM}",
            language.signature
        );
    }
    bail!(
        "{file} has no `{}` that is clearly the solution; these could take a grid: `{list}`\n\
         Pick one with `--method NAME`.",
        method.unwrap_or(language.methods[0])
    )
}
