//! Whether an answer solves a puzzle, judged by the rules and the givens alone.
//!
//! A cell of an answer may hold any byte. One above the highest digit is wrong like any other.

use std::fmt;

use super::{Failure, Item, NoAnswer, Operation, Verdict};
use crate::grid::{Clash, Puzzle, Shape};

/// Judges the answer that is stored beside each puzzle.
pub(crate) struct Verify;

/// An answer beside its puzzle. What is wrong with it is worked out only on demand.
#[derive(Clone, Copy)]
pub(crate) struct Judged<'a> {
    pub is_correct: bool,
    pub answer: Result<&'a [u8], NoAnswer>,
    puzzle: Puzzle<'a>,
}

impl Operation for Verify {
    type State = Vec<u8>;
    /// `Correct`, `Wrong` or `Incomplete`.
    type Output<'a> = Verdict;

    #[inline]
    fn apply(&self, cells: &mut Vec<u8>, item: Item<'_>) -> Result<Verdict, Failure> {
        let verdict = Judged::read(item, cells, None).verdict();
        // Givens that clash would clash in the answer too, so only a wrong one calls for the test.
        if verdict == Verdict::Wrong {
            item.valid_puzzle()?;
        }
        Ok(verdict)
    }
}

impl<'a> Judged<'a> {
    /// Reads the answer that is stored beside a puzzle into `cells`. `only` is the puzzle's only
    /// solution, if that is known.
    #[inline]
    pub(super) fn read(item: Item<'a>, cells: &'a mut Vec<u8>, only: Option<&[u8]>) -> Judged<'a> {
        let puzzle = item.puzzle();
        cells.resize(puzzle.shape.cells(), 0);
        let answer = item.details.stored_answer(cells).map(|()| &cells[..]);
        match (answer, only) {
            (Ok(answer), None) => Judged::new(puzzle, answer),
            _ => Judged { is_correct: answer.is_ok_and(|it| only == Some(it)), answer, puzzle },
        }
    }

    /// Judges an answer of the puzzle's shape.
    #[inline]
    pub fn new(puzzle: Puzzle<'a>, answer: &'a [u8]) -> Judged<'a> {
        Judged { is_correct: solves(puzzle, answer), answer: Ok(answer), puzzle }
    }

    /// `Correct`, `Wrong` or `Incomplete`.
    #[inline]
    pub fn verdict(self) -> Verdict {
        match self.answer {
            _ if self.is_correct => Verdict::Correct,
            Ok(answer) if is_incomplete(self.puzzle, answer) => Verdict::Incomplete,
            _ => Verdict::Wrong,
        }
    }

    /// The first flaw, unless the answer is correct. It takes longer to find than the verdict.
    pub fn flaw(self) -> Option<Flaw> {
        match self.answer {
            _ if self.is_correct => None,
            Ok(answer) => verify(self.puzzle, answer).err(),
            Err(no_answer) => Some(Flaw::NoAnswer(no_answer)),
        }
    }
}

/// The first thing that keeps an answer from being a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    NoAnswer(NoAnswer),
    /// The cell holds a number above the highest digit.
    NoDigit(Place),
    /// A given was overwritten.
    Changed {
        place: Place,
        given: u8,
        digit: u8,
    },
    /// The pencil marks rule the digit out.
    Unmarked {
        place: Place,
        digit: u8,
    },
    Repeated(Clash),
    /// Nothing is wrong, but this cell is the first of the blanks.
    Blank(Place),
}

/// A row and a column, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place(usize, usize);

/// Whether an answer of the puzzle's shape is a solution, even one of several.
#[inline]
pub(super) fn solves(puzzle: Puzzle<'_>, answer: &[u8]) -> bool {
    match (plain_classic(puzzle), answer.as_array()) {
        (Some(givens), Some(answer)) => solves_classic(givens, answer),
        _ => puzzle.is_solved_by(answer),
    }
}

/// Whether an answer has blanks and no other flaw. The usual case takes no branch on a cell.
#[inline]
fn is_incomplete(puzzle: Puzzle<'_>, answer: &[u8]) -> bool {
    let (Some(givens), Some(answer)) = (plain_classic(puzzle), answer.as_array::<81>()) else {
        return matches!(verify(puzzle, answer), Err(Flaw::Blank(_)));
    };
    let (mut merged, mut blanks, mut changes) = ([0; 81], 0, 0);
    for ((merged, &digit), &given) in merged.iter_mut().zip(answer).zip(givens) {
        *merged = digit.max(given);
        blanks |= u8::from(digit == 0);
        changes |= digit.min(given).min(digit ^ given) | digit.saturating_sub(9);
    }
    blanks != 0 && changes == 0 && !Puzzle::new(Shape::CLASSIC, &merged).has_clash()
}

/// The givens of a 9x9 puzzle with no pencil marks.
#[inline]
fn plain_classic(puzzle: Puzzle<'_>) -> Option<&[u8; 81]> {
    puzzle.givens.as_array().filter(|_| puzzle.shape == Shape::CLASSIC && puzzle.marks.is_none())
}

/// Looks for the first flaw in an answer of the puzzle's shape.
fn verify(puzzle: Puzzle<'_>, answer: &[u8]) -> Result<(), Flaw> {
    let place = |cell| Place(cell / puzzle.shape.side() + 1, cell % puzzle.shape.side() + 1);
    for (cell, (&digit, &given)) in answer.iter().zip(puzzle.givens).enumerate() {
        if usize::from(digit) > puzzle.shape.side() {
            return Err(Flaw::NoDigit(place(cell)));
        }
        if digit != 0 && given != 0 && digit != given {
            return Err(Flaw::Changed { place: place(cell), given, digit });
        }
        if digit != 0 && puzzle.candidates(cell) & 1 << (digit - 1) == 0 {
            return Err(Flaw::Unmarked { place: place(cell), digit });
        }
    }
    // An answer may leave the givens out, but what it does fill in must still agree with them.
    let merged: Vec<_> =
        answer.iter().zip(puzzle.givens).map(|(&a, &given)| a.max(given)).collect();
    if let Some(clash) = Puzzle::new(puzzle.shape, &merged).clash() {
        return Err(Flaw::Repeated(clash));
    }
    answer.iter().position(|&digit| digit == 0).map_or(Ok(()), |cell| Err(Flaw::Blank(place(cell))))
}

/// The usual case, in straight-line code that the compiler turns into vectors.
///
/// Each digit from 1 to 8 becomes one bit of a byte, and a 9 no bit. Nine such bytes XOR to all
/// ones only if they are the nine digits.
fn solves_classic(givens: &[u8; 81], answer: &[u8; 81]) -> bool {
    let (mut bits, mut flaws) = ([0u8; 81], 0);
    for ((bit, &digit), &given) in bits.iter_mut().zip(answer).zip(givens) {
        *bit = 1u8.unbounded_shl(digit.wrapping_sub(1).into());
        flaws |= u8::from((digit.wrapping_sub(1) > 8) | (given != 0) & (given != digit));
    }
    // The ninth column and each band's third box follow from the other houses.
    let mut columns = 0;
    for band in bits.as_chunks::<27>().0 {
        let mut mini_columns = 0;
        for &[ref eight @ .., ninth] in band.as_chunks::<9>().0 {
            let eight = u64::from_le_bytes(*eight);
            flaws |= !([32, 16, 8].iter().fold(eight, |row, by| row ^ row >> by) as u8 ^ ninth);
            mini_columns ^= eight;
        }
        let boxes = mini_columns ^ mini_columns >> 8 ^ mini_columns >> 16;
        flaws |= !(boxes & boxes >> 24) as u8;
        columns ^= mini_columns;
    }
    flaws == 0 && columns == u64::MAX
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.0, self.1)
    }
}

impl Flaw {
    /// The flaw in words, with each digit written as its `symbol`.
    pub fn with_symbols(self, symbol: impl Fn(u8) -> char) -> impl fmt::Display {
        fmt::from_fn(move |f| match self {
            Flaw::NoAnswer(NoAnswer::Missing) => f.write_str("there is no answer"),
            Flaw::NoAnswer(NoAnswer::Unreadable) => f.write_str("unreadable"),
            Flaw::NoDigit(place) => write!(f, "{place} holds no digit of this grid"),
            Flaw::Changed { place, given, digit } => {
                write!(f, "{place} is {} but the given is {}", symbol(digit), symbol(given))
            }
            Flaw::Unmarked { place, digit } => {
                write!(f, "{place} is {} but that is not among its pencil marks", symbol(digit))
            }
            Flaw::Repeated(Clash { digit, house }) => {
                write!(f, "{} is twice in {house}", symbol(digit))
            }
            Flaw::Blank(place) => write!(f, "{place} is blank"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::symmetry::Random;
    use crate::grid::{Grid, full_grid};

    #[test]
    fn pencil_marks_bind_the_answer() {
        let answer: Grid = "1234341221434321".parse().unwrap();
        let puzzle = Puzzle { shape: answer.shape(), givens: &[0; 16], marks: Some(&[0b1011; 16]) };
        let flaw = Flaw::Unmarked { place: Place(1, 3), digit: 3 };
        assert_eq!(verify(puzzle, answer.cells()), Err(flaw));
    }

    #[test]
    fn it_agrees_with_the_rules_on_damaged_grids() {
        let mut passed = 0;
        for index in 0..4000 {
            let random = &mut Random::new(5, index);
            let mut answer = full_grid(Shape::CLASSIC, random);
            let mut givens = [0; 81];
            let (a, b) = (random.below(81), random.below(81));
            givens[b] = answer[b];
            // Each kind of damage can break one kind of house alone.
            match index % 5 {
                0 => answer[a] = random.below(14) as u8,
                1 => answer.swap(a, a - a % 3),
                2 => answer.swap(a, a - a / 9 % 3 * 9),
                3 if index % 2 == 0 => (0..9).for_each(|at| answer.swap(at, a / 9 * 9 + at)),
                3 => (0..9).for_each(|at| answer.swap(at * 9 + b % 9, at * 9 + a % 9)),
                _ => givens[a] = random.below(10) as u8,
            }
            let puzzle = Puzzle::new(Shape::CLASSIC, &givens);
            assert_eq!(verify(puzzle, &answer).is_ok(), puzzle.is_solved_by(&answer));
            assert_eq!(solves(puzzle, &answer), puzzle.is_solved_by(&answer));
            passed += usize::from(puzzle.is_solved_by(&answer));
            answer[random.below(81)] = 0;
            let has_only_blanks = matches!(verify(puzzle, &answer), Err(Flaw::Blank(_)));
            assert_eq!(is_incomplete(puzzle, &answer), has_only_blanks);
        }
        assert!((500..2000).contains(&passed), "{passed}");
    }
}
