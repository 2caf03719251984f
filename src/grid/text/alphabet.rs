//! The symbols that stand for digits and blanks.

use std::fmt;
use std::str::FromStr;

use super::{ParseError, decimal};
use crate::grid::Shape;

const BLANKS: &[u8] = b".0-_*?+xX";
const FOREIGN: u8 = u8::MAX;

/// The symbols of a grid's digits. Whichever of `.0-_*?+xX` is not among them is a blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    /// A dot, then the symbol of each digit.
    symbols: Vec<u8>,
    /// The digit of each byte: 0 for a blank, `FOREIGN` for neither.
    digits: Box<[u8; 256]>,
    /// Whether this is 1-9, which converts by arithmetic and so in vectors.
    decimal: bool,
}

impl Alphabet {
    /// 1-9, then A-P.
    pub fn standard(side: usize) -> Alphabet {
        Alphabet::new(&b"123456789ABCDEFGHIJKLMNOP"[..side])
    }

    /// 0-9, then A-O.
    pub(crate) fn from_zero(side: usize) -> Alphabet {
        Alphabet::new(&b"0123456789ABCDEFGHIJKLMNO"[..side])
    }

    /// A-Y.
    pub(crate) fn letters(side: usize) -> Alphabet {
        Alphabet::new(&b"ABCDEFGHIJKLMNOPQRSTUVWXY"[..side])
    }

    fn new(symbols: &[u8]) -> Alphabet {
        let mut digits = Box::new([FOREIGN; 256]);
        BLANKS.iter().for_each(|&blank| digits[usize::from(blank)] = 0);
        // Either case is read, unless the other case is a symbol in its own right.
        for case in [u8::to_ascii_lowercase, u8::to_ascii_uppercase, u8::clone] {
            (1..).zip(symbols).for_each(|(digit, s)| digits[usize::from(case(s))] = digit);
        }
        Alphabet { symbols: [b".", symbols].concat(), digits, decimal: symbols == b"123456789" }
    }

    pub(crate) fn to_lowercase(&self) -> Alphabet {
        Alphabet::new(&self.symbols[1..].to_ascii_lowercase())
    }

    pub fn side(&self) -> usize {
        self.symbols.len() - 1
    }

    pub(crate) fn is_decimal(&self) -> bool {
        self.decimal
    }

    /// The digit that a symbol stands for, or 0 for a blank.
    #[inline]
    pub(crate) fn digit(&self, symbol: u8) -> Option<u8> {
        Some(self.digits[usize::from(symbol)]).filter(|&digit| digit != FOREIGN)
    }

    /// The symbol of a digit, or a dot for 0.
    pub fn symbol(&self, digit: u8) -> u8 {
        self.symbols[usize::from(digit)]
    }

    pub(crate) fn spells(&self, text: &[u8]) -> bool {
        text.iter().all(|&symbol| self.digit(symbol).is_some())
    }

    /// The blank of a grid of numbers: `0`, unless that is a digit.
    pub fn zero(&self) -> u8 {
        if self.digit(b'0') == Some(0) { b'0' } else { b'.' }
    }

    /// Fills `cells` from one symbol for each.
    pub(super) fn decode(&self, text: &[u8], cells: &mut [u8]) -> Result<(), ParseError> {
        if self.try_decode(text, cells) { Ok(()) } else { self.check(text, cells.len()) }
    }

    /// As `decode`, but says only whether it worked.
    #[inline]
    pub fn try_decode(&self, text: &[u8], cells: &mut [u8]) -> bool {
        let is_plain = match (text.try_into(), cells.try_into()) {
            (Ok(text), Ok(cells)) if self.decimal => decimal::decode(text, cells),
            _ => false,
        };
        is_plain || text.len() == cells.len() && self.look_up(text, cells)
    }

    fn look_up(&self, text: &[u8], cells: &mut [u8]) -> bool {
        cells.iter_mut().zip(text).for_each(|(cell, &s)| *cell = self.digits[usize::from(s)]);
        !cells.contains(&FOREIGN)
    }

    /// Fails unless `text` is one symbol for each of `cells` cells.
    pub(super) fn check(&self, text: &[u8], cells: usize) -> Result<(), ParseError> {
        match text.iter().take(cells + 1).position(|&symbol| self.digit(symbol).is_none()) {
            Some(index) => Err(ParseError::symbol(index, &text[index..])),
            None if text.len() == cells => Ok(()),
            None => Err(ParseError::length(cells, text.len())),
        }
    }

    /// Appends a symbol for each cell, with dots for blanks.
    #[inline(always)]
    pub fn encode(&self, cells: &[u8], out: &mut Vec<u8>) {
        match <&[u8; 81]>::try_from(cells) {
            Ok(cells) if self.decimal => decimal::encode(cells, out),
            _ => out.extend(cells.iter().map(|&digit| self.symbol(digit))),
        }
    }
}

/// The symbols in order, where `A-D` is short for `ABCD`.
impl FromStr for Alphabet {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Alphabet, Self::Err> {
        let (mut symbols, mut rest) = (Vec::new(), text.as_bytes());
        while let [first, tail @ ..] = rest {
            let (last, tail) =
                if let [b'-', last, tail @ ..] = tail { (last, tail) } else { (first, tail) };
            symbols.extend(*first..=*last);
            rest = tail;
        }
        if !symbols.iter().all(u8::is_ascii_alphanumeric) {
            Err("symbols are ASCII letters and digits, such as 0-9A-F; leave the blank out")
        } else if (1..symbols.len()).any(|index| symbols[..index].contains(&symbols[index])) {
            Err("a symbol is repeated")
        } else if !(1..=Shape::MAX_SIDE).contains(&symbols.len()) {
            Err("expected from 1 to 25 symbols, one for each digit")
        } else {
            Ok(Alphabet::new(&symbols))
        }
    }
}

impl fmt::Display for Alphabet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.symbols[1..].chunk_by(|a, b| a + 1 == *b).try_for_each(|run| match run {
            [first, _, .., last] => write!(f, "{}-{}", char::from(*first), char::from(*last)),
            _ => write!(f, "{}", run.escape_ascii()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_short_for_their_symbols() {
        assert_eq!("0-9A-F".parse(), Ok(Alphabet::from_zero(16)));
        assert_eq!("0123456789ABCDEF".parse::<Alphabet>().unwrap().to_string(), "0-9A-F");
        for wrong in ["", "1-9.", "1-45-1-", "1231", "a-z"] {
            assert!(wrong.parse::<Alphabet>().is_err(), "{wrong}");
        }
    }

    #[test]
    fn a_symbol_is_never_a_blank() {
        assert_eq!(Alphabet::from_zero(16).digit(b'0'), Some(1));
        assert_eq!(Alphabet::from_zero(16).digit(b'x'), Some(0));
        assert_eq!(Alphabet::letters(25).digit(b'x'), Some(24));
    }
}
