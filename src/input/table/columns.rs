//! Which columns of a table hold the grids, and which must be decoded.

use std::io::{self, Write};

use anyhow::{Context, bail};

use super::Table;
use super::row_range::write_line;
use crate::input::columns::{Role, is_called};
use crate::input::read_ahead::catch_panic;
use crate::input::text::layout::Layout;
use crate::input::text::{self, Detected};
use crate::input::{Column, Hints};

const SAMPLE_ROWS: u64 = 64;

/// A longer value is no grid, and is left out of the sample.
const LONGEST_SAMPLE: usize = 8 << 10;

/// What a run needs of a table's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Needed {
    #[default]
    Puzzles,
    /// The stored answers too.
    Grids,
    Everything,
}

/// Judges a table by the CSV of its first rows, and gives the columns to decode.
pub(crate) fn detect(
    table: &dyn Table,
    hints: &Hints,
    needed: Needed,
) -> anyhow::Result<(Detected, Vec<usize>)> {
    let names = table.names();
    let is_named = |&column: &usize| match &hints.column {
        Some(Column::Index(index)) => *index == column,
        Some(Column::Name(name)) => is_called(names[column].trim(), name.trim()),
        None => Role::Puzzle.has_name(names[column].trim()),
    };
    let mut sampled: Vec<_> = (0..names.len()).filter(is_named).collect();
    if sampled.is_empty() || needed != Needed::Puzzles {
        sampled = in_order(sampled.into_iter().chain(table.candidates()));
    }
    let header = |width: usize| {
        let mut line = Vec::new();
        write_line(width, &mut line, |column, out| {
            out.extend(names.get(column).map_or("", |it| it).bytes())
        });
        line
    };
    // One more field, always empty, makes even a single column look like a table.
    let mut sample = header(names.len() + 1);
    if !sampled.is_empty() {
        catch_panic(|| write_sample(table, &sampled, names.len() + 1, &mut sample))?;
    }
    let hints = Hints { alphabet: table.alphabet().or(hints.alphabet.clone()), ..hints.clone() };
    let mut detected = text::detect(&sample, true, &hints)?.context("the sample is incomplete")?;
    let dialect = &mut detected.dialect;
    let Layout::Csv(csv) = &dialect.layout else {
        bail!("no column holds puzzles; choose one with --column")
    };
    let is_needed =
        |role: &Role| matches!(role, Role::Puzzle | Role::Label) || needed == Needed::Grids;
    let span = |role: Role| csv.spans[role as usize].clone().unwrap_or_default();
    let used = Role::ALL.into_iter().filter(is_needed).flat_map(span);
    let columns = match needed {
        Needed::Everything => (0..names.len()).collect(),
        _ => in_order(used.filter(|&it| it < names.len())),
    };
    anyhow::ensure!(
        span(Role::Puzzle).end <= names.len(),
        "there are only {} columns",
        names.len()
    );
    (dialect.header, detected.count) = (Some(header(names.len())), None);
    Ok((detected, columns))
}

fn in_order(columns: impl Iterator<Item = usize>) -> Vec<usize> {
    columns.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn write_sample(
    table: &dyn Table,
    columns: &[usize],
    width: usize,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    table.schema(columns)?;
    for piece in table.decoders(columns, 0..table.rows().min(SAMPLE_ROWS)).flatten() {
        let (rows, _) = piece?;
        for row in 0..rows.len() {
            write_line(width, out, |column, out| {
                let start = out.len();
                (column < rows.width()).then(|| rows.write_value(column, row, out));
                out.truncate(if out.len() - start > LONGEST_SAMPLE { start } else { out.len() });
            });
        }
    }
    Ok(())
}

/// Writes a table of one column as a line for each row.
pub(crate) fn write_lines(table: &dyn Table, out: &mut dyn Write) -> io::Result<()> {
    if table.names().len() != 1 {
        return Err(io::Error::other("only a table of one column can stand for a list of lines"));
    }
    let (_, mut line) = (table.schema(&[0])?, Vec::new());
    catch_panic(|| {
        for piece in table.decoders(&[0], 0..table.rows()).flatten() {
            let (rows, _) = piece?;
            for row in 0..rows.len() {
                rows.write_value(0, row, &mut line);
                line.iter_mut().filter(|byte| b"\r\n".contains(byte)).for_each(|byte| *byte = b' ');
                line.push(b'\n');
                out.write_all(&std::mem::take(&mut line))?;
            }
        }
        Ok(())
    })
}
