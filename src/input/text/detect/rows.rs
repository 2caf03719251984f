//! Recognising blocks.

use super::hints::{DetectError, Undecided};
use super::sample::{Finding, Sample, most_common};
use crate::grid::Shape;
use crate::input::text::layout::Layout;
use crate::input::text::layout::blocks::{Blocks, is_numeric, is_rule, symbols, width};
use crate::input::text::layout::csv::{DELIMITERS, fields};
use crate::input::text::layout::lines::words;
use crate::input::text::line::{integer, trim};

impl<'a> Sample<'a> {
    /// Blocks, if the lines look more like rows than like puzzles of `length`.
    pub(super) fn blocks(&self, length: Option<usize>) -> Result<Option<Finding<'a>>, Undecided> {
        if let Some(finding) = self.table() {
            return Ok(Some(finding));
        }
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
        Ok(Some(self.drawn(side, &rows, side, None)))
    }

    /// One grid copied from a web page or a spreadsheet, with its blanks empty. With more than one,
    /// there would be no telling an empty row of a grid from a gap between grids.
    fn table(&self) -> Option<Finding<'a>> {
        let first =
            self.lines.iter().take(2).find(|line| words(line).all(|word| word.len() <= 2))?;
        let delimiter = DELIMITERS.into_iter().find(|delimiter| first.contains(delimiter))?;
        let side = fields(first, delimiter).count();
        let lines = self.text.split(|&byte| byte == self.newline);
        let rows: Vec<_> = lines.filter(|line| line.contains(&delimiter)).take(side + 1).collect();
        let cells = || rows.iter().flat_map(|row| fields(row, delimiter));
        let is_grid = self.complete
            && self.alphabets.allows(side)
            && rows.len() == side
            && cells().count() == side * side;
        (is_grid && cells().all(|cell| cell.len() <= 2) && cells().any(<[u8]>::is_empty))
            .then(|| self.drawn(side, &rows, side, Some(delimiter)))
    }

    /// Puzzles that are drawn in one line each, with separators between their rows or cells.
    pub(super) fn spread_out(&self) -> Option<Finding<'a>> {
        let side_of = |line: &[u8]| {
            let side = width(line).isqrt();
            (side > 5 && side * side == width(line) && self.is_drawn_in(line, side)).then_some(side)
        };
        let side = most_common(self.lines.iter().filter_map(|line| side_of(line)))?;
        let grids: Vec<_> =
            self.lines.iter().copied().filter(|line| side_of(line) == Some(side)).collect();
        Some(self.drawn(side, &grids, 1, None))
    }

    /// Blocks with this side, given some of their `lines`, of which a puzzle takes `height`.
    fn drawn(
        &self,
        side: usize,
        lines: &[&[u8]],
        height: usize,
        delimiter: Option<u8>,
    ) -> Finding<'a> {
        let shape = self.hints.shape.or(Shape::with_side(side)).unwrap_or(Shape::CLASSIC);
        let dashes = lines.iter().any(|line| line.contains(&b'-'));
        let spell = |lines: &[&[u8]]| lines.iter().flat_map(|line| symbols(line)).collect();
        let is_numeric = lines.iter().any(|line| is_numeric(line));
        let first = trim(self.lines[0]);
        Finding {
            layout: Layout::Blocks(Blocks { shape, dashes, delimiter }),
            length: shape.cells(),
            grids: if is_numeric {
                vec![]
            } else {
                lines.chunks_exact(height).map(spell).collect()
            },
            header: None,
            preamble: usize::from(integer(first).is_some() && first.len() + 1 < side),
        }
    }

    fn is_drawn_in(&self, line: &[u8], side: usize) -> bool {
        let is_spelt = || self.alphabets.spells(&symbols(line).collect::<Vec<_>>(), side);
        self.alphabets.allows(side) && !is_rule(line) && (is_numeric(line) || is_spelt())
    }

    /// The side of the grid of which a line could be a row.
    fn row_width(&self, line: &[u8]) -> Option<usize> {
        Some(width(line)).filter(|&side| self.is_drawn_in(line, side))
    }

    /// A 4x4 or 5x5 puzzle is as long as a row of a larger grid, but no row repeats a digit.
    fn is_surely_puzzle(&self, line: &[u8]) -> bool {
        let repeats = |word: &[u8]| {
            let is_digit = |symbol: u8| symbol.is_ascii_alphanumeric() && symbol != b'0';
            (0..word.len()).any(|at| is_digit(word[at]) && word[..at].contains(&word[at]))
        };
        words(line).any(|word| self.alphabets.grid_length(word).is_some() && repeats(word))
    }
}
