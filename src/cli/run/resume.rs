//! How much of FILE.partial a run with `--skip` may continue.
//!
//! Most formats have a fixed number of lines for each record, so their results can be counted. For
//! the rest, a run that stops early leaves a note beside the file.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;

use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};

use super::Plan;
use super::output_file::{Output, note_path};
use crate::input::{Input, Inputs};
use crate::output::Format;
use crate::parallel::Monitor;

/// A partial file of this many `bytes` has got through this many `records`.
#[derive(Serialize, Deserialize)]
struct Note {
    version: u32,
    records: u64,
    bytes: u64,
}

const VERSION: u32 = 1;

/// Leaves FILE.partial so that `--skip records` continues it. This run has `written` so many bytes
/// of whole results.
pub(super) fn set_aside(
    output: &Output,
    plan: &Plan,
    records: u64,
    written: u64,
) -> anyhow::Result<()> {
    let Some(partial) = output.partial().filter(|partial| partial.is_file()) else { return Ok(()) };
    if records == 0 {
        return Ok(fs::remove_file(partial)?);
    }
    // A write that failed may have left part of a chunk.
    let bytes = output.inherited + written;
    File::options().write(true).open(partial)?.set_len(bytes)?;
    if !is_countable(plan) {
        let note = Note { version: VERSION, records, bytes };
        fs::write(note_path(partial), serde_json::to_vec(&note)?)?;
    }
    Ok(())
}

fn is_countable(plan: &Plan) -> bool {
    plan.only.is_none() && !matches!(plan.format, Format::Records | Format::Keep | Format::Prose)
}

/// The bytes of `partial` that hold the results of the records that `inputs` skips. What follows
/// them can only be part of a record, which a crash cut short.
pub(super) fn resumable(partial: &Path, plan: &Plan, inputs: &Inputs) -> anyhow::Result<u64> {
    if inputs.skip == 0 {
        return Ok(0);
    }
    // A partial file always starts at the first record, or counting it would tell nothing.
    ensure!(
        partial.exists(),
        "there is no such file to continue; for the rest alone, redirect standard output"
    );
    let note =
        fs::read(note_path(partial)).ok().and_then(|it| serde_json::from_slice::<Note>(&it).ok());
    let size = partial.metadata()?.len();
    // The header of a second input would pass for a record.
    let is_one_table = plan.only.is_none() && plan.format == Format::Keep && inputs.list.len() == 1;
    let (records, bytes) = match note.filter(|note| note.version == VERSION) {
        Some(note) if note.bytes == size => (note.records, note.bytes),
        _ if is_countable(plan) => count_lines(partial, plan.format, inputs)?,
        _ if is_one_table => count_records(partial, inputs)?,
        _ => bail!("there is no telling how many records this covers; remove it and start again"),
    };
    ensure!(
        records == inputs.skip,
        "this holds the results of {records} records, not {}; continue it with --skip {records}",
        inputs.skip
    );
    Ok(bytes)
}

/// The whole results in a file, and the bytes that they take.
fn count_lines(partial: &Path, format: Format, inputs: &Inputs) -> anyhow::Result<(u64, u64)> {
    let (mut file, mut line) = (BufReader::new(File::open(partial)?), Vec::new());
    let mut in_header = format == Format::Csv && inputs.shard.is_none_or(|shard| shard.is_first());
    let (mut records, mut bytes, mut read, mut rows) = (0, 0, 0, 0);
    while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
        read += line.len() as u64;
        rows += 1;
        let ends_result = match format {
            Format::Grid => line == b"\n",
            Format::Numbers if line.iter().all(|&b| b.is_ascii_digit() || b" \n".contains(&b)) => {
                rows == line.split(|&byte| byte == b' ').count()
            }
            _ => !std::mem::take(&mut in_header),
        };
        if ends_result {
            (records, bytes, rows) = (records + 1, read, 0);
        }
        line.clear();
    }
    Ok((records, bytes))
}

/// As `count_lines`, for output that is laid out as its input was.
fn count_records(partial: &Path, inputs: &Inputs) -> anyhow::Result<(u64, u64)> {
    let list = vec![Input::File(partial.into())];
    let (mut records, mut torn) = (0, 0);
    let inputs = Inputs { list, hints: inputs.hints.clone(), ..Inputs::default() };
    inputs.for_each(&Monitor::default(), |record| {
        match record.text() {
            [.., b'\n' | b'\r'] => records += 1,
            unfinished => torn = unfinished.len() as u64,
        }
        Ok(())
    })?;
    Ok((records, partial.metadata()?.len() - torn))
}
