//! The progress of solving a file that is never held whole.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
};

use crate::output::Progress;

/// A file that shows how much has been read from it. Dropping it clears the bar.
pub struct Metered {
    file: File,
    len: u64,
    done: u64,
    bar: Progress,
}

impl Metered {
    pub fn new(file: File, len: u64) -> Self {
        Self { file, len, done: 0, bar: Progress::new("{msg} {wide_bar} {decimal_bytes}") }
    }
}

impl Read for Metered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, before) = (self.file.read(buffer)?, self.done);
        self.done += count as u64;
        // A route makes many small reads, so the bar moves only once a megabyte.
        if self.done >> 20 > before >> 20 {
            self.bar.show("solving", self.done, self.len);
        }
        Ok(count)
    }
}

impl Seek for Metered {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
