//! Recognising the layouts that have a record a line, and finding the puzzle's field.

use super::grids::is_damaged;
use super::hints::{Column, DetectError, Undecided};
use super::sample::{Finding, SAMPLE, Sample, most_common};
use crate::grid::text::MARKS;
use crate::input::text::field::{Role, has_blanks};
use crate::input::text::layout::Layout;
use crate::input::text::layout::csv::{Csv, DELIMITERS, fields};
use crate::input::text::layout::jsonl::Jsonl;
use crate::input::text::layout::lines::{Lines, Place, words};
use crate::input::text::line::{integer, position, trim};

impl<'a> Sample<'a> {
    pub(super) fn json(&self) -> Result<Option<Finding<'a>>, Undecided> {
        let mut start =
            self.lines.iter().take(2).flat_map(|line| trim(line)).filter(|&&b| b != b' ');
        let is_array = [start.next(), start.next()] == [Some(&b'['), Some(&b'{')];
        if is_array || self.lines.first().is_some_and(|line| trim(line) == b"{") {
            return Err(DetectError::JsonDocument.into());
        }
        if !self.lines.iter().take(2).any(|line| trim(line).starts_with(b"{")) {
            return Ok(None);
        }
        let key = match &self.hints.column {
            Some(Column::Name(name)) => Some(name.clone()),
            Some(Column::Index(index)) => Some((index + 1).to_string()),
            None => None,
        };
        let jsonl = Jsonl { key };
        let puzzles = self.lines.iter().filter_map(|line| jsonl.field(line, Role::Puzzle).ok());
        Ok(Some(self.finding(puzzles.collect(), Layout::Jsonl(jsonl), None, 0)))
    }

    /// CSV whose header, before any puzzle, has the name of the puzzles' column.
    pub(super) fn named_columns(&self) -> Result<Option<Finding<'a>>, Undecided> {
        let candidates = self.lines.iter().take_while(|line| self.length_in(line).is_none());
        for (index, &header) in candidates.enumerate() {
            let delimiter = delimiter_of(header);
            let names: Vec<_> = fields(header, delimiter).collect();
            let Some(puzzle) = self.puzzle_column(&names)? else { continue };
            let stored = column_named(&names, &Role::Stored.names()).filter(|&c| c != puzzle);
            let csv = Csv { delimiter, puzzle, stored };
            let puzzles = self.column(&csv, index + 1);
            if puzzles.iter().any(|field| self.alphabets.grid_length(field).is_some()) {
                return Ok(Some(self.finding(puzzles, Layout::Csv(csv), Some(header), index + 1)));
            } else if !self.complete {
                return Err(Undecided::Wait);
            } else if self.hints.column.is_some() || self.is_only_table(&names, index) {
                return Ok(Some(self.finding(puzzles, Layout::Csv(csv), Some(header), index + 1)));
            }
        }
        Ok(None)
    }

    /// Whether a header with no puzzle in its column is one all the same, and not a title such as
    /// `Puzzle` over something else.
    fn is_only_table(&self, names: &[&[u8]], index: usize) -> bool {
        index + 1 == self.lines.len() || names.len() > 1 && self.common_length().is_none()
    }

    fn puzzle_column(&self, names: &[&[u8]]) -> Result<Option<usize>, DetectError> {
        let usual = column_named(names, &Role::Puzzle.names());
        let column = match &self.hints.column {
            Some(Column::Index(index)) => return Ok(usual.map(|_| *index)),
            Some(Column::Name(name)) => column_named(names, &[name.trim()]),
            None => usual,
        };
        let Some(first) = column else { return Ok(None) };
        match (first + 1..names.len()).find(|&c| names[c].eq_ignore_ascii_case(names[first])) {
            Some(second) => Err(DetectError::Columns(first + 1, second + 1)),
            None => Ok(column),
        }
    }

    /// Puzzles of `length`, with no name to say where: CSV, or else words in lines.
    pub(super) fn unnamed_fields(&self, length: usize) -> Result<Finding<'a>, Undecided> {
        let first = self.lines.iter().position(|line| self.length_in(line) == Some(length));
        let preamble = self.preamble(first, length);
        let model = first.map_or(&[][..], |first| self.lines[first]);
        if let Some(first) = first
            && let Some(finding) = self.unnamed_columns(first, length)?
        {
            return Ok(finding);
        }
        let grids: Vec<_> = words(model).filter(|word| word.len() == length).collect();
        let grid = grids.iter().position(|grid| has_blanks(grid)).unwrap_or(0);
        let place = match &self.hints.column {
            Some(Column::Index(index)) => Place::Word(*index),
            _ if words(model).next() == grids.get(grid).copied() => Place::Word(0),
            _ => Place::Grid { index: grid, paired: grids.len() > 1 },
        };
        let lines = Lines { place, separator: separator_in(model) };
        let puzzle = |line: &&'a [u8]| lines.field(line, Role::Puzzle, length, length).ok();
        let puzzles = self.lines[preamble..].iter().filter_map(puzzle).collect();
        Ok(Finding { length, ..self.finding(puzzles, Layout::Lines(lines), None, preamble) })
    }

    /// How many lines are a title and a count. Neither is nearly a puzzle, and a title needs a
    /// puzzle somewhere after it.
    fn preamble(&self, first: Option<usize>, length: usize) -> usize {
        let is_count = |line: &[u8]| integer(trim(line)).is_some() && !is_damaged(line, length);
        match (first, &self.lines[..first.unwrap_or(self.lines.len())]) {
            (None, [count]) if trim(count) == b"0" => 1,
            (None, _) | (_, []) => 0,
            (_, [title, ..]) if is_damaged(title, length) => 0,
            (_, [title, count, ..]) if !is_count(title) && is_count(count) => 2,
            _ => 1,
        }
    }

    /// CSV, judged by the first line that holds a puzzle.
    fn unnamed_columns(
        &self,
        first: usize,
        length: usize,
    ) -> Result<Option<Finding<'a>>, DetectError> {
        let model = self.lines[first];
        let holds_grid = |field: &[u8]| self.alphabets.grid_length(field) == Some(length);
        let splits = |&delimiter: &u8| fields(model, delimiter).any(holds_grid);
        let mut delimiters = [delimiter_of(model)].into_iter().chain(DELIMITERS);
        let Some(delimiter) = delimiters.find(splits) else { return Ok(None) };
        let row: Vec<_> = fields(model, delimiter).collect();
        let is_header = |line: &&[u8]| {
            row.len() > 1
                && fields(line, delimiter).count() == row.len()
                && !is_damaged(line, length)
        };
        let header = self.lines[..first].iter().rposition(is_header);
        // Lists from forums mix their separators, so a tail after the puzzle makes no table.
        let is_table = header.is_some() || model.contains(&b'"') || !holds_grid(row[0]);
        if !is_table && (delimiter != b',' || row.len() == 1) {
            return Ok(None);
        }
        let grids: Vec<_> = (0..row.len()).filter(|&column| holds_grid(row[column])).collect();
        let unfilled: Vec<_> = grids.iter().copied().filter(|&c| has_blanks(row[c])).collect();
        let puzzle = match (&self.hints.column, &unfilled[..]) {
            (Some(Column::Index(index)), _) => *index,
            (_, [a, b, ..]) if header.is_some() => return Err(DetectError::Columns(a + 1, b + 1)),
            _ => *unfilled.first().unwrap_or(&grids[0]),
        };
        let cells = if length == MARKS { 81 } else { length };
        let names: Vec<_> =
            header.iter().flat_map(|&at| fields(self.lines[at], delimiter)).collect();
        let stored = column_named(&names, &Role::Stored.names())
            .filter(|&column| column != puzzle)
            .or((0..row.len()).find(|&column| column != puzzle && row[column].len() == cells))
            .or((row.len() == 2 && puzzle == 0 && header.is_none()).then_some(1));
        let csv = Csv { delimiter, puzzle, stored };
        let preamble = header.map_or_else(|| self.preamble(Some(first), length), |at| at + 1);
        let (puzzles, header) = (self.column(&csv, preamble), header.map(|at| self.lines[at]));
        Ok(Some(self.finding(puzzles, Layout::Csv(csv), header, preamble)))
    }

    /// The puzzles' fields in the first records after `preamble` lines.
    fn column(&self, csv: &Csv, preamble: usize) -> Vec<&'a [u8]> {
        let start = self.lines[..preamble].last().map_or(0, |line| position(self.text, line).end);
        let mut rest = &self.text[start..];
        let pieces = std::iter::from_fn(|| {
            let piece =
                csv.piece(rest, self.newline, self.complete, self.alphabets.usual_length())?;
            let text = rest.split_off(..piece.bytes)?;
            Some(piece.record.and_then(|_| csv.field(text, Role::Puzzle).ok()))
        });
        pieces.flatten().take(SAMPLE).collect()
    }

    fn finding(
        &self,
        puzzles: Vec<&[u8]>,
        layout: Layout,
        header: Option<&'a [u8]>,
        preamble: usize,
    ) -> Finding<'a> {
        let lengths = puzzles.iter().filter_map(|field| self.alphabets.grid_length(field));
        let length = most_common(lengths).unwrap_or(self.alphabets.usual_length());
        let spelt = puzzles.iter().filter(|field| {
            field.len() == length && !self.alphabets.is_numeric(field, length.isqrt().min(25))
        });
        Finding { layout, length, grids: spelt.map(|f| f.to_vec()).collect(), header, preamble }
    }
}

/// The delimiter that makes the most fields of a line.
fn delimiter_of(line: &[u8]) -> u8 {
    let most = DELIMITERS.into_iter().rev().max_by_key(|&d| fields(line, d).count());
    most.unwrap_or(b',')
}

/// The column that has the earliest of the `wanted` names, in any case.
fn column_named(names: &[&[u8]], wanted: &[&str]) -> Option<usize> {
    let find = |wanted: &&str| names.iter().position(|n| n.eq_ignore_ascii_case(wanted.as_bytes()));
    wanted.iter().find_map(find)
}

/// The first separator between the words of a line, or else a comma.
fn separator_in(line: &[u8]) -> u8 {
    trim(line).iter().copied().find(|byte| b" \t,;:|".contains(byte)).unwrap_or(b',')
}
