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

/// Formats that are not read: the bytes at an offset that mark each, its name, and a way out.
#[rustfmt::skip]
const FOREIGN: [(usize, &[u8], &str, &str); 15] = [
    (0, b"version https://git-lfs", "a Git LFS pointer, not the data", "git lfs pull"),
    (257, b"ustar", "a tar archive", "tar -xf FILE"),
    (0, b"\xfd7zXZ\0", "compressed with xz", "xz -dk FILE"),
    (4, b"1AY&SY", "compressed with bzip2", "bzip2 -dk FILE"),
    (0, b"\x04\x22\x4d\x18", "compressed with LZ4", "lz4 -d FILE"),
    (0, b"7z\xbc\xaf\x27\x1c", "a 7z archive", "7z x FILE"),
    (0, b"Rar!\x1a\x07", "a RAR archive", "unrar x FILE"),
    (0, b"ARROW1", "an Arrow or Feather file", "python -c \"import polars; polars.read_ipc('FILE').write_parquet('out.parquet')\""),
    (0, b"\xff\xff\xff\xff", "an Arrow stream", "python -c \"import polars; polars.read_ipc_stream('FILE').write_parquet('out.parquet')\""),
    (0, b"Obj\x01", "an Avro file", "python -c \"import polars; polars.read_avro('FILE').write_parquet('out.parquet')\""),
    (0, b"\x89HDF\r\n", "an HDF5 file", "python -c \"import h5py, numpy; numpy.save('out.npy', h5py.File('FILE')['NAME'])\""),
    (0, b"SQLite format 3\0", "an SQLite database", "sqlite3 -csv -header FILE 'select * from TABLE' > out.csv"),
    (0, b"\xd0\xcf\x11\xe0", "an Excel workbook or another Office file", "soffice --convert-to csv FILE"),
    (0, b"%PDF-", "a PDF document", "pdftotext -layout FILE"),
    (0, b"\x80\x04\x95", "a Python pickle", "python -c \"import pandas; pandas.read_pickle('FILE').to_parquet('out.parquet')\""),
];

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
    let start = if matches!(start, [0x80, 2..=5, ..]) { b"\x80\x04\x95" } else { start };
    let is_binary =
        start.contains(&0) || str::from_utf8(start).is_err_and(|it| it.error_len().is_some());
    // Text may have a mark's letters by chance, but hardly at its very start.
    let has = |at: usize, mark| {
        (at == 0 || is_binary) && start.get(at..).is_some_and(|it| it.starts_with(mark))
    };
    match FOREIGN.iter().find(|&&(at, mark, ..)| has(at, mark)) {
        Some(&(.., name, command)) => Some(not_read(name, command)),
        None if is_binary => {
            infer::get(start).filter(|it| it.matcher_type() != infer::MatcherType::Text).map(|it| {
                io::Error::other(format!(
                    "this is a binary file ({}), not text with puzzles",
                    it.mime_type()
                ))
            })
        }
        None => None,
    }
}

pub(super) fn not_read(name: &str, command: &str) -> io::Error {
    io::Error::other(format!("this is {name}; first run `{command}`"))
}
