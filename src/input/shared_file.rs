//! A file that several readers use at once, each at a position of its own.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

#[derive(Clone)]
pub(super) struct SharedFile {
    file: Arc<Mutex<File>>,
    pub size: u64,
    position: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<SharedFile> {
        Ok(SharedFile {
            size: file.metadata()?.len(),
            file: Arc::new(Mutex::new(file)),
            position: 0,
        })
    }

    /// The length may come from a damaged file, so it is checked before any memory is taken.
    pub fn bytes_at(&self, position: u64, length: usize) -> io::Result<Vec<u8>> {
        let cut_off = || io::Error::other("the file is cut off or damaged");
        if position.saturating_add(length as u64) > self.size {
            return Err(cut_off());
        }
        let (mut bytes, file) = (Vec::with_capacity(length), &mut *self.file.lock().unwrap());
        file.seek(SeekFrom::Start(position))?;
        let read = file.take(length as u64).read_to_end(&mut bytes)?;
        if read == length { Ok(bytes) } else { Err(cut_off()) }
    }
}

impl Read for SharedFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let file = &mut *self.file.lock().unwrap();
        file.seek(SeekFrom::Start(self.position))?;
        file.read(buffer).inspect(|&read| self.position += read as u64)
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
