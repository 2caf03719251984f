//! From an input to its text, its table or its members.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decode::{self, Bytes, Piece, Unpacked};
use super::kind::{Kind, not_read};
use super::mapped::Mapped;
use super::zip::{Archive, Member};
use super::{Span, TextStream};
use crate::input::Hints;
use crate::input::read_ahead::{Decoder, ReadAhead, catch_panic, lazily};
use crate::input::shared_file::SharedFile;
use crate::input::source::{Input, redirected_stdin};
use crate::input::table::{self, Table};

/// Up to this size, reading a file is quicker than mapping it.
const SMALL: u64 = 64 << 10;

pub(crate) enum Contents {
    Text(TextStream),
    /// With whether it lies in its file as it is, and is not compressed.
    Table(Box<dyn Table>, bool),
    Archive(Archive),
}

impl Contents {
    pub fn open(input: &Input, hints: &Hints) -> io::Result<Contents> {
        match input {
            Input::Memory { text, .. } => {
                Ok(Contents::Text(TextStream::argument(Span::whole(text.clone()))))
            }
            Input::Stdin => match redirected_stdin() {
                Some(file) => Contents::of_file(file, hints),
                None => Contents::of_pipe(|| Ok(Box::new(io::stdin()))),
            },
            // Opening a named pipe waits for its writer.
            Input::File(path) if input.size().is_none() => {
                let path = path.clone();
                Contents::of_pipe(|| Ok(Box::new(File::open(path)?)))
            }
            Input::File(path) => Contents::of_file(File::open(path)?, hints),
        }
    }

    pub fn of_member(member: Member, hints: &Hints) -> io::Result<Contents> {
        Contents::of_stream(decode::unpack(member.bytes()?)?, Kind::Zip, hints)
    }

    fn of_file(mut file: File, hints: &Hints) -> io::Result<Contents> {
        let size = file.metadata()?.len();
        let mut start = Vec::with_capacity(size.min(SMALL) as usize + 1);
        (&mut file).take(SMALL + 1).read_to_end(&mut start)?;
        let read = start.len() as u64;
        match Kind::of(&start[..start.len().min(4096)])? {
            Kind::Text if read <= SMALL => {
                Ok(Contents::Text(TextStream::whole(Span::whole(start))))
            }
            // Special files, such as those in /proc, hold more than their size says.
            Kind::Text if read <= size => {
                // Whoever shares standard input finds it read.
                file.seek(SeekFrom::End(0))?;
                TextStream::mapped(Mapped::new(file, size)).map(Contents::Text)
            }
            Kind::Zip => Archive::open(SharedFile::new(file)?).map(Contents::Archive),
            kind @ (Kind::Parquet | Kind::Npy) => {
                Ok(Contents::Table(open_table(file, kind, hints)?, true))
            }
            kind => Contents::of_stream(
                decode::unpack(Box::new(Cursor::new(start).chain(file)))?,
                kind,
                hints,
            ),
        }
    }

    fn of_stream(mut stream: Unpacked, wrapping: Kind, hints: &Hints) -> io::Result<Contents> {
        if let Kind::Parquet | Kind::Npy = stream.inner {
            // A table is read out of order.
            let mut copy = tempfile::tempfile()?;
            io::copy(&mut stream.bytes, &mut copy)?;
            return Ok(Contents::Table(open_table(copy, stream.inner, hints)?, false));
        }
        let pieces = ReadAhead::new(Box::new(std::iter::once(text_of(stream, false)?)));
        let wrapping = (wrapping != Kind::Text).then(|| wrapping.name());
        Ok(Contents::Text(TextStream::decoded(pieces, wrapping)))
    }

    fn of_pipe(open: impl FnOnce() -> io::Result<Bytes> + Send + 'static) -> io::Result<Contents> {
        let pieces = lazily(|| text_of(decode::unpack(open()?)?, true));
        Ok(Contents::Text(TextStream::decoded(ReadAhead::on_own_thread(pieces)?, None)))
    }
}

/// The text of an input that holds no puzzles, with any compression and UTF-16 taken off.
pub(crate) fn open_text(input: &Input) -> io::Result<impl Read + use<>> {
    let mut stream = match input {
        Input::File(path) => decode::unpack(Box::new(File::open(path)?))?,
        _ => decode::unpack(Box::new(io::stdin()))?,
    };
    if let (Kind::Zip, Input::File(path)) = (stream.outer, input) {
        let members = Archive::open(SharedFile::new(File::open(path)?)?)?.members;
        let [member] = <[Member; 1]>::try_from(members)
            .map_err(|_| not_read("a zip archive of several files", "unzip FILE"))?;
        stream = decode::unpack(member.bytes()?)?;
    }
    match stream.inner {
        Kind::Text | Kind::Utf16 | Kind::Xml(_) => Ok(decode::as_utf8(stream.bytes)),
        other => Err(io::Error::other(format!("this is {} data; write it as text", other.name()))),
    }
}

fn text_of(
    Unpacked { outer, inner, bytes }: Unpacked,
    is_pipe: bool,
) -> io::Result<Decoder<Piece>> {
    match inner {
        Kind::Text | Kind::Utf16 => Ok(decode::text(bytes, is_pipe)),
        Kind::Xml(encoding) => {
            let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes);
            Ok(decode::text(Box::new(text), is_pipe))
        }
        _ if is_pipe && outer == inner => {
            Err(io::Error::other(format!("{} is read from a file, not a pipe", inner.name())))
        }
        _ => {
            let command = if outer == Kind::Gzip {
                "gunzip FILE"
            } else if outer == Kind::Zstd {
                "unzstd FILE"
            } else {
                "unzip FILE"
            };
            Err(not_read(&format!("{} data inside another container", inner.name()), command))
        }
    }
}

fn open_table(file: File, kind: Kind, hints: &Hints) -> io::Result<Box<dyn Table>> {
    let file = SharedFile::new(file)?;
    catch_panic(|| {
        if kind == Kind::Npy { table::open_npy(file, hints) } else { table::open_parquet(file) }
    })
}
