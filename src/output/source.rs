//! Writing source records again: unchanged, with a field added, or with other grids.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::answer::{Answer, Value, append, write_answer};
use super::grid;
use super::table::{shown, write_cell, write_member};
use crate::grid::Puzzle;
use crate::grid::text::write_marks;
use crate::input::Record;
use crate::input::Role;
use crate::input::text::Dialect;
use crate::input::text::field::encode_like;
use crate::input::text::layout::{Layout, csv, json};
use crate::input::text::line::{position, split_ending};

/// A record as it stands, except that one from a JSON document is put on one line.
fn source_text(record: Record<'_>) -> Cow<'_, [u8]> {
    let (text, newline) = (record.text(), record.dialect().newline);
    if matches!(record.dialect().layout, Layout::Json(_)) && text.contains(&newline) {
        text.split(|&byte| byte == newline)
            .map(<[u8]>::trim_ascii)
            .collect::<Vec<_>>()
            .join(&b' ')
            .into()
    } else {
        text.into()
    }
}

/// Appends the record unchanged.
pub(super) fn copy(record: Record<'_>, out: &mut Vec<u8>) {
    let text = source_text(record);
    let (content, ending) = split_ending(&text);
    out.extend_from_slice(content);
    end_line(ending, out);
    if matches!(record.dialect().layout, Layout::Blocks(_)) {
        end_line(ending, out);
    }
}

/// Appends the record with another puzzle and, if given, another stored answer. The other
/// fields stay, and each grid is written as the one that it replaces. Blocks come out bare.
pub(super) fn rewrite(
    record: Record<'_>,
    puzzle: Puzzle<'_>,
    stored: Option<&[u8]>,
    out: &mut Vec<u8>,
) {
    let (dialect, shape) = (record.dialect(), puzzle.shape);
    match dialect.layout {
        Layout::Blocks(_) if puzzle.marks.is_some() => {
            write_marks(puzzle, out);
            return out.push(b'\n');
        }
        Layout::Blocks(_) => return grid::block(puzzle, &dialect.alphabet, out),
        Layout::Numbers => {
            let (height, width) = (shape.box_height(), shape.box_width());
            append(out, format_args!("{} {height} {width}\n", shape.side()));
            return grid::integers(puzzle, out);
        }
        _ => {}
    }
    let text = source_text(record);
    let (content, ending) = split_ending(&text);
    let stored = stored.map(|cells| Puzzle::new(shape, cells));
    let locate = |role, grid: Option<_>| Some((dialect.field(content, role).ok()?, grid?));
    let mut changes = [locate(Role::Puzzle, Some(puzzle)), locate(Role::Stored, stored)];
    changes.sort_by_key(|change| change.map(|(old, _)| old.as_ptr()));
    let mut copied = 0;
    for (old, grid) in changes.into_iter().flatten() {
        let place = position(content, old);
        out.extend_from_slice(&content[copied.min(place.start)..place.start]);
        encode_like(old, grid, &dialect.alphabet, out);
        copied = place.end;
    }
    out.extend_from_slice(&content[copied..]);
    end_line(ending, out);
}

fn end_line(ending: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(if ending.is_empty() { b"\n" } else { ending });
}

/// A file's header, if it has one, with a name for the `added` field.
pub(super) fn header(dialect: &Dialect, added: Option<&str>) -> Vec<u8> {
    let (Some(header), Layout::Csv(layout)) = (&dialect.header, &dialect.layout) else {
        return Vec::new();
    };
    let (content, ending) = split_ending(header);
    let mut out = content.to_vec();
    if let Some(name) = added {
        let names: Vec<_> = csv::fields(content, layout.delimiter).collect();
        out.push(layout.delimiter);
        out.extend_from_slice(unused_name(name, &names).as_bytes());
    }
    end_line(ending, &mut out);
    out
}

/// `name`, or if that is taken `name_2`, and so on.
pub(super) fn unused_name(name: &str, taken: &[&[u8]]) -> String {
    let is_free = |name: &String| !taken.iter().any(|t| t.eq_ignore_ascii_case(name.as_bytes()));
    let numbered = (2..).map(|number| format!("{name}_{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}

/// Appends the record with its answer as one more field.
pub(super) fn keep(record: Record<'_>, name: &str, answer: Answer<'_>, out: &mut Vec<u8>) {
    let text = source_text(record);
    let (content, ending) = split_ending(&text);
    match &record.dialect().layout {
        Layout::JsonLines(_) | Layout::Json(_) => keep_json(record, content, name, answer, out),
        Layout::Csv(layout) => {
            out.extend_from_slice(content);
            // A short row is filled up, so that the answer stands under its name.
            let width = |row: &[u8]| csv::fields(row, layout.delimiter).count();
            let missing =
                record.dialect().header.as_deref().map(|h| width(h).saturating_sub(width(content)));
            out.extend(std::iter::repeat_n(layout.delimiter, missing.unwrap_or(0) + 1));
            write_cell(record, shown(answer), layout.delimiter, out);
        }
        Layout::Lines(layout) => {
            out.extend_from_slice(content);
            out.push(layout.separator);
            write_answer(record, answer, out);
        }
        Layout::Blocks(_) | Layout::Numbers | Layout::Xml(_) => {
            unreachable!("keep is refused for blocks")
        }
    }
    end_line(ending, out);
}

fn keep_json(
    record: Record<'_>,
    content: &[u8],
    name: &str,
    answer: Answer<'_>,
    out: &mut Vec<u8>,
) {
    let keys = json::keys(content).unwrap_or_default();
    match memchr::memrchr(b'}', content) {
        Some(end) if !keys.is_empty() => out.extend_from_slice(&content[..end]),
        // What is no object goes inside one, so that every line of the output is JSON.
        _ if record.slot().is_ok() && serde_json::from_slice::<IgnoredAny>(content).is_ok() => {
            let is_row = record.dialect().columns.is_some() && content.starts_with(b"[");
            out.extend_from_slice(if is_row { b"{\"source\":" } else { b"{\"puzzle\":" });
            out.extend_from_slice(content);
        }
        _ => {
            append(out, format_args!("{{\"line\":{}", record.line()));
            write_member(
                record,
                "source",
                Value::Text(&crate::input::text::printable(content)),
                out,
            );
        }
    }
    write_member(record, &unused_name(name, &keys), shown(answer), out);
    out.push(b'}');
}
