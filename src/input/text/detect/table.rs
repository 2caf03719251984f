//! Recognising CSV: finding its delimiter and its header.

use std::borrow::Cow;
use std::ops::Range;

use super::sample::{Finding, SAMPLE, Sample, Undecided};
use super::{cell_columns, lines};
use crate::input::columns::{Columns, Role, is_called};
use crate::input::hints::{Column, DetectError};
use crate::input::recognizer::most_common;
use crate::input::text::layout::Layout;
use crate::input::text::layout::csv::{self, Csv, DELIMITERS};
use crate::input::text::layout::lines::words;
use crate::input::text::line::{self, is_comment};
use crate::input::text::prose::is_meant_as_record;

/// One way to take the sample as a table.
struct Table<'a> {
    delimiter: u8,
    /// The last line before the rows, and whether it is a header.
    preamble: Option<(&'a [u8], bool)>,
    names: Vec<String>,
    /// The fields that make each column.
    spans: Vec<Range<usize>>,
    rows: Vec<Vec<Cow<'a, [u8]>>>,
}

/// A table whose header, before any puzzle, has a name that is usual or that the user gave, or else
/// has a column for each cell.
pub(super) fn with_known_names(sample: &Sample<'_>) -> Finding {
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
        let table = Table::new(sample, delimiter, Some((header, true)));
        let is_sure = !is_comment(header) && table.is_plainly_one(sample, &names);
        let columns = match table.choose(sample) {
            Err(DetectError::NoColumn(_) | DetectError::NoSuchNumber(_)) if !is_sure => continue,
            chosen => chosen.map_err(|error| sample.wait_or(error))?,
        };
        let is_read =
            |it: &Columns| table.column(it.puzzle).any(|it| sample.recognizer.grid(it).is_some());
        match columns {
            Some(columns) if is_read(&columns) || is_sure && sample.complete => {
                return table.conclude(sample, columns);
            }
            _ if !sample.complete => return Err(Undecided::Wait),
            _ => {}
        }
    }
    Ok(None)
}

/// A table whose grids have line breaks inside quotes, and so would pass for blocks.
pub(super) fn with_rows_in_fields(sample: &Sample<'_>) -> Finding {
    let opens_quote = |line: &&[u8]| line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
    if sample.lines.iter().take(4).any(opens_quote) { by_content(sample) } else { Ok(None) }
}

/// A table with no known name, judged by its first row that holds a puzzle.
pub(super) fn by_content(sample: &Sample<'_>) -> Finding {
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
        let row = rows.find(|row| match cell_columns::by_values(row, delimiter) {
            Some(spans) => values(row, delimiter, &spans).iter().any(|it| is_grid(it)),
            None => csv::fields(row, delimiter).any(|it| is_grid(&csv::unescape(it))),
        })?;
        Some((delimiter, row, csv::fields(row, delimiter).count()))
    };
    let found = DELIMITERS.into_iter().rev().filter_map(first_row).max_by_key(|&(.., width)| width);
    let Some((delimiter, row, width)) = found else { return Ok(None) };
    let length = side.unwrap_or(sample.recognizer.usual_side()).pow(2);
    let above = sample.lines.iter().copied().take_while(|line| line.as_ptr() < row.as_ptr());
    let is_header = |line: &&[u8]| {
        width > 1
            && csv::fields(line, delimiter).count() == width
            && !is_meant_as_record(line, length)
    };
    let header = above.clone().filter(is_header).last();
    // Lists from forums mix their separators, so a tail after the puzzle makes no table.
    let first = csv::fields(row, delimiter).next().filter(|it| is_grid(it) && !row.contains(&b'"'));
    let is_list =
        first.is_some_and(|it| width == 1 || delimiter != b',' && words(it, false).count() == 1);
    if header.is_none() && (delimiter == b'|' || is_list) {
        return Ok(None);
    }
    let title = || lines::preamble(&above.collect::<Vec<_>>(), length).map(|line| (line, false));
    let table = Table::new(sample, delimiter, header.map(|line| (line, true)).or_else(title));
    let Some(mut columns) = table.choose(sample)? else { return Ok(None) };
    if width == 2 && header.is_none() && columns.puzzle == 0 {
        columns.stored.get_or_insert(1);
    }
    table.conclude(sample, columns)
}

impl<'a> Table<'a> {
    fn new(sample: &Sample<'a>, delimiter: u8, preamble: Option<(&'a [u8], bool)>) -> Table<'a> {
        let start = preamble.map_or(0, |(line, _)| sample.end_of(line));
        let rows: Vec<_> = records(sample, delimiter, start).collect();
        let header = preamble.filter(|&(_, is_header)| is_header);
        let mut names = header.map_or(vec![], |(header, _)| csv::names(header, delimiter));
        if header.is_some() && has_row_names(sample, &names, &rows, delimiter) {
            names.insert(0, String::new());
        }
        let widths = rows.iter().map(|row| csv::fields(row, delimiter).count());
        let width = widths.fold(names.len(), usize::max);
        let cells = match header {
            Some(_) => cell_columns::by_names(&names),
            None => rows.iter().find_map(|row| cell_columns::by_values(row, delimiter)),
        };
        // A column that is given by its number is one field.
        let is_numbered = matches!(sample.recognizer.hints.column, Some(Column::Index(_)));
        let spans = cells.filter(|_| !is_numbered).unwrap_or_else(|| single_fields(width));
        let name = |span: &Range<usize>| match span.len() {
            1 => names.get(span.start).cloned(),
            _ => names.get(span.start).map(|name| cell_columns::stem(name)),
        };
        let names = spans.iter().map_while(name).collect();
        let rows = rows.iter().map(|row| values(row, delimiter, &spans)).collect();
        Table { delimiter, preamble, names, spans, rows }
    }

    fn choose(&self, sample: &Sample<'_>) -> Result<Option<Columns>, DetectError> {
        Columns::choose(self.names.clone(), &self.rows, &sample.recognizer)
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &[u8]> {
        self.rows.iter().filter_map(move |row| row.get(column).map(|value| &**value))
    }

    /// Whether this is a table even if no puzzle in it can be read, and not a title such as
    /// `Puzzle` over something else.
    fn is_plainly_one(&self, sample: &Sample<'_>, names: &[String]) -> bool {
        let recognizer = &sample.recognizer;
        let has_columns = names.iter().filter(|name| !name.is_empty()).count() > 1
            && self.rows.iter().any(|row| (2..=self.names.len() + 1).contains(&row.len()));
        let is_damaged =
            |value: &Cow<'_, [u8]>| recognizer.is_damaged(value, recognizer.usual_side());
        let is_all_damaged =
            sample.sides.iter().all(Option::is_none) && self.rows.iter().flatten().any(is_damaged);
        has_columns || is_all_damaged || self.rows.is_empty() || recognizer.hints.column.is_some()
    }

    fn conclude(&self, sample: &Sample<'_>, columns: Columns) -> Finding {
        let span = |column: usize| self.spans.get(column).cloned().unwrap_or(column..column + 1);
        let spans = Role::ALL.map(|role| columns.of(role).map(span));
        let width = if self.names.is_empty() {
            self.rows.first().map_or(0, Vec::len)
        } else {
            self.names.len()
        };
        let layout = Layout::Csv(Csv { delimiter: self.delimiter, spans, width });
        let (puzzles, side) = (self.column(columns.puzzle), sample.recognizer.usual_side());
        let mut found = sample.conclude(
            (layout, Some(columns)),
            self.preamble.map(|it| it.0),
            puzzles,
            side,
        )?;
        found.dialect.header = self.preamble.filter(|it| it.1).map(|it| it.0.to_vec());
        Ok(Some(found))
    }
}

/// The first records from `start` on.
fn records<'a>(sample: &Sample<'a>, delimiter: u8, start: usize) -> impl Iterator<Item = &'a [u8]> {
    let csv = Csv { delimiter, spans: [Some(0..1), None, None, None], width: 0 };
    let (mut rest, newline, complete) = (&sample.text[start..], sample.newline, sample.ended);
    let pieces = std::iter::from_fn(move || {
        let piece = csv.piece(rest, newline, complete, 0)?;
        let text = rest.split_off(..piece.bytes)?;
        // Until the puzzle's column is known, only length tells a row from a comment.
        let is_row = text.starts_with(b"#")
            && csv::fields(text, delimiter).skip(1).any(|it| it.len() > 12 && !it.contains(&b' '));
        Some((piece.record.is_some() || is_row && start > 0).then_some(text))
    });
    pieces.flatten().take(SAMPLE)
}

fn single_fields(width: usize) -> Vec<Range<usize>> {
    (0..width).map(|field| field..field + 1).collect()
}

fn values<'a>(row: &'a [u8], delimiter: u8, spans: &[Range<usize>]) -> Vec<Cow<'a, [u8]>> {
    let fields: Vec<_> = csv::fields(row, delimiter).collect();
    let value = |span: &Range<usize>| match span.len() {
        1 => fields.get(span.start).copied(),
        _ => csv::span(row, delimiter, span),
    };
    spans.iter().map_while(value).map(csv::unescape).collect()
}

/// Whether each row starts with a name that the header leaves out, as R writes tables.
fn has_row_names(sample: &Sample<'_>, names: &[String], rows: &[&[u8]], delimiter: u8) -> bool {
    let rows: Vec<Vec<_>> = rows.iter().map(|row| csv::fields(row, delimiter).collect()).collect();
    let recognizer = &sample.recognizer;
    let could_be_puzzle = |field: &[u8]| match recognizer.grid(field) {
        Some(grid) => grid.has_blanks,
        None => recognizer.is_damaged(field, recognizer.usual_side()),
    };
    let puzzle = names.iter().position(|name| Role::Puzzle.has_name(name)).unwrap_or(0);
    let is_longer =
        |row: &&Vec<&[u8]>| row.len() == names.len() + 1 && !row[names.len()].is_empty();
    2 * rows.iter().filter(is_longer).count() > rows.len()
        && rows.iter().all(|row| recognizer.grid(row[0]).is_none())
        && !rows.iter().any(|row| row.get(puzzle).is_some_and(|field| could_be_puzzle(field)))
}
