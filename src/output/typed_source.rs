//! Source records as the cells of a Parquet file.

use serde_json::Value as Json;

use super::answer::Answer;
use super::row::{Cell, ColumnType, RowWriter};
use super::source::{rewrite, unused_name};
use super::table::shown;
use super::typed::{cell, puzzle_text};
use crate::grid::Puzzle;
use crate::input::Record;
use crate::input::Role;
use crate::input::text::Dialect;
use crate::input::text::field::encode_like;
use crate::input::text::layout::{Layout, csv, json};
use crate::input::text::line::{position, split_ending, trim};

/// The columns that the records of a text file have. Those of JSON are not known beforehand.
pub(super) fn columns(dialect: &Dialect, added: Option<super::Column>) -> Vec<super::Column> {
    let mut names: Vec<String> = match &dialect.layout {
        Layout::JsonLines(_) | Layout::Json(_) => return vec![],
        Layout::Csv(layout) => {
            let header = dialect
                .header
                .iter()
                .flat_map(|it| csv::values(split_ending(it).0, layout.delimiter));
            let names = header.map(|name| String::from_utf8_lossy(&name).into());
            names.chain(std::iter::repeat(String::new())).take(width(dialect, layout)).collect()
        }
        _ => vec!["puzzle".into(), "rest".into()],
    };
    let mut seen = std::collections::HashSet::new();
    for (column, name) in names.iter_mut().enumerate() {
        if name.is_empty() {
            let role = [Role::Puzzle, Role::Stored]
                .into_iter()
                .find(|&it| dialect.columns(it) == Some(column..column + 1));
            *name = role.map_or_else(|| numbered(column), |it| it.names()[0].into());
        }
        while !seen.insert(name.clone()) {
            *name += "_2";
        }
    }
    let taken: Vec<_> = names.iter().map(String::as_bytes).collect();
    let added = added.map(|(name, column_type)| (unused_name(&name, &taken), column_type));
    names.into_iter().map(|name| (name, ColumnType::Text)).chain(added).collect()
}

/// The number of columns that are declared for CSV.
fn width(dialect: &Dialect, layout: &csv::Csv) -> usize {
    let named = dialect.header.as_deref().map_or(0, |it| csv::fields(it, layout.delimiter).count());
    layout.spans.iter().flatten().map(|span| span.end).fold(named, usize::max)
}

fn numbered(column: usize) -> String {
    format!("column_{}", column + 1)
}

/// A puzzle and perhaps a stored answer, which take the place of a record's own.
type NewGrids<'a> = Option<(Puzzle<'a>, Option<&'a [u8]>)>;

/// Appends a record, perhaps with other grids, and perhaps with an answer and its name and type.
pub(super) fn write(
    record: Record<'_>,
    new: NewGrids<'_>,
    added: Option<(&str, ColumnType, Answer<'_>)>,
    out: &mut Vec<u8>,
) {
    let (row, dialect, buffer) = (&mut RowWriter(out), record.dialect(), &mut Vec::new());
    let answer =
        added.map(|(_, column_type, answer)| cell(record, column_type, shown(answer), buffer));
    if let Some((rows, index)) = record.row().filter(|(rows, _)| rows.is_typed()) {
        // The writer has the decoded rows, and needs only to know what changes.
        row.push(Cell::Integer(index as i64));
        let stored = new.and_then(|(puzzle, stored)| Some(Puzzle::new(puzzle.shape, stored?)));
        for (role, grid) in [(Role::Puzzle, new.map(|it| it.0)), (Role::Stored, stored)] {
            let Some((columns, grid)) = dialect.columns(role).zip(grid) else { continue };
            for (column, digit) in columns.clone().zip(grid.givens) {
                let (mut old, mut text) = (Vec::new(), Vec::new());
                if columns.len() == 1 {
                    rows.write_value(column, index, &mut old);
                    encode_like(&old, grid, &dialect.alphabet, &mut text);
                } else {
                    text.extend(digit.to_string().bytes());
                }
                row.push(Cell::Integer(column as i64));
                row.push(Cell::Text(&text));
            }
        }
        return answer.into_iter().for_each(|it| row.push(it));
    }
    let mut rewritten = Vec::new();
    new.inspect(|&(puzzle, stored)| rewrite(record, puzzle, stored, &mut rewritten));
    let text = split_ending(if new.is_some() { &rewritten } else { record.text() }).0;
    match &dialect.layout {
        Layout::Csv(layout) => {
            let (mut values, width) = (csv::values(text, layout.delimiter), width(dialect, layout));
            (0..width)
                .for_each(|_| row.push(values.next().as_deref().map_or(Cell::Null, Cell::Text)));
            answer.into_iter().for_each(|it| row.push(it));
            (width..)
                .zip(values)
                .for_each(|(column, it)| row.push_named(numbered(column), Cell::Text(&it)));
        }
        Layout::JsonLines(_) | Layout::Json(_) => {
            let members = json::members(text);
            members
                .iter()
                .for_each(|(key, value)| push_json(row, key, &String::from_utf8_lossy(value)));
            if members.is_empty() {
                match dialect.text(text, Role::Puzzle).ok().filter(|_| record.slot().is_ok()) {
                    Some(puzzle) => row.push_named("puzzle", Cell::Text(&puzzle)),
                    None => row.push_named("source", Cell::Text(text)),
                }
            }
            let taken: Vec<_> = members.keys().map(String::as_bytes).collect();
            added
                .zip(answer)
                .inspect(|&((name, ..), it)| row.push_named(unused_name(name, &taken), it));
        }
        _ => {
            let (puzzle, rest) = split_at_puzzle(record, text, new);
            row.push(Cell::Text(&puzzle));
            row.push(if trim(&rest).is_empty() { Cell::Null } else { Cell::Text(trim(&rest)) });
            answer.into_iter().for_each(|it| row.push(it));
        }
    }
}

/// The puzzle on one line, and the other words of its line.
fn split_at_puzzle(record: Record<'_>, text: &[u8], new: NewGrids<'_>) -> (Vec<u8>, Vec<u8>) {
    match (record.dialect().field(text, Role::Puzzle), new) {
        (Ok(field), _) if !record.dialect().is_multiline() => {
            let place = position(text, field);
            (field.to_vec(), [&text[..place.start], &text[place.end..]].concat())
        }
        (_, Some((grid, _))) => {
            let mut puzzle = Vec::new();
            encode_like(b".", grid, &record.dialect().alphabet, &mut puzzle);
            (puzzle, vec![])
        }
        (_, None) => (puzzle_text(record), vec![]),
    }
}

/// Lists, objects and numbers that would lose digits stay as their JSON text.
fn push_json(row: &mut RowWriter<'_>, key: &str, text: &str) {
    let value = serde_json::from_str(text).ok().filter(|_| !text.starts_with(['[', '{']));
    let cell = match &value {
        Some(Json::Null) => Cell::Null,
        Some(Json::Bool(value)) => Cell::Boolean(*value),
        Some(Json::String(text)) => Cell::Text(text.as_bytes()),
        Some(Json::Number(_)) if text.contains(['.', 'e', 'E']) => {
            text.parse().map_or(Cell::Null, Cell::Float)
        }
        _ => text.parse().map_or(Cell::Text(text.as_bytes()), Cell::Integer),
    };
    row.push_named(key, cell);
}
