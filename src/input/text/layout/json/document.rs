//! Finding the records of a JSON document, which may be far larger than the text at hand.

use super::content::{Finder, Holding, Standing};
use super::syntax::{assignment_length, is_between_values, key, value_length};
use crate::input::text::layout::Piece;
use crate::input::text::layout::nesting::{MAX_DEPTH, Nesting, Open};
use crate::input::text::line::{BOM, MAX_RECORD, is_comment, line_length};

/// The next record, the next value that is passed over, or the syntax before either.
pub(crate) fn piece(
    text: &[u8],
    newline: u8,
    ended: bool,
    finder: Finder<'_>,
    nesting: &mut Nesting,
) -> Option<Piece> {
    let piece = |bytes: usize| Piece::of(&text[..bytes], newline);
    let parent = nesting.open.last().copied();
    let gap = text.iter().take_while(|&byte| is_between_values(byte) || *byte == b';').count();
    if gap > 0 {
        return Some(piece(gap).syntax());
    } else if text.starts_with(BOM) {
        return Some(piece(BOM.len()).syntax());
    } else if parent.is_some() && matches!(text.first()?, b']' | b'}') {
        nesting.open.pop();
        return Some(piece(1).syntax());
    } else if matches!(text.first()?, b'#' | b'`' | b'/') {
        let line = &text[..line_length(text, newline, ended)?];
        if is_comment(line) {
            return Some(piece(line.len()));
        }
    }
    if parent.is_none() && text[0].is_ascii_alphabetic() {
        if text.len() < 103 && !ended {
            return None;
        } else if let Some(length) = assignment_length(text) {
            return Some(piece(length).syntax());
        }
    }
    // A value is judged by no more than a record's worth of it, however much has arrived.
    let (text, is_full) = (&text[..text.len().min(MAX_RECORD)], text.len() > MAX_RECORD);
    let has_key = parent.is_some_and(|it| it.is_object) && !nesting.is_record_next;
    let (standing, start) = match has_key.then(|| key(text)).flatten() {
        Some((key, start)) => (Standing::Under(key), start),
        None if has_key && !ended && !is_full && !is_keyless(text) => return None,
        None => (if parent.is_some() { Standing::InList } else { Standing::Alone }, 0),
    };
    let is_nested = matches!(text.get(start), Some(b'[' | b'{')) && nesting.open.len() < MAX_DEPTH;
    let length = value_length(&text[start..]);
    if length.is_none() && !(is_full && is_nested || ended && !is_full) {
        return None;
    }
    let value = &text[start..length.map_or(text.len(), |length| start + length)];
    let is_entered = length.is_none() && is_nested;
    let has_only_answers = || {
        parent.is_some_and(|it| it.has_puzzles)
            && finder.has_grid(value)
            && !finder.has_puzzle(value)
    };
    let content = match std::mem::take(&mut nesting.is_record_next) {
        true => Holding::Record,
        false if parent.is_some_and(|it| it.is_passed_over) => Holding::Nothing,
        false => match finder.content(value, standing) {
            Holding::Records if has_only_answers() => Holding::Nothing,
            Holding::Records if !is_nested => Holding::Record,
            Holding::Record if is_entered && is_full => Holding::Records,
            content => content,
        },
    };
    if content == Holding::Records || content == Holding::Nothing && is_entered {
        let (is_object, is_passed_over) = (value.starts_with(b"{"), content == Holding::Nothing);
        let has_puzzles = is_object && !is_passed_over && finder.has_puzzle(value);
        nesting.open.push(Open { is_object, is_passed_over, has_puzzles });
        return Some(if is_passed_over { piece(start + 1) } else { piece(start + 1).syntax() });
    }
    Some(match content {
        Holding::Record if start > 0 && !value.is_empty() => {
            nesting.is_record_next = true;
            piece(start).syntax()
        }
        Holding::Record => piece(start + value.len()).record(),
        _ if parent.is_some_and(|it| it.is_passed_over) => piece(start + value.len()).syntax(),
        _ => piece(start + value.len()),
    })
}

/// Whether a member of an object is known to lack its key, so that waiting would not bring one.
fn is_keyless(text: &[u8]) -> bool {
    value_length(text).is_some_and(|length| !text[length..].trim_ascii_start().is_empty())
}
