//! The bytes of one input, a block at a time.
//!
//! Chunks share their block, and the last of them to be finished frees it. So a file of any size
//! keeps only a few blocks in memory.

use std::io;
use std::time::{Duration, Instant};

use super::Span;
use super::decode::Piece;
use super::mapped::Mapped;
use crate::input::read_ahead::ReadAhead;
use crate::input::text::line::BOM;
use crate::parallel::{Next, Task};

const MIN_BLOCK: usize = 256 << 10;

/// How long the first bytes of a pipe wait for `ENOUGH` to follow. A program that prints a puzzle
/// and then its answer is so judged by both, and one that waits for a reply still gets it.
const PATIENCE: Duration = Duration::from_millis(50);
const ENOUGH: usize = 4 << 10;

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
    /// Whether the text was typed on the command line.
    pub is_argument: bool,
}

enum Supply {
    /// The first block was everything.
    Nothing,
    Mapped(Mapped),
    Decoded(ReadAhead<Piece>),
}

impl TextStream {
    pub(super) fn whole(text: Span) -> TextStream {
        TextStream::new(text, Supply::Nothing).without_bom()
    }

    pub(super) fn argument(text: Span) -> TextStream {
        TextStream { is_argument: true, ..TextStream::whole(text) }
    }

    pub(super) fn mapped(mapped: Mapped) -> io::Result<TextStream> {
        let (first, ended) = mapped.block_at(0)?;
        Ok(TextStream { ended, ..TextStream::new(first, Supply::Mapped(mapped)) }.without_bom())
    }

    pub(super) fn decoded(pieces: ReadAhead<Piece>, wrapping: Option<&'static str>) -> TextStream {
        TextStream { wrapping, ..TextStream::new(Span::whole([]), Supply::Decoded(pieces)) }
    }

    fn new(rest: Span, supply: Supply) -> TextStream {
        let ended = matches!(supply, Supply::Nothing);
        TextStream { rest, offset: 0, ended, supply, wrapping: None, is_argument: false }
    }

    fn without_bom(mut self) -> TextStream {
        self.skip(if self.rest.starts_with(BOM) { BOM.len() } else { 0 });
        self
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
            Supply::Decoded(_) => None,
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

    /// Brings more text to hand, or says what must happen first.
    pub fn refill<C>(&mut self) -> io::Result<Option<Next<C>>> {
        (self.rest, self.ended) = match &self.supply {
            Supply::Nothing => return Ok(None),
            Supply::Mapped(mapped) => {
                (self.rest, self.ended) = mapped.block_at(self.offset)?;
                let start = self.rest.first(0);
                let prefault = move || start.prefault_start(rayon::current_num_threads());
                return Ok(Some(Next::Work(Box::new(prefault))));
            }
            Supply::Decoded(pieces) => {
                let Some((first, mut ended)) = pieces.take(true)? else {
                    return Ok(Some(pieces.work_or_wait()));
                };
                let mut block = [&self.rest, &first[..]].concat();
                let is_start = self.offset == 0 && self.rest.is_empty();
                let deadline = Instant::now() + if is_start { PATIENCE } else { Duration::ZERO };
                // A pipe's pieces may be tiny, and a layout is best judged on all that has come.
                while block.len() < MIN_BLOCK && !ended {
                    if let Some((more, is_last)) = pieces.take(false)? {
                        block.extend(more);
                        ended = is_last;
                    } else if block.len() < ENOUGH && Instant::now() < deadline {
                        std::thread::sleep(Duration::from_micros(100));
                    } else {
                        break;
                    }
                }
                (Span::whole(block), ended)
            }
        };
        Ok(None)
    }

    /// Decoding that should come before the next cut.
    pub fn urgent_work(&self) -> Option<Task> {
        match &self.supply {
            Supply::Decoded(pieces) => pieces.urgent_work(),
            Supply::Nothing | Supply::Mapped(_) => None,
        }
    }

    /// Fails if the file has shrunk since it was opened.
    pub fn close(&self) -> io::Result<()> {
        match &self.supply {
            Supply::Mapped(mapped) => mapped.check_size(),
            Supply::Nothing | Supply::Decoded(_) => Ok(()),
        }
    }
}
