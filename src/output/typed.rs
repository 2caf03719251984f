//! Results as the cells of a Parquet file, or as the grids of an array.

use super::answer::{Answer, Value, write_value};
use super::row::{Cell, Column, ColumnType, RowWriter};
use super::table::{guesses, padded, remains, shown, write_puzzle};
use crate::input::Record;

/// The columns of `--format csv`.
pub(super) fn result_columns(answer: ColumnType, extras: &[Column]) -> Vec<Column> {
    use ColumnType::{Integer, Text};
    let usual = [
        ("line", Integer),
        ("puzzle", Text),
        ("status", Text),
        ("answer", answer),
        ("guesses", Integer),
    ];
    usual.map(|(name, it)| (name.into(), it)).into_iter().chain(extras.iter().cloned()).collect()
}

pub(super) fn result(
    record: Record<'_>,
    answer: Answer<'_>,
    answer_type: ColumnType,
    extras: &[Column],
    out: &mut Vec<u8>,
) {
    let (row, puzzle) = (&mut RowWriter(out), puzzle_text(record));
    row.push(Cell::Integer(record.line() as i64));
    row.push(Cell::Text(&puzzle));
    row.push(Cell::Text(answer.verdict.word().as_bytes()));
    let values = [(answer_type, shown(answer)), (ColumnType::Integer, guesses(record))];
    let extras = extras.iter().map(|it| it.1).zip(padded(answer, extras.len()));
    for (column_type, value) in values.into_iter().chain(extras) {
        row.push(cell(record, column_type, value, &mut Vec::new()));
    }
}

pub(super) fn puzzle_text(record: Record<'_>) -> Vec<u8> {
    if record.slot().is_err() {
        return remains(record).into();
    }
    let mut text = Vec::new();
    write_puzzle(record, &mut text);
    text
}

/// A column of numbers has a null for a status, and the limit for a count that reached it.
pub(super) fn cell<'a>(
    record: Record<'_>,
    column_type: ColumnType,
    value: Value<'a>,
    text: &'a mut Vec<u8>,
) -> Cell<'a> {
    match (column_type, value) {
        (_, Value::None) => Cell::Null,
        (ColumnType::Text | ColumnType::Grid, Value::Text(text)) => Cell::Text(text.as_bytes()),
        (ColumnType::Text | ColumnType::Grid, _) => {
            write_value(record, value, text);
            Cell::Text(text)
        }
        (_, Value::Number(number) | Value::AtLeast(number)) => Cell::Integer(number as i64),
        (_, Value::Tenths(tenths)) => Cell::Float(tenths as f64 / 10.0),
        (_, Value::Text(_) | Value::Grid(_)) => Cell::Null,
    }
}

/// A grid for the array, or zeros where there is none.
pub(super) fn array_item(grid: Option<&[u8]>, record: Record<'_>, out: &mut Vec<u8>) {
    match grid {
        Some(cells) => out.extend_from_slice(cells),
        None => out.resize(out.len() + record.shape().cells(), 0),
    }
}
