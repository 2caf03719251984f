//! Which columns of a table hold the grids, and which must be decoded.

use std::io::{self, Write};

use super::Table;
use super::row_range::write_line;
use crate::input::columns::{Role, is_called};
use crate::input::read_ahead::catch_panic;
use crate::input::text::{Detected, detect_table};
use crate::input::{Column, Hints, rules};

const SAMPLE_ROWS: usize = 64;

/// A longer value is no grid, and is left out of the sample.
const LONGEST_SAMPLE: usize = 8 << 10;

/// The cells of a 4x4 grid. A row with less text shows nothing, unless no row has more.
const SHORTEST_SAMPLE: usize = 16;

/// What a run needs of a table's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Needed {
    #[default]
    Puzzles,
    /// The stored answers too.
    Grids,
    Everything,
}

/// Judges a table by its names and its first rows, and gives the columns to decode.
pub(crate) fn detect(
    table: &dyn Table,
    hints: &Hints,
    needed: Needed,
) -> anyhow::Result<(Detected, Vec<usize>)> {
    let names = table.names();
    let all = 0..names.len();
    let is_named = |&column: &usize| match &hints.column {
        Some(Column::Index(index)) => *index == column,
        Some(Column::Name(name)) => is_called(names[column].trim(), name.trim()),
        None => Role::Puzzle.has_name(names[column].trim()),
    };
    let mut likely: Vec<_> = all.clone().filter(is_named).collect();
    if likely.is_empty() {
        likely = table.candidates();
    }
    // A stored solution shows which way the boxes lie, and some columns hold other rules.
    let is_telling =
        |&it: &usize| Role::Stored.has_name(&names[it]) || rules::is_suspect(names[it].as_bytes());
    let others = match needed {
        Needed::Puzzles => all.clone().filter(is_telling).collect(),
        _ => in_order(all.clone().filter(is_telling).chain(table.candidates())),
    };
    let sampled = in_order(likely.iter().copied().chain(others));
    let rows = catch_panic(|| sample(table, &sampled, &likely))?;
    let hints = Hints { alphabet: table.alphabet().or(hints.alphabet.clone()), ..hints.clone() };
    let mut detected = detect_table(names.clone(), &rows, &hints)?;

    let dialect = &mut detected.dialect;
    let span = |role: Role| dialect.columns(role).unwrap_or_default();
    anyhow::ensure!(span(Role::Puzzle).end <= all.end, "there are only {} columns", all.end);
    let columns = match needed {
        Needed::Everything => all.clone().collect(),
        Needed::Grids => {
            in_order(Role::ALL.into_iter().flat_map(span).filter(|it| all.contains(it)))
        }
        Needed::Puzzles => in_order(span(Role::Puzzle).chain(span(Role::Label))),
    };
    let header = dialect.header.insert(Vec::new());
    write_line(names.len(), header, |column, out| out.extend(names[column].bytes()));
    Ok((detected, columns))
}

fn in_order(columns: impl Iterator<Item = usize>) -> Vec<usize> {
    columns.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

/// The text of these `columns` in the first rows. Rows that have too little in the `likely` columns
/// to hold a puzzle are passed over, so a table may start with any number of nulls.
fn sample(table: &dyn Table, columns: &[usize], likely: &[usize]) -> io::Result<Vec<Vec<Vec<u8>>>> {
    let (mut full, mut sparse) = (Vec::new(), Vec::new());
    if columns.is_empty() {
        return Ok(full);
    }
    table.schema(columns)?;
    // Most tables show enough in their first rows, which are quicker to decode alone.
    let first = table.rows().min(SAMPLE_ROWS as u64);
    for range in [0..first, first..table.rows()] {
        for piece in table.decoders(columns, range).flatten() {
            let (rows, _) = piece?;
            for row in 0..rows.len() {
                let mut values = vec![Vec::new(); rows.width()];
                for &column in columns {
                    rows.write_value(column, row, &mut values[column]);
                    if values[column].len() > LONGEST_SAMPLE {
                        values[column] = Vec::new();
                    }
                }
                if likely.iter().map(|&it| values[it].len()).sum::<usize>() >= SHORTEST_SAMPLE {
                    full.push(values);
                } else if sparse.len() < SAMPLE_ROWS {
                    sparse.push(values);
                }
                if full.len() == SAMPLE_ROWS {
                    return Ok(full);
                }
            }
        }
    }
    Ok(if full.is_empty() { sparse } else { full })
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
