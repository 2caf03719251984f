//! Proving the checkpoint that a run starts from, and noting how far it has got.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use crc32fast::Hasher;

use super::note::Checkpoint;
use super::{Identity, Note};
use crate::cli::Exit;
use crate::cli::run::Sums;
use crate::cli::run::output_file::open_own;
use crate::cli::run::output_path::{name, note_path};
use crate::cli::run::summary::Summary;

/// Checkpoints are a hundredth of the time so far apart, within these limits. A crash loses no more.
const MIN_INTERVAL: Duration = Duration::from_millis(20);
const MAX_INTERVAL: Duration = Duration::from_secs(10);

/// Those of one part. Its worker makes them, so that the sink only has to combine them.
#[derive(Default)]
pub(crate) struct Checksums {
    pub input: Hasher,
    /// Of its text up to the end of the last whole result, and of the rest.
    pub output: [SummedText; 2],
}

#[derive(Clone, Default)]
pub(crate) struct SummedText {
    crc: Hasher,
    bytes: u64,
}

impl Checksums {
    pub fn set_output(&mut self, (whole, rest): (&[u8], &[u8])) {
        self.output = [whole, rest].map(|text| {
            let mut crc = Hasher::new();
            crc.update(text);
            SummedText { crc, bytes: text.len() as u64 }
        });
    }
}

impl SummedText {
    fn append(&mut self, more: &SummedText) {
        if more.bytes > 0 {
            self.crc.combine(&more.crc);
            self.bytes += more.bytes;
        }
    }
}

pub(crate) struct Checkpoints {
    partial: Arc<File>,
    path: PathBuf,
    note: Note,
    /// The note's file, once this run has taken the partial file over.
    note_file: Option<File>,
    /// Where this run starts. It has totals unless the run replays.
    inherited: Checkpoint,
    /// How many of its records have been read again.
    passed: u64,
    /// The end of the last whole result.
    reached: Checkpoint,
    /// Of the records so far, and of the bytes in the file.
    input: Hasher,
    output: SummedText,
    started: Instant,
    due: Instant,
}

impl Checkpoints {
    /// For a `run` that writes to `partial`, whose name is `path`. It goes on from the last intact
    /// checkpoint of an `earlier` note, which must be after `wanted` records if that is given.
    /// Otherwise it starts afresh.
    pub fn new(
        partial: Arc<File>,
        path: &Path,
        run: Identity,
        earlier: Option<Note>,
        wanted: Option<u64>,
    ) -> anyhow::Result<Checkpoints> {
        let mut note = Note::new(run);
        let mut inherited = Checkpoint::default();
        if let Some(mut earlier) = earlier {
            note.run.check_continues(&earlier.run)?;
            earlier.keep_intact(&partial).context("cannot read this")?;
            inherited = earlier.latest.clone();
            if earlier.is_current() {
                ensure!(
                    note.run.other_files == earlier.run.other_files,
                    "this holds the results of a run that had other files for --answers"
                );
            } else {
                inherited.input = None;
            }
            if earlier.is_current() && note.run.summing_options == earlier.run.summing_options {
                (note.latest, note.earlier) = (earlier.latest, earlier.earlier);
            } else {
                inherited.totals = None;
            }
        }
        let records = inherited.records;
        if let Some(wanted) = wanted.filter(|&wanted| wanted != records) {
            anyhow::bail!(
                "this holds the results of {records} records, not {wanted}; continue it with --resume"
            );
        }
        let output = match inherited.totals {
            Some(_) => SummedText {
                crc: Hasher::new_with_initial(inherited.output.unwrap_or(0)),
                bytes: inherited.bytes,
            },
            None => SummedText::default(),
        };
        let now = Instant::now();
        let mut checkpoints = Checkpoints {
            partial,
            path: path.into(),
            note,
            note_file: None,
            reached: Checkpoint { totals: None, ..inherited.clone() },
            inherited,
            passed: 0,
            input: Hasher::new(),
            output,
            started: now,
            due: now,
        };
        if records == 0 {
            checkpoints.take_over()?;
            checkpoints.write_note()?;
        }
        Ok(checkpoints)
    }

    /// The number of records that an earlier run answered.
    pub fn inherited_records(&self) -> u64 {
        self.inherited.records
    }

    pub fn replays(&self) -> bool {
        self.inherited.records > 0 && self.inherited.totals.is_none()
    }

    /// Starts the totals with those of the earlier run.
    pub fn restore<S: Sums>(&self, summary: &mut Summary, sums: &mut S) -> anyhow::Result<()> {
        // A replay finds every failure again, except those of a cross-check that it does not make.
        if self.inherited.exit == Exit::Disagreed {
            summary.least_exit = Exit::Disagreed;
        }
        if let Some((totals, own)) = &self.inherited.totals {
            summary.totals = totals.clone();
            *sums = S::deserialize(own).with_context(|| name(&note_path(&self.path)))?;
        }
        Ok(())
    }

    /// Takes in some of the inherited records. At their end, it fails unless they, and any results
    /// that were replayed, are those of the earlier run.
    pub fn pass_over(&mut self, records: u64, checksums: &Checksums) -> anyhow::Result<()> {
        self.passed += records;
        self.input.combine(&checksums.input);
        if self.replays() {
            checksums.output.iter().for_each(|text| self.output.append(text));
        }
        if self.passed == self.inherited.records {
            let (input, output) =
                (self.input.clone().finalize(), self.output.crc.clone().finalize());
            let path = name(&self.path);
            ensure!(
                self.inherited.input.is_none_or(|noted| noted == input),
                "{path}: this holds the results of another input, or the input has changed"
            );
            ensure!(
                (self.inherited.bytes, self.inherited.output) == (self.output.bytes, Some(output)),
                "{path}: this holds other results than this run gives, so they came from another input, \
                 other files or another release; remove it to start again"
            );
        }
        Ok(())
    }

    /// Drops whatever follows the inherited results. Call it before writing, but after the inherited
    /// records, so that a run which is refused changes nothing.
    pub fn take_over(&mut self) -> anyhow::Result<()> {
        if self.note_file.is_none() {
            self.reached.input = Some(self.input.clone().finalize());
            self.cut()?;
            let path = note_path(&self.path);
            self.note_file = Some(open_own(&path).with_context(|| name(&path))?);
        }
        Ok(())
    }

    /// Takes in a part that was written, and says whether a checkpoint is due.
    pub fn advance(&mut self, records: u64, checksums: &Checksums) -> bool {
        let [whole, rest] = &checksums.output;
        self.input.combine(&checksums.input);
        self.output.append(whole);
        if records > 0 {
            self.reached.records += records;
            self.reached.bytes = self.output.bytes;
            self.reached.input = Some(self.input.clone().finalize());
            self.reached.output = Some(self.output.crc.clone().finalize());
        }
        self.output.append(rest);
        records > 0 && Instant::now() >= self.due
    }

    /// Notes the end of the last whole result, which has these totals.
    pub fn save(&mut self, summary: &Summary, sums: &impl Sums) -> anyhow::Result<()> {
        self.due =
            Instant::now() + (self.started.elapsed() / 100).clamp(MIN_INTERVAL, MAX_INTERVAL);
        let totals = match self.note.run.needs_replay {
            true => None,
            false => Some((summary.totals.clone(), serde_json::to_value(sums)?)),
        };
        self.note.push(Checkpoint { exit: summary.exit(), totals, ..self.reached });
        self.write_note()
    }

    /// Leaves the file and the note of a run that stops early, so that another can continue.
    pub fn set_aside(&mut self, summary: &Summary, sums: &impl Sums) -> anyhow::Result<()> {
        if self.note_file.is_none() {
            return Ok(());
        }
        // A write that failed may have left a piece of a result.
        self.cut()?;
        match self.reached.records {
            0 => Ok(fs::remove_file(note_path(&self.path))?),
            _ => self.save(summary, sums),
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
    fn write_note(&mut self) -> anyhow::Result<()> {
        let Some(file) = &mut self.note_file else { return Ok(()) };
        let mut text = self.note.fit_in_page()?;
        text.resize(text.len().max(file.metadata()?.len() as usize), b' ');
        let saved = file.rewind().and_then(|()| file.write_all(&text));
        saved.with_context(|| name(&note_path(&self.path)))
    }
}
