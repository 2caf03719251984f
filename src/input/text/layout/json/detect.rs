//! Recognising JSON, and choosing among its keys.

use super::content::{Finder, Holding, Standing};
use super::document::piece;
use super::record::{Keys, fields, text_of};
use super::syntax::{assignment_length, children, value_length};
use super::template::Template;
use crate::grid::text::Alphabet;
use crate::input::columns::{Columns, Role};
use crate::input::hints::{Column, Hints};
use crate::input::recognizer::Recognizer;
use crate::input::text::layout::{Layout, Nesting};
use crate::input::text::line::{MAX_RECORD, trim};
use crate::input::text::prose::is_meant_as_record;
use crate::input::text::sample::{Finding, SAMPLE, TextSample, Undecided, as_table};

pub(in crate::input::text) fn find(sample: &TextSample<'_>) -> Finding {
    let mut text = sample.content();
    let title = match sample.lines[..] {
        [title, next, ..] if matches!(trim(next), b"[" | b"{") && !opens_value(title) => {
            Some(title)
        }
        _ => None,
    };
    let start = title.map_or(0, |title| sample.end_of(title));
    text = if title.is_some() { sample.text[start..].trim_ascii_start() } else { text };
    let text = text[assignment_length(text).unwrap_or(0)..].trim_ascii_start();
    let is_object = |line: &&[u8]| {
        let line = trim(line);
        line.starts_with(b"{") && line.len() > 2 && children(line).all(|member| member.is_ok())
    };
    if !starts_as_json(text) && !sample.lines.iter().take(2).any(is_object) {
        return Ok(None);
    }
    let length = value_length(text);
    let opens_more = sample.lines.first().is_none_or(|it| matches!(trim(it), [.., b'[' | b'{']));
    let follows_damage =
        sample.lines.get(1).is_some_and(is_object) && !opens_more && !text.starts_with(b"[");
    // Only the end of its line tells a record of JSON Lines from the start of a document.
    let is_unfinished = length.is_none() && !follows_damage || sample.lines.is_empty();
    if is_unfinished && !sample.ended && sample.text.len() <= MAX_RECORD {
        return Err(Undecided::Wait);
    }
    let first = &text[..length.unwrap_or(text.len())];
    let (alphabet, hints) = (&alphabet_of(sample, first), with_keys(sample.recognizer.hints));
    let name = |role: Role| {
        if let Some(Column::Name(name)) = role.chosen(&hints) { Some(name.clone()) } else { None }
    };
    let are_chosen = Role::ALL.map(|role| role.chosen(&hints).is_some());
    let keys = &Keys { names: Role::ALL.map(name), are_chosen, ..Keys::default() };
    let finder = Finder { keys, alphabet };
    let is_line = sample.lines.first().is_some_and(|line| trim(line) == first);
    let is_one = |standing| finder.content(first, standing) == Holding::Record;
    let is_row = first.starts_with(b"{") || finder.is_row(first);
    if is_line && is_row && sample.lines.len() == 1 && !sample.complete && !is_one(Standing::Alone)
    {
        return Err(Undecided::Wait);
    }
    let standing = if sample.lines.len() > 1 { Standing::InList } else { Standing::Alone };
    let has_lines = is_line && is_row && is_one(standing) || !is_line && follows_damage;
    let is_document =
        first.starts_with(b"{") || !is_one(Standing::Alone) || opens_more && !is_drawn(sample);
    if !has_lines && !is_document {
        // A list that is one grid, or one row of one, is read as any other block is.
        return Ok(None);
    }
    let records = |in_lists| match has_lines {
        true => sample.lines.iter().map(|line| trim(line)).collect(),
        false => first_records(
            sample,
            start,
            Finder { keys: &Keys { in_lists, ..keys.clone() }, alphabet },
        ),
    };
    let lists: Vec<_> = records(false).into_iter().filter(|it| it.starts_with(b"[")).collect();
    let in_lists = 2 * lists.iter().filter(|list| finder.is_row(list)).count() > lists.len();
    let (layout, records) =
        (if has_lines { Layout::JsonLines } else { Layout::Json }, records(in_lists));
    let columns = choose(sample, &records, in_lists, &hints)?;
    let name = |role| columns.as_ref().and_then(|it| it.names.get(it.of(role)?).cloned());
    let names = Role::ALL.map(name);
    let template = records.first().and_then(|record| Template::of(record, &names));
    let keys = Keys { names, are_chosen, in_lists, template };
    let puzzles = records.iter().filter_map(|record| keys.field(record, Role::Puzzle).ok());
    let puzzles: Vec<_> = puzzles.map(text_of).collect();
    sample
        .conclude(
            (layout(keys), columns),
            title,
            puzzles.iter().map(Vec::as_slice),
            alphabet.side(),
        )
        .map(Some)
}

/// Whether a text starts as JSON does, and not as a title in brackets or an array in C.
fn starts_as_json(text: &[u8]) -> bool {
    let inner =
        &text[text.iter().take_while(|it| **it == b'[' || it.is_ascii_whitespace()).count()..];
    match inner {
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"' | b'\'' | b'}', ..]),
        []
        | [b'"' | b'\'' | b']' | b'-' | b'0'..=b'9', ..]
        | [b'n', b'u', ..]
        | [b'N', b'o' | b'a', b'n' | b'N', ..] => inner.len() < text.len(),
        _ => false,
    }
}

/// Whether a first line is part of the JSON, or holds a puzzle of its own, and so is no title.
fn opens_value(line: &[u8]) -> bool {
    line.iter().any(|byte| b"[{".contains(byte)) || is_meant_as_record(line, &Alphabet::standard(9))
}

/// Whether the lines after an opening bracket are whole rows, and not single cells.
fn is_drawn(sample: &TextSample<'_>) -> bool {
    sample.lines.get(1).is_some_and(|line| trim(line).len() > 7)
}

/// The alphabet of the first grids in a value, by which its records are found.
fn alphabet_of(sample: &TextSample<'_>, value: &[u8]) -> Alphabet {
    fn gather(value: &[u8], depth: usize, recognizer: &Recognizer<'_>, grids: &mut Vec<Vec<u8>>) {
        let members = || children(value).flatten().map(|(_, child)| child).take(SAMPLE);
        let grid = |value: &[u8]| {
            let text =
                (value.len() < 20_000 && !value.starts_with(b"{")).then(|| text_of(value))?;
            Some((recognizer.grid(&text)?, text))
        };
        match grid(value) {
            Some((_, text)) if !members().filter_map(grid).any(|(it, _)| it.is_no_row()) => {
                grids.push(text)
            }
            _ if depth == 0 => {}
            _ => members().for_each(|child| {
                if grids.len() < 8 {
                    gather(child, depth - 1, recognizer, grids)
                }
            }),
        }
    }
    let (mut grids, recognizer) = (Vec::new(), &sample.recognizer);
    gather(value, 8, recognizer, &mut grids);
    // A smaller grid beside a larger one is a hash or a date.
    let side_of = |text: &Vec<u8>| recognizer.grid(text).map(|grid| grid.side);
    let side = grids.iter().filter_map(side_of).max().unwrap_or(recognizer.usual_side());
    let grids = grids.iter().filter(|it| side_of(it) == Some(side)).map(Vec::as_slice);
    recognizer.notation(grids, side).map_or_else(|_| Alphabet::standard(side), |it| it.alphabet)
}

/// The first records of a document.
fn first_records<'a>(sample: &TextSample<'a>, start: usize, finder: Finder<'_>) -> Vec<&'a [u8]> {
    let (mut rest, mut nesting) = (&sample.text[start..], Nesting::default());
    // The sample may end within a value, which is then judged by what there is of it.
    let pieces = std::iter::from_fn(|| {
        let piece = piece(rest, sample.newline, true, finder, &mut nesting)?;
        let text = rest.split_off(..piece.bytes)?;
        Some(piece.record.map(|_| text))
    });
    pieces.flatten().take(SAMPLE).collect()
}

/// Keys have no order, so the number of a column is the name of a key.
fn with_keys(hints: &Hints) -> Hints {
    let [column, answer_column, label_column, _] = Role::ALL.map(|role| match role.chosen(hints) {
        Some(Column::Index(index)) => Some(Column::Name((index + 1).to_string())),
        chosen => chosen.cloned(),
    });
    Hints { column, answer_column, label_column, ..hints.clone() }
}

/// Chooses among the keys of the records that have any.
fn choose(
    sample: &TextSample<'_>,
    records: &[&[u8]],
    in_lists: bool,
    hints: &Hints,
) -> Result<Option<Columns>, Undecided> {
    let has_fields =
        |record: &&&[u8]| record.starts_with(b"{") || in_lists && record.starts_with(b"[");
    let texts =
        |record: &&[u8]| fields(record).into_iter().map(|(name, it)| (name, text_of(it))).collect();
    let (names, rows) = as_table(records.iter().filter(has_fields).map(texts))?;
    // In a document of bare grids, the key of their list may have been given as the column.
    let column = hints.column.clone().filter(|_| !rows.is_empty());
    let hints = Hints { column, ..hints.clone() };
    match Columns::choose(names, &rows, &Recognizer::new(&hints)?)
        .map_err(|it| sample.wait_or(it))?
    {
        None if !sample.complete => Err(Undecided::Wait),
        columns => Ok(columns),
    }
}
