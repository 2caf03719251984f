//! A puzzle a line, perhaps among other words.

mod detect;

pub(in crate::input::text) use self::detect::{find, preamble};
use super::Piece;
use crate::grid::text::{
    self, Alphabet, Likeness, MARKS, holds_grid, is_scientific, judge, library_line,
};
use crate::input::columns::Role;
use crate::input::text::fault::Fault;
use crate::input::text::line::{is_filler, line_length, trim};
use crate::input::text::prose::is_heading;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lines {
    pub place: Place,
    /// The words that the user chose for the stored answer and for the label.
    pub stored: Option<usize>,
    pub label: Option<usize>,
    /// Whether the file stores answers too, so that a full grid on its own is no puzzle.
    pub is_paired: bool,
    /// Whether the puzzles are in links, whose parts then count as words.
    pub has_links: bool,
    pub has_title: bool,
    /// What goes before a field that is added to a line.
    pub separator: u8,
}

/// Which word of a line is the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    /// The word with this index.
    Word(usize),
    /// Among the words that are grids, sound or not, the one with this index. A name before
    /// the puzzle may have any number of words.
    Grid(usize),
}

impl Lines {
    #[inline]
    pub fn piece(
        &self,
        text: &[u8],
        newline: u8,
        ended: bool,
        alphabet: &Alphabet,
    ) -> Option<Piece> {
        let line = &text[..line_length(text, newline, ended)?];
        Some(Piece::line(
            line.len(),
            !is_filler(line) && !is_heading(line, alphabet, self.has_title),
        ))
    }

    /// A field of a line whose puzzle should be `length` long.
    #[inline]
    pub fn field<'a>(
        &self,
        line: &'a [u8],
        role: Role,
        length: usize,
        alphabet: &Alphabet,
    ) -> Result<&'a [u8], Fault> {
        let (line, mut words) = (trim(line), words(line, self.has_links));
        let found = match (role, self.stored) {
            (Role::Puzzle, _) => self.puzzle(line, length, alphabet),
            (Role::Label, _) => self.label.and_then(|index| words.nth(index)),
            (Role::Stored, Some(index)) => words.nth(index),
            (Role::Stored, None) => self.puzzle(line, length, alphabet).and_then(|puzzle| {
                let is_other = |word: &[u8]| !puzzle.as_ptr_range().contains(&word.as_ptr());
                words.find(|word| is_other(word) && is_grid(word, alphabet.side().pow(2), alphabet))
            }),
            (Role::Solution, _) => {
                let taken =
                    [Role::Puzzle, Role::Stored].map(|it| self.field(line, it, length, alphabet));
                let is_taken = |word: &[u8]| {
                    taken.iter().flatten().any(|it| it.as_ptr_range().contains(&word.as_ptr()))
                };
                words
                    .find(|word| !is_taken(word) && is_grid(word, alphabet.side().pow(2), alphabet))
            }
        };
        found.ok_or(Fault::NoField)
    }

    #[inline]
    fn puzzle<'a>(&self, line: &'a [u8], length: usize, alphabet: &Alphabet) -> Option<&'a [u8]> {
        let grids = || grid_words(line, self.has_links, length, alphabet);
        let is_answer = |word: &&[u8]| {
            self.is_paired
                && word.iter().all(|&it| alphabet.digit(it) > Some(0))
                && grids().count() == 1
        };
        let found = match self.place {
            Place::Word(0) if line.first().is_some_and(|&it| !is_separator(it)) => {
                words(line, self.has_links).next()
            }
            Place::Word(index) => {
                words(line, self.has_links).nth(index).filter(|it| !is_answer(it))
            }
            Place::Grid(_) if library_line(line).is_some_and(|it| !it.1.is_empty()) => {
                return Some(line);
            }
            Place::Grid(index) => grids().nth(index).filter(|it| !is_answer(it)),
        };
        found
            .filter(|word| word.len() == length)
            .or_else(|| self.elsewhere(line, found, length, alphabet))
    }

    /// The whole line if that is a puzzle, and otherwise the word to blame.
    #[cold]
    fn elsewhere<'a>(
        &self,
        line: &'a [u8],
        found: Option<&'a [u8]>,
        length: usize,
        alphabet: &Alphabet,
    ) -> Option<&'a [u8]> {
        let is_whole = || text::read(line, alphabet, &mut vec![0; alphabet.side().pow(2)]).is_ok();
        // Among pencil marks, the words beside a plain grid may be what is left of its marks.
        let is_marked =
            || length == MARKS && grid_words(line, self.has_links, MARKS, alphabet).count() == 0;
        let has_words = || words(line, self.has_links).nth(1).is_some();
        if has_words() && (is_marked() || is_whole()) {
            return Some(line);
        }
        let number =
            line.split(|&byte| byte != b',' && is_separator(byte)).find(|w| is_scientific(w));
        let others = words(line, self.has_links).filter(|word| word.len() != length);
        let longest = others.max_by_key(|word| word.len());
        number.or(found).or(longest.filter(|_| matches!(self.place, Place::Grid(_))))
    }
}

#[inline]
pub(crate) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'#' | b'"' | b'\'')
}

/// Whether a word is a grid, sound or not, in a file whose puzzles are `length` long.
#[inline]
fn is_grid(word: &[u8], length: usize, alphabet: &Alphabet) -> bool {
    let is_marked = alphabet.side() == 9 && word.len() > MARKS / 2;
    word.len() == length
        || match length {
            MARKS => is_marked && holds_grid(word, alphabet),
            _ => !is_marked && judge(word, alphabet) != Likeness::Other,
        }
}

#[inline]
fn grid_words<'a>(
    line: &'a [u8],
    in_links: bool,
    length: usize,
    alphabet: &Alphabet,
) -> impl Iterator<Item = &'a [u8]> {
    words(line, in_links).filter(move |word| is_grid(word, length, alphabet))
}

#[inline]
pub(crate) fn words(line: &[u8], in_links: bool) -> impl Iterator<Item = &[u8]> {
    let separates = move |&byte: &u8| is_separator(byte) || in_links && b"/?=&<>()".contains(&byte);
    // Puzzles are long words, so this strides over blocks that hold only digits and dots.
    let is_plain = |block: &&[u8; 16]| {
        block.iter().fold(true, |all, &it| all & (it.is_ascii_digit() | (it == b'.')))
    };
    let mut rest = line;
    let split = move || {
        rest = &rest[rest.iter().position(|byte| !separates(byte))?..];
        let plain = 16 * rest.as_chunks().0.iter().take_while(is_plain).count();
        let length = rest[plain..].iter().position(separates).map_or(rest.len(), |end| plain + end);
        rest.split_off(..length).map(trim)
    };
    std::iter::from_fn(split).filter(|word| !word.is_empty())
}
