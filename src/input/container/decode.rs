//! Turning compressed data and UTF-16 into plain text.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

use super::kind::Kind;
use crate::input::read_ahead::Decoder;

/// What is decoded at a time.
const PIECE: usize = 256 << 10;

pub(super) type Bytes = Box<dyn Read + Send>;

/// Some text, and whether it is the last.
pub(super) type Piece = (Vec<u8>, bool);

/// A stream with any compression taken off.
pub(super) struct Unpacked {
    pub outer: Kind,
    pub inner: Kind,
    pub bytes: Bytes,
}

pub(super) fn unpack(raw: Bytes) -> io::Result<Unpacked> {
    let (outer, raw) = identify(raw)?;
    let buffered = |raw| BufReader::with_capacity(PIECE / 2, raw);
    let (inner, bytes) = match outer {
        Kind::Gzip => identify(blaming(outer, Gzip(Some(GzDecoder::new(buffered(raw))))))?,
        Kind::Zstd => {
            let mut decoder = zstd::Decoder::new(raw)?;
            // `zstd --long` needs more than the default.
            decoder.window_log_max(usize::BITS.min(32) - 1)?;
            identify(blaming(outer, decoder))?
        }
        _ => (outer, raw),
    };
    Ok(Unpacked { outer, inner, bytes })
}

/// It waits for a few bytes only, since the rest of a pipe may be long in coming.
fn identify(mut raw: Bytes) -> io::Result<(Kind, Bytes)> {
    let (mut start, mut length) = (vec![0; 4096], 0);
    while length < 8
        && let read @ 1.. = raw.read(&mut start[length..])?
    {
        length += read;
    }
    start.truncate(length);
    Ok((Kind::of(&start)?, Box::new(Cursor::new(start).chain(raw))))
}

pub(super) fn as_utf8(bytes: Bytes) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// The text of a file in pieces of one size, or that of a pipe as it arrives.
pub(super) fn text(bytes: Bytes, is_pipe: bool) -> Decoder<Piece> {
    let mut text = BufReader::with_capacity(PIECE, as_utf8(bytes));
    let mut error = None;
    let mut has_ended = false;
    Box::new(std::iter::from_fn(move || {
        if has_ended || error.is_some() {
            return error.take().map(Err);
        }
        let mut piece = Vec::with_capacity(if is_pipe { 0 } else { PIECE });
        let read = match is_pipe {
            true => text
                .fill_buf()
                .map(|it| piece.extend_from_slice(it))
                .map(|()| text.consume(piece.len())),
            false => (&mut text).take(PIECE as u64).read_to_end(&mut piece).map(drop),
        };
        error = read.err();
        has_ended = error.is_none() && piece.len() < if is_pipe { 1 } else { PIECE };
        let bytes = piece.len();
        Some(Ok(((piece, has_ended), bytes)))
    }))
}

/// Has a decoder's errors say what is damaged.
pub(super) fn blaming(kind: Kind, decoder: impl Read + Send + 'static) -> Bytes {
    struct Blaming<R>(Kind, R);

    impl<R: Read> Read for Blaming<R> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let name = self.0.name();
            let blame =
                |error| io::Error::other(format!("the {name} data is cut off or damaged: {error}"));
            self.1.read(buffer).map_err(blame)
        }
    }

    Box::new(Blaming(kind, decoder))
}

/// The members of a gzip file. Tape and block devices pad it with zeros, which `gzip` allows.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let read = member.read(buffer)?;
            if read > 0 || buffer.is_empty() {
                return Ok(read);
            }
            while member.get_mut().fill_buf()?.first() == Some(&0) {
                member.get_mut().consume(1);
            }
            let has_more = !member.get_mut().fill_buf()?.is_empty();
            self.0 = self.0.take().filter(|_| has_more).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}
