//! An input as a file, for work that reads it out of order.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use super::Source;
use crate::batch::Input;

impl Input {
    /// The text as a file that stands at its start. What comes through a pipe or a decoder is
    /// first copied to a temporary file.
    pub fn seekable(&self) -> io::Result<File> {
        let mut source = Source::open(self)?;
        if let (Input::File(path), Some(_)) = (self, source.left()) {
            let mut file = File::open(path)?;
            return file.seek(SeekFrom::Start(source.offset())).map(|_| file);
        }
        let mut copy = tempfile::tempfile()?;
        loop {
            let (text, ended) = source.rest();
            copy.write_all(text)?;
            if ended {
                return copy.rewind().map(|()| copy);
            }
            source.skip(text.len());
            if let Some(stall) = source.refill()? {
                stall.wait();
            }
        }
    }
}
