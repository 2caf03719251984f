//! Files in which each puzzle is followed by its answer, as qqwing and chats write them.
//!
//! The two make one record, which its layout can part again.

use super::layout::{Nesting, Piece};
use super::{Dialect, Fault};
use crate::grid::text;
use crate::input::columns::Role;

/// Whether `answer` is a full grid with all the givens of a `puzzle` that has blanks.
fn completes(puzzle: &[u8], answer: &[u8]) -> bool {
    let agrees = |(&given, &digit): (&u8, &u8)| digit != 0 && (given == 0 || given == digit);
    puzzle.contains(&0) && puzzle.iter().zip(answer).all(agrees)
}

/// Whether most of these grids are a puzzle or the answer that follows it. One pair is no pattern.
pub(super) fn alternate(grids: &[&[u8]]) -> bool {
    let pairs = grids.windows(2).filter(|pair| completes(pair[0], pair[1])).count();
    pairs > 1 && 4 * pairs > grids.len()
}

impl Dialect {
    /// The `puzzle` with which `text` starts, and its answer too if that is the next record.
    pub(super) fn with_answer(&self, puzzle: Piece, text: &[u8], ended: bool) -> Option<Piece> {
        let mut pair = puzzle;
        let answer = loop {
            let rest = &text[pair.bytes..];
            let Some(next) = self.layout_piece(rest, ended, &mut Nesting::default()) else {
                return ended.then_some(puzzle);
            };
            pair.bytes += next.bytes;
            pair.lines += next.lines;
            if next.record.is_some() {
                break &rest[..next.bytes];
            }
        };
        let is_pair = match (self.cells(&text[..puzzle.bytes]), self.cells(answer)) {
            (Some(puzzle), Some(answer)) => completes(&puzzle, &answer),
            // The answer to a damaged puzzle must not take its place.
            (None, Some(answer)) => !answer.contains(&0),
            (_, None) => false,
        };
        Some(if is_pair { pair } else { puzzle })
    }

    fn cells(&self, half: &[u8]) -> Option<Vec<u8>> {
        let mut cells = vec![0; self.shape.cells()];
        text::read(self.layout_field(half, Role::Puzzle).ok()?, &self.alphabet, &mut cells).ok()?;
        Some(cells)
    }

    /// A field of a record that `with_answer` made.
    pub(super) fn field_of_pair<'a>(&self, pair: &'a [u8], role: Role) -> Result<&'a [u8], Fault> {
        let mut rest = pair;
        let pieces = std::iter::from_fn(|| {
            let piece = self.layout_piece(rest, true, &mut Nesting::default())?;
            Some(piece.record.and(rest.split_off(..piece.bytes)))
        });
        let (half, role) = if role == Role::Stored { (1, Role::Puzzle) } else { (0, role) };
        self.layout_field(pieces.flatten().nth(half).ok_or(Fault::NoField)?, role)
    }
}
