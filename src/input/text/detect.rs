//! Deciding from the start of a file how it is written.
//!
//! Each layout is tried in turn, from the one that a file shows most plainly. The first lines vote,
//! so that one damaged record does not settle a whole file.

use super::layout::{blocks, csv, json, lines, numbers, xml};
use super::passed_over::PassedOver;
use super::review;
use super::sample::{Detected, Finding, TextSample, Undecided};
use crate::grid::text::{Alphabet, holds_grid};
use crate::input::columns::Role;
use crate::input::hints::{Column, DetectError, Hints};
use crate::input::recognizer::Recognizer;

/// Decides how a file that starts with `text` is written, or gives `None` if that takes more text.
/// `ended` says that there is no more.
pub(crate) fn detect(
    text: &[u8],
    ended: bool,
    hints: &Hints,
) -> Result<Option<Detected>, DetectError> {
    match TextSample::new(text, ended, hints).and_then(|sample| decide(&sample)) {
        Ok(found) => Ok(Some(found)),
        Err(Undecided::Wait) => Ok(None),
        Err(Undecided::Error(error)) => Err(error),
    }
}

fn decide(sample: &TextSample<'_>) -> Result<Detected, Undecided> {
    let layouts = [
        json::find,
        xml::find,
        csv::with_known_names,
        refuse_names,
        numbers::find,
        csv::with_rows_in_fields,
        blocks::find,
        csv::by_content,
    ];
    let found = layouts.into_iter().find_map(|find| find(sample).transpose());
    let mut found = found.unwrap_or_else(|| lines::find(sample))?;
    review::text(&mut found, sample)?;
    let titles = found.start - found.dialect.header.as_ref().map_or(0, Vec::len);
    found.passed_over = PassedOver::of(&sample.text[..titles], sample.newline, 1);
    Ok(found)
}

/// No other layout has a header with the names that the user gave.
fn refuse_names(sample: &TextSample<'_>) -> Finding {
    for role in Role::ALL {
        if let (Some(Column::Name(name)), [_, ..]) =
            (role.chosen(sample.recognizer.hints), &sample.lines[..])
        {
            return Err(sample.wait_or(DetectError::NoColumn(name.clone())));
        }
    }
    Ok(None)
}

/// Decides how a table that is not text is read, from the `names` of its columns and the text of the
/// fields in some `rows`. Its dialect is that of a CSV file with those columns, less the header.
pub(crate) fn detect_table(
    names: Vec<String>,
    rows: &[Vec<Vec<u8>>],
    hints: &Hints,
) -> Result<Detected, DetectError> {
    let recognizer = &Recognizer::new(hints)?;
    let rows = rows.iter().map(|row| row.iter().map(|field| field.trim_ascii().into()).collect());
    let names = names.iter().map(|name| name.trim().into()).collect();
    let table = csv::TableSample::new(names, rows.collect(), b',', hints)?;
    let columns = table.choose(recognizer)?.ok_or(DetectError::NoPuzzleColumn)?;
    let puzzles: Vec<_> = table.column(columns.puzzle).collect();
    let found = Detected::new(table.dialect(columns, recognizer)?);
    review::table(&found.dialect, &puzzles, recognizer)?;
    Ok(found)
}

/// Whether some text is meant as a puzzle, even a damaged one, rather than as the name of a file.
pub(crate) fn is_puzzle(text: &[u8]) -> bool {
    Recognizer::new(&Hints::default()).is_ok_and(|it| it.grid(text).is_some())
        || !text.contains(&b'/') && text.len() > 40 && holds_grid(text, &Alphabet::standard(9))
}
