//! Which words are grids, and in which alphabet.

use super::hints::{
    AlphabetCandidates, DetectError, FROM_ZERO, Hints, LETTERS, STANDARD, Undecided,
};
use super::sample::{Sample, most_common};
use crate::grid::text::{MARKS, is_scientific};
use crate::input::Alphabet;
use crate::input::text::layout::lines::words;

impl Sample<'_> {
    /// The length of the puzzle in a line. A shorter grid beside it is taken for a hash.
    pub(super) fn length_in(&self, line: &[u8]) -> Option<usize> {
        words(line).filter_map(|word| self.alphabets.grid_length(word)).max()
    }

    pub(super) fn common_length(&self) -> Option<usize> {
        most_common(self.lines.iter().filter_map(|line| self.length_in(line)))
    }

    pub(super) fn alphabet(&self, grids: &[Vec<u8>], side: usize) -> Result<Alphabet, Undecided> {
        if let Some(alphabet) = &self.alphabets.given {
            return Ok(alphabet.clone());
        }
        let usual = self.alphabets.usual(side);
        let readings: Vec<_> = grids.iter().map(|grid| readings(grid, usual)).collect();
        let certain = readings.iter().filter(|kinds| kinds.len() == 1).map(|kinds| kinds[0]);
        let kind = match (most_common(certain), readings.iter().find(|kinds| kinds.len() > 1)) {
            (Some(kind), _) => kind,
            (None, Some(kinds)) => {
                let [first, second] = [0, 1].map(|index| usual[kinds[index]].clone());
                return Err(self.wait_or(DetectError::Alphabet(first, second)));
            }
            (None, None) => STANDARD,
        };
        let alphabet = &usual[kind];
        let is_digit = |symbol: &&u8| alphabet.digit(**symbol).is_some_and(|digit| digit > 0);
        let letter = grids.iter().flatten().filter(|s| s.is_ascii_alphabetic()).find(is_digit);
        let is_lowercase = letter.is_some_and(u8::is_ascii_lowercase);
        Ok(if is_lowercase { alphabet.to_lowercase() } else { alphabet.clone() })
    }
}

/// The usual alphabets in which a grid may be written. An empty grid says nothing.
fn readings(grid: &[u8], usual: &[Alphabet; 3]) -> Vec<usize> {
    let side = usual[STANDARD].side();
    let zeros = grid.iter().filter(|&&symbol| symbol == b'0').count();
    let has_other_blanks = grid.iter().any(|&symbol| usual[FROM_ZERO].digit(symbol) == Some(0));
    let has_digits =
        |kind: usize| grid.iter().any(|&s| usual[kind].digit(s).is_some_and(|d| d > 0));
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

/// The number of digits and blanks in some text.
fn cells_in(text: &[u8]) -> usize {
    text.iter().filter(|symbol| symbol.is_ascii_digit() || b".-_*?+xX".contains(symbol)).count()
}

/// Whether some text is meant as a puzzle, even a damaged one, rather than as the name of a file.
pub(crate) fn is_puzzle(text: &[u8]) -> bool {
    AlphabetCandidates::new(&Hints::default())
        .is_ok_and(|alphabets| alphabets.grid_length(text).is_some())
        || !text.contains(&b'/') && text.len() > 40 && 4 * cells_in(text) > 3 * text.len()
}

/// Whether a line is meant to hold a puzzle of this length, and so is no title.
pub(super) fn is_damaged(line: &[u8], length: usize) -> bool {
    let is_number =
        |word: &[u8]| word.split(|&byte| byte == b',').any(is_scientific) || is_scientific(word);
    let cells = cells_in(line);
    let long = |word: &[u8]| word.len() > 12 && word.len().abs_diff(length) <= length / 8;
    cells > 12 && 2 * cells > line.len()
        || words(line).any(long)
        || line.split(|byte| b" \t\r\n;\"".contains(byte)).any(is_number)
}

/// The side of the grid in a line, if it is larger than the limit.
pub(super) fn oversize(line: &[u8]) -> Option<usize> {
    let length = words(line).map(<[u8]>::len).max()?;
    let side = length.isqrt();
    (side * side == length && length != MARKS && (26..=100).contains(&side)).then_some(side)
}
