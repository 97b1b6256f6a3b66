//! The memory that compiled code has without asking for it.

use std::{fs, path::Path};

use anyhow::Result;
use object::{
    Object, ObjectSection,
    SectionKind::{Data, Tls, UninitializedData, UninitializedTls},
};

/// The bytes of the global, static and thread-local variables in an object file. That has not been
/// linked yet, so it holds none of the standard library's.
pub fn static_bytes(object_file: &Path) -> Result<u64> {
    let bytes = fs::read(object_file)?;
    let file = object::File::parse(&*bytes)?;
    let writable = [Data, UninitializedData, Tls, UninitializedTls];
    let variables = file.sections().filter(|section| writable.contains(&section.kind()));
    Ok(variables.map(|section| section.size()).sum())
}
