//! The address and undefined-behaviour sanitizers, for C and C++.

use std::time::Duration;

use anyhow::Result;

use crate::{folder::Folder, peer::Ending, source::regex};

/// How long an empty program may take. Under some versions of macOS, it never reaches `main`.
const STARTING: Duration = Duration::from_secs(5);

/// The flags for a report that names the fault and its line.
const REPORTING: &str = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all";

/// Where the sanitizers have no runtime, undefined behaviour still stops the program.
const TRAPPING: &str = "-O1 -fsanitize=undefined -fsanitize-undefined-trap-on-error";

/// The best flags with which the compiler can build a program that runs here. If they are not the
/// best of all, a note says so.
pub fn flags(folder: &Folder, compiler: &str, notes: &mut Vec<String>) -> Result<&'static str> {
    folder.write("probe.c", "int main(void) { return 0; }\n")?;
    // If this fails, there is no program to start.
    let _ = folder.compile(&format!("{compiler} {REPORTING} probe.c -o probe.exe"));
    if let Ok(mut probe) = folder.start("./probe.exe")
        && let Ending::Exit(status) = probe.finish(STARTING)
        && status.success()
    {
        return Ok(REPORTING);
    }
    notes.push("the sanitizers cannot start here, so an overflow shows as a crash".into());
    Ok(TRAPPING)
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
