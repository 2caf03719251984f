//! The bytes of one input, a block at a time.
//!
//! Chunks share their block, and the last of them to be finished frees it. So a file of any size
//! keeps only a few blocks in memory.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use super::Span;
use super::decode::{self, Wrapping};
use super::mapped::Mapped;
use super::piped::Piped;
use crate::input::source::{Input, redirected_stdin};

/// Up to this size, reading a file is quicker than mapping it.
const SMALL: u64 = 64 << 10;

const BOM: &[u8] = "\u{feff}".as_bytes();

pub(crate) struct TextStream {
    /// What is left of the current block.
    rest: Span,
    /// The bytes before `rest`.
    offset: u64,
    /// Whether the input ends with `rest`.
    ended: bool,
    supply: Supply,
    /// What a file was decoded from.
    pub wrapping: Option<&'static str>,
}

enum Supply {
    /// The first block was everything.
    Nothing,
    Mapped(Mapped),
    Piped(Piped),
}

impl TextStream {
    pub fn open(input: &Input) -> io::Result<TextStream> {
        let mut stream = match input {
            Input::Memory { text, .. } => {
                TextStream::new(Span::whole(text.clone()), Supply::Nothing)
            }
            Input::Stdin => match redirected_stdin() {
                Some(file) => TextStream::from_file(file)?,
                None => TextStream::piped(|out| decode::stream(io::stdin(), out))?,
            },
            // Opening a named pipe waits for its writer.
            Input::File(path) if input.size().is_none() => {
                let path = path.clone();
                TextStream::piped(|out| decode::stream(File::open(path)?, out))?
            }
            Input::File(path) => TextStream::from_file(File::open(path)?)?,
        };
        if stream.rest.starts_with(BOM) {
            stream.skip(BOM.len());
        }
        Ok(stream)
    }

    fn new(rest: Span, supply: Supply) -> TextStream {
        TextStream {
            rest,
            offset: 0,
            ended: matches!(supply, Supply::Nothing),
            supply,
            wrapping: None,
        }
    }

    fn piped(
        produce: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> io::Result<TextStream> {
        Ok(TextStream::new(Span::whole([]), Supply::Piped(Piped::start(produce)?)))
    }

    fn from_file(mut file: File) -> io::Result<TextStream> {
        let size = file.metadata()?.len();
        let mut start = Vec::with_capacity(size.min(SMALL) as usize + 1);
        (&mut file).take(SMALL + 1).read_to_end(&mut start)?;
        let (read, wrapping) = (start.len() as u64, Wrapping::of(&start));
        let stream = match wrapping {
            Some(Wrapping::Parquet) => TextStream::piped(|out| decode::parquet(file, out))?,
            None if read <= SMALL => TextStream::new(Span::whole(start), Supply::Nothing),
            // Special files, such as those in /proc, hold more than their size says.
            None if read <= size => {
                // Whoever shares standard input finds it read.
                file.seek(io::SeekFrom::End(0))?;
                let mut stream =
                    TextStream::new(Span::whole([]), Supply::Mapped(Mapped::new(file, size)?));
                stream.refill()?;
                stream
            }
            _ => TextStream::piped(|out| decode::stream(io::Cursor::new(start).chain(file), out))?,
        };
        Ok(TextStream { wrapping: wrapping.map(Into::into), ..stream })
    }

    /// Up to `limit` bytes of the text at hand, and whether the input ends with them.
    pub fn first(&self, limit: usize) -> (&[u8], bool) {
        let text = &*self.rest;
        (&text[..text.len().min(limit)], self.ended && text.len() <= limit)
    }

    /// How many bytes of the text at hand are known to hold no quote.
    pub fn unquoted(&self) -> usize {
        self.rest.unquoted()
    }

    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The bytes that remain, unless they come through a pipe or a decoder.
    pub fn left(&self) -> Option<u64> {
        match &self.supply {
            Supply::Nothing => Some(self.rest.len() as u64),
            Supply::Mapped(mapped) => Some(mapped.size - self.offset),
            Supply::Piped(_) => None,
        }
    }

    pub fn skip(&mut self, bytes: usize) {
        self.rest.skip(bytes);
        self.offset += bytes as u64;
    }

    pub fn take(&mut self, bytes: usize) -> Span {
        let text = self.rest.first(bytes);
        self.skip(bytes);
        text
    }

    /// Brings more text to hand, or says what to wait for.
    pub fn refill(&mut self) -> io::Result<Option<Piped>> {
        (self.rest, self.ended) = match &self.supply {
            Supply::Nothing => return Ok(None),
            Supply::Mapped(mapped) => mapped.block_at(self.offset)?,
            Supply::Piped(piped) => match piped.block_after(&self.rest)? {
                Some(block) => block,
                None => return Ok(Some(piped.clone())),
            },
        };
        Ok(None)
    }

    /// Fails if the file has shrunk since it was opened.
    pub fn close(&self) -> io::Result<()> {
        match &self.supply {
            Supply::Mapped(mapped) => mapped.check_size(),
            Supply::Nothing | Supply::Piped(_) => Ok(()),
        }
    }
}
