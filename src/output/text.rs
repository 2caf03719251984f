//! A value as plain text, as a field of CSV and as JSON, and rows of values in those forms.

use super::{Answer, ResultColumn, Value};
use crate::input::Alphabet;
use crate::ops::Verdict;

/// Appends an answer's value, or else its status.
#[inline(always)]
pub(super) fn answer(answer: Answer<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    match answer.value {
        Value::Null => status(answer.verdict, out),
        value => plain(value, alphabet, out),
    }
}

#[inline(always)]
pub(super) fn plain(value: Value<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    match value {
        Value::Null => {}
        Value::Grid(cells) => alphabet.encode(cells, out),
        Value::Symbols(symbols) => out.extend_from_slice(symbols),
        Value::Number(value) => number(value, out),
        Value::AtLeast(count) => {
            number(count, out);
            out.push(b'+');
        }
        Value::Tenths(tenths) => {
            number(tenths / 10, out);
            out.extend_from_slice(&[b'.', b'0' + (tenths % 10) as u8]);
        }
        Value::Boolean(value) => out.extend_from_slice(if value { b"true" } else { b"false" }),
        Value::Word(text) | Value::Text(text) => out.extend_from_slice(text.as_bytes()),
    }
}

/// A copy of fixed length needs no call, and no branch on the word.
#[inline(always)]
fn status(verdict: Verdict, out: &mut Vec<u8>) {
    const WORDS: &[([u8; 16], usize); Verdict::ALL.len()] = &{
        let mut words = [([0; 16], 0); Verdict::ALL.len()];
        let mut index = 0;
        while index < words.len() {
            let word = Verdict::ALL[index].word().as_bytes();
            words[index].0.split_at_mut(word.len()).0.copy_from_slice(word);
            words[index].1 = word.len();
            index += 1;
        }
        words
    };
    let (padded, len) = &WORDS[verdict as usize];
    let end = out.len() + len;
    out.extend_from_slice(padded);
    out.truncate(end);
}

#[inline]
pub(super) fn number(number: u64, out: &mut Vec<u8>) {
    match number {
        0..10 => out.push(b'0' + number as u8),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

/// Appends a field of CSV that no spreadsheet takes for a formula.
#[inline(always)]
pub(super) fn field(value: Value<'_>, alphabet: &Alphabet, delimiter: u8, out: &mut Vec<u8>) {
    match value {
        Value::Text(text) => text_field(text, delimiter, out),
        Value::Symbols(symbols) if symbols.iter().fold(false, |any, &it| any | (it < b'.')) => {
            out.extend(symbols.iter().map(|&it| if matches!(it, b'-' | b'+') { b'.' } else { it }));
        }
        _ => plain(value, alphabet, out),
    }
}

fn text_field(text: &str, delimiter: u8, out: &mut Vec<u8>) {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains(['"', char::from(delimiter)]) {
        out.extend_from_slice(format!("\"{guard}{}\"", text.replace('"', "\"\"")).as_bytes());
    } else {
        out.extend_from_slice(guard.as_bytes());
        out.extend_from_slice(text.as_bytes());
    }
}

#[inline(always)]
pub(super) fn json(value: Value<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    match value {
        Value::Null => out.extend_from_slice(b"null"),
        Value::Number(_) | Value::Tenths(_) | Value::Boolean(_) => plain(value, alphabet, out),
        Value::Text(text) => json_string(text, out),
        Value::Grid(_) | Value::Symbols(_) | Value::AtLeast(_) | Value::Word(_) => {
            out.push(b'"');
            plain(value, alphabet, out);
            out.push(b'"');
        }
    }
}

pub(super) fn json_string(text: &str, out: &mut Vec<u8>) {
    serde_json::to_writer(out, text).expect("a vector takes all that is written to it");
}

/// Appends a comma and a member of a JSON object. The key is one of the program's own.
#[inline(always)]
pub(super) fn member(key: &str, value: Value<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    out.extend_from_slice(b",\"");
    out.extend_from_slice(key.as_bytes());
    out.extend_from_slice(b"\":");
    json(value, alphabet, out);
}

pub(super) fn csv_header(columns: &[ResultColumn]) -> Vec<u8> {
    let names: Vec<_> = columns.iter().map(|column| column.name).collect();
    (names.join(",") + "\n").into()
}

#[inline(always)]
pub(super) fn csv_row<'a>(
    values: impl Iterator<Item = Value<'a>>,
    alphabet: &Alphabet,
    out: &mut Vec<u8>,
) {
    for value in values {
        field(value, alphabet, b',', out);
        out.push(b',');
    }
    out.pop();
    out.push(b'\n');
}

#[inline(always)]
pub(super) fn json_row<'a>(
    columns: &[ResultColumn],
    values: impl Iterator<Item = Value<'a>>,
    alphabet: &Alphabet,
    out: &mut Vec<u8>,
) {
    let start = out.len();
    for (column, value) in columns.iter().zip(values) {
        member(column.name, value, alphabet, out);
    }
    out[start] = b'{';
    out.extend_from_slice(b"}\n");
}
