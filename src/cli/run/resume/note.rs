//! FILE.partial.json.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::Identity;
use crate::cli::Exit;
use crate::cli::run::Totals;

/// Version 2 has no totals, and its checksum of the records leaves out their headers.
const VERSION: u32 = 3;

/// A note that fits in one page is written whole or not at all.
const PAGE: usize = 4096;

#[derive(Serialize, Deserialize)]
pub(crate) struct Note {
    version: u32,
    pub(super) run: Identity,
    #[serde(flatten)]
    pub(super) latest: Checkpoint,
    /// Oldest first. They serve if the end of the file never reached the disk.
    pub(super) earlier: Vec<Checkpoint>,
}

/// The first `bytes` of the partial file are the results of the first `records`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub records: u64,
    pub bytes: u64,
    /// The CRC-32 of those records.
    pub input: Option<u32>,
    /// The CRC-32 of those bytes.
    pub output: Option<u32>,
    /// The exit code that those records call for.
    pub exit: Exit,
    /// Their totals, and the command's own sums.
    pub totals: Option<(Totals, serde_json::Value)>,
}

impl Note {
    pub(super) fn new(run: Identity) -> Note {
        Note { version: VERSION, run, latest: Checkpoint::default(), earlier: Vec::new() }
    }

    /// It is `None` unless the file holds a note with checkpoints.
    pub fn read(path: &Path) -> anyhow::Result<Option<Note>> {
        let text = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            text => text?,
        };
        let note: serde_json::Value = serde_json::from_slice(&text).unwrap_or_default();
        ensure!(
            note["version"].as_u64() <= Some(VERSION.into()),
            "a later version of ninefold wrote this"
        );
        Ok(serde_json::from_value(note).ok())
    }

    pub(super) fn is_current(&self) -> bool {
        self.version == VERSION
    }

    /// Drops the checkpoints from the first on at which `partial` is not as it was written.
    pub(super) fn keep_intact(&mut self, partial: &File) -> io::Result<()> {
        let mut file = BufReader::with_capacity(1 << 16, partial);
        let mut crc = crc32fast::Hasher::new();
        let mut bytes = 0;
        let mut all = std::mem::take(&mut self.earlier);
        all.push(std::mem::take(&mut self.latest));
        for checkpoint in all {
            let mut stretch = (&mut file).take(checkpoint.bytes.saturating_sub(bytes));
            while let block @ [_, ..] = stretch.fill_buf()? {
                let length = block.len();
                crc.update(block);
                stretch.consume(length);
                bytes += length as u64;
            }
            if (checkpoint.bytes, checkpoint.output) != (bytes, Some(crc.clone().finalize())) {
                break;
            }
            self.push(checkpoint);
        }
        Ok(())
    }

    pub(super) fn push(&mut self, checkpoint: Checkpoint) {
        let last = std::mem::replace(&mut self.latest, checkpoint);
        if (1..self.latest.records).contains(&last.records) {
            self.earlier.push(last);
        }
    }

    /// Drops every second earlier checkpoint until the text fits in a page.
    pub(super) fn fit_in_page(&mut self) -> serde_json::Result<Vec<u8>> {
        loop {
            let text = serde_json::to_vec(self)?;
            if text.len() <= PAGE || self.earlier.is_empty() {
                return Ok(text);
            }
            let pairs = self.earlier.len() / 2;
            self.earlier = self.earlier.drain(..).step_by(2).take(pairs).collect();
        }
    }
}
