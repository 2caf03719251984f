//! The serial end of writing: from what the workers have printed to the bytes of a file.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::time::Duration;

use super::npy::NpyWriter;
#[cfg(feature = "parquet")]
use super::parquet::ParquetWriter;
use super::{Encoding, Printed, Printer, TextWriter};
use crate::input::Inputs;
use crate::parallel::{Backlog, Stopwatch};

pub(crate) struct Encoder {
    writer: FileWriter,
    write_time: Arc<Stopwatch>,
}

enum FileWriter {
    Text(TextWriter),
    Npy(NpyWriter),
    #[cfg(feature = "parquet")]
    Parquet(Box<ParquetWriter>),
}

impl Encoder {
    /// For what `printer` makes of the records of `inputs`.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
    pub fn new(
        file: Arc<File>,
        printer: &Printer,
        inputs: &Inputs,
        backlog: Arc<Backlog>,
    ) -> anyhow::Result<Encoder> {
        let file = TimedFile::new(file);
        let write_time = file.time.clone();
        let writer = match printer.encoding {
            Encoding::Npy => FileWriter::Npy(NpyWriter::new(file)),
            #[cfg(feature = "parquet")]
            Encoding::Parquet => {
                FileWriter::Parquet(ParquetWriter::new(file, printer, inputs, backlog)?.into())
            }
            text => FileWriter::Text(TextWriter::sharing(file, text, backlog)),
        };
        Ok(Encoder { writer, write_time })
    }

    /// Gives back memory that a worker can print into again.
    pub fn write(&mut self, printed: Printed) -> anyhow::Result<Vec<u8>> {
        match (&mut self.writer, printed) {
            (FileWriter::Text(writer), Printed::Text(text)) => Ok(writer.write_owned(text)?),
            (FileWriter::Npy(writer), Printed::Grids(shape, cells)) => {
                writer.write(&cells, shape).map(|()| cells)
            }
            #[cfg(feature = "parquet")]
            (FileWriter::Parquet(writer), Printed::Batch(batch)) => {
                writer.write(batch).map(|()| Vec::new())
            }
            _ => unreachable!("the printer and the encoder have the same encoding"),
        }
    }

    /// The time spent in the system's write calls so far.
    pub fn write_time(&self) -> Duration {
        self.write_time.elapsed()
    }

    pub fn finish(self) -> anyhow::Result<()> {
        match self.writer {
            FileWriter::Text(writer) => Ok(writer.finish()?),
            FileWriter::Npy(writer) => Ok(writer.finish()?),
            #[cfg(feature = "parquet")]
            FileWriter::Parquet(writer) => writer.finish(),
        }
    }
}

/// A file that adds up the time of its write calls.
#[derive(Clone)]
pub(super) struct TimedFile {
    file: Arc<File>,
    time: Arc<Stopwatch>,
}

impl TimedFile {
    pub fn new(file: Arc<File>) -> TimedFile {
        TimedFile { file, time: Arc::default() }
    }
}

impl Write for TimedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.time.time(|| self.file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for TimedFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
