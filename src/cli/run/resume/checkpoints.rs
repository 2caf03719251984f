//! Noting how far a run has got, while it runs.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use crc32fast::Hasher;

use super::note::{Checkpoint, Note};
use super::{Identity, Start};
use crate::cli::run::output_file::open_own;
use crate::cli::run::output_path::{name, note_path};
use crate::cli::run::part::Part;

/// Checkpoints are a hundredth of the time so far apart, within these limits. A crash loses no more.
const INTERVALS: (Duration, Duration) = (Duration::from_millis(5), Duration::from_secs(10));

pub(crate) struct Checkpoints {
    partial: File,
    path: PathBuf,
    note: Note<Identity>,
    /// The note's file, once this run has taken the partial file over.
    note_file: Option<File>,
    /// The end of the last whole result.
    reached: Checkpoint,
    /// The checksum that the first so many records must have.
    expected: (u64, Option<u32>),
    /// The number and the checksum of the records so far, the skipped ones too.
    input: (u64, Hasher),
    /// The same for the bytes in the file.
    output: (u64, Hasher),
    started: Instant,
    due: Instant,
}

impl Checkpoints {
    /// `partial` is the handle that the results are written to, and `path` is its name.
    pub fn new(partial: File, path: &Path, run: Identity, start: Start) -> anyhow::Result<Self> {
        let (Start { at, mut confirmed }, now) = (start, Instant::now());
        let last = confirmed.pop().unwrap_or_default();
        let mut checkpoints = Checkpoints {
            partial,
            path: path.into(),
            note: Note::new(run, confirmed, last),
            note_file: None,
            reached: at,
            expected: (last.records, last.input),
            input: (0, Hasher::new()),
            output: (at.bytes, Hasher::new_with_initial(at.output.unwrap_or(0))),
            started: now,
            due: now,
        };
        if at.records == 0 {
            checkpoints.take_over()?;
        }
        Ok(checkpoints)
    }

    /// Takes in skipped records, and fails if they are not those that the earlier run read.
    pub fn skip(&mut self, part: &Part) -> anyhow::Result<()> {
        self.input.0 += part.skipped.unwrap_or(0);
        self.input.1.combine(&part.checksum);
        let (records, crc) = (self.input.0, self.input.1.clone().finalize());
        ensure!(
            records != self.expected.0 || self.expected.1.is_none_or(|noted| noted == crc),
            "{}: this holds the results of another input, or the input has changed",
            name(&self.path)
        );
        self.reached.input = Some(crc);
        Ok(())
    }

    /// Drops whatever follows the inherited results. Call it before writing, but after the skipped
    /// records, so that a run which is refused changes nothing.
    pub fn take_over(&mut self) -> anyhow::Result<()> {
        if self.note_file.is_none() {
            self.cut()?;
            let path = note_path(&self.path);
            self.note_file = Some(open_own(&path).with_context(|| name(&path))?);
            self.save()?;
        }
        Ok(())
    }

    /// Takes in a part that was written.
    pub fn advance(&mut self, part: &Part) -> anyhow::Result<()> {
        let records = part.totals.records();
        // A header with no record after it would be written again by a run that starts here.
        let whole = if records > 0 { part.text.len() - part.unfinished } else { 0 };
        let (whole, rest) = part.text.split_at(whole);
        self.input.1.combine(&part.checksum);
        self.output.1.update(whole);
        if records > 0 {
            self.reached = Checkpoint {
                records: self.reached.records + records,
                bytes: self.output.0 + whole.len() as u64,
                input: Some(self.input.1.clone().finalize()),
                output: Some(self.output.1.clone().finalize()),
                exit: self.reached.exit.max(part.totals.exit()),
            };
        }
        self.output.1.update(rest);
        self.output.0 += part.text.len() as u64;
        if records > 0 && Instant::now() >= self.due {
            self.due =
                Instant::now() + (self.started.elapsed() / 100).clamp(INTERVALS.0, INTERVALS.1);
            self.save()?;
        }
        Ok(())
    }

    /// Leaves the file and the note of a run that stops early, so that another can continue.
    pub fn set_aside(mut self) -> anyhow::Result<()> {
        if self.note_file.is_none() {
            return Ok(());
        }
        // A write that failed may have left a piece of a result.
        self.cut()?;
        match self.reached.records {
            0 => Ok(fs::remove_file(note_path(&self.path))?),
            _ => self.save(),
        }
    }

    fn cut(&mut self) -> anyhow::Result<()> {
        let (file, bytes) = (&mut self.partial, self.reached.bytes);
        // Truncating to nothing makes ext4 flush the whole file when it is closed.
        let is_longer = file.metadata()?.len() > bytes;
        let cut = if is_longer { file.set_len(bytes) } else { Ok(()) };
        cut.and(file.seek(SeekFrom::Start(bytes))).map(drop).with_context(|| name(&self.path))
    }

    /// One write replaces the note, padded to cover the old one, so a crash leaves either whole.
    fn save(&mut self) -> anyhow::Result<()> {
        let Some(file) = &mut self.note_file else { return Ok(()) };
        self.note.push(self.reached);
        let mut text = serde_json::to_vec(&self.note)?;
        text.resize(text.len().max(file.metadata()?.len() as usize), b' ');
        let saved = file.rewind().and_then(|()| file.write_all(&text));
        saved.with_context(|| name(&note_path(&self.path)))
    }
}
