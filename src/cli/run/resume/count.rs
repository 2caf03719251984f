//! Counting the results in a partial file, where no checkpoint says how many there are.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use crate::cli::run::plan::Plan;
use crate::input::{Fault, Input, Inputs};
use crate::output::Format;
use crate::parallel::Monitor;

/// The records whose results are whole, and the bytes that those take. It is `None` for a format in
/// which a record has no fixed number of results.
pub(super) fn results(
    partial: &Path,
    plan: &Plan,
    inputs: &Inputs,
) -> anyhow::Result<Option<(u64, u64)>> {
    match plan.printer().format {
        Format::Records | Format::Prose => Ok(None),
        _ if plan.has_many_results => Ok(None),
        // The header of a second input would pass for a record.
        Format::Keep if inputs.list.len() > 1 => Ok(None),
        Format::Keep => count_records(partial, inputs).map(Some),
        format => count_lines(partial, format, inputs).map(Some),
    }
}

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

/// For output that is laid out as its input was.
fn count_records(partial: &Path, inputs: &Inputs) -> anyhow::Result<(u64, u64)> {
    let list = vec![Input::File(partial.into())];
    let (mut records, mut torn) = (0, 0);
    let inputs = Inputs { list, hints: inputs.hints.clone(), ..Inputs::default() };
    inputs.for_each(&Monitor::default(), |record| {
        match record.text() {
            // A line break inside quotes ends no record.
            [.., last]
                if *last == record.dialect().newline && record.slot() != Err(Fault::OpenQuote) =>
            {
                records += 1
            }
            unfinished => torn = unfinished.len() as u64,
        }
        Ok(())
    })?;
    Ok((records, partial.metadata()?.len() - torn))
}
