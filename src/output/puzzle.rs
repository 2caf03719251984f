//! A record's puzzle on one line, as the results repeat it.

use std::borrow::Cow;

use super::Value;
use crate::grid::text::{MARKS, Spelling, write_marks};
use crate::input::text::line::trim;
use crate::input::{Record, Role, printable};

/// How much of a malformed record is shown in its puzzle's place.
const SHOWN: usize = 1000;

pub(super) enum TypedPuzzle<'a> {
    /// With its blanks as they were typed.
    Symbols(Cow<'a, [u8]>),
    /// What stands in the place of a malformed record's puzzle.
    Remains(String),
}

impl<'a> TypedPuzzle<'a> {
    #[inline]
    pub fn of(record: Record<'a>) -> TypedPuzzle<'a> {
        match record.slot() {
            Ok(_) => TypedPuzzle::Symbols(symbols(record)),
            Err(_) => TypedPuzzle::Remains(remains(record)),
        }
    }

    #[inline]
    pub fn value(&self) -> Value<'_> {
        match self {
            TypedPuzzle::Symbols(symbols) => Value::Symbols(symbols),
            TypedPuzzle::Remains(text) => Value::Text(text),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            TypedPuzzle::Symbols(symbols) => symbols,
            TypedPuzzle::Remains(text) => text.as_bytes(),
        }
    }
}

/// The puzzle, safe to print.
pub(crate) fn puzzle_as_typed(record: Record<'_>) -> String {
    printable(TypedPuzzle::of(record).bytes())
}

fn symbols(record: Record<'_>) -> Cow<'_, [u8]> {
    let (alphabet, puzzle) = (&record.dialect().alphabet, record.puzzle());
    let length = if puzzle.marks.is_some() { MARKS } else { puzzle.givens.len() };
    // The puzzle was read from this text, so digits and dots need no look-up.
    let is_plain =
        |text: &[u8]| text.iter().fold(true, |all, &it| all & (it.is_ascii_digit() | (it == b'.')));
    if let Some(line) = record.bare_line(length).filter(|line| is_plain(line)) {
        return line.into();
    }
    let text = record.field_text(Role::Puzzle);
    if text.len() == length && (is_plain(&text) || alphabet.spells(&text)) {
        return text;
    }
    if puzzle.marks.is_some() {
        let mut marks = Vec::new();
        write_marks(puzzle, &mut marks);
        return marks.into();
    }
    match Spelling::of(&text, alphabet) {
        Ok(typed) if typed.symbols.len() == length => typed.symbols.into(),
        _ => {
            let symbol = |&digit| if digit == 0 { alphabet.zero() } else { alphabet.symbol(digit) };
            puzzle.givens.iter().map(symbol).collect()
        }
    }
}

fn remains(record: Record<'_>) -> String {
    let field = record.dialect().field(record.text(), Role::Puzzle).ok();
    let text = field.filter(|_| !record.dialect().is_multiline()).unwrap_or(trim(record.text()));
    printable(&text[..text.len().min(SHOWN)])
}
