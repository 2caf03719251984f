//! Reading a file's first records before any result is printed, so that a file that is not
//! understood is refused once, and with its cause.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::layout::{Layout, Nesting, xml};
use super::line::{excerpt, is_filler, lines};
use super::prose::is_meant_as_record;
use super::sample::{Detected, SAMPLE, TextSample, Undecided};
use super::{Dialect, Fault, alternation};
use crate::engine::Batch;
use crate::grid::{Grid, Puzzle, Shape};
use crate::input::columns::Role;
use crate::input::hints::DetectError;
use crate::input::recognizer::Recognizer;

/// One of the first records.
struct Sampled<'a> {
    /// The text of its puzzle, or else of all of it.
    text: Cow<'a, [u8]>,
    givens: Result<Vec<u8>, Fault>,
}

impl<'a> Sampled<'a> {
    fn new(
        text: Cow<'a, [u8]>,
        shape: Shape,
        read: impl FnOnce(&mut Batch) -> Result<(), Fault>,
    ) -> Sampled<'a> {
        let mut batch = Batch::new(shape);
        Sampled { text, givens: read(&mut batch).map(|()| batch.puzzle(0).givens.to_vec()) }
    }
}

/// Fails unless a text is understood as it was `found` to be, and notes whether it alternates.
pub(super) fn text(found: &mut Detected, sample: &TextSample<'_>) -> Result<(), Undecided> {
    let (dialect, recognizer) = (&mut found.dialect, &sample.recognizer);
    let (records, passed_over) = first_pieces(dialect, &sample.text[found.start..], sample.ended);
    let read = |&record: &_| {
        let text = dialect.text(record, Role::Puzzle).unwrap_or(Cow::Borrowed(record));
        let shape = dialect.own_shape(record).unwrap_or(dialect.shape);
        Sampled::new(text, shape, |batch| dialect.read_record(record, false, batch))
    };
    let sampled: Vec<_> = records.iter().map(read).collect();
    let grids = grids(&sampled);
    if grids.is_empty() {
        let is_settled = sample.is_all() || records.len() == SAMPLE;
        let is_damaged = |record: &&[u8]| is_meant_as_record(record, &dialect.alphabet);
        let (start, cause) = match (sampled.first(), passed_over.first()) {
            _ if dialect.has_puzzle_name() || recognizer.hints.is_argument => return Ok(()),
            // Whoever sends a damaged puzzle down a pipe may be waiting for the reply.
            _ if !is_settled && records.iter().any(is_damaged) => return Ok(()),
            (Some(_), _) if !is_settled => return Err(Undecided::Wait),
            (Some(first), _) => (records[0], first.givens.clone().err()),
            (None, Some(&first)) if sample.ended => (first, None),
            (None, _) => return Ok(()),
        };
        return Err(match (&dialect.layout, xml::opens(sample.content())) {
            (Layout::Lines(_), true) => no_puzzles("XML", start, None),
            (layout, _) => no_puzzles(layout.name(), start, cause),
        }
        .into());
    }
    if matches!(dialect.layout, Layout::Numbers) {
        return Ok(());
    }
    let unread = records.iter().zip(&sampled).filter(|(_, it)| it.givens.is_err());
    let unread = unread.flat_map(|(&record, it)| [&*it.text, record]).chain(passed_over);
    check_sizes(dialect, unread, recognizer)?;
    check_boxes(dialect, &grids, recognizer)?;
    match dialect.layout {
        Layout::Lines(_) | Layout::Blocks(_) => {
            dialect.alternates = !dialect.marks && alternation::alternate(&grids);
        }
        _ => check_order(dialect, &grids, recognizer)?,
    }
    Ok(())
}

/// The same for a table, given the text of its first `puzzles`.
pub(super) fn table(
    dialect: &Dialect,
    puzzles: &[&[u8]],
    recognizer: &Recognizer<'_>,
) -> Result<(), DetectError> {
    let read = |&text: &_| {
        Sampled::new(Cow::Borrowed(text), dialect.shape, |batch| dialect.read_puzzle(text, batch))
    };
    let sampled: Vec<_> = puzzles.iter().map(read).collect();
    let grids = grids(&sampled);
    if let (Some(first), []) = (sampled.first(), &grids[..])
        && !dialect.has_puzzle_name()
    {
        return Err(no_puzzles("a table", &first.text, first.givens.clone().err()));
    }
    let unread = sampled.iter().filter(|it| it.givens.is_err()).map(|it| &*it.text);
    check_sizes(dialect, unread, recognizer)?;
    check_boxes(dialect, &grids, recognizer)?;
    check_order(dialect, &grids, recognizer)
}

/// The first records of a text, and what is passed over among them, less comments and empty lines.
fn first_pieces<'a>(
    dialect: &Dialect,
    mut text: &'a [u8],
    ended: bool,
) -> (Vec<&'a [u8]>, Vec<&'a [u8]>) {
    let (mut records, mut passed_over) = (Vec::new(), Vec::new());
    let nesting = &mut Nesting::default();
    // A document's outer values go on beyond the sample, and are judged by what there is of them.
    let is_cut_short = !ended && matches!(dialect.layout, Layout::Json(_));
    while records.len() < SAMPLE
        && let Some(piece) = dialect.piece(text, ended || is_cut_short, nesting)
        && !(is_cut_short && piece.bytes == text.len())
    {
        let (first, rest) = text.split_at(piece.bytes);
        let has_text = || lines(first, dialect.newline, true).any(|it| !is_filler(&first[it]));
        if piece.record.is_some() {
            records.push(first);
        } else if !piece.is_syntax && passed_over.len() < SAMPLE && has_text() {
            passed_over.push(first);
        }
        text = rest;
    }
    (records, passed_over)
}

fn grids<'a>(sampled: &'a [Sampled<'_>]) -> Vec<&'a [u8]> {
    sampled.iter().filter_map(|it| it.givens.as_deref().ok()).collect()
}

fn no_puzzles(layout: &'static str, start: &[u8], cause: Option<Fault>) -> DetectError {
    let cause = cause.filter(|&it| it != Fault::NoField).unwrap_or(Fault::NoGrid);
    DetectError::NoPuzzles { layout, start: excerpt(start), cause }
}

/// Fails if any of the texts that were not read is a puzzle of another size.
fn check_sizes<'a>(
    dialect: &Dialect,
    unread: impl Iterator<Item = &'a [u8]>,
    recognizer: &Recognizer<'_>,
) -> Result<(), DetectError> {
    if dialect.has_puzzle_name() {
        return Ok(());
    }
    for text in unread {
        // A document may pass over a whole list of them.
        for text in [text].into_iter().chain(text.split(|&byte| byte == b'"').take(SAMPLE)) {
            if let Some(grid) = recognizer.grid(text.trim_ascii())
                && grid.side != dialect.shape.side()
                && grid.is_plausible()
            {
                let (most, other) = (dialect.shape, grid.side);
                return Err(DetectError::Sizes { most, other, start: excerpt(text) });
            }
        }
    }
    Ok(())
}

/// Fails if the puzzles fit boxes that lie the other way better than the usual ones.
fn check_boxes(
    dialect: &Dialect,
    grids: &[&[u8]],
    recognizer: &Recognizer<'_>,
) -> Result<(), DetectError> {
    /// Up to this side, any search takes no time. Above it, a wrong shape all but surely clashes.
    const SEARCHED_SIDE: usize = 8;
    let usual = dialect.shape;
    if recognizer.hints.shape.is_some() || usual.is_transposable() {
        return Ok(());
    }
    let turned = usual.transposed();
    let votes = |fit: &dyn Fn(Shape, &[u8]) -> u64| {
        let votes: Vec<_> = grids.iter().map(|it| fit(turned, it).cmp(&fit(usual, it))).collect();
        [Ordering::Greater, Ordering::Less]
            .map(|side| votes.iter().filter(|&&it| it == side).count())
    };
    let by_clashes = |shape, givens: &[u8]| u64::from(!Puzzle::new(shape, givens).has_clash());
    // One solution is the best fit, and none the worst.
    let by_solutions = |shape, givens: &[u8]| [0, 2, 1][Grid::of(shape, givens).count(2) as usize];
    let [for_turned, for_usual] = match votes(&by_clashes) {
        [0, 0] if usual.side() <= SEARCHED_SIDE => votes(&by_solutions),
        votes => votes,
    };
    if for_turned > for_usual { Err(DetectError::Boxes { usual, found: turned }) } else { Ok(()) }
}

/// Fails if records that have fields alternate, since a puzzle and its answer cannot share them.
fn check_order(
    dialect: &Dialect,
    grids: &[&[u8]],
    recognizer: &Recognizer<'_>,
) -> Result<(), DetectError> {
    let is_chosen = dialect.has_puzzle_name() || recognizer.hints.column.is_some();
    if !is_chosen && alternation::alternate(grids) { Err(DetectError::Alternating) } else { Ok(()) }
}
