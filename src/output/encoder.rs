//! The serial end of writing: from what the workers have printed to the bytes of a file.

use std::fs::File;
use std::io::{self, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::npy::NpyWriter;
use super::{Encoding, Printer};
use crate::grid::Shape;
use crate::input::{self, table::Rows};

/// Where some results come from.
#[derive(Clone)]
pub(crate) struct Origin {
    pub shape: Shape,
    pub file: Option<Arc<input::File>>,
    pub rows: Option<Arc<dyn Rows>>,
}

pub(crate) enum Encoder {
    Text(TextWriter),
    Npy(NpyWriter),
    #[cfg(feature = "parquet")]
    Parquet(Box<super::parquet::ParquetWriter>),
}

impl Encoder {
    pub fn new(file: File, printer: Printer<'_>) -> anyhow::Result<Encoder> {
        Ok(match printer.encoding {
            Encoding::Npy => Encoder::Npy(NpyWriter::new(file)),
            #[cfg(feature = "parquet")]
            Encoding::Parquet => {
                Encoder::Parquet(super::parquet::ParquetWriter::new(file, printer)?.into())
            }
            text => Encoder::Text(TextWriter::new(file, text)?),
        })
    }

    /// `printed` is whole results, from the printer that this was made for.
    pub fn write(&mut self, printed: &[u8], origin: Option<&Origin>) -> anyhow::Result<()> {
        match (self, origin) {
            (Encoder::Text(text), _) => Ok(text.write_all(printed)?),
            (_, None) => Ok(()),
            (Encoder::Npy(array), Some(origin)) => array.write(printed, origin.shape),
            #[cfg(feature = "parquet")]
            (Encoder::Parquet(table), Some(origin)) => {
                table.write(printed, origin.file.as_deref(), origin.rows.as_deref())
            }
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        match self {
            Encoder::Text(text) => Ok(text.finish()?),
            Encoder::Npy(array) => Ok(array.finish()?),
            #[cfg(feature = "parquet")]
            Encoder::Parquet(table) => table.finish(),
        }
    }
}

/// One thread compresses for all, so the levels are low.
pub(crate) enum TextWriter {
    Plain(File),
    Gzip(GzEncoder<File>),
    Zstd(zstd::Encoder<'static, File>),
}

impl TextWriter {
    pub fn new(file: File, encoding: Encoding) -> io::Result<TextWriter> {
        Ok(match encoding {
            Encoding::Gzip => TextWriter::Gzip(GzEncoder::new(file, Compression::new(2))),
            Encoding::Zstd => {
                let mut encoder = zstd::Encoder::new(file, 1)?;
                encoder.include_checksum(true)?;
                TextWriter::Zstd(encoder)
            }
            _ => TextWriter::Plain(file),
        })
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            TextWriter::Plain(_) => Ok(()),
            TextWriter::Gzip(encoder) => encoder.finish().map(drop),
            TextWriter::Zstd(encoder) => encoder.finish().map(drop),
        }
    }

    fn inner(&mut self) -> &mut dyn Write {
        match self {
            TextWriter::Plain(file) => file,
            TextWriter::Gzip(encoder) => encoder,
            TextWriter::Zstd(encoder) => encoder,
        }
    }
}

impl Write for TextWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner().flush()
    }
}
