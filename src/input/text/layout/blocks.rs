//! A row a line, bare or with spaces, bars, rules and frames.

use super::Piece;
use crate::grid::Shape;
use crate::grid::text::{self, Alphabet};
use crate::input::text::Fault;
use crate::input::text::line::{self, is_filler};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blocks {
    pub shape: Shape,
    /// Whether blanks are dashes, so that a line of them can be a row.
    pub dashes: bool,
    /// What stands between the cells of a table whose blanks are empty.
    pub delimiter: Option<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    /// A row, or near enough to one that passing over it would shift the rows that follow.
    Row,
    /// All the rows in one line, or at least too many cells for one row.
    Whole,
    Rule,
    Title,
    /// Empty, or a comment.
    Gap,
}

impl Blocks {
    fn classify(&self, line: &[u8], alphabet: &Alphabet) -> Line {
        if self.delimiter.is_some_and(|delimiter| line.contains(&delimiter)) {
            return Line::Row;
        } else if is_filler(line) {
            return Line::Gap;
        }
        let (side, width) = (self.shape.side(), width(line));
        if is_rule(line) {
            let blanks = self.dashes && width == side && !line.contains(&b'+');
            return if blanks { Line::Row } else { Line::Rule };
        }
        let known = symbols(line).filter(|&symbol| alphabet.digit(symbol).is_some()).count();
        match 2 * known > side && 3 * known >= 2 * width {
            true if width > 2 * side => Line::Whole,
            true => Line::Row,
            false => Line::Title,
        }
    }

    /// A record is N rows, with the title and the frame that touch them.
    ///
    /// So that a missing row spoils one puzzle only, a title ends a record early. So does a gap,
    /// unless the rows after it fill the grid exactly.
    pub fn piece(
        &self,
        text: &[u8],
        newline: u8,
        ended: bool,
        alphabet: &Alphabet,
    ) -> Option<Piece> {
        let mut lines = (1..).zip(line::lines(text, newline, ended)).map(|(count, line)| {
            (
                Piece { bytes: line.end, lines: count, record: None },
                self.classify(&text[line], alphabet),
            )
        });
        let mut piece = Piece { bytes: 0, lines: 0, record: None };
        let (mut rows, mut framed, mut before_gap) = (0, false, None);
        while rows < self.shape.side() {
            match lines.next() {
                None => return (ended && piece.bytes > 0).then_some(piece),
                Some((filler, Line::Gap)) if rows == 0 => return Some(filler),
                Some((_, Line::Title | Line::Whole)) if rows > 0 => return Some(piece),
                Some((whole, Line::Whole)) => {
                    return Some(Piece { record: Some(piece.lines), ..whole });
                }
                Some((_, Line::Gap)) => before_gap = Some(piece),
                Some((longer, kind)) => {
                    framed |= kind == Line::Rule && rows == 0;
                    rows += usize::from(kind == Line::Row);
                    let record = piece.record.or((rows > 0).then_some(piece.lines));
                    piece = Piece { record, ..longer };
                }
            }
        }
        while framed || before_gap.is_some() {
            match lines.next() {
                None => return ended.then_some(piece),
                Some((longer, Line::Rule)) if framed => {
                    piece = Piece { record: piece.record, ..longer }
                }
                Some((_, Line::Rule)) => {}
                Some((_, Line::Row)) => return before_gap.or(Some(piece)),
                Some(_) => break,
            }
            framed = false;
        }
        Some(piece)
    }

    pub fn rows<'a>(
        &self,
        record: &'a [u8],
        newline: u8,
        alphabet: &Alphabet,
    ) -> impl Iterator<Item = &'a [u8]> {
        let lines = record.split(move |&byte| byte == newline);
        lines.filter(|line| matches!(self.classify(line, alphabet), Line::Row | Line::Whole))
    }

    pub fn decode(
        &self,
        record: &[u8],
        newline: u8,
        alphabet: &Alphabet,
        cells: &mut [u8],
    ) -> Result<(), Fault> {
        let rows: Vec<_> = self.rows(record, newline, alphabet).collect();
        Ok(text::read(&rows.join(&newline), alphabet, cells)?)
    }
}

/// Whether a byte only sets cells apart. Those outside ASCII are box-drawing characters.
fn is_decoration(byte: u8) -> bool {
    matches!(byte, 0..=b' ' | b'|' | b'!' | b':' | b',' | b';' | b'[' | b']' | b'"' | 0x80..)
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|&byte| is_decoration(byte)).filter(|word| !word.is_empty())
}

pub(crate) fn symbols(line: &[u8]) -> impl Iterator<Item = u8> {
    line.iter().copied().filter(|&byte| !is_decoration(byte))
}

/// Whether a row of a large grid is written as integers, some of two figures.
pub(crate) fn is_numeric(line: &[u8]) -> bool {
    words(line).all(|word| word.len() <= 2 && !word[0].is_ascii_alphabetic())
        && words(line).any(|word| word.len() == 2)
        && words(line).count() > 9
}

/// The number of cells in a row.
pub(crate) fn width(line: &[u8]) -> usize {
    if is_numeric(line) { words(line).count() } else { symbols(line).count() }
}

pub(crate) fn is_rule(line: &[u8]) -> bool {
    !line.iter().any(u8::is_ascii_alphanumeric)
        && (symbols(line).any(|symbol| b"-=+~".contains(&symbol)) || symbols(line).next().is_none())
}
