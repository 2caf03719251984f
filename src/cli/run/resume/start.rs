//! Where in FILE.partial a run starts.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::note::{Checkpoint, Note, checksum};
use super::{Identity, count};
use crate::cli::Exit;
use crate::cli::run::output_path::note_path;
use crate::cli::run::plan::Plan;
use crate::input::Inputs;

/// The results that a run inherits. The default is none.
#[derive(Default)]
pub(crate) struct Start {
    pub(super) at: Checkpoint,
    /// The earlier run's checkpoints up to there, oldest first.
    pub(super) confirmed: Vec<Checkpoint>,
}

impl Start {
    /// Where `run` continues `partial`: after `wanted` records, or else wherever it can.
    pub fn find(
        partial: &Path,
        wanted: Option<u64>,
        run: &Identity,
        plan: &Plan,
        inputs: &Inputs,
    ) -> anyhow::Result<Start> {
        let note = Note::<Identity>::read(&note_path(partial))?;
        let earlier = note.as_ref().and_then(|note| note.run.as_ref());
        earlier.map_or(Ok(()), |earlier| run.check_continues(earlier))?;
        let confirmed = note.as_ref().map_or(Ok(vec![]), |note| confirm(note, partial))?;
        let mut at = confirmed.last().copied().unwrap_or_default();
        let is_noted = earlier.is_some() || at.records > 0 || partial.metadata()?.len() == 0;
        // Counting goes further than a checkpoint, but cannot tell damaged results from whole ones.
        if !is_noted || wanted.is_some_and(|wanted| wanted != at.records) {
            match count::results(partial, plan, inputs)? {
                Some((0, _)) => at = Checkpoint::default(),
                Some((records, bytes)) => at = Checkpoint { records, bytes, input: None, ..at },
                None if is_noted => {}
                None => bail!(
                    "there is no telling how many records this covers; remove it and start again"
                ),
            }
        }
        let (records, wanted) = (at.records, wanted.unwrap_or(at.records));
        ensure!(
            records == wanted,
            "this holds the results of {records} records, not {wanted}; continue it with --skip {records}"
        );
        if at.input.is_none() {
            let kept = BufReader::new(File::open(partial)?).take(at.bytes);
            at.output = Some(checksum(0, kept).context("cannot read this")?.0);
        }
        Ok(Start { at, confirmed })
    }

    pub fn records(&self) -> u64 {
        self.at.records
    }

    /// The number of records whose checksum is known.
    pub fn checked_records(&self) -> u64 {
        self.confirmed.last().map_or(0, |it| it.records)
    }

    /// The exit code that the inherited results call for, as far as it was noted.
    pub fn exit(&self) -> Exit {
        self.at.exit
    }
}

/// The checkpoints up to which the file is as it was written.
fn confirm(note: &Note<Identity>, partial: &Path) -> io::Result<Vec<Checkpoint>> {
    let mut file = BufReader::with_capacity(1 << 16, File::open(partial)?);
    let (mut crc, mut bytes, mut confirmed) = (0, 0, Vec::new());
    for &checkpoint in note.earlier.iter().chain([&note.latest]) {
        let more = checksum(crc, (&mut file).take(checkpoint.bytes.saturating_sub(bytes)))?;
        (crc, bytes) = (more.0, bytes + more.1);
        if bytes != checkpoint.bytes || checkpoint.output.is_some_and(|noted| noted != crc) {
            break;
        }
        confirmed.push(checkpoint);
    }
    Ok(confirmed)
}
