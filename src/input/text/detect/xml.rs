//! Recognising XML, and choosing among its elements and attributes.

use memchr::memchr;

use super::sample::{Finding, Sample, Undecided, as_table};
use crate::input::columns::{Columns, Role};
use crate::input::text::layout::Layout;
use crate::input::text::layout::xml::{Node, Xml};

/// How many elements vote. Many that describe a pack may come before its first puzzle.
const ELEMENTS: usize = 200;

pub(super) fn find(sample: &Sample<'_>) -> Finding {
    let mut rest = sample.content();
    if !matches!(rest, [b'<', next, ..] if next.is_ascii_alphabetic() || b"?!".contains(next)) {
        return Ok(None);
    } else if !sample.complete {
        return Err(Undecided::Wait);
    }
    let nodes = std::iter::from_fn(|| {
        rest = &rest[memchr(b'<', rest)?..];
        Node::read(rest).inspect(|node| rest = &rest[node.bytes..])
    });
    let owned = |node: Node<'_>| -> Vec<_> {
        node.fields().into_iter().map(|(name, it)| (name, it.to_vec())).collect()
    };
    let (names, rows) =
        as_table(nodes.map(owned).filter(|fields| !fields.is_empty()).take(ELEMENTS));
    let Some(columns) = Columns::choose(names, &rows, &sample.recognizer)? else { return Ok(None) };
    let Some(name) = columns.names.get(columns.puzzle).cloned() else { return Ok(None) };
    let puzzles = rows.iter().filter_map(|row| row.get(columns.puzzle).map(Vec::as_slice));
    let is_named = Role::Puzzle.has_name(&name) || sample.recognizer.hints.column.is_some();
    let grid = puzzles.clone().find_map(|text| sample.recognizer.grid(text));
    let length = grid.filter(|_| !is_named).map(|grid| grid.side.pow(2));
    let side = sample.recognizer.usual_side();
    sample.conclude((Layout::Xml(Xml { name, length }), None), None, puzzles, side).map(Some)
}
