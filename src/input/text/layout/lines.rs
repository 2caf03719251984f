//! A puzzle a line, perhaps among other words.

use crate::grid::text::is_scientific;
use crate::input::text::Fault;
use crate::input::text::field::{Role, has_blanks};
use crate::input::text::line::trim;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    pub place: Place,
    /// What goes before a field that is added to a line.
    pub separator: u8,
}

/// Which word of a line is the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The word with this index.
    Word(usize),
    /// Among the words that are about as long as a grid, the one with this index. A name before
    /// the puzzle may have any number of words.
    Grid {
        index: usize,
        /// Whether the file stores answers too, so that a full grid on its own is no puzzle.
        paired: bool,
    },
}

impl Lines {
    /// The puzzle, which should be `length` long, or the stored answer, which has `cells` cells.
    #[inline]
    pub fn field<'a>(
        &self,
        line: &'a [u8],
        role: Role,
        length: usize,
        cells: usize,
    ) -> Result<&'a [u8], Fault> {
        let puzzle = self.puzzle(trim(line), length).ok_or(Fault::NoField)?;
        let is_stored = |word: &&[u8]| word.as_ptr() != puzzle.as_ptr() && is_near(word, cells);
        match role {
            Role::Puzzle => Ok(puzzle),
            Role::Stored => words(line).find(is_stored).ok_or(Fault::NoField),
        }
    }

    #[inline]
    fn puzzle<'a>(&self, line: &'a [u8], length: usize) -> Option<&'a [u8]> {
        let found = match self.place {
            Place::Word(index) => words(line).nth(index),
            Place::Grid { index, paired } => {
                let grids = || words(line).filter(|word| is_near(word, length));
                grids().nth(index).filter(|grid| !paired || has_blanks(grid) || grids().count() > 1)
            }
        };
        found.filter(|word| word.len() == length).or_else(|| self.culprit(line, found, length))
    }

    /// The word to blame in a line that holds no puzzle.
    #[cold]
    fn culprit<'a>(
        &self,
        line: &'a [u8],
        found: Option<&'a [u8]>,
        length: usize,
    ) -> Option<&'a [u8]> {
        let number =
            line.split(|&byte| byte != b',' && is_separator(byte)).find(|w| is_scientific(w));
        let longest =
            || words(line).filter(|word| word.len() != length).max_by_key(|word| word.len());
        number.or(found).or_else(|| longest().filter(|_| matches!(self.place, Place::Grid { .. })))
    }
}

#[inline]
pub(crate) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'#' | b'"' | b'\'')
}

fn is_near(word: &[u8], length: usize) -> bool {
    word.len().abs_diff(length) <= length / 8
}

#[inline]
pub(crate) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = line;
    let split = move || {
        rest = &rest[rest.iter().position(|&byte| !is_separator(byte))?..];
        let word;
        (word, rest) = rest.split_at(word_length(rest));
        Some(trim(word))
    };
    std::iter::from_fn(split).filter(|word| !word.is_empty())
}

/// Puzzles are long words, so this strides over blocks that hold only digits and dots.
#[inline]
fn word_length(text: &[u8]) -> usize {
    let is_plain =
        |block: &&[u8; 16]| block.iter().fold(true, |all, b| all & (b'.'..=b'9').contains(b));
    let plain = 16 * text.as_chunks().0.iter().take_while(is_plain).count();
    text[plain..].iter().position(|&byte| is_separator(byte)).map_or(text.len(), |end| plain + end)
}
