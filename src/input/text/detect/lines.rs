//! A puzzle a line, which is what a file has when it shows no other layout.

use super::sample::{Detected, Sample, Undecided};
use crate::grid::text::{Line, MARKS, library_line};
use crate::input::columns::{Columns, Role};
use crate::input::hints::{Column, DetectError, Hints};
use crate::input::recognizer::{Recognizer, most_common};
use crate::input::text::layout::Layout;
use crate::input::text::layout::lines::{Lines, Place, grid_words, words};
use crate::input::text::line::{integer, trim};
use crate::input::text::prose::{cells_in, is_meant_as_record};

pub(super) fn find(sample: &Sample<'_>) -> Result<Detected, Undecided> {
    let (recognizer, common) =
        (&sample.recognizer, most_common(sample.sides.iter().flatten().copied()));
    let side = common.unwrap_or(recognizer.usual_side());
    let first = sample.sides.iter().position(|it| *it == Some(side));
    let model = first.map_or(&[][..], |first| sample.lines[first]);
    let is_grid = |word| recognizer.grid(word).is_some_and(|grid| grid.side == side);
    let has_marks = words(model, false).any(|word| word.len() == MARKS && is_grid(word));
    let length = if has_marks { MARKS } else { side * side };
    let preamble = match (first, &sample.lines[..]) {
        (Some(first), lines) => preamble(&lines[..first], length),
        (None, [count]) if trim(count) == b"0" && sample.complete => Some(*count),
        (None, _) => check_without_puzzles(sample, length).map(|()| None)?,
    };
    let lines = sample
        .lines
        .iter()
        .copied()
        .filter(|it| preamble.is_none_or(|last| it.as_ptr() > last.as_ptr()));
    let has_links = !words(model, false).any(is_grid) && words(model, true).any(is_grid);
    let [puzzle, stored, label, _] = Role::ALL.map(|role| match role.chosen(recognizer.hints) {
        Some(Column::Index(index)) => Some(*index),
        _ => None,
    });
    let grids: Vec<Vec<_>> =
        lines.clone().map(|it| grid_words(it, has_links, length).collect()).collect();
    let index = if puzzle.is_some() { 0 } else { choose_grid(&grids, recognizer.hints)? };
    let chosen = grid_words(model, has_links, length).nth(index);
    let is_paired = puzzle.is_none() && !has_marks && 2 * cells_in(model) > 3 * length;
    let is_full =
        chosen.and_then(|word| recognizer.grid(word)).is_some_and(|grid| !grid.has_blanks);
    let place = match puzzle {
        Some(index) => Place::Word(index),
        None if words(model, has_links).next() == chosen && !(is_paired && is_full) => {
            Place::Word(0)
        }
        None => Place::Grid(index),
    };
    let has_title = preamble.is_some() && integer(trim(sample.lines[0])).is_none();
    let separator = trim(model).iter().copied().find(|byte| b" \t,;:|".contains(byte));
    let separator = if has_links { b' ' } else { separator.unwrap_or(b',') };
    let layout = Lines { place, stored, label, is_paired, has_links, has_title, separator };
    let alphabet = &recognizer.alphabets(side)[0];
    let puzzle = |line| match trim(line) {
        whole if library_line(whole).is_some() => Some(whole),
        _ => layout.field(line, Role::Puzzle, length, alphabet).ok(),
    };
    let puzzles: Vec<_> = lines.filter_map(puzzle).collect();
    sample.conclude((Layout::Lines(layout), None), preamble, puzzles, side)
}

/// Which of the grids in each line is the puzzle.
fn choose_grid(grids: &[Vec<&[u8]>], hints: &Hints) -> Result<usize, DetectError> {
    let hints = Hints { shape: hints.shape, alphabet: hints.alphabet.clone(), ..Hints::default() };
    // A line that has lost a grid would put the other in the wrong column.
    let width = grids.iter().map(Vec::len).filter(|&width| width > 0);
    let width = most_common(width).unwrap_or(0);
    let rows: Vec<_> =
        grids.iter().filter(|row| row.len() == width && width > 1).cloned().collect();
    Ok(Columns::choose(vec![], &rows, &Recognizer::new(&hints)?)?.map_or(0, |it| it.puzzle))
}

/// The last of the lines `above` the first puzzle that are its title and its count.
pub(super) fn preamble<'a>(above: &[&'a [u8]], length: usize) -> Option<&'a [u8]> {
    let is_count = |line: &[u8]| integer(trim(line)).is_some();
    let is_rule = |line: &[u8]| trim(line).iter().all(|byte| b"-*_".contains(byte));
    let is_title = |(index, line): &(usize, &&[u8])| {
        let follows_count = *index > 0 && is_count(above[index - 1]);
        !follows_count
            && (!is_meant_as_record(line, length)
                || *index > 0 && is_rule(line) && line.len() < length)
    };
    above.iter().enumerate().take_while(is_title).last().map(|(_, &line)| line)
}

/// With no puzzle in sight, every line is a record, and the messages say what is wrong.
fn check_without_puzzles(sample: &Sample<'_>, length: usize) -> Result<(), Undecided> {
    if sample.text.contains(&0) {
        return Err(DetectError::Binary.into());
    }
    let alphabet = &sample.recognizer.alphabets(length.isqrt())[0];
    let is_damaged = |line: &&[u8]| {
        is_meant_as_record(line, length)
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
