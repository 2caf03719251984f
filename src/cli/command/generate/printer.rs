//! Generated puzzles as text, as Parquet rows, or as the grids of an array.

use std::io::{self, Write};

use crate::cli::run::{Part, Plan};
use crate::grid::Shape;
use crate::input::Alphabet;
use crate::ops::Verdict;
use crate::ops::generate::Generated;
use crate::output::{Cell, ColumnType, Encoding, Origin, RowWriter};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Style {
    /// The puzzle alone, with dots for blanks
    #[default]
    Line,
    /// The puzzle, a comma, and its solution
    Pair,
    /// Columns: puzzle, solution, clues; and score, level, technique if a rating is asked for
    Csv,
    /// A JSON object a line, with the same keys as csv
    Jsonl,
}

/// The columns of csv, jsonl and Parquet, in the order of [`cells`].
pub(super) fn columns(is_rated: bool) -> Vec<(String, ColumnType)> {
    use ColumnType::{Float, Grid, Integer, Text};
    let rating = [("score", Float), ("level", Text), ("technique", Text)];
    let all = [("puzzle", Grid), ("solution", Grid), ("clues", Integer)].into_iter();
    all.chain(rating.into_iter().filter(|_| is_rated)).map(|(name, it)| (name.into(), it)).collect()
}

/// `grids` is the text of the puzzle, and then that of its solution.
fn cells<'a>(generated: &'a Generated, grids: &'a [u8]) -> impl Iterator<Item = Cell<'a>> {
    let rating = generated.rating.iter().flat_map(|it| {
        let [level, technique] = [it.level().name(), it.technique()].map(str::as_bytes);
        [Cell::Float(it.score()), Cell::Text(level), Cell::Text(technique)]
    });
    let clues = Cell::Integer(generated.clues() as i64);
    grids.chunks(generated.puzzle.len()).map(Cell::Text).chain([clues]).chain(rating)
}

pub(super) struct Printer<'a> {
    pub style: Style,
    pub shape: Shape,
    /// The plan, whose `extras` are the [`columns`].
    pub plan: &'a Plan,
}

impl Printer<'_> {
    /// What comes before the puzzles. Only the start of the whole output has a header.
    pub fn opening(&self, is_start: bool) -> Part {
        let mut part = self.print(vec![]);
        if is_start && self.style == Style::Csv && self.plan.encoding.is_text() {
            let names: Vec<_> = self.plan.extras.iter().map(|(name, _)| name.as_str()).collect();
            part.text = (names.join(",") + "\n").into();
        }
        part
    }

    /// Formats the puzzles, and adds their clues to the part's sum 0.
    pub fn print(&self, puzzles: Vec<Generated>) -> Part {
        let origin = Some(Origin { shape: self.shape, file: None, rows: None });
        let (mut part, mut grids) = (Part { origin, ..Part::default() }, Vec::new());
        let alphabet = Alphabet::standard(self.shape.side());
        for generated in puzzles {
            part.totals.count(Verdict::Done, None);
            part.totals.add_to_sum(0, generated.clues() as u64);
            grids.clear();
            alphabet.encode(&generated.puzzle, &mut grids);
            alphabet.encode(&generated.solution, &mut grids);
            let (cells, out) = (cells(&generated, &grids), &mut part.text);
            match self.plan.encoding {
                Encoding::Npy => out.extend_from_slice(&generated.puzzle),
                Encoding::Parquet => {
                    let mut row = RowWriter(out);
                    cells.for_each(|cell| row.push(cell));
                }
                _ => self.write_line(cells, out).expect("a vector takes all that is written to it"),
            }
        }
        part
    }

    /// Every text is a grid or a name of our own, so none needs escaping.
    fn write_line<'a>(
        &self,
        cells: impl Iterator<Item = Cell<'a>>,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let (count, open, quote, close) = match self.style {
            Style::Line => (1, "", "", ""),
            Style::Pair => (2, "", "", ""),
            Style::Csv => (usize::MAX, "", "", ""),
            Style::Jsonl => (usize::MAX, "{", "\"", "}"),
        };
        for (index, ((name, _), cell)) in self.plan.extras.iter().zip(cells).take(count).enumerate()
        {
            out.write_all(if index == 0 { open.as_bytes() } else { b"," })?;
            if self.style == Style::Jsonl {
                write!(out, "\"{name}\":")?;
            }
            match cell {
                Cell::Text(text) => out.extend([quote.as_bytes(), text, quote.as_bytes()].concat()),
                Cell::Integer(number) => write!(out, "{number}")?,
                Cell::Float(score) => write!(out, "{score:.1}")?,
                Cell::Null | Cell::Boolean(_) => unreachable!("no column has such cells"),
            }
        }
        writeln!(out, "{close}")
    }
}
