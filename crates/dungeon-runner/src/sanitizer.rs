//! The address and undefined-behaviour sanitizers, for C and C++.

use std::time::Duration;

use anyhow::Result;

use crate::{
    folder::Folder,
    language::Environment,
    peer::{Ending, run},
    source::regex,
};

/// How long an empty program may take. Under some versions of macOS, it never reaches `main`.
const STARTING: Duration = Duration::from_secs(5);

/// The flags for a report that names the fault and its line.
pub const REPORTING: &str = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all";

/// Where the sanitizers have no runtime, undefined behaviour still stops the program.
pub const TRAPPING: &str = "-O1 -fsanitize=undefined -fsanitize-undefined-trap-on-error";

/// Leaks are no fault at a judge. An abort gets a stack trace too, with only the place of each call.
const OPTIONS: &str =
    "detect_leaks=0:handle_abort=1:print_stacktrace=1:stack_trace_format=%L:allow_addr2line=1";

/// The compiler's errors are read in English.
pub const ENVIRONMENT: Environment =
    &[("LANGUAGE", "en"), ("ASAN_OPTIONS", OPTIONS), ("UBSAN_OPTIONS", OPTIONS)];

/// Whether the compiler can build a program with the sanitizers, and that program runs here.
pub fn can_start(folder: &Folder, compiler: &str) -> Result<bool> {
    folder.write("probe.c", "int main(void) { return 0; }\n")?;
    // If this fails, there is no program to start.
    let _ = folder.compile(&format!("{compiler} {REPORTING} probe.c -o probe.exe"));
    let probe = folder.start("./probe.exe", |command| run(command, vec![], STARTING));
    Ok(probe.is_ok_and(|probe| matches!(probe.ending, Ending::Exit(status) if status.success())))
}

/// Takes a sanitizer's report off the end of what a solution printed. Gives the innermost line of
/// the user's `file` and the kind of fault, such as `a.cpp:4: heap-buffer-overflow`.
pub fn take_fault(printed: &mut String, file: &str) -> Option<String> {
    let start = r"(?m)\S*\d: runtime error: (.*)|(?:^AddressSanitizer:DEADLYSIGNAL\n)?(?:=+\n)?==\d+==ERROR: AddressSanitizer: (.*?)(?: on | \(|:|$)";
    let found = regex(start).captures(printed)?;
    let kind = match found.iter().flatten().last()?.as_str() {
        "ABRT" if printed.contains("< this->size()") => "index out of bounds",
        "ABRT" => "abort",
        "SEGV" => "segmentation fault",
        kind => kind,
    };
    let start = found.get(0)?.start();
    let line = regex(r"submitted\.\w+(:\d+)").captures(&printed[start..]);
    let fault = format!("{file}{}: {kind}", line.as_ref().map_or("", |line| &line[1]));
    printed.truncate(start);
    Some(fault)
}
