//! `N R C`, then N x N integers with 0 for a blank. Each record has a shape of its own.

use super::{Layout, Piece};
use crate::grid::Shape;
use crate::grid::text::{self, Alphabet, ParseError};
use crate::input::text::Fault;
use crate::input::text::line::{self, integer, is_filler};
use crate::input::text::sample::{Finding, TextSample};

/// `N R C` is the first line, or follows a title or a count.
pub(in crate::input::text) fn find(sample: &TextSample<'_>) -> Finding {
    let declares = |line: &&[u8]| {
        dimensions(line).is_some_and(|[side, height, width]| {
            side == height * width || side <= Shape::MAX_SIDE && height.max(width) <= side
        })
    };
    let Some(first) = sample.lines.iter().take(2).position(declares) else { return Ok(None) };
    let (preamble, side) = (sample.lines[..first].last().copied(), sample.recognizer.usual_side());
    let mut found = sample.conclude((Layout::Numbers, None), preamble, [], side)?;
    found.dialect.alphabet = Alphabet::standard(Shape::MAX_SIDE);
    Ok(Some(found))
}

fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line::trim(line).split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// `N R C`, from a line that holds nothing else, or else a whole grid too.
fn dimensions(line: &[u8]) -> Option<[usize; 3]> {
    let mut words = words(line);
    // A leading zero marks a row of a block, such as `003 020 600`.
    let mut next = || words.next().filter(|word| word[0] != b'0').and_then(integer);
    let sizes = [next()?, next()?, next()?].map(|size| size.min(1000) as usize);
    let rest = words.count();
    (rest == 0 || rest == sizes[0].pow(2)).then_some(sizes)
}

/// The shape that a record's first line declares.
pub(crate) fn shape(line: &[u8]) -> Option<Shape> {
    let [side, height, width] = dimensions(line)?;
    Shape::new(height, width).ok().filter(|shape| shape.side() == side)
}

/// A record ends with its last integer or, if it is short of some, before the next `N R C`.
pub(crate) fn piece(text: &[u8], newline: u8, ended: bool) -> Option<Piece> {
    let mut lines = line::lines(text, newline, ended).map(|line| &text[line]);
    let first = lines.next()?;
    let mut piece = Piece::line(first.len(), !is_filler(first));
    if piece.record.is_none() {
        return Some(piece);
    }
    let wanted = shape(first).map_or(usize::MAX, |shape| 3 + shape.cells());
    let mut found = words(first).count();
    while found < wanted {
        let Some(line) = lines.next() else { return ended.then_some(piece) };
        if dimensions(line).is_some_and(|[side, height, width]| side == height * width && side > 3)
        {
            break;
        }
        found += if is_filler(line) { 0 } else { words(line).count() };
        piece.bytes += line.len();
        piece.lines += 1;
    }
    Some(piece)
}

pub(crate) fn decode(record: &[u8], newline: u8, cells: &mut [u8]) -> Result<(), Fault> {
    let lines = || record.split(|&byte| byte == newline).filter(|line| !is_filler(line));
    let side = lines().next().and_then(shape).ok_or(Fault::Dimensions)?.side();
    let found = lines().flat_map(words).count() - 3;
    if found != cells.len() {
        return Err(ParseError::length(cells.len(), found).into());
    }
    for (index, (cell, word)) in cells.iter_mut().zip(lines().flat_map(words).skip(3)).enumerate() {
        *cell = number(word, side).ok_or(ParseError::number(index, side))?;
    }
    Ok(())
}

/// The digit that an integer or a blank stands for.
fn number(word: &[u8], side: usize) -> Option<u8> {
    match word {
        b"." | b"-" | b"_" | b"*" | b"?" | b"+" | b"x" | b"X" => Some(0),
        _ => text::number(word, side),
    }
}
