//! Files that are mapped into memory, a block at a time.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;

use memmap2::MmapOptions;

use super::Span;
use crate::input::text::MAX_RECORD;

/// More than a record, so that a new block always gets further than the last.
const BLOCK: u64 = 4 * MAX_RECORD as u64;

pub(super) struct Mapped {
    file: File,
    pub size: u64,
}

impl Mapped {
    pub fn new(file: File, size: u64) -> Mapped {
        Mapped { file, size }
    }

    /// The block that starts at `offset`, and whether it is the last.
    pub fn block_at(&self, offset: u64) -> io::Result<(Span, bool)> {
        self.check_size()?;
        let length = BLOCK.min(self.size - offset);
        // SAFETY: This is sound for as long as no other process changes the file, which nothing
        // can enforce. A file that changes under its mapping is an accepted risk, as in every
        // program that maps its input. Truncation raises SIGBUS, which is reported.
        let map =
            unsafe { MmapOptions::new().offset(offset).len(length as usize).map(&self.file) }?;
        Ok((Span::whole(map), offset + length == self.size))
    }

    pub fn check_size(&self) -> io::Result<()> {
        if self.file.metadata()?.len() < self.size {
            return Err(io::Error::other("the file was truncated while it was being read"));
        }
        Ok(())
    }
}

/// Makes the signal that comes of touching a truncated mapping end the process with a message.
/// Only the command calls this, since a library must leave its host's handlers alone.
#[cfg(unix)]
pub(crate) fn report_bus_errors() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    extern "C" fn report(_: libc::c_int) {
        static REPORTED: AtomicBool = AtomicBool::new(false);
        const MESSAGE: &str = "ninefold: an input file was truncated while it was being read\n";
        // SAFETY: All three calls are allowed in a signal handler, and the message is static.
        unsafe {
            while REPORTED.swap(true, Relaxed) {
                libc::pause();
            }
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(2);
        }
    }

    // SAFETY: The handler has the signature that `signal` expects, and it never returns.
    unsafe { libc::signal(libc::SIGBUS, report as *const () as libc::sighandler_t) };
}
