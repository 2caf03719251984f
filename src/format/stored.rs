//! The fast path to a stored answer: 9x9 digits and dots in a CSV row with no quotes before them.

use memchr::memchr2;

use super::layout::Layout;
use super::{Fault, Record, plain};

impl<'a> Record<'a> {
    /// As [`stored`](Record::stored), for commands that read every answer. The record must not be
    /// malformed.
    #[inline(always)]
    pub fn stored_quickly(self, cells: &mut [u8]) -> Result<(), Fault> {
        if let (Some(symbols), Ok(grid)) = (self.plain_answer(), cells.try_into())
            && plain::decode(symbols, grid)
        {
            return Ok(());
        }
        self.stored(cells)
    }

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
