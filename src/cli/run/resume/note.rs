//! FILE.partial.json.

use std::io::{self, BufRead, ErrorKind};
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use crate::cli::Exit;

/// Version 1 has `records` and `bytes` alone.
const VERSION: u32 = 2;

/// With this many earlier checkpoints, every second one is dropped. So the note stays within one
/// page, which is written whole or not at all.
const MAX_EARLIER: usize = 24;

#[derive(Serialize, Deserialize)]
pub(super) struct Note<Run> {
    version: u32,
    pub run: Option<Run>,
    #[serde(flatten)]
    pub latest: Checkpoint,
    /// Oldest first. They serve if the end of the file never reached the disk.
    #[serde(default)]
    pub earlier: Vec<Checkpoint>,
}

/// The first `bytes` of the partial file are the results of the first `records`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub records: u64,
    pub bytes: u64,
    /// The CRC-32 of those records.
    pub input: Option<u32>,
    /// The CRC-32 of those bytes.
    pub output: Option<u32>,
    /// The exit code that those records call for.
    #[serde(default)]
    pub exit: Exit,
}

impl<Run: for<'de> Deserialize<'de>> Note<Run> {
    pub fn new(run: Run, earlier: Vec<Checkpoint>, latest: Checkpoint) -> Self {
        Note { version: VERSION, run: Some(run), latest, earlier }
    }

    /// It is `None` if there is no note, or if a crash has left it empty.
    pub fn read(path: &Path) -> anyhow::Result<Option<Self>> {
        let text = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            text => text?,
        };
        if text.is_empty() {
            return Ok(None);
        }
        let note: Self = serde_json::from_slice(&text).context("its .json file is damaged")?;
        ensure!(note.version <= VERSION, "a later version of ninefold wrote this");
        Ok(Some(note))
    }

    pub fn push(&mut self, checkpoint: Checkpoint) {
        if self.earlier.len() >= MAX_EARLIER {
            self.earlier = self.earlier.iter().copied().step_by(2).collect();
        }
        if self.latest.records < checkpoint.records {
            self.earlier.extend(Some(self.latest).filter(|it| it.records > 0));
        }
        self.latest = checkpoint;
    }
}

/// Continues the CRC-32 `start` over all of `bytes`, and gives it with their number.
pub(super) fn checksum(start: u32, mut bytes: impl BufRead) -> io::Result<(u32, u64)> {
    let (mut crc, mut count) = (crc32fast::Hasher::new_with_initial(start), 0);
    while let block @ [_, ..] = bytes.fill_buf()? {
        let length = block.len();
        crc.update(block);
        bytes.consume(length);
        count += length as u64;
    }
    Ok((crc.finalize(), count))
}
