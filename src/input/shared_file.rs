//! A file that several readers use at once, each at a position of its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct SharedFile {
    file: Arc<File>,
    pub size: u64,
    position: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<SharedFile> {
        Ok(SharedFile { size: file.metadata()?.len(), file: Arc::new(file), position: 0 })
    }

    /// The length may come from a damaged file, so it is checked before any memory is taken.
    pub fn bytes_at(&self, position: u64, length: usize) -> io::Result<Vec<u8>> {
        if position.saturating_add(length as u64) > self.size {
            return Err(io::Error::other("the file is cut off or damaged"));
        }
        let mut bytes = vec![0; length];
        SharedFile { position, ..self.clone() }.read_exact(&mut bytes).map(|()| bytes)
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let read = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.position);
        #[cfg(windows)]
        let read = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.position);
        read.inspect(|&read| self.position += read as u64)
    }
}

impl Seek for SharedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.size.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
