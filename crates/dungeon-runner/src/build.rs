//! A solution file and its harness, ready to start.

use std::{cmp::Reverse, fs, path::Path, sync::Arc};

use anyhow::{Context, Result, bail};

use crate::{
    call::{Call, takes_grid},
    choice::{by_given_name, by_judges_names, drop_earlier_solutions},
    compile::{Built, Compiler, Mode},
    folder::Folder,
    harness::Harness,
    language::Language,
    outline::{Function, Outline},
    preprocessor::live_code,
    source::{Source, regex},
};

/// The advice for a file that is not what a judge calls.
const WHOLE_PROGRAM: &str = "A program that reads standard input goes after `--`, as in `dungeon check --send judge -- ./a.out`.";

/// A solution file and its harness, ready to start.
pub struct Build {
    pub(crate) folder: Arc<Folder>,
    /// The size of its static variables, or `None` if the build that counts memory failed.
    pub(crate) static_bytes: Option<u64>,
    /// The function that is called, and its place in the user's file.
    pub function: String,
    /// What the user should know about how the file was built and loaded.
    pub notes: Vec<String>,
}

impl Build {
    /// Whether the file's extension is that of a known language.
    #[must_use]
    pub fn takes(path: &Path) -> bool {
        Language::of(path).is_ok()
    }

    /// Builds the file and loads it once. `method` names the function to call, in place of the
    /// judges' names.
    ///
    /// # Errors
    /// [`DoesNotCompile`](crate::DoesNotCompile), or any other reason why it cannot be checked.
    pub fn new(path: &Path, mode: Mode, method: Option<&str>) -> Result<Self> {
        let folder =
            Arc::new(Folder::new(path).or_else(|error| bail!("{error:#}\n{WHOLE_PROGRAM}"))?);
        let Folder { language, name, .. } = &*folder;
        let bytes = fs::read(path).with_context(|| format!("cannot read {name}"))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        let mut source = Source::new(text, language.syntax.not_code);
        for (pattern, with) in language.edits {
            // From the end, since an edit may move what comes after it.
            for range in source.find(pattern).into_iter().rev() {
                source.replace(range, with);
            }
        }
        let code = match &language.compiled {
            Some(compiled) if compiled.has_preprocessor => {
                live_code(&folder, compiled, &source.code)?
            }
            _ => source.code.clone(),
        };
        let mut outline = Outline::new(&code, &language.syntax);
        let earlier = drop_earlier_solutions(&mut outline);
        let function = judged(&folder, &outline, method)?;

        let (path, place) = (function.path(), format!("{name}:{}", function.line));
        let uncallable = format!(
            "a judge cannot call the function at {place}; it expects `{}`",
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
        let Built { mut notes, static_bytes } = if let Some(compiled) = &language.compiled {
            for range in earlier {
                source.replace(range, "");
            }
            Compiler { folder: &folder, compiled, mode }.compile(&source, &uncallable)?
        } else {
            folder.write(&language.file(), &source.text)?;
            Built { notes: Vec::new(), static_bytes: Some(0) }
        };
        if method.is_none() && !language.methods.contains(&&*function.name) {
            notes.push(format!(
                "using `{path}` in {name}, where a judge would call `{}`",
                language.methods[0]
            ));
        }
        notes.extend(Harness::start(&folder, language.run, &[])?.notes);
        Ok(Self { folder, static_bytes, function: format!("`{path}` at {place}"), notes })
    }

    /// Starts a process, and waits until it has loaded the file.
    ///
    /// # Errors
    /// If the file does not load.
    pub fn start(&self) -> Result<Harness> {
        Harness::start(&self.folder, self.folder.language.run, &[])
    }
}

/// The function to call, or a refusal that lists the candidates.
fn judged(folder: &Folder, outline: &Outline, method: Option<&str>) -> Result<Function> {
    let Folder { language, name: file, .. } = folder;
    let mut found = match method {
        Some(name) => by_given_name(outline, &name.replace("::", ".")),
        None => by_judges_names(outline, &language.methods),
    };
    if language.compiled.is_some() {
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
    let list: Vec<_> = candidates.map(|function| format!("`{}`", function.path())).collect();
    if list.is_empty() {
        let signature = language.signature;
        bail!(
            "{file} has no function that takes a grid; a judge expects `{signature}`\n{WHOLE_PROGRAM}"
        );
    }
    bail!(
        "{file} has no `{}` that is clearly the solution; these could take a grid: {}\n\
         Pick one with `--method NAME`.",
        method.unwrap_or(language.methods[0]),
        list.join(", ")
    )
}
