//! The pair, csv and jsonl formats.

use super::answer::{Answer, Value, append, write_answer, write_number, write_value};
use super::row::Column;
use crate::grid::text::{MARKS, Spelling, write_marks};
use crate::input::Role;
use crate::input::text::line::trim;
use crate::input::{Record, printable};

/// How much of a malformed record is shown in its puzzle's place.
const SHOWN: usize = 1000;

pub(super) fn pair(record: Record<'_>, answer: Answer<'_>, out: &mut Vec<u8>) {
    if record.slot().is_ok() {
        write_puzzle(record, out);
    } else {
        // Readers of this format split at the comma and know no quotes.
        write_field(&remains(record).replace([',', '"'], "?"), b',', out);
    }
    out.push(b',');
    write_answer(record, answer, out);
    out.push(b'\n');
}

pub(super) fn header(extras: &[Column]) -> Vec<u8> {
    let mut out = b"line,puzzle,status,answer,guesses".to_vec();
    for (name, _) in extras {
        out.push(b',');
        write_field(name, b',', &mut out);
    }
    out.push(b'\n');
    out
}

pub(super) fn csv(record: Record<'_>, answer: Answer<'_>, extras: &[Column], out: &mut Vec<u8>) {
    write_number(record.line(), out);
    out.push(b',');
    if record.slot().is_ok() {
        let start = out.len();
        write_puzzle(record, out);
        // A leading dash or plus would start a formula.
        out[start..]
            .iter_mut()
            .for_each(|s| *s = if matches!(*s, b'-' | b'+') { b'.' } else { *s });
    } else {
        write_field(&remains(record), b',', out);
    }
    out.push(b',');
    out.extend_from_slice(answer.verdict.word().as_bytes());
    for value in [shown(answer), guesses(record)].into_iter().chain(padded(answer, extras.len())) {
        out.push(b',');
        write_cell(record, value, b',', out);
    }
    out.push(b'\n');
}

pub(super) fn jsonl(record: Record<'_>, answer: Answer<'_>, extras: &[Column], out: &mut Vec<u8>) {
    out.extend_from_slice(b"{\"line\":");
    write_number(record.line(), out);
    out.extend_from_slice(b",\"puzzle\":");
    if record.slot().is_ok() {
        out.push(b'"');
        write_puzzle(record, out);
        out.push(b'"');
    } else {
        write_json(record, Value::Text(&remains(record)), out);
    }
    out.extend_from_slice(b",\"status\":\"");
    out.extend_from_slice(answer.verdict.word().as_bytes());
    out.extend_from_slice(b"\",\"answer\":");
    write_json(record, shown(answer), out);
    out.extend_from_slice(b",\"guesses\":");
    write_json(record, guesses(record), out);
    for ((name, _), value) in extras.iter().zip(padded(answer, extras.len())) {
        write_member(record, name, value, out);
    }
    out.extend_from_slice(b"}\n");
}

/// An answer's value, or else its status.
pub(super) fn shown(answer: Answer<'_>) -> Value<'_> {
    match answer.value {
        Value::None => Value::Text(answer.verdict.word()),
        value => value,
    }
}

pub(super) fn guesses(record: Record<'_>) -> Value<'static> {
    record.outcome().map_or(Value::None, |outcome| Value::Number(outcome.guesses))
}

pub(super) fn padded<'a>(answer: Answer<'a>, count: usize) -> impl Iterator<Item = Value<'a>> {
    answer.extras.iter().copied().chain(std::iter::repeat(Value::None)).take(count)
}

/// Appends a puzzle on one line, with its blanks as typed.
pub(super) fn write_puzzle(record: Record<'_>, out: &mut Vec<u8>) {
    let (dialect, puzzle) = (record.dialect(), record.puzzle());
    let (alphabet, text) = (&dialect.alphabet, record.text());
    let text = &*dialect.text(text, Role::Puzzle).unwrap_or_default();
    let length = if puzzle.marks.is_some() { MARKS } else { puzzle.givens.len() };
    if text.len() == length && alphabet.spells(text) {
        out.extend_from_slice(text);
    } else if puzzle.marks.is_some() {
        write_marks(puzzle, out);
    } else if let Some(typed) =
        Spelling::of(text, alphabet).ok().filter(|it| it.symbols.len() == length)
    {
        out.extend(typed.symbols);
    } else {
        let symbol =
            |&digit: &u8| if digit == 0 { alphabet.zero() } else { alphabet.symbol(digit) };
        out.extend(puzzle.givens.iter().map(symbol));
    }
}

/// What stands in the place of a malformed record's puzzle.
pub(super) fn remains(record: Record<'_>) -> String {
    let field = record.dialect().field(record.text(), Role::Puzzle).ok();
    let text = field.filter(|_| !record.dialect().is_multiline()).unwrap_or(trim(record.text()));
    printable(&text[..text.len().min(SHOWN)])
}

pub(super) fn write_cell(record: Record<'_>, value: Value<'_>, delimiter: u8, out: &mut Vec<u8>) {
    match value {
        Value::Text(text) => write_field(text, delimiter, out),
        _ => write_value(record, value, out),
    }
}

/// Appends text as a CSV field that no spreadsheet takes for a formula.
fn write_field(text: &str, delimiter: u8, out: &mut Vec<u8>) {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains(['"', char::from(delimiter)]) {
        append(out, format_args!("\"{guard}{}\"", text.replace('"', "\"\"")));
    } else {
        out.extend_from_slice(guard.as_bytes());
        out.extend_from_slice(text.as_bytes());
    }
}

/// Appends a comma and a member of a JSON object.
pub(super) fn write_member(record: Record<'_>, key: &str, value: Value<'_>, out: &mut Vec<u8>) {
    out.push(b',');
    write_json(record, Value::Text(key), out);
    out.push(b':');
    write_json(record, value, out);
}

fn write_json(record: Record<'_>, value: Value<'_>, out: &mut Vec<u8>) {
    match value {
        Value::None => out.extend_from_slice(b"null"),
        Value::Number(_) | Value::Tenths(_) => write_value(record, value, out),
        Value::Text(text) => serde_json::to_writer(out, text).expect("a string is valid JSON"),
        Value::Grid(_) | Value::AtLeast(_) => {
            out.push(b'"');
            write_value(record, value, out);
            out.push(b'"');
        }
    }
}

/// The puzzle of a record that is not malformed, on one line.
pub(crate) fn puzzle_as_typed(record: Record<'_>) -> String {
    let mut text = Vec::new();
    write_puzzle(record, &mut text);
    printable(&text)
}
