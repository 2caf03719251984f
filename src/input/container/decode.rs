//! Turning archives, UTF-16 and Parquet into plain text.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Write};

use encoding_rs_io::DecodeReaderBytesBuilder;

const BUFFER: usize = 128 << 10;

/// What stands between a file's bytes and its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Wrapping {
    Gzip,
    Zstd,
    #[strum(serialize = "UTF-16")]
    Utf16,
    #[strum(serialize = "Parquet")]
    Parquet,
}

impl Wrapping {
    /// Judges by a file's first four bytes.
    pub fn of(start: &[u8]) -> Option<Wrapping> {
        match start {
            [0x1f, 0x8b, ..] => Some(Wrapping::Gzip),
            // The second is a skippable frame, with which pzstd begins.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Some(Wrapping::Zstd)
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(Wrapping::Utf16),
            [b'P', b'A', b'R', b'1', ..] => Some(Wrapping::Parquet),
            _ => None,
        }
    }
}

/// Writes the text of a stream to `out`, as it arrives.
pub(super) fn stream(mut raw: impl Read, out: &mut dyn Write) -> io::Result<()> {
    let mut start = Vec::new();
    (&mut raw).take(4).read_to_end(&mut start)?;
    let wrapping = Wrapping::of(&start);
    let raw = Cursor::new(start).chain(raw);
    let name = wrapping.map_or("", Into::into);
    let damaged =
        |error| io::Error::other(format!("the {name} data is cut off or damaged: {error}"));
    match wrapping {
        Some(Wrapping::Gzip) => text(flate2::read::MultiGzDecoder::new(raw), out).map_err(damaged),
        Some(Wrapping::Zstd) => text(zstd::Decoder::new(raw)?, out).map_err(damaged),
        Some(Wrapping::Parquet) => Err(io::Error::other("Parquet is read from a file, not a pipe")),
        Some(Wrapping::Utf16) | None => text(raw, out),
    }
}

fn text(bytes: impl Read, out: &mut dyn Write) -> io::Result<()> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    io::copy(&mut BufReader::with_capacity(BUFFER, text), out).map(drop)
}

/// Writes a Parquet file to `out` as CSV.
pub(super) fn parquet(file: File, out: &mut dyn Write) -> io::Result<()> {
    #[cfg(feature = "parquet")]
    return super::parquet::write_csv(file, out);
    #[cfg(not(feature = "parquet"))]
    {
        drop((file, out));
        Err(io::Error::other("this is Parquet, which needs a build with the `parquet` feature"))
    }
}
