//! From records and their results to Arrow columns, on a worker.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use arrow_array::builder::{BinaryBuilder, BooleanBuilder, Float64Builder, Int64Builder};
use arrow_array::{ArrayRef, BinaryArray, StringArray, StringViewArray};
use serde_json::Value as Json;

use super::LEAST_ROW_BYTES;
use super::batch::{ArrowBatch, BatchSource, take};
use super::moved::MovedGrids;
use super::table_schema::{numbered, text_columns};
use crate::grid::Shape;
use crate::grid::text::Spelling;
use crate::input::table::Rows;
use crate::input::table::parquet::Parquet;
use crate::input::text::layout::{csv, json};
use crate::input::text::line::{position, split_ending, trim};
use crate::input::text::rewrite::{FieldSyntax, Moved, encode_like};
use crate::input::{Alphabet, Chunk, Content, File, Record, Role, printable};
use crate::output::puzzle::TypedPuzzle;
use crate::output::{ResultColumn, Value, ValueType, text};

pub(crate) struct BatchBuilder {
    source: Option<(Arc<File>, SourceBuilder)>,
    results: Vec<ColumnBuilder>,
    ends: Vec<usize>,
    scratch: Vec<u8>,
}

enum SourceBuilder {
    /// The rows of a Parquet file pass through untouched, so only their numbers are noted.
    Taken { rows: Arc<Rows>, first: usize, taken: Vec<u32>, moved: MovedGrids },
    /// The columns that the layout declares, and the members of each record besides those.
    Text { declared: Vec<BinaryBuilder>, members: BinaryBuilder },
}

enum ColumnBuilder {
    Text(BinaryBuilder),
    Integer(Int64Builder),
    Float(Float64Builder),
    Boolean(BooleanBuilder),
}

impl BatchBuilder {
    /// For about so many `rows`, which have the columns of a `source` and then those of `results`.
    pub fn new(
        source: Option<&Chunk>,
        results: &[ResultColumn],
        rows: usize,
        shape: Shape,
    ) -> Self {
        let column = |column: &ResultColumn| match column.value_type {
            ValueType::Grid => {
                ColumnBuilder::Text(BinaryBuilder::with_capacity(rows, rows * shape.cells()))
            }
            ValueType::Text | ValueType::Status => {
                ColumnBuilder::Text(BinaryBuilder::with_capacity(rows, 0))
            }
            ValueType::Integer | ValueType::Count => {
                ColumnBuilder::Integer(Int64Builder::with_capacity(rows))
            }
            ValueType::Float => ColumnBuilder::Float(Float64Builder::with_capacity(rows)),
            ValueType::Boolean => ColumnBuilder::Boolean(BooleanBuilder::with_capacity(rows)),
        };
        BatchBuilder {
            source: source.map(|chunk| (chunk.file.clone(), SourceBuilder::new(chunk))),
            results: results.iter().map(column).collect(),
            ends: Vec::with_capacity(rows),
            scratch: Vec::new(),
        }
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// Adds a row: a source record, perhaps with its grids moved, and a value for each result column.
    pub fn push<'a>(
        &mut self,
        record: Option<(Record<'_>, Option<Moved<'_>>)>,
        values: impl Iterator<Item = Value<'a>>,
        alphabet: &Alphabet,
    ) {
        let mut size = match (&mut self.source, record) {
            (Some((_, source)), Some((record, moved))) => {
                source.push(record, moved, &mut self.scratch)
            }
            _ => 0,
        };
        for (column, value) in self.results.iter_mut().zip(values) {
            size += column.push(value, alphabet, &mut self.scratch);
        }
        self.ends.push(self.size() + size.max(LEAST_ROW_BYTES));
    }

    pub fn finish(mut self) -> anyhow::Result<ArrowBatch> {
        let (mut columns, source) = match self.source {
            Some((file, source)) => {
                let table = source.table();
                let columns = source.finish(self.ends.len()).with_context(|| file.name.clone())?;
                (columns, Some(BatchSource { file, table }))
            }
            None => (Vec::new(), None),
        };
        for column in &mut self.results {
            columns.push(match column {
                ColumnBuilder::Text(texts) => Arc::new(utf8(texts.finish())?),
                ColumnBuilder::Integer(numbers) => Arc::new(numbers.finish()),
                ColumnBuilder::Float(numbers) => Arc::new(numbers.finish()),
                ColumnBuilder::Boolean(flags) => Arc::new(flags.finish()),
            });
        }
        Ok(ArrowBatch { columns, ends: self.ends, source })
    }
}

impl ColumnBuilder {
    /// Gives the size of the value. A column of numbers has a null where text has a status.
    fn push(&mut self, value: Value<'_>, alphabet: &Alphabet, scratch: &mut Vec<u8>) -> usize {
        match (self, value) {
            (ColumnBuilder::Text(texts), Value::Null) => texts.append_null(),
            (ColumnBuilder::Text(texts), _) => {
                scratch.clear();
                text::plain(value, alphabet, scratch);
                texts.append_value(&scratch);
                return size_of::<i32>() + scratch.len();
            }
            (ColumnBuilder::Integer(numbers), Value::Number(it) | Value::AtLeast(it)) => {
                numbers.append_value(it as i64);
            }
            (ColumnBuilder::Float(numbers), Value::Tenths(it)) => {
                numbers.append_value(it as f64 / 10.0)
            }
            (ColumnBuilder::Boolean(flags), Value::Boolean(it)) => flags.append_value(it),
            (ColumnBuilder::Integer(numbers), _) => numbers.append_null(),
            (ColumnBuilder::Float(numbers), _) => numbers.append_null(),
            (ColumnBuilder::Boolean(flags), _) => flags.append_null(),
        }
        size_of::<i64>()
    }
}

impl SourceBuilder {
    fn new(chunk: &Chunk) -> SourceBuilder {
        if let Content::Rows(range) = &chunk.content
            && let Rows::Arrow(_) = *range.rows
        {
            let (rows, first) = (range.rows.clone(), range.range.start);
            return SourceBuilder::Taken {
                rows,
                first,
                taken: Vec::new(),
                moved: MovedGrids::default(),
            };
        }
        let column = || BinaryBuilder::with_capacity(0, 0);
        let declared = (0..text_columns(&chunk.file.dialect)).map(|_| column()).collect();
        SourceBuilder::Text { declared, members: column() }
    }

    fn table(&self) -> Option<Arc<Parquet>> {
        let SourceBuilder::Taken { rows, .. } = self else { return None };
        rows.arrow().map(|rows| rows.table.clone())
    }

    /// Gives the size of the row.
    fn push(
        &mut self,
        record: Record<'_>,
        moved: Option<Moved<'_>>,
        scratch: &mut Vec<u8>,
    ) -> usize {
        match self {
            SourceBuilder::Taken { rows, first, taken, moved: grids } => {
                let row = *first + record.offset();
                if let (Some(moved), Some(rows)) = (moved, rows.arrow()) {
                    grids.add(rows, row, taken.len(), record, moved);
                }
                taken.push(row as u32);
                rows.row_size()
            }
            SourceBuilder::Text { declared, members } => {
                scratch.clear();
                moved.inspect(|&moved| record.dialect().rewrite(record.text(), moved, scratch));
                let text = split_ending(if moved.is_some() { scratch } else { record.text() }).0;
                push_text(record, text, moved, declared, members);
                // Each string has a view of 16 bytes.
                text.len() + 16 * declared.len()
            }
        }
    }

    fn finish(self, len: usize) -> anyhow::Result<Vec<ArrayRef>> {
        match self {
            SourceBuilder::Taken { rows, taken, moved, .. } => {
                let rows = rows.arrow().expect("only Parquet rows are taken");
                let all: Vec<_> = rows.columns.iter().flatten().cloned().collect();
                let mut columns = take(&all, taken)?;
                moved.apply(&mut columns, &rows.table)?;
                columns.push(Arc::new(BinaryArray::new_null(len)));
                Ok(columns)
            }
            SourceBuilder::Text { declared, mut members } => {
                let column = |mut texts: BinaryBuilder| {
                    Ok(Arc::new(StringViewArray::from(&utf8(texts.finish())?)) as ArrayRef)
                };
                let members = Ok(Arc::new(members.finish()) as ArrayRef);
                declared.into_iter().map(column).chain([members]).collect()
            }
        }
    }
}

/// Splits `text`, which is that of the record or else what `moved` makes of it, into its columns.
fn push_text(
    record: Record<'_>,
    text: &[u8],
    moved: Option<Moved<'_>>,
    declared: &mut [BinaryBuilder],
    members: &mut BinaryBuilder,
) {
    let dialect = record.dialect();
    let mut object = Vec::new();
    let mut add = |key: &str, value: &[u8]| {
        object.push(if object.is_empty() { b'{' } else { b',' });
        object.extend(format!("\"{key}\":\"").bytes());
        // What is not UTF-8 stays so, and is refused when the member is read.
        for piece in value.utf8_chunks() {
            let quoted = Json::from(piece.valid()).to_string();
            object.extend([&quoted.as_bytes()[1..quoted.len() - 1], piece.invalid()].concat());
        }
        object.push(b'"');
    };
    match dialect.syntax() {
        FieldSyntax::Delimited(delimiter) => {
            let mut values = csv::values(text, delimiter);
            declared.iter_mut().for_each(|column| column.append_option(values.next()));
            (declared.len()..).zip(values).for_each(|(column, it)| add(&numbered(column), &it));
        }
        FieldSyntax::Json if json::keys(text).is_some_and(|keys| !keys.is_empty()) => {
            return members.append_value(text);
        }
        FieldSyntax::Json => match dialect.text(text, Role::Puzzle) {
            Ok(puzzle) if record.slot().is_ok() => add("puzzle", &puzzle),
            _ => add("source", text),
        },
        FieldSyntax::Words(_) | FieldSyntax::None => {
            let (puzzle, rest) = split_at_puzzle(record, text, moved);
            declared[0].append_value(puzzle);
            declared[1].append_option(Some(trim(&rest)).filter(|rest| !rest.is_empty()));
        }
    }
    members.append_option((!object.is_empty()).then(|| [&object[..], b"}"].concat()));
}

/// The puzzle on one line, and the other words of its line or the answer that follows it.
fn split_at_puzzle(
    record: Record<'_>,
    text: &[u8],
    moved: Option<Moved<'_>>,
) -> (Vec<u8>, Vec<u8>) {
    let dialect = record.dialect();
    if let (Ok(field), false) = (dialect.field(text, Role::Puzzle), dialect.is_multiline()) {
        let place = position(text, field);
        return (field.to_vec(), [&text[..place.start], &text[place.end..]].concat());
    }
    let mut puzzle = Vec::new();
    match moved {
        Some(moved) => encode_like(b".", moved.image, &dialect.alphabet, &mut puzzle),
        None => puzzle.extend(TypedPuzzle::of(record).bytes()),
    }
    let stored = dialect.text(text, Role::Stored).unwrap_or_default();
    (puzzle, Spelling::of(&stored, &dialect.alphabet).map_or(stored.to_vec(), |it| it.symbols))
}

fn utf8(texts: BinaryArray) -> anyhow::Result<StringArray> {
    StringArray::try_from_binary(texts.clone()).map_err(|_| {
        let text = texts.iter().flatten().find(|text| str::from_utf8(text).is_err());
        anyhow!("{:?} is not UTF-8, which Parquet needs", printable(text.unwrap_or_default()))
    })
}
