//! Compiling a solution with its harness.
//!
//! The compiler first sees the file almost as it is. A test or an import that it blames is taken
//! out, and it tries again. Whatever used that part then fails to compile in its turn.

use std::thread;

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::{
    excerpt,
    folder::Folder,
    sanitizer,
    source::{Source, regex},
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

/// Builds the program, and returns what the user should know. `uncallable` is the error for a file
/// that compiles, but not with the harness's call.
pub fn compile(
    folder: &Folder,
    compiler: &str,
    mode: Mode,
    source: &Source,
    uncallable: &str,
) -> Result<Vec<String>> {
    let Folder { name, language, .. } = folder;
    let (mut flags, mut notes) = (String::new(), Vec::new());
    if let (Mode::Judged, Some(own)) = (mode, language.sanitizers) {
        flags = format!("{} {own}", sanitizer::flags(folder, compiler, &mut notes)?);
    }
    let (file, mut errors) = (language.file(), String::new());
    for dialect in language.dialects {
        match mend(folder, &format!("{compiler} {dialect} {flags}"), mode, source.clone())? {
            Ok(left_out) => return Ok([left_out, notes].concat()),
            // The judge's own dialect has the say, unless the compiler does not know it.
            Err(_) if errors.contains(&file) => {}
            Err(new) => errors = new,
        }
    }
    if let Some((pattern, library)) = language.library
        && regex(pattern).is_match(&errors)
    {
        bail!(
            "{name} could not be checked: a judge supplies {library}, which is not installed here"
        );
    }
    // For an open brace or a bad call, the compiler blames the harness, which the user cannot see.
    let harness = language.harness[0].0;
    let first = errors.lines().find(|line| line.contains(&file) || line.contains(harness));
    if let Some(brace) = source.unclosed() {
        errors = format!("a brace at {name}:{} is never closed", source.line(brace));
    } else if first.is_some_and(|line| line.contains(harness) && !line.contains("fatal")) {
        bail!("{uncallable}");
    }
    let why = excerpt::head(folder.rename(&errors).lines());
    bail!(DoesNotCompile(format!("{name} does not compile:{why}")))
}

/// Compiles until that succeeds, with a note on each part that was left out. Or else gives the
/// errors that nothing more can be done about.
fn mend(
    folder: &Folder,
    command: &str,
    mode: Mode,
    mut source: Source,
) -> Result<Result<Vec<String>, String>> {
    let Folder { name, language, .. } = folder;
    let build = |arguments| folder.compile(&format!("{command} {arguments}"));
    let (mut frame, mut notes) = (language.frame.map(String::from), Vec::new());
    loop {
        folder.write(&language.file(), &frame.join(&source.text))?;
        let (is_built, errors) = thread::scope(|scope| {
            if mode == Mode::Timed {
                // If the build that counts memory fails, the file can still be timed.
                scope.spawn(|| language.weighed.iter().copied().map(build).collect_vec());
            }
            build(language.arguments)
        })?;
        if is_built {
            return Ok(Ok(notes));
        }
        let errors = regex(language.noise).replace_all(&errors, "");
        if supply(&mut frame, language.supplies, &errors) {
            continue;
        }
        let skipped = skip(&mut source, language.extras, &errors);
        if skipped.is_empty() {
            // A quote of the first line loses what was put before it, and its caret moves to match.
            let errors = errors.replace(&frame[0], "").replace(&" ".repeat(frame[0].len()), "");
            return Ok(Err(errors + &notes.join("\n")));
        }
        for line in skipped {
            notes.push(format!("{name}:{line} was left out, since it does not compile here"));
        }
    }
}

/// Adds what a judge would have supplied to what goes before and after the file, and tells whether
/// there was any.
fn supply(frame: &mut [String; 2], supplies: &[(&str, [&str; 2])], errors: &str) -> bool {
    let known = frame.clone();
    for (pattern, texts) in supplies {
        for found in regex(pattern).captures_iter(errors) {
            for (side, text) in frame.iter_mut().zip(texts) {
                let text = text.replace("{}", &found[1]);
                if !side.contains(&text) {
                    *side += &text;
                }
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
            let [first, last] = [range.start, range.end].map(|at| source.line(at));
            if (first..=last).any(|line| blamed.contains(&line)) {
                skipped.push(first);
                source.replace(range, "");
            }
        }
    }
    skipped
}
