//! Where a grid starts and ends among the lines of a text.
//!
//! Rows come in runs, between gaps and titles. Lines are named by their index, from 0.

use super::Blocks;
use crate::grid::text::{Alphabet, Likeness, Line, RowStyle, UNWRITTEN, judge};
use crate::input::text::line::{line_length, trim};
use crate::input::text::prose::is_missing_value;

/// The lines at the start of a text, classified as they are asked for.
pub(super) struct Scan<'a> {
    blocks: &'a Blocks,
    text: &'a [u8],
    newline: u8,
    ended: bool,
    alphabet: &'a Alphabet,
    /// The kind of each line so far, and where it ends.
    lines: Vec<(Line, usize)>,
    /// Whether a line was asked for that the text does not have.
    ran_out: bool,
}

/// Some rows, with perhaps rules among them.
#[derive(Clone, Copy)]
pub(super) struct RowRun {
    rows: usize,
    /// The line after the last row.
    pub end: usize,
}

impl<'a> Scan<'a> {
    pub fn new(
        blocks: &'a Blocks,
        text: &'a [u8],
        newline: u8,
        ended: bool,
        alphabet: &'a Alphabet,
    ) -> Scan<'a> {
        let lines = Vec::with_capacity(2 * alphabet.side());
        Scan { blocks, text, newline, ended, alphabet, lines, ran_out: false }
    }

    /// Whether the answers so far might change once more of the text has come.
    pub fn needs_more_text(&self) -> bool {
        self.ran_out && !self.ended
    }

    pub fn kind(&mut self, index: usize) -> Option<Line> {
        while self.lines.len() <= index {
            let start = self.start_of(self.lines.len());
            let length = line_length(&self.text[start..], self.newline, self.ended);
            self.ran_out |= length.is_none();
            let end = start + length?;
            self.lines.push((self.blocks.classify(&self.text[start..end], self.alphabet), end));
        }
        Some(self.lines[index].0)
    }

    /// The offset of a line, all those before which have been looked at.
    pub fn start_of(&self, index: usize) -> usize {
        index.checked_sub(1).map_or(0, |last| self.lines[last].1)
    }

    fn line(&self, index: usize) -> &'a [u8] {
        &self.text[self.start_of(index)..self.lines[index].1]
    }

    fn style(&self, index: usize) -> RowStyle {
        RowStyle::of(self.line(index), self.alphabet.side())
    }

    /// The first line from `index` on that is not to be skipped.
    fn skip(&mut self, mut index: usize, is_skipped: impl Fn(Line) -> bool) -> usize {
        while self.kind(index).is_some_and(&is_skipped) {
            index += 1;
        }
        index
    }

    /// The number of titles and rules with which the text starts.
    pub fn heading(&mut self) -> usize {
        let is_heading = |kind| matches!(kind, Line::Title | Line::Fragment | Line::Rule);
        let mut index = self.skip(0, is_heading);
        while self.is_title_with_digits(index) {
            index = self.skip(index + 1, is_heading);
        }
        index
    }

    /// Whether a line that passes for a row or a record is a title. See [`RowStyle`].
    fn is_title_with_digits(&mut self, title: usize) -> bool {
        let is_doubtful = match self.kind(title) {
            Some(Line::Row(blank)) => blank != Some(UNWRITTEN),
            Some(Line::Whole) => {
                let line = trim(self.line(title));
                line.len() < 3 * self.alphabet.side().pow(2) / 4
                    && judge(line, self.alphabet) == Likeness::Other
                    && !is_missing_value(line)
            }
            _ => false,
        };
        if !is_doubtful {
            return false;
        }
        let mut next = title;
        for _ in 0..RowStyle::MAX_TITLES {
            next = self.skip(next + 1, |kind| !matches!(kind, Line::Row(_) | Line::Whole));
            if !matches!(self.kind(next), Some(Line::Row(_)))
                || self.style(next) == self.style(title)
            {
                break;
            } else if self.starts_even_grid(next) {
                return true;
            }
        }
        false
    }

    /// Whether a grid's worth of rows, and no more, are written as this one is.
    fn starts_even_grid(&mut self, mut row: usize) -> bool {
        let (style, mut rows) = (self.style(row), 0);
        while rows <= self.alphabet.side()
            && matches!(self.kind(row), Some(Line::Row(_)))
            && self.style(row) == style
        {
            rows += 1;
            row = self.skip(row + 1, |kind| kind == Line::Rule);
        }
        rows == self.alphabet.side()
    }

    /// The line after the grid that starts with the row `first`.
    ///
    /// A grid is its first run, and those that follow for as long as they bring it nearer to its
    /// height. So a lost or an extra row spoils one grid only.
    pub fn end_of_grid(&mut self, first: usize) -> usize {
        let height = self.height();
        let mut grid = self.run(first, if self.blocks.are_apart { 2 * height } else { height });
        if grid.rows == 2 * height {
            // Two grids that touch.
            grid = self.run(first, height);
        }
        while grid.rows < height
            && let Some(longer) = self.with_next_run(grid)
        {
            grid = longer;
        }
        let is_framed = self.lines[..first].iter().any(|&(kind, _)| kind == Line::Rule);
        grid.end + usize::from(is_framed && self.kind(grid.end) == Some(Line::Rule))
    }

    fn height(&self) -> usize {
        self.alphabet.side() + self.blocks.spacers
    }

    /// The run that starts with the row `first`, but no more than `most` rows of it.
    pub fn run(&mut self, first: usize, most: usize) -> RowRun {
        let mut run = RowRun { rows: 0, end: first };
        while run.rows < most {
            let next = self.skip(run.end, |kind| kind == Line::Rule);
            match self.kind(next) {
                Some(Line::Row(_)) => {}
                // Within a grid, a few cells are what is left of a row. After it, they are a title.
                Some(Line::Fragment) if run.rows < self.height() => {}
                _ => break,
            }
            run = RowRun { rows: run.rows + 1, end: next + 1 };
        }
        run
    }

    /// A `grid` that lacks rows, joined to the next run, if that is likely a part of it.
    fn with_next_run(&mut self, grid: RowRun) -> Option<RowRun> {
        let height = self.height();
        let start = self.skip(grid.end, |kind| !matches!(kind, Line::Row(_) | Line::Whole));
        if self.kind(start)? == Line::Whole {
            return None;
        }
        // Each title between the two may be a row that was garbled.
        let is_title = |(kind, _): &&(Line, usize)| matches!(kind, Line::Title | Line::Fragment);
        let garbled = self.lines[grid.end..start].iter().filter(is_title).count();
        let next = self.run(start, height);
        let rows = grid.rows + garbled + next.rows;
        let is_nearer = rows <= height
            || garbled == 0 && next.rows < height && rows - height < height - grid.rows;
        is_nearer.then_some(RowRun { rows, end: next.end })
    }
}
