//! Recognising CSV: finding its delimiter and its header.

use std::borrow::Cow;

use super::table::TableSample;
use super::{Csv, DELIMITERS, cell_columns};
use crate::grid::text::Likeness;
use crate::input::columns::{Columns, MAX_COLUMNS, Role, is_called};
use crate::input::hints::{Column, DetectError};
use crate::input::recognizer::most_common;
use crate::input::text::layout::{csv, lines};
use crate::input::text::line::{self, is_comment};
use crate::input::text::prose::is_meant_as_record;
use crate::input::text::sample::{Finding, SAMPLE, TextSample, Undecided};

/// The last line before the rows.
#[derive(Clone, Copy)]
enum Preamble<'a> {
    Header(&'a [u8]),
    Title(&'a [u8]),
    None,
}

impl<'a> Preamble<'a> {
    fn line(self) -> Option<&'a [u8]> {
        if let Preamble::Header(line) | Preamble::Title(line) = self { Some(line) } else { None }
    }
}

/// A table whose header, before any puzzle, has a name that is usual or that the user gave, or else
/// has a column for each cell.
pub(in crate::input::text) fn with_known_names(sample: &TextSample<'_>) -> Finding {
    let before_grids = sample.sides.iter().take_while(|side| side.is_none()).count();
    let first = sample.lines.first().map_or(0, |line| sample.end_of(line) - line.len());
    let above = line::lines(&sample.text[..first], sample.newline, true).map(|it| &sample.text[it]);
    let comment = above.filter(|line| is_comment(line)).last();
    for header in comment.into_iter().chain(sample.lines[..before_grids].iter().copied()) {
        let delimiter = csv::delimiter_of(header);
        let names = csv::names(header, delimiter);
        let has_cells = cell_columns::by_names(&names).is_some();
        let is_known = |name: &String| {
            Role::ALL.into_iter().any(|role| match role.chosen(sample.recognizer.hints) {
                Some(Column::Name(chosen)) if is_called(name, chosen) => true,
                _ => role.has_name(name),
            })
        };
        if !has_cells && !names.iter().any(is_known) || is_comment(header) && names.len() == 1 {
            continue;
        }
        let table = read_table(sample, delimiter, Preamble::Header(header))?;
        let is_sure = !is_comment(header) && is_plainly_a_table(sample, &table, &names);
        let columns = match table.choose(&sample.recognizer) {
            Err(DetectError::NoColumn(_) | DetectError::NoSuchNumber(_)) if !is_sure => continue,
            chosen => chosen.map_err(|error| sample.wait_or(error))?,
        };
        let is_read =
            |it: &Columns| table.column(it.puzzle).any(|it| sample.recognizer.grid(it).is_some());
        match columns {
            Some(columns) if is_read(&columns) || is_sure && sample.complete => {
                return conclude(sample, &table, columns, Preamble::Header(header));
            }
            _ if !sample.complete => return Err(Undecided::Wait),
            _ => {}
        }
    }
    Ok(None)
}

/// A table whose grids have line breaks inside quotes, and so would pass for blocks.
pub(in crate::input::text) fn with_rows_in_fields(sample: &TextSample<'_>) -> Finding {
    let opens_quote = |line: &&[u8]| line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    if sample.lines.iter().take(4).any(opens_quote) { by_content(sample) } else { Ok(None) }
}

/// A table with no known name, judged by its first row that holds a puzzle.
pub(in crate::input::text) fn by_content(sample: &TextSample<'_>) -> Finding {
    let side = most_common(sample.sides.iter().flatten().copied());
    let is_grid = |field: &[u8]| {
        sample.recognizer.grid(field).is_some_and(|it| side.is_none_or(|side| it.side >= side))
    };
    let first_line =
        sample.lines.iter().zip(&sample.sides).find(|(_, it)| side.is_some() && **it == side);
    let limit = first_line.map_or(usize::MAX, |(line, _)| sample.end_of(line));
    let first_row = |delimiter| {
        let mut rows =
            records(sample, delimiter, 0).take_while(|it| sample.end_of(it) - it.len() < limit);
        let row = rows.find(|row| {
            let fields = fields(row, delimiter);
            let cells = cell_columns::by_values(&fields);
            let cells = cells.map(|spans| cell_columns::join(&fields, &spans, delimiter));
            cells.unwrap_or(fields).iter().any(|it| is_grid(it))
        })?;
        Some((delimiter, row, csv::fields(row, delimiter).count()))
    };
    let found = DELIMITERS.into_iter().rev().filter_map(first_row).max_by_key(|&(.., width)| width);
    let Some((delimiter, row, width)) = found else { return Ok(None) };
    let alphabet = &sample.recognizer.alphabets(side.unwrap_or(sample.recognizer.usual_side()))[0];
    let above = sample.lines.iter().copied().take_while(|line| line.as_ptr() < row.as_ptr());
    let is_header = |line: &&[u8]| {
        width > 1
            && csv::fields(line, delimiter).count() == width
            && !is_meant_as_record(line, alphabet)
    };
    let header = above.clone().filter(is_header).last();
    // Lists from forums mix their separators, so a tail after the puzzle makes no table.
    let first = csv::fields(row, delimiter).next().filter(|it| is_grid(it) && !row.contains(&b'"'));
    let is_list = first
        .is_some_and(|it| width == 1 || delimiter != b',' && lines::words(it, false).count() == 1);
    if header.is_none() && (delimiter == b'|' || is_list) {
        return Ok(None);
    }
    let preamble = match header {
        Some(header) => Preamble::Header(header),
        None => lines::preamble(&above.collect::<Vec<_>>(), alphabet)
            .map_or(Preamble::None, Preamble::Title),
    };
    let table = read_table(sample, delimiter, preamble)?;
    let Some(mut columns) = table.choose(&sample.recognizer)? else { return Ok(None) };
    if width == 2 && header.is_none() && columns.puzzle == 0 {
        columns.stored.get_or_insert(1);
    }
    conclude(sample, &table, columns, preamble)
}

fn read_table<'a>(
    sample: &'a TextSample<'a>,
    delimiter: u8,
    preamble: Preamble<'a>,
) -> Result<TableSample<'a>, DetectError> {
    let start = preamble.line().map_or(0, |line| sample.end_of(line));
    let rows: Vec<_> =
        records(sample, delimiter, start).map(|row| fields(row, delimiter)).collect();
    let mut names = Vec::new();
    if let Preamble::Header(header) = preamble {
        names = csv::names(header, delimiter);
        if has_row_names(sample, &names, &rows) {
            names.insert(0, String::new());
        }
    }
    TableSample::new(names, rows, delimiter, sample.recognizer.hints)
}

/// Whether this is a table even if no puzzle in it can be read, and not a title such as `Puzzle`
/// over something else.
fn is_plainly_a_table(sample: &TextSample<'_>, table: &TableSample<'_>, names: &[String]) -> bool {
    let recognizer = &sample.recognizer;
    let has_columns = names.iter().filter(|name| !name.is_empty()).count() > 1
        && table.rows.iter().any(|row| (2..=table.names.len() + 1).contains(&row.len()));
    let is_damaged = |value: &Cow<'_, [u8]>| recognizer.judge(value) == Likeness::Damaged;
    let is_all_damaged =
        sample.sides.iter().all(Option::is_none) && table.rows.iter().flatten().any(is_damaged);
    has_columns || is_all_damaged || table.rows.is_empty() || recognizer.hints.column.is_some()
}

fn conclude(
    sample: &TextSample<'_>,
    table: &TableSample<'_>,
    columns: Columns,
    preamble: Preamble<'_>,
) -> Finding {
    let mut dialect =
        table.dialect(columns, &sample.recognizer).map_err(|it| sample.wait_or(it))?;
    if let Preamble::Header(header) = preamble {
        dialect.header = Some(header.to_vec());
    }
    Ok(Some(sample.after(preamble.line(), dialect)))
}

/// The first records from `start` on.
fn records<'a>(
    sample: &'a TextSample<'a>,
    delimiter: u8,
    start: usize,
) -> impl Iterator<Item = &'a [u8]> {
    let csv = Csv { delimiter, spans: [Some(0..1), None, None, None], width: 0 };
    let (mut rest, recognizer) = (&sample.text[start..], &sample.recognizer);
    let alphabet = &recognizer.alphabets(recognizer.usual_side())[0];
    let pieces = std::iter::from_fn(move || {
        let piece = csv.piece(rest, sample.newline, sample.ended, alphabet)?;
        let text = rest.split_off(..piece.bytes)?;
        // Until the puzzle's column is known, a grid in any field tells a row from a comment.
        let has_grid = || {
            csv::fields(text, delimiter).skip(1).any(|it| recognizer.judge(it) != Likeness::Other)
        };
        let is_row = piece.record.is_some() || start > 0 && text.starts_with(b"#") && has_grid();
        Some(is_row.then_some(text))
    });
    pieces.flatten().take(SAMPLE)
}

/// The fields of a row, but no more of them than show that it has too many.
fn fields(row: &[u8], delimiter: u8) -> Vec<Cow<'_, [u8]>> {
    csv::fields(row, delimiter).take(MAX_COLUMNS + 1).map(csv::unescape).collect()
}

/// Whether each row starts with a name that the header leaves out, as R writes tables.
fn has_row_names(sample: &TextSample<'_>, names: &[String], rows: &[Vec<Cow<'_, [u8]>>]) -> bool {
    let recognizer = &sample.recognizer;
    let could_be_puzzle = |field: &[u8]| recognizer.judge(field) >= Likeness::Damaged;
    let puzzle = names.iter().position(|name| Role::Puzzle.has_name(name)).unwrap_or(0);
    let longer =
        rows.iter().filter(|row| row.len() == names.len() + 1 && !row[names.len()].is_empty());
    2 * longer.count() > rows.len()
        && rows.iter().all(|row| recognizer.grid(&row[0]).is_none())
        && !rows.iter().any(|row| row.get(puzzle).is_some_and(|field| could_be_puzzle(field)))
}
