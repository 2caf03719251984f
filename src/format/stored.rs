//! The answer that is stored beside a puzzle.

use memchr::memchr2;

use super::field::{self, Role};
use super::layout::Layout;
use super::{Fault, Record, plain};

impl<'a> Record<'a> {
    /// Reads the stored answer into `cells`, one for each cell of the grid. `Fault::NoField` says
    /// that there is none.
    #[inline(always)]
    pub fn stored(self, cells: &mut [u8]) -> Result<(), Fault> {
        if self.slot().is_ok()
            && let (Some(symbols), Ok(grid)) = (self.plain_answer(), cells.try_into())
            && plain::decode(symbols, grid)
        {
            return Ok(());
        }
        match self.dialect().field(self.text(), Role::Stored)? {
            [] | b"null" => Err(Fault::NoField),
            stored => field::decode(stored, &self.dialect().alphabet, cells),
        }
    }

    /// The fast path: 81 symbols in a CSV row that has a puzzle, and no quotes before them.
    #[inline(always)]
    fn plain_answer(self) -> Option<&'a [u8; 81]> {
        let (dialect, mut rest) = (self.dialect(), self.text());
        let Layout::Csv(csv) = &dialect.layout else { return None };
        for column in 0..csv.stored.filter(|_| dialect.alphabet.is_decimal())? {
            // An unquoted puzzle that was read has no delimiter among its first 81 bytes.
            let is_puzzle = column == csv.puzzle && matches!(rest, [b'.'..=b'9', ..]);
            let end = if is_puzzle { 81 } else { memchr2(csv.delimiter, b'"', rest)? };
            rest = rest.get(end..)?.strip_prefix(&[csv.delimiter])?;
        }
        match rest.split_first_chunk()? {
            (symbols, [] | [b'\n'] | [b'\r', b'\n']) => Some(symbols),
            (symbols, [next, ..]) => (*next == csv.delimiter).then_some(symbols),
        }
    }
}
