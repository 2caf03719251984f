//! `--format keep` as text: the source record, with the answer as more fields.

use serde::de::IgnoredAny;

use super::schema::UniqueNames;
use super::{Answer, Draft, Schema, Value, text};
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

/// The names of the members that are added to objects, which depend on the keys that those have.
#[derive(Default)]
pub(super) struct AddedNames {
    /// The keys of the last object, and the names that it got.
    keys: Vec<Vec<u8>>,
    names: Vec<String>,
}

impl AddedNames {
    fn after(&mut self, keys: &[&[u8]], schema: &Schema) -> &[String] {
        if self.names.is_empty() || self.keys != keys {
            self.keys = keys.iter().map(|key| key.to_vec()).collect();
            let mut taken = UniqueNames::after(&self.keys);
            self.names = schema.kept_columns(true).iter().map(|it| taken.claim(it.name)).collect();
        }
        &self.names
    }
}

#[inline(always)]
pub(super) fn record(record: Record<'_>, schema: &Schema, answer: Answer<'_>, draft: &mut Draft) {
    let Draft { bytes: out, added_names, .. } = draft;
    let dialect = record.dialect();
    let text = dialect.on_one_line(record.text());
    let (content, ending) = split_ending(&text);
    match dialect.syntax() {
        FieldSyntax::Json => {
            let keys = open_object(record, content, out);
            let names = added_names.after(&keys, schema);
            for (name, value) in names.iter().zip(schema.kept_values(answer)) {
                text::member(name, value, &dialect.alphabet, out);
            }
            out.push(b'}');
        }
        FieldSyntax::Delimited(delimiter) => {
            out.extend_from_slice(content);
            // A short row is filled up, so that the answer stands under its name.
            let width = |row: &[u8]| csv::raw_fields(row, delimiter).count();
            let missing =
                dialect.header.as_deref().map(|it| width(it).saturating_sub(width(content)));
            out.extend(std::iter::repeat_n(delimiter, missing.unwrap_or(0)));
            for value in schema.kept_fields(answer) {
                out.push(delimiter);
                text::field(value, &dialect.alphabet, delimiter, out);
            }
        }
        FieldSyntax::Words(separator) => {
            out.extend_from_slice(content);
            let is_written = |value: &Value<'_>| separator != b' ' || !matches!(value, Value::Null);
            for value in schema.kept_fields(answer).filter(is_written) {
                out.push(separator);
                text::plain(value, &dialect.alphabet, out);
            }
        }
        FieldSyntax::None => unreachable!("keep is refused for records with no fields"),
    }
    end_line(ending, out);
}

/// Appends a record as an object that lacks its closing brace, and gives the record's own keys.
fn open_object<'a>(record: Record<'_>, content: &'a [u8], out: &mut Vec<u8>) -> Vec<&'a [u8]> {
    let dialect = record.dialect();
    let keys = match record.slot() {
        Ok(_) => json::keys_of_sound(content),
        Err(_) => json::keys(content).unwrap_or_default(),
    };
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
    keys
}
