#[cfg(target_os = "linux")]
mod cleanup;
mod file;
mod program;
mod records;
