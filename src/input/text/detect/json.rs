//! Recognising JSON, and choosing among its keys.

use super::sample::{Finding, Sample};
use crate::input::columns::{Columns, Role};
use crate::input::hints::{Column, DetectError, Hints};
use crate::input::recognizer::Recognizer;
use crate::input::text::layout::Layout;
use crate::input::text::layout::json::{self, Keys};
use crate::input::text::line::trim;

/// More keys than this are not looked at.
const MAX_KEYS: usize = 1000;

pub(super) fn find(sample: &Sample<'_>) -> Finding {
    let mut start = sample.lines.iter().take(2).flat_map(|it| trim(it)).filter(|&&it| it != b' ');
    if let [Some(b'['), Some(b'{')] = [start.next(), start.next()] {
        return Err(DetectError::JsonDocument.into());
    }
    if !sample.lines.iter().take(2).any(|line| json::keys(line).is_some_and(|it| !it.is_empty())) {
        return Ok(None);
    }
    let (keys, columns) = choose_keys(sample, &sample.lines)?;
    let puzzles = sample.lines.iter().filter_map(|line| keys.field(line, Role::Puzzle).ok());
    let puzzles: Vec<_> = puzzles.map(json::text_of).collect();
    let (layout, side) = (Layout::JsonLines(keys), sample.recognizer.usual_side());
    sample.conclude((layout, columns), None, puzzles.iter().map(Vec::as_slice), side).map(Some)
}

/// Treats `records` as the rows of a table, which has a column for each of their keys.
fn choose_keys(
    sample: &Sample<'_>,
    records: &[&[u8]],
) -> Result<(Keys, Option<Columns>), super::Undecided> {
    let (mut names, mut rows) = (Vec::<String>::new(), Vec::new());
    for record in records.iter().map(|it| trim(it)).filter(|it| it.starts_with(b"{")) {
        let mut row = Vec::new();
        for (name, value) in json::fields(record).into_iter().take(MAX_KEYS) {
            let known = names.iter().position(|it| it.eq_ignore_ascii_case(&name));
            let column = known.unwrap_or(names.len());
            names.extend(known.is_none().then_some(name));
            row.resize(row.len().max(column + 1), Vec::new());
            row[column] = json::text_of(value);
        }
        rows.push(row);
        if names.len() > MAX_KEYS {
            break;
        }
    }
    // Keys have no order, so a number is the name of one.
    let as_name = |role: Role| match role.chosen(sample.recognizer.hints) {
        Some(Column::Index(index)) => Some(Column::Name((index + 1).to_string())),
        chosen => chosen.cloned(),
    };
    let [column, answer_column, label_column, _] = Role::ALL.map(as_name);
    let hints = Hints { column, answer_column, label_column, ..sample.recognizer.hints.clone() };
    let columns = Columns::choose(names, &rows, &Recognizer::new(&hints)?)
        .map_err(|it| sample.wait_or(it))?;
    if columns.is_none() && !sample.complete {
        return Err(super::Undecided::Wait);
    }
    let name = |role| columns.as_ref().and_then(|it| it.names.get(it.of(role)?).cloned());
    let are_chosen = Role::ALL.map(|role| role.chosen(&hints).is_some());
    Ok((Keys { names: Role::ALL.map(name), are_chosen, in_lists: false }, columns))
}
