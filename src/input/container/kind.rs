//! What a file is, by its first bytes.

use std::io;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::Event;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub(super) enum Kind {
    Text,
    #[strum(serialize = "UTF-16")]
    Utf16,
    /// XML that declares another encoding than UTF-8.
    Xml(&'static Encoding),
    #[strum(serialize = "gzip")]
    Gzip,
    #[strum(serialize = "zstd")]
    Zstd,
    #[strum(serialize = "zip")]
    Zip,
    Parquet,
    #[strum(serialize = ".npy")]
    Npy,
}

/// Formats that are not read, by the extension that `infer` gives: each one's name, and a way out.
const CONVERTIBLE: [(&str, &str, &str); 9] = [
    ("tar", "a tar archive", "tar -xf FILE"),
    ("xz", "compressed with xz", "xz -dk FILE"),
    ("bz2", "compressed with bzip2", "bzip2 -dk FILE"),
    ("lz4", "compressed with LZ4", "lz4 -d FILE"),
    ("7z", "a 7z archive", "7z x FILE"),
    ("rar", "a RAR archive", "unrar x FILE"),
    ("sqlite", "an SQLite database", "sqlite3 -csv -header FILE 'select * from TABLE' > out.csv"),
    ("doc", "an Excel workbook or another Office file", "soffice --convert-to csv FILE"),
    ("pdf", "a PDF document", "pdftotext -layout FILE"),
];

/// The same for formats that `infer` does not know, by their first bytes.
#[rustfmt::skip]
const MARKED: [(&[u8], &str, &str); 6] = [
    (b"version https://git-lfs", "a Git LFS pointer, not the data", "git lfs pull"),
    (b"ARROW1", "an Arrow or Feather file", "python -c \"import polars; polars.read_ipc('FILE').write_parquet('out.parquet')\""),
    (b"\xff\xff\xff\xff", "an Arrow stream", "python -c \"import polars; polars.read_ipc_stream('FILE').write_parquet('out.parquet')\""),
    (b"Obj\x01", "an Avro file", "python -c \"import polars; polars.read_avro('FILE').write_parquet('out.parquet')\""),
    (b"\x89HDF\r\n", "an HDF5 file", "python -c \"import h5py, numpy; numpy.save('out.npy', h5py.File('FILE')['NAME'])\""),
    (PICKLE, "a Python pickle", "python -c \"import pandas; pandas.read_pickle('FILE').to_parquet('out.parquet')\""),
];

const PICKLE: &[u8] = b"\x80\x04\x95";

impl Kind {
    /// Fails for a format that is not read.
    pub fn of(start: &[u8]) -> io::Result<Kind> {
        Ok(match start {
            [0x1f, 0x8b, ..] => Kind::Gzip,
            // The second is a skippable frame, with which pzstd begins.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Kind::Zstd,
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Kind::Utf16,
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Kind::Zip,
            [b'P', b'A', b'R', b'1', ..] => Kind::Parquet,
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Kind::Npy,
            [b'<', b'?', b'x', b'm', b'l', ..] => {
                declared_encoding(start).map_or(Kind::Text, Kind::Xml)
            }
            _ => return foreign(start).map_or(Ok(Kind::Text), Err),
        })
    }

    pub fn name(self) -> &'static str {
        if let Kind::Xml(encoding) = self { encoding.name() } else { self.into() }
    }
}

fn declared_encoding(xml: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = quick_xml::Reader::from_reader(xml).read_event() else {
        return None;
    };
    let encoding = Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Some(encoding.output_encoding()).filter(|&it| it != UTF_8)
}

fn foreign(start: &[u8]) -> Option<io::Error> {
    // Each protocol of pickle has a number of its own.
    let start = if matches!(start, [0x80, 2..=5, ..]) { PICKLE } else { start };
    if let Some((_, name, command)) = MARKED.iter().find(|(mark, ..)| start.starts_with(mark)) {
        return Some(not_read(name, command));
    }
    let found = infer::get(start).filter(|it| it.matcher_type() != infer::MatcherType::Text)?;
    let is_text =
        !start.contains(&0) && !str::from_utf8(start).is_err_and(|it| it.error_len().is_some());
    // Text may start with a format's mark by chance, as with the `BM` of a bitmap.
    if is_text && found.extension() != "pdf" {
        return None;
    }
    Some(match CONVERTIBLE.iter().find(|(extension, ..)| *extension == found.extension()) {
        Some((_, name, command)) => not_read(name, command),
        None => io::Error::other(format!("this is a binary file ({found}), not text with puzzles")),
    })
}

pub(super) fn not_read(name: &str, command: &str) -> io::Error {
    io::Error::other(format!("this is {name}; first run `{command}`"))
}
