//! Finding the text of each cell.

use super::labels::{are_column_labels, without_labels};
use super::line::{Line, RowStyle, UNWRITTEN};
use super::words::{self, number, symbols, without_code, words};
use super::{Alphabet, ParseError, unwritten};

type Cells<'a> = Result<Vec<&'a [u8]>, ParseError>;

/// The text of each cell of a grid, which is drawn in rows or else written all in one run.
pub(super) fn split<'a>(text: &'a [u8], alphabet: &Alphabet) -> Cells<'a> {
    let side = alphabet.side();
    let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
    if !text.trim_ascii().iter().any(is_break) {
        return in_one_run(without_code(text), side);
    }
    let lines = text.split(is_break).map(|line| (without_code(line), Line::of(line, alphabet)));
    let lines: Vec<_> = lines.collect();
    let of_kind = |is_wanted: &dyn Fn(Line) -> bool| -> Vec<&'a [u8]> {
        lines.iter().filter(|(_, kind)| is_wanted(*kind)).map(|(line, _)| *line).collect()
    };
    let rows = of_kind(&|kind| matches!(kind, Line::Row(_)));
    let blanks =
        || lines.iter().filter_map(|it| if let Line::Row(blank) = it.1 { blank } else { None });
    let is_blank = |blank| blanks().next().is_none() || blanks().any(|it| it == blank);
    let with_empty = of_kind(&|kind| match kind {
        Line::Blanks(blank) => is_blank(blank),
        _ => matches!(kind, Line::Row(_)),
    });
    let wholes = of_kind(&|kind| kind == Line::Whole);
    // Rules come in twos at least. A single line of the grid's blanks is a row, unless it heads a
    // table.
    let has_empty_row = with_empty.len() == rows.len() + 1
        && with_empty.first() == rows.first()
        && blanks().next().is_some();
    let choices = if has_empty_row { vec![&with_empty] } else { vec![&with_empty, &rows] };
    if wholes.is_empty()
        && let Some(rows) = choices
            .into_iter()
            .find_map(|it| below_labels(it, side).or_else(|| below_titles(it, alphabet)))
    {
        return in_rows(rows, alphabet).or_else(|error| {
            without_labels(rows).map_or(Err(error), |rows| in_rows(&rows, alphabet))
        });
    }
    // A small grid is as long as a row of a large one, whose other rows would pass for titles.
    let titles = of_kind(&|kind| matches!(kind, Line::Title | Line::Fragment));
    if let ([whole], []) = (&wholes[..], &rows[..])
        && (side > 5 || titles.len() < side)
        && let Ok(cells) = in_one_run(whole, side)
    {
        return Ok(cells);
    }
    // The dashes of a rule must not make up for a missing row.
    let rules = of_kind(&|kind| matches!(kind, Line::Rule | Line::Blanks(_)));
    let is_ruled = !text.contains(&b'[') && rules.iter().any(|it| symbols(it).next().is_some());
    let with_short = of_kind(&|kind| matches!(kind, Line::Row(_) | Line::Fragment));
    let too_few = (with_short.len() == side).then(|| uneven_row(&with_short, side)).flatten();
    let too_few = too_few.unwrap_or(ParseError::rows(side, with_empty.len() + wholes.len()));
    match in_one_run(text, side) {
        Ok(cells) if !is_ruled => Ok(cells),
        Err(error) if rows.is_empty() => Err(error),
        _ => Err(too_few),
    }
}

/// The rows of a grid, if that is what `rows` are, without the labels of the columns.
fn below_labels<'r, 'a>(rows: &'r [&'a [u8]], side: usize) -> Option<&'r [&'a [u8]]> {
    let (above, rest) = rows.split_at(usize::from(rows.len() > side));
    let (rows, below) = rest.split_at_checked(side)?;
    let mut labels = above.iter().chain(below);
    (below.len() <= 1 && labels.all(|line| are_column_labels(line, side))).then_some(rows)
}

/// The rows of a grid, without the titles above them that pass for rows. See [`RowStyle`].
fn below_titles<'r, 'a>(rows: &'r [&'a [u8]], alphabet: &Alphabet) -> Option<&'r [&'a [u8]]> {
    let side = alphabet.side();
    let (titles, rows) = rows.split_at(rows.len().checked_sub(side)?);
    let style = RowStyle::of(rows[0], side);
    let has_style = |line: &&[u8]| RowStyle::of(line, side) == style;
    let is_title =
        |line| !has_style(line) && Line::of(line, alphabet) != Line::Row(Some(UNWRITTEN));
    (titles.len() <= RowStyle::MAX_TITLES
        && titles.iter().all(is_title)
        && rows.iter().all(has_style))
    .then_some(rows)
}

fn in_rows<'a>(rows: &[&'a [u8]], alphabet: &Alphabet) -> Cells<'a> {
    let side = alphabet.side();
    let mut cells = Vec::with_capacity(side * side);
    for (index, row) in rows.iter().enumerate() {
        let found = words::cells(row, side, side);
        if found.len() != side {
            let error = ParseError::row_length(index, side, found.len());
            let has_written_blank = |row: &&[u8]| matches!(Line::of(row, alphabet), Line::Row(Some(blank)) if blank != UNWRITTEN);
            // Among written blanks, an empty place is a cell that was lost.
            if rows.iter().any(has_written_blank) {
                return Err(error);
            }
            return unwritten::cells(rows, side)
                .ok_or_else(|| uneven_row(rows, side).unwrap_or(error));
        }
        cells.extend(found);
    }
    Ok(cells)
}

/// The first row that has not a place for each cell, counting the places between separators if some
/// row has the right number of those.
fn uneven_row(rows: &[&[u8]], side: usize) -> Option<ParseError> {
    let places = |row: &[u8]| row.split(|byte| unwritten::SEPARATORS.contains(byte)).count();
    let is_separated = rows.iter().any(|row| places(row) == side);
    let width =
        |row: &&[u8]| if is_separated { places(row) } else { words::cells(row, side, side).len() };
    let (index, found) = rows.iter().map(width).enumerate().find(|&(_, found)| found != side)?;
    Some(ParseError::row_length(index, side, found))
}

fn in_one_run(text: &[u8], side: usize) -> Cells<'_> {
    let wanted = side * side;
    let mut cells = words::cells(text, wanted, side);
    if cells.len() != wanted {
        let is_blank = |cell: &&[u8]| matches!(cell, [b'.']) || number(cell, side) == Some(0);
        // Across bars or line breaks, the borders of the rows would count as places.
        let is_one_row = !text.trim_ascii().iter().any(|byte| b"|\n\r".contains(byte));
        let placed = is_one_row.then(|| unwritten::cells(&[text], wanted)).flatten();
        let placed = placed.filter(|_| !cells.iter().any(is_blank));
        cells = placed.ok_or(ParseError::length(wanted, cells.len()))?;
    } else if words(text).count() != wanted {
        check_groups(text, side)?;
    }
    check_lists(text, side).map(|()| cells)
}

/// Symbols come in groups of one length, or else of no more than a row. Otherwise a number after a
/// short puzzle would complete it.
fn check_groups(text: &[u8], side: usize) -> Result<(), ParseError> {
    let lengths: Vec<_> = words(text).map(|word| symbols(word).count()).collect();
    let is_wrapped = || text.trim_ascii().iter().all(|&it| it != b' ' && !b"\t,;:|".contains(&it));
    let is_even =
        lengths.iter().all(|&it| it == lengths[0]) || lengths.iter().all(|&it| it <= side);
    (is_even || lengths.len() != side && is_wrapped()).then_some(()).ok_or(ParseError::Groups)
}

/// Each list within a list is a row. Otherwise 27 triples of row, column and digit would be a grid.
fn check_lists(text: &[u8], side: usize) -> Result<(), ParseError> {
    let opened = text.split(|byte| matches!(byte, b'[' | b'{' | b'(')).skip(1);
    let lists = opened.filter_map(|it| Some(&it[..it.iter().position(|b| b"]})".contains(b))?]));
    let lists: Vec<_> = lists.collect();
    if lists.len() < 2 || lists.len() == side * side {
        return Ok(());
    }
    for (index, list) in lists.into_iter().enumerate() {
        let found = words::cells(list, side, side).len();
        if found != side && unwritten::cells(&[list], side).is_none() {
            return Err(ParseError::row_length(index, side, found));
        }
    }
    Ok(())
}
