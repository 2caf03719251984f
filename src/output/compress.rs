//! Text on its way to a file, plain or compressed.
//!
//! Compressed text is cut into blocks of a fixed size, and each becomes a gzip member or a zstd frame
//! of its own. So the workers can share the blocks, and the bytes do not depend on who took which.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::Encoding;
use super::encoder::TimedFile;
use crate::parallel::{Backlog, InOrder};

#[derive(Clone, Copy)]
struct Codec {
    /// Many times the codec's window, so that starting afresh costs little.
    block: usize,
    compress: fn(&[u8]) -> io::Result<Vec<u8>>,
}

const GZIP: Codec = Codec {
    block: 2 << 20,
    compress: |text| {
        let mut encoder = GzEncoder::new(Vec::with_capacity(text.len() / 2), Compression::new(2));
        encoder.write_all(text)?;
        encoder.finish()
    },
};

const ZSTD: Codec = Codec {
    block: 4 << 20,
    compress: |text| {
        let mut compressor = zstd::bulk::Compressor::new(1)?;
        compressor.include_checksum(true)?;
        compressor.compress(text)
    },
};

pub(crate) struct TextWriter {
    file: TimedFile,
    codec: Option<Codec>,
    /// The pieces of the block that is being filled. A worker joins them.
    pieces: Vec<Vec<u8>>,
    /// The bytes that were given so far.
    position: u64,
    blocks: InOrder<io::Result<Vec<u8>>>,
}

impl TextWriter {
    /// For a command that has no workers to share the compression with.
    pub fn new(file: Arc<File>, encoding: Encoding) -> TextWriter {
        TextWriter::sharing(TimedFile::new(file), encoding, Arc::default())
    }

    pub(super) fn sharing(
        file: TimedFile,
        encoding: Encoding,
        backlog: Arc<Backlog>,
    ) -> TextWriter {
        let codec = match encoding {
            Encoding::Gzip => Some(GZIP),
            Encoding::Zstd => Some(ZSTD),
            _ => None,
        };
        TextWriter { file, codec, pieces: Vec::new(), position: 0, blocks: InOrder::new(backlog) }
    }

    /// Gives the memory of `text` back, unless it is still needed.
    pub(super) fn write_owned(&mut self, mut text: Vec<u8>) -> io::Result<Vec<u8>> {
        let Some(codec) = self.codec else { return self.file.write_all(&text).map(|()| text) };
        while !text.is_empty() {
            let room = codec.block - (self.position % codec.block as u64) as usize;
            let rest = text.split_off(room.min(text.len()));
            let fills_block = text.len() == room;
            self.position += text.len() as u64;
            // A filter may print a few bytes into a large buffer.
            text.shrink_to(2 * text.len());
            self.pieces.push(std::mem::replace(&mut text, rest));
            if fills_block {
                self.end_block(codec);
            }
        }
        while let Some(block) = self.blocks.ready() {
            self.file.write_all(&block?)?;
        }
        Ok(text)
    }

    fn end_block(&mut self, codec: Codec) {
        let pieces = std::mem::take(&mut self.pieces);
        self.blocks.start(move || (codec.compress)(&pieces.concat()));
    }

    pub fn finish(mut self) -> io::Result<()> {
        // An empty file is not an archive, so empty text gets one block.
        if let Some(codec) = self.codec.filter(|_| !self.pieces.is_empty() || self.position == 0) {
            self.end_block(codec);
        }
        while let Some(block) = self.blocks.wait() {
            self.file.write_all(&block?)?;
        }
        Ok(())
    }
}

impl Write for TextWriter {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        match self.codec {
            Some(_) => self.write_owned(text.to_vec()).map(|_| text.len()),
            None => self.file.write(text),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
