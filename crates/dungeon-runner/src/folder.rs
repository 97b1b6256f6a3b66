//! The temporary folder in which a solution is built and run. Only its owner can read it.

use std::{
    fs, io,
    path::{self, MAIN_SEPARATOR, Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::{
    guard::Guard,
    language::Language,
    peer::{Ending, run},
};

/// How long a compiler may take.
const COMPILING: Duration = Duration::from_secs(300);

pub struct Folder {
    pub language: &'static Language,
    /// The user's file, as they named it.
    pub name: String,
    /// The folder of that file.
    origin: PathBuf,
    temporary: TempDir,
    _guard: Guard,
}

impl Folder {
    pub fn new(file: &Path) -> Result<Self> {
        let name = file.display().to_string();
        let language = Language::of(file).with_context(|| format!("cannot check {name}"))?;
        let origin = path::absolute(file.with_file_name("."))?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let temporary =
            builder.prefix("dungeon-").tempdir().context("cannot make a temporary folder")?;
        let guard = Guard::folder(temporary.path())?;
        Ok(Self { language, name, origin, temporary, _guard: guard })
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.temporary.path().join(file)
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        fs::write(self.path(file), text).context("cannot write to the temporary folder")
    }

    /// Puts the name of the user's file in place of its copy's.
    pub fn rename(&self, text: &str) -> String {
        let file = self.language.file();
        text.replace(&format!(".{MAIN_SEPARATOR}{file}"), &file).replace(&file, &self.name)
    }

    /// Runs a compiler's command line. Tells whether it succeeded, and all that it printed.
    pub fn compile(&self, line: &str) -> Result<(bool, String)> {
        let run = self.start(line, |command| run(command, vec![], COMPILING))?;
        let Ending::Exit(status) = run.ending else {
            bail!("{} takes too long to compile", self.name)
        };
        Ok((status.success(), run.stderr + &run.stdout.unwrap_or_default()))
    }

    /// Has `start` start a command line here. Its first word lists the programs to try, as in
    /// `g++|clang++`, and the word `{}` stands for the folder of the user's file.
    pub fn start<T>(&self, line: &str, start: impl Fn(Command) -> Result<T>) -> Result<T> {
        let folder = path::absolute(self.temporary.path())?;
        let (programs, arguments) = line.split_once(' ').unwrap_or((line, ""));
        for program in programs.split('|') {
            let built = program.strip_prefix("./").map(|file| folder.join(file));
            let mut command = Command::new(built.unwrap_or(program.into()));
            for word in arguments.split_whitespace() {
                command.arg(if word == "{}" { self.origin.as_os_str() } else { word.as_ref() });
            }
            // Whatever a compiler or the solution writes then goes with the folder.
            command
                .current_dir(&folder)
                .env("TMPDIR", &folder)
                .env("TMP", &folder)
                .envs(self.language.environment.iter().copied());
            let started = start(command);
            let error = started.as_ref().err().and_then(anyhow::Error::downcast_ref);
            if error.map(io::Error::kind) != Some(io::ErrorKind::NotFound) {
                return started.with_context(|| format!("cannot start `{program}`"));
            }
        }
        let (programs, toolchain) = (programs.replace('|', "` or `"), self.language.toolchain);
        bail!("{} needs `{programs}`, which is not on the PATH; install {toolchain}", self.name)
    }
}
