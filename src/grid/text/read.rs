//! The one way from a text to a grid.

use super::split::split;
use super::words::{
    is_decoration, is_minus_one, is_scientific, number, simplify, symbols, without_code, words,
};
use super::{Alphabet, ParseError, library_line};
use crate::grid::Shape;

/// Fills `cells` from a grid that is written in any way: in one run or in rows, bare or with
/// spaces, separators, brackets, a frame, labels and a title.
#[inline]
pub(crate) fn read(text: &[u8], alphabet: &Alphabet, cells: &mut [u8]) -> Result<(), ParseError> {
    if alphabet.try_decode(text, cells) { Ok(()) } else { read_decorated(text, alphabet, cells) }
}

fn read_decorated(text: &[u8], alphabet: &Alphabet, cells: &mut [u8]) -> Result<(), ParseError> {
    // An `N R C` record has a size of its own, in a file whose alphabet has every digit.
    if cells.len() != alphabet.side().pow(2) {
        return read(text, &Alphabet::standard(cells.len().isqrt()), cells);
    }
    alphabet.decode(&Spelling::of(text, alphabet)?.symbols, cells)
}

/// A grid with one symbol for each cell.
pub(crate) struct Spelling {
    /// The symbols as they were typed, where they were typed as symbols.
    pub symbols: Vec<u8>,
    /// Whether the cells were numbers, which say nothing of an alphabet.
    pub is_numeric: bool,
}

impl Spelling {
    pub fn of(text: &[u8], alphabet: &Alphabet) -> Result<Spelling, ParseError> {
        let text = in_link(text, alphabet).unwrap_or(text);
        let (simple, wanted) = (simplify(text), alphabet.side().pow(2));
        if is_scientific(simple.trim_ascii()) {
            return Err(ParseError::Spreadsheet);
        } else if library_line(simple.trim_ascii()).is_some() {
            return Err(ParseError::LibraryLine);
        } else if !simple.iter().any(|&byte| is_decoration(byte)) {
            alphabet.check(&simple, wanted)?;
            return Ok(Spelling { symbols: simple.into_owned(), is_numeric: false });
        }
        match split(&simple, alphabet) {
            Ok(cells) => Spelling::of_cells(&cells, simple.contains(&b'['), alphabet),
            // A stray space or comma in a plain grid is best named as such.
            Err(error) if text.len() == wanted && symbols(text).count() + 1 == wanted => {
                Err(alphabet.check(text, wanted).err().unwrap_or(error))
            }
            Err(error @ ParseError::Length { .. }) => {
                let is_foreign = |symbol: &[u8]| !alphabet.spells(symbol);
                let foreign = symbols(&simple).enumerate().take(wanted).find(|it| is_foreign(it.1));
                let is_spaced = words(&simple).count() > alphabet.side();
                let foreign = foreign.filter(|_| !is_spaced);
                Err(foreign.map_or(error, |(index, symbol)| ParseError::symbol(index, symbol)))
            }
            Err(error) => Err(error),
        }
    }

    fn of_cells(
        cells: &[&[u8]],
        is_list: bool,
        alphabet: &Alphabet,
    ) -> Result<Spelling, ParseError> {
        let side = alphabet.side();
        let is_numeric = cells.iter().any(|cell| matches!(cell, [b'0'..=b'9', _, ..]))
            || is_list
                && !cells.iter().any(|cell| matches!(cell, [it] if it.is_ascii_alphabetic()));
        let blank = if is_numeric || side <= 9 { alphabet.zero() } else { b'.' };
        let spell = |(index, &cell): (usize, &&[u8])| match (cell, number(cell, side)) {
            (&[symbol], _) if !is_numeric && alphabet.digit(symbol).is_some() => Ok(symbol),
            (&[symbol], None) if alphabet.digit(symbol) == Some(0) => Ok(blank),
            ([_], _) if !is_numeric => Err(ParseError::symbol(index, cell)),
            (_, Some(0)) => Ok(blank),
            (_, Some(digit)) => Ok(alphabet.symbol(digit)),
            ([0x80..=0xff, ..], _) => Err(ParseError::symbol(index, cell)),
            _ => Err(ParseError::number(index, side)),
        };
        let is_zero = |cell: &&[u8]| cell.starts_with(b"0") && number(cell, side) == Some(0);
        if cells.iter().any(|cell| is_minus_one(cell)) && cells.iter().any(is_zero) {
            return Err(ParseError::FromZero);
        }
        let symbols = cells.iter().enumerate().map(spell).collect::<Result<_, _>>();
        let symbols = symbols.map_err(|error| {
            if are_one_too_high(cells, side) { ParseError::OneTooHigh(side as u8) } else { error }
        })?;
        Ok(Spelling { symbols, is_numeric })
    }
}

/// Whether cells are a model's tokens, with 1 for a blank and 2 for the digit 1.
fn are_one_too_high(cells: &[&[u8]], side: usize) -> bool {
    let ones = cells.iter().filter(|cell| number(cell, side) == Some(1)).count();
    ones > side && cells.iter().all(|cell| number(cell, side + 1) > Some(0))
}

/// The part of a link that is a grid. Of several, it is the first that has blanks.
fn in_link<'a>(text: &'a [u8], alphabet: &Alphabet) -> Option<&'a [u8]> {
    let parts = text.strip_prefix(b"http")?.split(|byte| b"/?=&#".contains(byte));
    let parts: Vec<_> = parts.filter(|part| 4 * part.len() > 3 * alphabet.side().pow(2)).collect();
    let is_full = |part: &&[u8]| part.iter().all(|&symbol| alphabet.digit(symbol) > Some(0));
    let is_link = !text.iter().any(|byte| b" \t,;".contains(byte));
    parts.into_iter().min_by_key(is_full).filter(|_| is_link)
}

/// The sides that a grid written as `text` could have, the likeliest first.
pub(crate) fn possible_sides(text: &[u8]) -> Vec<usize> {
    let text = simplify(text);
    let count = |separator: u8| text.split(|&byte| byte == separator).count();
    let listed = words(without_code(&text)).count();
    let cells = [
        words(&text).count(),
        listed,
        symbols(&text).count(),
        count(b','),
        count(b';'),
        count(b'\t'),
    ];
    let roots = cells.into_iter().filter_map(Shape::with_cells).map(Shape::side);
    let heights = 2..=count(b'\n').max(count(b'\r')).min(Shape::MAX_SIDE);
    // A title or a label spoils the counts, so the usual side is always tried.
    let usual = (text.len() > 81).then_some(9);
    let mut sides: Vec<_> = roots.filter(|&side| side > 1).chain(heights).chain(usual).collect();
    // Labels make a grid look larger than it is, so the smaller side goes first.
    sides.sort_by_key(|&side| (side != 9, side));
    sides.dedup();
    sides
}

/// The number of cells that a text seems to have, for when it fits no grid.
pub(crate) fn count_cells(text: &[u8]) -> usize {
    let text = simplify(text);
    let is_cell = |word: &[u8]| word.len() == 1 || number(word, Shape::MAX_SIDE).is_some();
    if words(&text).all(is_cell) { words(&text).count() } else { symbols(&text).count() }
}
