//! A puzzle a line, which is what a file has when it shows no other layout.

use super::{Lines, Place, grid_words, words};
use crate::grid::text::{Alphabet, Line, MARKS, library_line};
use crate::input::columns::{Columns, Role};
use crate::input::hints::{Column, DetectError, Hints};
use crate::input::recognizer::{Recognizer, most_common};
use crate::input::text::layout::Layout;
use crate::input::text::line::trim;
use crate::input::text::prose::{is_meant_as_record, stated_count};
use crate::input::text::sample::{Detected, TextSample, Undecided};

pub(in crate::input::text) fn find(sample: &TextSample<'_>) -> Result<Detected, Undecided> {
    let recognizer = &sample.recognizer;
    let side =
        most_common(sample.sides.iter().flatten().copied()).unwrap_or(recognizer.usual_side());
    let first = sample.sides.iter().position(|it| *it == Some(side));
    let model = first.map_or(&[][..], |first| sample.lines[first]);
    let alphabet = recognizer.likeliest_alphabet(side, &[model]);
    let preamble = match (first, &sample.lines[..]) {
        (Some(first), lines) => preamble(&lines[..first], alphabet),
        (None, [count]) if trim(count) == b"0" && sample.complete => Some(*count),
        (None, _) => check_without_puzzles(sample, alphabet).map(|()| None)?,
    };
    let start = preamble.map_or(0, |line| sample.end_of(line));
    let lines = sample.lines.iter().copied().filter(|line| sample.end_of(line) > start);

    let is_grid = |word| recognizer.grid(word).is_some_and(|grid| grid.side == side);
    let has_marks = words(model, false).any(|word| word.len() == MARKS && is_grid(word));
    let has_links = !words(model, false).any(is_grid) && words(model, true).any(is_grid);
    let length = if has_marks { MARKS } else { side * side };
    let grids_of = |line| grid_words(line, has_links, length, alphabet).collect::<Vec<_>>();
    let [puzzle, stored, label, _] = Role::ALL.map(|role| match role.chosen(recognizer.hints) {
        Some(Column::Index(index)) => Some(*index),
        _ => None,
    });
    let is_paired = puzzle.is_none() && !has_marks && grids_of(model).len() > 1;
    let place = match puzzle {
        Some(index) => Place::Word(index),
        None => {
            let index = choose_grid(lines.clone().map(grids_of).collect(), recognizer.hints)?;
            let chosen = grids_of(model).get(index).copied();
            let is_full =
                chosen.and_then(|it| recognizer.grid(it)).is_some_and(|it| !it.has_blanks);
            let is_first = words(model, has_links).next() == chosen && !(is_paired && is_full);
            if is_first { Place::Word(0) } else { Place::Grid(index) }
        }
    };
    let has_title = preamble.is_some() && stated_count(sample.lines[0], side).is_none();
    let separator = trim(model).iter().copied().find(|byte| b" \t,;:|".contains(byte));
    let separator = if has_links { b' ' } else { separator.unwrap_or(b',') };
    let layout = Lines { place, stored, label, is_paired, has_links, has_title, separator };

    let puzzle = |line| match trim(line) {
        whole if library_line(whole).is_some() => Some(whole),
        _ => layout.field(line, Role::Puzzle, length, alphabet).ok(),
    };
    let puzzles: Vec<_> = lines.filter_map(puzzle).collect();
    sample.conclude((Layout::Lines(layout), None), preamble, puzzles, side)
}

/// Which of the grids in each line is the puzzle.
fn choose_grid(mut rows: Vec<Vec<&[u8]>>, hints: &Hints) -> Result<usize, DetectError> {
    let hints = Hints { shape: hints.shape, alphabet: hints.alphabet.clone(), ..Hints::default() };
    // A line that has lost a grid would put the other in the wrong column.
    let width = most_common(rows.iter().map(Vec::len).filter(|&width| width > 0));
    rows.retain(|row| Some(row.len()) == width && row.len() > 1);
    Ok(Columns::choose(vec![], &rows, &Recognizer::new(&hints)?)?.map_or(0, |it| it.puzzle))
}

/// The last of the lines `above` the first puzzle that are its title and its count.
pub(in crate::input::text) fn preamble<'a>(
    above: &[&'a [u8]],
    alphabet: &Alphabet,
) -> Option<&'a [u8]> {
    let side = alphabet.side();
    let is_rule =
        |line: &[u8]| line.len() < side * side && trim(line).iter().all(|it| b"-*_".contains(it));
    let is_title = |&(index, &line): &(usize, &&[u8])| match above[..index].last() {
        Some(before) if stated_count(before, side).is_some() => false,
        Some(_) if is_rule(line) => true,
        _ => !is_meant_as_record(line, alphabet),
    };
    above.iter().enumerate().take_while(is_title).last().map(|(_, &line)| line)
}

/// With no puzzle in sight, fails for the causes that no single record shows.
fn check_without_puzzles(sample: &TextSample<'_>, alphabet: &Alphabet) -> Result<(), Undecided> {
    if sample.text.contains(&0) {
        return Err(DetectError::Binary.into());
    }
    let is_damaged = |line: &&[u8]| {
        is_meant_as_record(line, alphabet)
            && matches!(Line::of(line, alphabet), Line::Whole | Line::Title)
    };
    if !sample.complete && !sample.lines.iter().any(is_damaged) {
        return Err(Undecided::Wait);
    }
    let longest = sample.lines.first().and_then(|line| words(line, false).map(<[u8]>::len).max());
    match longest.map(|length| (length, length.isqrt())) {
        Some((length, side @ 26..=100)) if side * side == length && length != MARKS => {
            Err(DetectError::TooLarge(side).into())
        }
        _ => Ok(()),
    }
}
