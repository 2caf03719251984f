//! A file of answers, a line for each puzzle, which threads read wherever they need to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use anyhow::Context;

use super::Input;

/// Where every line with a multiple of this number starts is remembered.
const STRIDE: u64 = 64;

/// A longer line is no answer, and only this much of it is held in memory.
const MAX_LINE: u64 = 4096;

pub(crate) struct AnswerFile {
    pub name: String,
    pub lines: u64,
    starts: Vec<u64>,
    file: Mutex<BufReader<File>>,
    error: OnceLock<io::Error>,
}

/// Some consecutive lines.
pub(super) struct Lines {
    first: u64,
    text: Vec<u8>,
    spans: Vec<Range<usize>>,
}

impl AnswerFile {
    /// Counts the lines.
    pub fn open(input: &Input) -> anyhow::Result<AnswerFile> {
        let name = input.name();
        let mut file = BufReader::with_capacity(1 << 16, input.seekable().context(name.clone())?);
        let (mut lines, mut starts, mut offset) = (0, vec![], file.stream_position()?);
        while let length @ 1.. = file.skip_until(b'\n').with_context(|| name.clone())? {
            if lines % STRIDE == 0 {
                starts.push(offset);
            }
            (lines, offset) = (lines + 1, offset + length as u64);
        }
        Ok(AnswerFile { name, lines, starts, file: Mutex::new(file), error: OnceLock::new() })
    }

    /// Reads those of `count` lines from line `first` that exist. See `check_reads`.
    pub(super) fn read(&self, first: u64, count: usize) -> Lines {
        let mut lines = Lines { first: first - first % STRIDE, text: vec![], spans: vec![] };
        if let Err(error) = self.read_up_to(self.lines.min(first + count as u64), &mut lines) {
            self.error.get_or_init(|| error);
        }
        lines
    }

    fn read_up_to(&self, end: u64, into: &mut Lines) -> io::Result<()> {
        let Some(&start) = self.starts.get((into.first / STRIDE) as usize) else { return Ok(()) };
        let file = &mut *self.file.lock().unwrap();
        file.seek(SeekFrom::Start(start))?;
        for _ in into.first..end {
            let start = into.text.len();
            if file.take(MAX_LINE).read_until(b'\n', &mut into.text)? == 0 {
                return Err(io::Error::other("the file shrank while it was read"));
            }
            if !into.text.ends_with(b"\n") {
                file.skip_until(b'\n')?;
            }
            into.spans.push(start..into.text.len());
        }
        Ok(())
    }

    /// Fails if any read did.
    pub fn check_reads(&self) -> anyhow::Result<()> {
        self.error.get().map_or(Ok(()), |error| Err(anyhow::anyhow!("{}: {error}", self.name)))
    }
}

impl Lines {
    /// The line with this index in the file, without the spaces around it.
    pub fn get(&self, index: u64) -> Option<&[u8]> {
        Some(self.text[self.spans.get((index - self.first) as usize)?.clone()].trim_ascii())
    }
}
