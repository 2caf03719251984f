//! Which values are grids, of what size, and in which alphabet.

use std::cell::OnceCell;

use itertools::Itertools;

use super::hints::{DetectError, Hints};
use crate::grid::Shape;
use crate::grid::text::{Alphabet, Likeness, Marked, Spelling, judge, possible_sides};

/// The smallest side that is detected. Shorter words are too common to be taken for grids.
const MIN_SIDE: usize = 4;

const STANDARD: usize = 0;
const FROM_ZERO: usize = 1;
const LETTERS: usize = 2;

/// Recognises grids in the sizes and alphabets that the hints leave open.
pub(crate) struct Recognizer<'a> {
    pub hints: &'a Hints,
    side: Option<usize>,
    /// The usual alphabets of each side, built when first needed.
    usual: [OnceCell<[Alphabet; 3]>; Shape::MAX_SIDE + 1],
}

/// A value that is a grid.
pub(crate) struct Recognized {
    pub side: usize,
    pub has_blanks: bool,
    pub has_marks: bool,
    /// Whether the cells were numbers, which say nothing of an alphabet.
    is_numeric: bool,
    /// A symbol for each cell, unless there are pencil marks.
    symbols: Vec<u8>,
}

impl Recognized {
    /// A 4x4 or 5x5 puzzle is as long as a row of a larger grid, but no row repeats a digit.
    pub fn is_no_row(&self) -> bool {
        self.side > 5 || !digits(&self.symbols).all_unique()
    }

    /// Whether this could be a real puzzle, which has nearly all its digits, and none twice in a
    /// row. A larger grid that was cut short may have the length of one, but hardly that too.
    pub fn is_plausible(&self) -> bool {
        digits(&self.symbols).unique().count() + 2 >= self.side.max(5)
            && self.symbols.chunks(self.side).all(|row| digits(row).all_unique())
    }
}

/// The symbols that are no blanks in the usual alphabets.
fn digits(symbols: &[u8]) -> impl Iterator<Item = &u8> {
    symbols.iter().filter(|symbol| symbol.is_ascii_alphanumeric() && !b"0xX".contains(symbol))
}

/// How the puzzles of a file are written.
pub(crate) struct Notation {
    pub shape: Shape,
    pub alphabet: Alphabet,
    pub marks: bool,
}

impl Recognizer<'_> {
    pub fn new(hints: &Hints) -> Result<Recognizer<'_>, DetectError> {
        let symbols = hints.alphabet.as_ref().map(Alphabet::side);
        if let (Some(side), Some(shape)) = (symbols, hints.shape)
            && side != shape.side()
        {
            return Err(DetectError::Hints(side, shape));
        }
        let side = symbols.or(hints.shape.map(Shape::side));
        Ok(Recognizer { hints, side, usual: Default::default() })
    }

    /// The side to assume when no grid shows one.
    pub fn usual_side(&self) -> usize {
        self.side.unwrap_or(9)
    }

    pub fn allows(&self, side: usize) -> bool {
        self.side.map_or((MIN_SIDE..=Shape::MAX_SIDE).contains(&side), |given| side == given)
    }

    /// The alphabets in which a grid with this side may be written.
    pub fn alphabets(&self, side: usize) -> &[Alphabet] {
        let kinds = [Alphabet::standard, Alphabet::from_zero, Alphabet::letters];
        match &self.hints.alphabet {
            Some(given) => std::slice::from_ref(given),
            None => self.usual[side].get_or_init(|| kinds.map(|kind| kind(side))),
        }
    }

    /// The one of those that has the most symbols of these lines.
    pub fn likeliest_alphabet(&self, side: usize, lines: &[&[u8]]) -> &Alphabet {
        let symbols = || lines.iter().copied().flatten();
        let known =
            |it: &&Alphabet| symbols().filter(|&&symbol| it.digit(symbol).is_some()).count();
        self.alphabets(side).iter().rev().max_by_key(known).expect("every side has an alphabet")
    }

    pub fn grid(&self, text: &[u8]) -> Option<Recognized> {
        let is_rule = text.contains(&b'-') && text.iter().all(|byte| b"-+|".contains(byte));
        if text.len() < self.side.unwrap_or(MIN_SIDE).pow(2) || is_rule && text.contains(&b'+') {
            return None;
        }
        let sides = self.side.map_or_else(|| possible_sides(text), |side| vec![side]);
        let mut sides = sides.into_iter().filter(|&side| self.allows(side));
        sides.find_map(|side| self.with_side(text, side)).or_else(|| self.marks(text))
    }

    fn with_side(&self, text: &[u8], side: usize) -> Option<Recognized> {
        let spell = |alphabet| Some((alphabet, Spelling::of(text, alphabet).ok()?));
        let (alphabet, Spelling { symbols, is_numeric }) =
            self.alphabets(side).iter().find_map(spell)?;
        let blanks: Vec<_> = symbols.iter().filter(|&&it| alphabet.digit(it) == Some(0)).collect();
        // A full grid whose digits count from zero has a 0 in each row.
        let is_from_zero = side > 9 && !is_numeric && blanks == vec![&b'0'; side];
        let has_blanks = !blanks.is_empty() && !is_from_zero;
        Some(Recognized { side, has_blanks, has_marks: false, is_numeric, symbols })
    }

    fn marks(&self, text: &[u8]) -> Option<Recognized> {
        let alphabet = (self.allows(9) && text.len() > 81).then(|| Alphabet::standard(9))?;
        Marked::read(text, &alphabet)?.ok()?;
        Some(Recognized {
            side: 9,
            has_blanks: true,
            has_marks: true,
            is_numeric: false,
            symbols: vec![],
        })
    }

    /// What a value is, if a grid may have any size and a damaged one has the usual size.
    pub fn judge(&self, text: &[u8]) -> Likeness {
        match self.grid(text) {
            Some(grid) if grid.has_blanks => Likeness::Puzzle,
            Some(_) => Likeness::Full,
            None if self.is_damaged(text, self.usual_side()) => Likeness::Damaged,
            None => Likeness::Other,
        }
    }

    /// Whether a value that is no grid is a damaged one with this side, in any alphabet.
    pub fn is_damaged(&self, text: &[u8], side: usize) -> bool {
        self.alphabets(side).iter().any(|alphabet| judge(text, alphabet) == Likeness::Damaged)
    }

    /// The notation of most of these puzzles. If none can be read, it has the side `otherwise`.
    pub fn notation<'t>(
        &self,
        puzzles: impl IntoIterator<Item = &'t [u8]>,
        otherwise: usize,
    ) -> Result<Notation, DetectError> {
        let mut grids: Vec<_> = puzzles.into_iter().filter_map(|text| self.grid(text)).collect();
        let side = most_common(grids.iter().map(|grid| grid.side)).unwrap_or(otherwise);
        grids.retain(|grid| grid.side == side);
        let marked = grids.iter().filter(|grid| grid.has_marks).count();
        let marks = marked > 0 && 2 * marked >= grids.len();
        let alphabet = if marks { Alphabet::standard(9) } else { self.alphabet(&grids, side)? };
        let shape = self.hints.shape.or(Shape::with_side(side)).unwrap_or(Shape::CLASSIC);
        Ok(Notation { shape, alphabet, marks })
    }

    fn alphabet(&self, grids: &[Recognized], side: usize) -> Result<Alphabet, DetectError> {
        let usual = match self.alphabets(side) {
            [given] => return Ok(given.clone()),
            usual => usual,
        };
        let grids: Vec<_> = grids.iter().filter(|grid| !grid.is_numeric).collect();
        let readings: Vec<_> = grids.iter().map(|grid| readings(&grid.symbols, usual)).collect();
        let certain = readings.iter().filter(|kinds| kinds.len() == 1).map(|kinds| kinds[0]);
        let kind = match (most_common(certain), readings.iter().find(|kinds| kinds.len() > 1)) {
            (Some(kind), _) => kind,
            (None, Some(kinds)) => {
                let [first, second] = [0, 1].map(|index| usual[kinds[index]].clone());
                return Err(DetectError::Alphabet(first, second));
            }
            (None, None) => STANDARD,
        };
        let alphabet = &usual[kind];
        let is_letter =
            |symbol: &&u8| symbol.is_ascii_alphabetic() && alphabet.digit(**symbol) > Some(0);
        let letter = grids.iter().flat_map(|grid| &grid.symbols).find(is_letter);
        let is_lowercase = letter.is_some_and(u8::is_ascii_lowercase);
        Ok(if is_lowercase { alphabet.to_lowercase() } else { alphabet.clone() })
    }
}

/// The usual alphabets in which a grid may be written. An empty grid says nothing.
fn readings(grid: &[u8], usual: &[Alphabet]) -> Vec<usize> {
    let side = usual[STANDARD].side();
    let zeros = grid.iter().filter(|&&symbol| symbol == b'0').count();
    let has_other_blanks = grid.iter().any(|&symbol| usual[FROM_ZERO].digit(symbol) == Some(0));
    let has_digits = |kind: usize| grid.iter().any(|&symbol| usual[kind].digit(symbol) > Some(0));
    let mut kinds = vec![STANDARD, FROM_ZERO, LETTERS];
    kinds.retain(|&kind| usual[kind].spells(grid) && has_digits(kind));
    // A digit stands at most once in each row, and no one mixes two kinds of blank in one grid.
    let zero_is_digit = (1..=side).contains(&zeros) && (has_other_blanks || side > 9);
    if zeros > side || side != 16 && !zero_is_digit {
        kinds.retain(|&kind| kind != FROM_ZERO);
    } else if zero_is_digit && side > 9 && kinds.contains(&FROM_ZERO) {
        kinds = vec![FROM_ZERO];
    }
    kinds
}

/// The most frequent item, and among equals the earliest.
pub(super) fn most_common<T: PartialEq + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let items: Vec<T> = items.collect();
    items.iter().rev().copied().max_by_key(|a| items.iter().filter(|&b| a == b).count())
}
