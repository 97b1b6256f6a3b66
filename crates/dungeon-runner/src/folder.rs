//! The temporary folder in which a solution is built and run. Only its owner can read it.

use std::{
    fs, io,
    path::{self, MAIN_SEPARATOR, Path, PathBuf},
    process::Command,
    time::Duration,
};

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use tempfile::TempDir;

use crate::{
    guard::Guard,
    language::Language,
    peer::{Ending, Peer},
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
    pub fn new(file: &Path, language: &'static Language) -> Result<Self> {
        let origin = path::absolute(file.with_file_name("."))?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let temporary =
            builder.prefix("dungeon-").tempdir().context("cannot make a temporary folder")?;
        let guard = Guard::folder(temporary.path())?;
        Ok(Self { language, name: file.display().to_string(), origin, temporary, _guard: guard })
    }

    /// The absolute path of a file in here.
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

    /// Runs a compiler's command line. Tells whether it succeeded, and what it printed.
    pub fn compile(&self, line: &str) -> Result<(bool, String)> {
        let mut compiler = self.start(line)?;
        match compiler.finish(COMPILING) {
            Ending::Exit(status) => Ok((status.success(), compiler.printed())),
            Ending::Timeout => bail!("{} takes too long to compile", self.name),
        }
    }

    /// Starts a command line here. As in a shell, it may begin with variables, such as `LANG=C`.
    /// The next word lists the programs to try, as in `g++|clang++`. The word `{}` stands for the
    /// folder of the user's file.
    pub fn start(&self, line: &str) -> Result<Peer> {
        let Language { environment, toolchain, .. } = self.language;
        let words = environment.split_whitespace().chain(line.split_whitespace()).collect_vec();
        let variables = words.iter().map_while(|word| word.split_once('=')).collect_vec();
        let programs = words[variables.len()];
        let folder = self.temporary.path();
        for program in programs.split('|') {
            let built = program.strip_prefix("./").map(|file| self.path(file));
            let mut command = Command::new(built.unwrap_or(program.into()));
            for &word in &words[variables.len() + 1..] {
                command.arg(if word == "{}" { &self.origin } else { Path::new(word) });
            }
            // Whatever a compiler or the solution writes then goes with the folder.
            command
                .current_dir(folder)
                .env("TMPDIR", folder)
                .env("TMP", folder)
                .envs(variables.clone());
            match Peer::start(command) {
                Err(error)
                    if error.downcast_ref().map(io::Error::kind)
                        == Some(io::ErrorKind::NotFound) => {}
                started => return started.with_context(|| format!("cannot start `{program}`")),
            }
        }
        let programs = programs.replace('|', "` or `");
        bail!("{} needs `{programs}`, which is not on the PATH; install {toolchain}", self.name)
    }
}
