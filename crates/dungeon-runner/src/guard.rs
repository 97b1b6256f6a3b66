//! Cleaning up, however this process ends.
//!
//! No handler sees `SIGKILL`, so a small shell does the work as a watchdog. It waits for a pipe
//! from this process to close, which happens when the guard is dropped or the process dies.

use std::{
    io::Write,
    path::Path,
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result};

/// Holds its shell, on Unix. Elsewhere it does nothing.
pub struct Guard(Option<Child>);

impl Guard {
    /// Removes a folder. A compiler that is being killed may still write there, so it tries twice.
    pub fn folder(path: &Path) -> Result<Self> {
        Self::new(r#"read _; for try in 1 2; do command -p rm -rf -- "$0" && break; done"#, path)
    }

    /// Starts `command` in the guard's process group, which it kills. It also kills the group that
    /// the command may make for itself, as `timeout` does.
    pub fn spawn(mut command: Command) -> Result<(Child, Self)> {
        let script = r#"read child; read _; kill -s KILL -- "-$child"; kill -s KILL 0"#;
        let mut guard = Self::new(script, "sh".as_ref())?;
        let child = in_group(&mut command, guard.0.as_ref().map_or(0, Child::id)).spawn()?;
        if let Some(Child { stdin: Some(pipe), .. }) = &mut guard.0 {
            // This fails only if the child has already killed its whole group.
            let _ = writeln!(pipe, "{}", child.id());
        }
        Ok((child, guard))
    }

    fn new(script: &str, argument: &Path) -> Result<Self> {
        if !cfg!(unix) {
            return Ok(Self(None));
        }
        let shell = in_group(&mut Command::new("/bin/sh"), 0)
            .args(["-c", &format!("exec >/dev/null 2>&1; trap '' HUP INT QUIT TERM; {script}")])
            .arg(argument)
            .stdin(Stdio::piped())
            .spawn()
            .context("cannot start /bin/sh")?;
        Ok(Self(Some(shell)))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        if let Some(shell) = &mut self.0 {
            // Waiting closes the pipe first.
            let _ = shell.wait();
        }
    }
}

/// Group 0 is a new one.
#[cfg_attr(not(unix), expect(unused_variables))]
fn in_group(command: &mut Command, group: u32) -> &mut Command {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, group.cast_signed());
    command
}
