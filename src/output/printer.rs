//! The formats, and the choice among them.

use std::path::Path;

use anyhow::{bail, ensure};

#[cfg(feature = "parquet")]
use super::parquet::BatchBuilder;
use super::puzzle::TypedPuzzle;
use super::{Answer, Draft, Encoding, ResultColumn, Schema, Value, ValueType, grid, keep, text};
use crate::grid::{Puzzle, Shape};
use crate::input::text::Dialect;
use crate::input::text::rewrite::{FieldSyntax, Moved, write_integers};
use crate::input::{Alphabet, Chunk, Record};

/// How results are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// The answer alone, in the input's alphabet
    Line,
    /// The puzzle on one line, a comma, and the answer
    Pair,
    /// The source record, with the answer added
    Keep,
    /// Columns: line, puzzle, status, answer, guesses, and any of the command's own
    Csv,
    /// A JSON object a line, with the same keys as csv
    Jsonl,
    /// The puzzle and the answer drawn side by side
    Grid,
    /// N rows of N integers
    Numbers,
    /// The header and the source records, for the commands that filter or rewrite them.
    #[value(skip)]
    Records,
    /// Any text for a record, which the command writes itself.
    #[value(skip)]
    Custom,
}

/// Writes one command's results in one format.
pub(crate) struct Printer {
    pub format: Format,
    pub encoding: Encoding,
    /// The format that the output's name asks for, if any.
    named: Option<Format>,
    schema: Schema,
    /// The columns that follow those of the source, or that stand alone if it is not printed.
    pub(super) columns: Vec<ResultColumn>,
}

impl Printer {
    /// For an output with this name, which decides the format if none is given. It fails if the
    /// results cannot take the form that the name asks for.
    pub fn new(schema: Schema, format: Option<Format>, path: &Path) -> anyhow::Result<Printer> {
        let encoding = Encoding::of(path)?;
        let named = Format::named_by(path);
        let (format, named) = match format {
            Some(format) => (format, named.unwrap_or(None)),
            None => named.map(|named| (named.unwrap_or(Format::Line), named))?,
        };
        ensure!(
            encoding != Encoding::Npy
                || format == Format::Records
                || schema.answer.value_type == ValueType::Grid,
            "an array holds grids, and these answers are none; write .parquet or text"
        );
        let columns = match format {
            Format::Records => Vec::new(),
            Format::Keep => schema.kept_columns(true),
            _ => schema.result_columns(!encoding.is_text()),
        };
        Ok(Printer { format, encoding, named, schema, columns })
    }

    /// For rows that answer no records, and so have just these columns. The first is a puzzle, and
    /// the second its solution. See [`Printer::print_row`].
    pub fn of_rows(
        columns: Vec<ResultColumn>,
        format: Option<Format>,
        path: &Path,
    ) -> anyhow::Result<Printer> {
        let schema = Schema::new(columns[0].name, ValueType::Grid);
        Ok(Printer { columns, ..Printer::new(schema, format, path)? })
    }

    /// Fails if the records of a file in `dialect` cannot be written in this way.
    pub fn accept(&self, dialect: &Dialect) -> anyhow::Result<()> {
        match (self.format, self.named, dialect.syntax()) {
            (Format::Keep, _, FieldSyntax::None) => {
                bail!("--format keep needs a record a line, not rows of cells; try --format pair")
            }
            (Format::Records, ..) if self.encoding == Encoding::Npy && dialect.marks => {
                bail!("an array cannot hold pencil marks")
            }
            (Format::Records, Some(Format::Jsonl), FieldSyntax::Json) => Ok(()),
            (Format::Records, Some(Format::Jsonl), _)
            | (Format::Records, Some(Format::Csv), FieldSyntax::Json | FieldSyntax::None) => bail!(
                "these records are printed as they are, which is not what the output's name says; \
                 end it in .txt or .parquet"
            ),
            _ => Ok(()),
        }
    }

    /// Whether the output has the source records, with all their fields.
    pub fn prints_source(&self) -> bool {
        matches!(self.format, Format::Keep | Format::Records) && self.encoding != Encoding::Npy
    }

    /// Whether the output has all of the schema's extra columns.
    pub fn prints_extras(&self) -> bool {
        match self.encoding {
            Encoding::Npy => false,
            text if text.is_text() => matches!(self.format, Format::Csv | Format::Jsonl),
            _ => !self.prints_source(),
        }
    }

    /// Whether each record gives exactly one line, after any header.
    pub fn has_a_line_for_each_record(&self) -> bool {
        use Format::{Csv, Jsonl, Line, Pair};
        !self.schema.is_list && matches!(self.format, Line | Pair | Csv | Jsonl)
    }

    /// What comes before the results of a file in `dialect`, or before rows that answer no records.
    pub fn header(&self, dialect: Option<&Dialect>) -> Vec<u8> {
        match (self.format, dialect) {
            _ if !self.encoding.is_text() => Vec::new(),
            (Format::Csv, _) => text::csv_header(&self.columns),
            (Format::Keep, Some(dialect)) => keep::header(dialect, Some(&self.schema)),
            (Format::Records, Some(dialect)) => keep::header(dialect, None),
            _ => Vec::new(),
        }
    }

    /// An empty draft for about so many `rows` about grids of one shape, which come from `chunk` if
    /// they answer records. It uses the memory of `buffer`.
    #[cfg_attr(not(feature = "parquet"), expect(unused_variables))]
    pub fn draft(
        &self,
        shape: Shape,
        chunk: Option<&Chunk>,
        rows: usize,
        buffer: Vec<u8>,
    ) -> Draft {
        Draft {
            bytes: buffer,
            array_shape: (self.encoding == Encoding::Npy).then_some(shape),
            #[cfg(feature = "parquet")]
            table: (self.encoding == Encoding::Parquet).then(|| {
                let source = chunk.filter(|_| self.prints_source());
                Box::new(BatchBuilder::new(source, &self.columns, rows, shape))
            }),
            ..Draft::default()
        }
    }

    /// Appends the result for one record.
    #[inline(always)]
    pub fn print(&self, record: Record<'_>, answer: Answer<'_>, draft: &mut Draft) {
        if self.format == Format::Line && self.encoding.is_text() {
            // Inlined, the usual format never has to put its arguments in memory.
            line(answer, &record.dialect().alphabet, &mut draft.bytes);
        } else {
            self.print_any(record, answer, draft);
        }
    }

    fn print_any(&self, record: Record<'_>, answer: Answer<'_>, draft: &mut Draft) {
        let (alphabet, out) = (&record.dialect().alphabet, &mut draft.bytes);
        #[cfg(feature = "parquet")]
        if let Some(table) = &mut draft.table {
            return match self.format {
                Format::Records => table.push(Some((record, None)), [].into_iter(), alphabet),
                Format::Keep => {
                    table.push(Some((record, None)), self.schema.kept_values(answer), alphabet)
                }
                _ => {
                    let puzzle = TypedPuzzle::of(record);
                    let at_limit = self.schema.is_count().then(|| answer.at_limit());
                    table.push(None, self.result(record, &puzzle, answer).chain(at_limit), alphabet)
                }
            };
        }
        let puzzle = record.slot().ok().map(|_| record.puzzle());
        if let Some(shape) = draft.array_shape {
            return match (self.format, puzzle, answer.value) {
                (Format::Records, Some(Puzzle { givens: cells, .. }), _)
                | (_, _, Value::Grid(cells)) => out.extend_from_slice(cells),
                _ => out.resize(out.len() + shape.cells(), 0),
            };
        }
        match (self.format, puzzle, answer.value) {
            (Format::Pair, ..) => pair(&TypedPuzzle::of(record), answer, alphabet, out),
            (Format::Keep, ..) => keep::record(record, &self.schema, answer, draft),
            (Format::Csv, ..) => {
                text::csv_row(self.result(record, &TypedPuzzle::of(record), answer), alphabet, out);
            }
            (Format::Jsonl, ..) => {
                let puzzle = TypedPuzzle::of(record);
                text::json_row(&self.columns, self.result(record, &puzzle, answer), alphabet, out);
            }
            (Format::Grid, Some(puzzle), _) => {
                grid::drawn(puzzle, Some(answer), alphabet, &mut draft.frames, out);
            }
            (Format::Grid, None, _) => {
                line(answer, alphabet, out);
                out.push(b'\n');
            }
            (Format::Numbers, _, Value::Grid(cells)) => {
                write_integers(Puzzle::new(record.shape(), cells), out);
            }
            (Format::Records, ..) => record.dialect().copy(record.text(), out),
            (Format::Line | Format::Numbers | Format::Custom, ..) => line(answer, alphabet, out),
        }
    }

    /// The values of the schema's result columns.
    #[inline(always)]
    fn result<'a>(
        &self,
        record: Record<'_>,
        puzzle: &'a TypedPuzzle<'_>,
        answer: Answer<'a>,
    ) -> impl Iterator<Item = Value<'a>> {
        let line = Value::Number(record.line());
        let guesses = record.outcome().map_or(Value::Null, |it| Value::Number(it.guesses));
        let first = [line, puzzle.value(), answer.status(), answer.value_or_status(), guesses];
        first.into_iter().chain(answer.extras(self.schema.extras.len()))
    }

    /// Appends the record with its grids moved.
    pub fn print_moved(&self, record: Record<'_>, moved: Moved<'_>, draft: &mut Draft) {
        #[cfg(feature = "parquet")]
        if let Some(table) = &mut draft.table {
            let alphabet = &record.dialect().alphabet;
            return table.push(Some((record, Some(moved))), [].into_iter(), alphabet);
        }
        match draft.array_shape {
            Some(_) => draft.bytes.extend_from_slice(moved.image.givens),
            None => record.dialect().rewrite(record.text(), moved, &mut draft.bytes),
        }
    }

    /// Appends a row of the columns that were given to [`Printer::of_rows`].
    pub fn print_row(
        &self,
        shape: Shape,
        row: &[Value<'_>],
        alphabet: &Alphabet,
        draft: &mut Draft,
    ) {
        let (values, out) = (row.iter().copied(), &mut draft.bytes);
        #[cfg(feature = "parquet")]
        if let Some(table) = &mut draft.table {
            return table.push(None, values, alphabet);
        }
        match (self.format, row[0]) {
            (_, Value::Grid(cells)) if draft.array_shape.is_some() => out.extend_from_slice(cells),
            (Format::Grid, Value::Grid(cells)) => {
                grid::drawn(Puzzle::new(shape, cells), None, alphabet, &mut draft.frames, out);
            }
            (Format::Jsonl, _) => text::json_row(&self.columns, values, alphabet, out),
            (Format::Csv, _) => text::csv_row(values, alphabet, out),
            (Format::Pair, _) => text::csv_row(values.take(2), alphabet, out),
            _ => text::csv_row(values.take(1), alphabet, out),
        }
    }
}

#[inline(always)]
fn line(answer: Answer<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    text::answer(answer, alphabet, out);
    out.push(b'\n');
}

fn pair(puzzle: &TypedPuzzle<'_>, answer: Answer<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    match puzzle {
        TypedPuzzle::Symbols(symbols) => out.extend_from_slice(symbols),
        // Readers of this format split at the comma and know no quotes.
        TypedPuzzle::Remains(text) => {
            text::field(Value::Text(&text.replace([',', '"'], "?")), alphabet, b',', out);
        }
    }
    out.push(b',');
    line(answer, alphabet, out);
}
