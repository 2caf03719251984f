//! An input as a file, for work that reads it out of order.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

use super::TextStream;
use crate::input::Input;

impl Input {
    /// The text as a file that stands at its start. What comes through a pipe or a decoder is
    /// first copied to a temporary file.
    pub fn seekable(&self) -> io::Result<File> {
        let mut stream = TextStream::open(self)?;
        if let (Input::File(path), Some(_)) = (self, stream.left()) {
            let mut file = File::open(path)?;
            return file.seek(SeekFrom::Start(stream.offset())).map(|_| file);
        }
        let mut copy = tempfile::tempfile()?;
        loop {
            let (text, ended) = stream.first(usize::MAX);
            copy.write_all(text)?;
            if ended {
                return copy.rewind().map(|()| copy);
            }
            stream.skip(text.len());
            if let Some(pipe) = stream.refill()? {
                pipe.wait();
            }
        }
    }
}
