//! Deciding from the start of a file how it is written.
//!
//! Each layout is tried in turn, from the one that a file shows most plainly. The first lines vote,
//! so that one damaged record does not settle a whole file.

mod blocks;
mod cell_columns;
mod json;
mod lines;
mod sample;
mod table;
mod xml;

pub(crate) use self::sample::Detected;
use self::sample::{Finding, Sample, Undecided};
use super::layout::{Layout, numbers};
use super::passed_over::PassedOver;
use super::prose::cells_in;
use crate::grid::Shape;
use crate::grid::text::Alphabet;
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
    match Sample::new(text, ended, hints).and_then(|sample| decide(&sample)) {
        Ok(found) => {
            let titles = &text[..found.start - found.dialect.header.as_ref().map_or(0, Vec::len)];
            Ok(Some(Detected {
                passed_over: PassedOver::of(titles, found.dialect.newline, 1),
                ..found
            }))
        }
        Err(Undecided::Wait) => Ok(None),
        Err(Undecided::Error(error)) => Err(error),
    }
}

fn decide(sample: &Sample<'_>) -> Result<Detected, Undecided> {
    let layouts = [
        json::find,
        xml::find,
        table::with_known_names,
        refuse_names,
        integers,
        table::with_rows_in_fields,
        blocks::find,
        table::by_content,
    ];
    let found = layouts.into_iter().find_map(|find| find(sample).transpose());
    found.unwrap_or_else(|| lines::find(sample))
}

/// No other layout has a header with the names that the user gave.
fn refuse_names(sample: &Sample<'_>) -> Finding {
    for role in Role::ALL {
        if let (Some(Column::Name(name)), [_, ..]) =
            (role.chosen(sample.recognizer.hints), &sample.lines[..])
        {
            return Err(sample.wait_or(DetectError::NoColumn(name.clone())));
        }
    }
    Ok(None)
}

/// `N R C` and integers, perhaps after a title or a count.
fn integers(sample: &Sample<'_>) -> Finding {
    let declares = |line: &&[u8]| {
        numbers::dimensions(line).is_some_and(|[side, height, width]| {
            side == height * width || side <= Shape::MAX_SIDE && height.max(width) <= side
        })
    };
    let Some(first) = sample.lines.iter().take(2).position(declares) else { return Ok(None) };
    let (preamble, side) = (sample.lines[..first].last().copied(), sample.recognizer.usual_side());
    let mut found = sample.conclude((Layout::Numbers, None), preamble, [], side)?;
    found.dialect.alphabet = Alphabet::standard(Shape::MAX_SIDE);
    Ok(Some(found))
}

/// Whether some text is meant as a puzzle, even a damaged one, rather than as the name of a file.
pub(crate) fn is_puzzle(text: &[u8]) -> bool {
    Recognizer::new(&Hints::default()).is_ok_and(|it| it.grid(text).is_some())
        || !text.contains(&b'/')
            && text.len() > 40
            && 4 * cells_in(text) > 3 * text.iter().filter(|it| !b" ,\n".contains(it)).count()
}
