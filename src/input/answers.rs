//! Where the answers to be judged are: in one column beside the puzzles, or in a file with a line for
//! each puzzle, which threads read wherever they need to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use anyhow::Context;

use super::text::MAX_RECORD;
use super::{Columns, Input};

/// Where every line with a multiple of this number starts is remembered.
const STRIDE: u64 = 64;

/// The last words of the names that columns of answers usually have.
const ANSWER_WORDS: &str = "answer solution prediction predictions predicted pred preds completion \
    completions output outputs response responses reply generation generations generated attempt";

/// The first words of names that say something of an answer, and hold none.
const MEASURE_WORDS: &str = "n num is has max min total";

impl Columns {
    /// Fails if a second column could hold the answers, by its content or by its name.
    pub fn check_one_answer(&self) -> anyhow::Result<()> {
        let is_named = |&column: &usize| {
            let name = self.names[column].to_ascii_lowercase();
            let mut words =
                name.split(|it: char| !it.is_alphabetic()).filter(|word| !word.is_empty());
            let is_among =
                |list: &str, word: Option<&str>| list.split(' ').any(|it| Some(it) == word);
            !is_among(MEASURE_WORDS, words.clone().next())
                && is_among(ANSWER_WORDS, words.next_back())
        };
        let is_free =
            |&it: &usize| ![Some(self.puzzle), self.stored, self.label].contains(&Some(it));
        let mut rivals = self.unused.iter().copied().chain((0..self.names.len()).filter(is_named));
        if let (Some(stored), Some(rival)) = (self.stored, rivals.find(is_free)) {
            let [a, b] = [stored.min(rival), stored.max(rival)].map(|column| self.describe(column));
            anyhow::bail!(
                "columns {a} and {b} may both be the answer; choose with --answer-column"
            );
        }
        Ok(())
    }
}

pub(crate) struct AnswerFile {
    pub name: String,
    pub lines: u64,
    /// The CRC-32 of the text.
    pub checksum: u32,
    starts: Vec<u64>,
    file: Mutex<BufReader<File>>,
    error: OnceLock<io::Error>,
}

/// Some consecutive lines.
pub(super) struct AnswerLines {
    first: u64,
    text: Vec<u8>,
    spans: Vec<Range<usize>>,
}

impl AnswerFile {
    /// Counts the lines.
    pub fn open(input: &Input) -> anyhow::Result<AnswerFile> {
        let name = input.name();
        let mut file = BufReader::with_capacity(1 << 16, input.seekable().context(name.clone())?);
        let mut offset = file.stream_position()?;
        let (mut lines, mut starts, mut crc) = (0, Vec::new(), crc32fast::Hasher::new());
        let mut is_line_start = true;
        while let block @ [_, ..] = file.fill_buf().with_context(|| name.clone())? {
            crc.update(block);
            let later = memchr::memchr_iter(b'\n', &block[..block.len() - 1]).map(|end| end + 1);
            for start in is_line_start.then_some(0).into_iter().chain(later) {
                if lines % STRIDE == 0 {
                    starts.push(offset + start as u64);
                }
                lines += 1;
            }
            is_line_start = block.ends_with(b"\n");
            let length = block.len();
            file.consume(length);
            offset += length as u64;
        }
        let (checksum, file) = (crc.finalize(), Mutex::new(file));
        Ok(AnswerFile { name, lines, checksum, starts, file, error: OnceLock::new() })
    }

    /// Reads those of `count` lines from line `first` that exist. See `check_reads`.
    pub(super) fn read(&self, first: u64, count: usize) -> AnswerLines {
        let mut lines = AnswerLines { first: first - first % STRIDE, text: vec![], spans: vec![] };
        if let Err(error) = self.read_up_to(self.lines.min(first + count as u64), &mut lines) {
            self.error.get_or_init(|| error);
        }
        lines
    }

    fn read_up_to(&self, end: u64, into: &mut AnswerLines) -> io::Result<()> {
        let Some(&start) = self.starts.get((into.first / STRIDE) as usize) else { return Ok(()) };
        let file = &mut *self.file.lock().unwrap();
        file.seek(SeekFrom::Start(start))?;
        for _ in into.first..end {
            let start = into.text.len();
            let length = file.take(MAX_RECORD as u64).read_until(b'\n', &mut into.text)?;
            if length == 0 {
                return Err(io::Error::other("the file shrank while it was read"));
            }
            if !into.text.ends_with(b"\n") && file.skip_until(b'\n')? > 1 {
                let line = into.first + into.spans.len() as u64 + 1;
                return Err(io::Error::other(format!(
                    "line {line} is longer than the limit of 1 MiB"
                )));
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

impl AnswerLines {
    /// The line with this index in the file, without the spaces around it.
    pub fn get(&self, index: u64) -> Option<&[u8]> {
        Some(self.text[self.spans.get((index - self.first) as usize)?.clone()].trim_ascii())
    }
}
