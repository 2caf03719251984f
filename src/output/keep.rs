//! `--format keep` as text: the source record, with the answer as more fields.

use serde::de::IgnoredAny;

use super::schema::UniqueNames;
use super::{Answer, Schema, Value, text};
use crate::input::Record;
use crate::input::text::layout::{csv, json};
use crate::input::text::line::split_ending;
use crate::input::text::rewrite::{FieldSyntax, end_line};
use crate::input::text::{Dialect, printable};

/// A file's header, if it has one. With a schema, it also names the fields that are added.
pub(super) fn header(dialect: &Dialect, schema: Option<&Schema>) -> Vec<u8> {
    let (Some(header), FieldSyntax::Delimited(delimiter)) = (&dialect.header, dialect.syntax())
    else {
        return Vec::new();
    };
    let (content, ending) = split_ending(header);
    let mut out = content.to_vec();
    let mut names = UniqueNames::after(csv::fields(content, delimiter));
    for column in schema.iter().flat_map(|schema| schema.kept_columns(false)) {
        out.push(delimiter);
        out.extend_from_slice(names.claim(column.name).as_bytes());
    }
    end_line(ending, &mut out);
    out
}

pub(super) fn record(record: Record<'_>, schema: &Schema, answer: Answer<'_>, out: &mut Vec<u8>) {
    let dialect = record.dialect();
    let text = dialect.on_one_line(record.text());
    let (content, ending) = split_ending(&text);
    match dialect.syntax() {
        FieldSyntax::Json => object(record, content, schema, answer, out),
        FieldSyntax::Delimited(delimiter) => {
            out.extend_from_slice(content);
            // A short row is filled up, so that the answer stands under its name.
            let width = |row: &[u8]| csv::raw_fields(row, delimiter).count();
            let missing =
                dialect.header.as_deref().map(|it| width(it).saturating_sub(width(content)));
            out.extend(std::iter::repeat_n(delimiter, missing.unwrap_or(0)));
            schema.kept_values(answer, false).for_each(|value| {
                out.push(delimiter);
                text::field(value, &dialect.alphabet, delimiter, out);
            });
        }
        FieldSyntax::Words(separator) => {
            out.extend_from_slice(content);
            let is_written = |value: &Value<'_>| separator != b' ' || !matches!(value, Value::Null);
            schema.kept_values(answer, false).filter(is_written).for_each(|value| {
                out.push(separator);
                text::plain(value, &dialect.alphabet, out);
            });
        }
        FieldSyntax::None => unreachable!("keep is refused for records with no fields"),
    }
    end_line(ending, out);
}

fn object(
    record: Record<'_>,
    content: &[u8],
    schema: &Schema,
    answer: Answer<'_>,
    out: &mut Vec<u8>,
) {
    let dialect = record.dialect();
    let keys = json::keys(content).unwrap_or_default();
    match memchr::memrchr(b'}', content) {
        Some(end) if !keys.is_empty() => out.extend_from_slice(&content[..end]),
        // What is no object goes inside one, so that every line of the output is JSON.
        _ if record.slot().is_ok() && serde_json::from_slice::<IgnoredAny>(content).is_ok() => {
            let is_row = dialect.columns.is_some() && content.starts_with(b"[");
            out.extend_from_slice(if is_row { b"{\"source\":" } else { b"{\"puzzle\":" });
            out.extend_from_slice(content);
        }
        _ => {
            out.extend_from_slice(b"{\"line\":");
            text::number(record.line(), out);
            text::member("source", Value::Text(&printable(content)), &dialect.alphabet, out);
        }
    }
    for (column, value) in schema.kept_columns(true).iter().zip(schema.kept_values(answer, true)) {
        if keys.iter().any(|key| key.eq_ignore_ascii_case(column.name.as_bytes())) {
            let name = UniqueNames::after(&keys).claim(column.name);
            text::member(&name, value, &dialect.alphabet, out);
        } else {
            text::member(column.name, value, &dialect.alphabet, out);
        }
    }
    out.push(b'}');
}
