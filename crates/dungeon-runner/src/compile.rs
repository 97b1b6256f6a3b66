//! Compiling a solution with its harness.
//!
//! The compiler first sees the file almost as it is. A test or an import that it blames is taken
//! out, and it tries again. Whatever used that part then fails to compile in its turn.

use std::thread;

use anyhow::{Result, bail};

use crate::{
    excerpt,
    folder::Folder,
    language::Compiled,
    sanitizer::{self, REPORTING, TRAPPING},
    source::{Source, line, regex},
    static_data::static_bytes,
};

/// What a solution is built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// With the sanitizers, in C and C++.
    Judged,
    /// Optimised, with no such checks. Only such a build can be weighed.
    Timed,
}

/// The file does not compile, or does not load.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct DoesNotCompile(pub(crate) String);

/// What is known once a file has been built.
pub struct Built {
    /// What the user should know.
    pub notes: Vec<String>,
    /// The size of the static variables that its harness cannot see. `None` if it cannot be weighed.
    pub static_bytes: Option<u64>,
}

pub struct Compiler<'a> {
    pub folder: &'a Folder,
    pub compiled: &'a Compiled,
    pub mode: Mode,
}

impl Compiler<'_> {
    /// Builds the program. `uncallable` is the error for a file that compiles, but not with the
    /// harness's call.
    pub fn compile(&self, source: &Source, uncallable: &str) -> Result<Built> {
        let Compiled { compiler, dialects, sanitizers, .. } = self.compiled;
        let mut notes = Vec::new();
        let flags = match (sanitizers, self.mode) {
            (None, _) => String::new(),
            (Some(_), Mode::Timed) => "-O3".into(),
            (Some(own), Mode::Judged) if sanitizer::can_start(self.folder, compiler)? => {
                format!("{REPORTING} {own}")
            }
            (Some(own), Mode::Judged) => {
                notes.push(
                    "the sanitizers cannot start here, so an overflow shows as a crash".into(),
                );
                format!("{TRAPPING} {own}")
            }
        };
        let Folder { name, language, .. } = self.folder;
        let (file, mut errors) = (language.file(), String::new());
        for dialect in *dialects {
            match self.mend(source.clone(), &format!("{compiler} {dialect} {flags}"))? {
                Ok(mut built) => {
                    built.notes.extend(notes);
                    return Ok(built);
                }
                // The judge's own dialect has the say, unless the compiler does not know it.
                Err(_) if errors.contains(&file) => {}
                Err(new) => errors = new,
            }
        }
        if let Some((pattern, library)) = self.compiled.library
            && regex(pattern).is_match(&errors)
        {
            bail!(
                "{name} could not be checked: a judge supplies {library}, which is not installed here"
            );
        }
        // For an open brace or a bad call, the compiler blames the harness, which the user cannot see.
        let harness = language.harness[0].0;
        let first = errors.lines().find(|line| line.contains(&file) || line.contains(harness));
        if let Some(line) = source.unclosed() {
            errors = format!("a brace at {name}:{line} is never closed");
        } else if first.is_some_and(|line| line.contains(harness) && !line.contains("fatal")) {
            bail!("{uncallable}");
        }
        let why = excerpt::head(self.folder.rename(&errors).lines());
        bail!(DoesNotCompile(format!("{name} does not compile:{why}")))
    }

    /// Compiles until that succeeds, with a note on each part that was left out. Or else gives
    /// the errors that nothing more can be done about.
    fn mend(&self, mut source: Source, command: &str) -> Result<Result<Built, String>> {
        let (mut frame, mut notes) = (self.compiled.frame.map(String::from), Vec::new());
        loop {
            self.folder.write(&self.folder.language.file(), &frame.join(&source.text))?;
            let (plain, static_bytes) = thread::scope(|scope| {
                let weighed = scope.spawn(|| self.build_weighed(command));
                let plain = self.folder.compile(&format!("{command} {}", self.compiled.arguments));
                (plain, weighed.join().expect("a build does not panic"))
            });
            let (false, output) = plain? else { return Ok(Ok(Built { notes, static_bytes })) };
            let errors = regex(self.compiled.noise).replace_all(&output, "");
            if supply(&mut frame, errors.lines().filter_map(self.compiled.supplies)) {
                continue;
            }
            let skipped = skip(&mut source, self.compiled.extras, &errors);
            if skipped.is_empty() {
                // A quote of the first line loses what was put before it, and its caret moves to match.
                let errors = errors.replace(&frame[0], "").replace(&" ".repeat(frame[0].len()), "");
                return Ok(Err(errors + &notes.join("\n")));
            }
            let name = &self.folder.name;
            let note = |line| format!("{name}:{line} was left out, since it does not compile here");
            notes.extend(skipped.into_iter().map(note));
        }
    }

    /// Makes the build that counts memory, and gives the size of the static variables. If that
    /// fails, the file can still be timed.
    fn build_weighed(&self, command: &str) -> Option<u64> {
        if self.mode == Mode::Judged {
            return None;
        }
        if self.compiled.weighed.is_empty() {
            return Some(0);
        }
        for step in self.compiled.weighed {
            let (true, _) = self.folder.compile(&format!("{command} {step}")).ok()? else {
                return None;
            };
        }
        static_bytes(&self.folder.path("weighed.o")).ok()
    }
}

/// Adds what a judge would have supplied to what goes before and after the file, and tells whether
/// there was any.
fn supply(frame: &mut [String; 2], missed: impl Iterator<Item = [String; 2]>) -> bool {
    let known = frame.clone();
    for texts in missed {
        for (side, text) in frame.iter_mut().zip(texts) {
            if !side.contains(&text) {
                side.push_str(&text);
            }
        }
    }
    *frame != known
}

/// Takes out the imports and tests that hold a blamed line, and returns the first line of each.
fn skip(source: &mut Source, extras: &[&str], errors: &str) -> Vec<usize> {
    let place = regex(r"submitted\.\w+:(\d+)");
    let blamed: Vec<usize> =
        place.captures_iter(errors).flat_map(|found| found[1].parse()).collect();
    let mut skipped = Vec::new();
    for pattern in extras {
        for range in source.find(pattern) {
            let [first, last] = [range.start, range.end].map(|at| line(&source.code, at));
            if blamed.iter().any(|line| (first..=last).contains(line)) {
                skipped.push(first);
                source.replace(range, "");
            }
        }
    }
    skipped
}
