//! The bytes of one input, a block at a time.
//!
//! Chunks share their block, and the last of them to be finished frees it. So a file of any size
//! keeps only a few blocks in memory.

mod decode;
mod mapped;
#[cfg(feature = "parquet")]
mod parquet;
mod piped;
mod seekable;
mod text;

use std::fs::File;
use std::io::{self, Read, Seek, Write};

pub(super) use piped::Stall;
pub(super) use text::Text;

use self::decode::Wrapping;
use self::mapped::Mapped;
use self::piped::Piped;
use super::Input;

/// Up to this size, reading a file is quicker than mapping it.
const SMALL: u64 = 64 << 10;

const BOM: &[u8] = "\u{feff}".as_bytes();

pub(super) struct Source {
    /// What is left of the current block.
    rest: Text,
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

impl Source {
    pub fn open(input: &Input) -> io::Result<Source> {
        let mut source = match input {
            Input::Memory { text, .. } => Source::new(Text::whole(text.clone()), Supply::Nothing),
            Input::Stdin => match redirected_stdin() {
                Some(file) => Source::from_file(file)?,
                None => Source::piped(|out| decode::stream(io::stdin(), out))?,
            },
            // Opening a named pipe waits for its writer.
            Input::File(path) if input.size().is_none() => {
                let path = path.clone();
                Source::piped(|out| decode::stream(File::open(path)?, out))?
            }
            Input::File(path) => Source::from_file(File::open(path)?)?,
        };
        if source.rest.starts_with(BOM) {
            source.skip(BOM.len());
        }
        Ok(source)
    }

    fn new(rest: Text, supply: Supply) -> Source {
        Source { rest, offset: 0, ended: matches!(supply, Supply::Nothing), supply, wrapping: None }
    }

    fn piped(
        produce: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Source> {
        Ok(Source::new(Text::whole([]), Supply::Piped(Piped::start(produce)?)))
    }

    fn from_file(mut file: File) -> io::Result<Source> {
        let size = file.metadata()?.len();
        let mut start = Vec::with_capacity(size.min(SMALL) as usize + 1);
        (&mut file).take(SMALL + 1).read_to_end(&mut start)?;
        let (read, wrapping) = (start.len() as u64, Wrapping::of(&start));
        let source = match wrapping {
            Some(Wrapping::Parquet) => Source::piped(|out| decode::parquet(file, out))?,
            None if read <= SMALL => Source::new(Text::whole(start), Supply::Nothing),
            // Special files, such as those in /proc, hold more than their size says.
            None if read <= size => {
                // Whoever shares standard input finds it read.
                file.seek(io::SeekFrom::End(0))?;
                let mut source =
                    Source::new(Text::whole([]), Supply::Mapped(Mapped::new(file, size)?));
                source.refill()?;
                source
            }
            _ => Source::piped(|out| decode::stream(io::Cursor::new(start).chain(file), out))?,
        };
        Ok(Source { wrapping: wrapping.map(Wrapping::name), ..source })
    }

    /// The text at hand, and whether the input ends with it.
    pub fn rest(&self) -> (&[u8], bool) {
        (&self.rest, self.ended)
    }

    /// As `rest`, but no more than `limit` bytes.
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

    pub fn take(&mut self, bytes: usize) -> Text {
        let text = self.rest.first(bytes);
        self.skip(bytes);
        text
    }

    /// Brings more text to hand, or says what to wait for.
    pub fn refill(&mut self) -> io::Result<Option<Stall>> {
        (self.rest, self.ended) = match &self.supply {
            Supply::Nothing => return Ok(None),
            Supply::Mapped(mapped) => mapped.block_at(self.offset)?,
            Supply::Piped(piped) => match piped.block_after(&self.rest)? {
                Ok(block) => block,
                Err(stall) => return Ok(Some(stall)),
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

/// Standard input, if it is a file that nobody has begun to read.
pub(super) fn redirected_stdin() -> Option<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    let file = File::from(handle.ok()?);
    (file.metadata().ok()?.is_file() && (&file).stream_position().ok()? == 0).then_some(file)
}
