//! Recognising blocks.

use super::{DetectError, Finding, Sample, Undecided, most_common};
use crate::format::layout::Layout;
use crate::format::layout::blocks::{Blocks, is_numeric, is_rule, symbols, width};
use crate::format::layout::lines::words;
use crate::format::text::{integer, trim};
use crate::grid::Shape;

impl<'a> Sample<'a> {
    /// Blocks, if the lines look more like rows than like puzzles of `length`.
    pub(super) fn blocks(&self, length: Option<usize>) -> Result<Option<Finding<'a>>, Undecided> {
        let Some(side) = most_common(self.lines.iter().filter_map(|line| self.row_width(line)))
        else {
            return Ok(None);
        };
        let is_row = |line: &&[u8]| self.row_width(line) == Some(side);
        let rows: Vec<&[u8]> = self.lines.iter().copied().filter(is_row).collect();
        let for_rows = rows.iter().filter(|row| self.length_in(row).is_none()).count();
        let for_puzzles = self.lines.iter().filter(|line| self.is_surely_puzzle(line)).count();
        if for_puzzles > 0 && for_puzzles >= for_rows {
            return Ok(None);
        } else if rows.len() < side && !self.complete {
            return Err(Undecided::Wait);
        } else if length.is_some() && for_rows == 0 && rows.len() >= side {
            return Err(DetectError::Size(side.isqrt(), side).into());
        } else if for_rows == 0 || 2 * rows.len() <= side {
            return Ok(None);
        }
        let shape = self.hints.shape.or(Shape::with_side(side)).unwrap_or(Shape::CLASSIC);
        let dashes = rows.iter().any(|row| row.contains(&b'-'));
        let spell = |rows: &[&[u8]]| rows.iter().flat_map(|row| symbols(row)).collect();
        let is_numeric = rows.iter().any(|row| is_numeric(row));
        let first = trim(self.lines[0]);
        Ok(Some(Finding {
            layout: Layout::Blocks(Blocks { shape, dashes }),
            length: shape.cells(),
            grids: if is_numeric { vec![] } else { rows.chunks_exact(side).map(spell).collect() },
            header: None,
            preamble: usize::from(integer(first).is_some() && first.len() + 1 < side),
        }))
    }

    /// The side of the grid of which a line could be a row.
    fn row_width(&self, line: &[u8]) -> Option<usize> {
        let side = Some(width(line)).filter(|&side| self.speller.allows(side) && !is_rule(line))?;
        let is_spelt = || self.speller.spells(&symbols(line).collect::<Vec<_>>(), side);
        (is_numeric(line) || is_spelt()).then_some(side)
    }

    /// A 4x4 or 5x5 puzzle is as long as a row of a larger grid, but no row repeats a digit.
    fn is_surely_puzzle(&self, line: &[u8]) -> bool {
        let repeats = |word: &[u8]| {
            let is_digit = |symbol: u8| symbol.is_ascii_alphanumeric() && symbol != b'0';
            (0..word.len()).any(|at| is_digit(word[at]) && word[..at].contains(&word[at]))
        };
        words(line).any(|word| self.speller.grid_length(word).is_some() && repeats(word))
    }
}
