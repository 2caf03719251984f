//! From typed rows to Arrow columns.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use arrow_array::{ArrayRef, BooleanArray, Float64Array, Int64Array, RecordBatch, StringViewArray};

use crate::input::printable;
use crate::output::row::{Cell, Column, ColumnType, UNNAMED, next_cell};

pub(super) const MISMATCH: &str =
    "the columns differ from those of the first input, so one table cannot hold both";

/// The names and types of a table. The keys of JSON records are taken from the first batch.
#[derive(Default)]
pub(super) struct Columns {
    declared: Option<Vec<Column>>,
    /// With `None` for a type that the first batch is to decide.
    list: Vec<(String, Option<ColumnType>)>,
    is_settled: bool,
}

impl Columns {
    /// Fails if other columns were declared before.
    pub fn declare(&mut self, columns: Vec<Column>) -> anyhow::Result<()> {
        if self.declared.is_none() {
            self.list = columns.iter().map(|(name, it)| (name.clone(), Some(*it))).collect();
        }
        ensure!(*self.declared.get_or_insert_with(|| columns.clone()) == columns, MISMATCH);
        Ok(())
    }

    pub fn batch(&mut self, rows: &[u8]) -> anyhow::Result<RecordBatch> {
        let columns = self.transpose(rows)?;
        self.is_settled = true;
        let arrays = self.list.iter_mut().zip(columns).map(|((name, column_type), cells)| {
            let array = array(&cells, *column_type.get_or_insert_with(|| common_type(&cells)));
            Ok((name.clone(), array.with_context(|| format!("the column {name:?}"))?, true))
        });
        let mut arrays = arrays.collect::<anyhow::Result<Vec<_>>>()?;
        // A table must have a column, even if no record has named one.
        if arrays.is_empty() {
            arrays.push(("puzzle".into(), array(&[], ColumnType::Text)?, true));
        }
        Ok(RecordBatch::try_from_iter_with_nullable(arrays)?)
    }

    /// The cells of each column, with a null where a row has none.
    fn transpose<'a>(&mut self, mut rows: &'a [u8]) -> anyhow::Result<Vec<Vec<Cell<'a>>>> {
        let mut places: HashMap<_, _> =
            (self.list.iter().map(|it| it.0.clone().into_bytes())).zip(0..).collect();
        let (mut columns, mut count) = (vec![Vec::new(); self.list.len()], 0);
        while !rows.is_empty() {
            let mut place = 0;
            while let Some((name, cell)) = next_cell(&mut rows) {
                if name != UNNAMED && self.list.get(place).is_none_or(|it| it.0.as_bytes() != name)
                {
                    place = *places.entry(name.to_vec()).or_insert(columns.len());
                }
                if place == columns.len() {
                    let shown = printable(name);
                    ensure!(
                        !self.is_settled,
                        "a record has a field {shown:?} that the first ones have not"
                    );
                    self.list.push((String::from_utf8_lossy(name).into(), None));
                    columns.push(Vec::new());
                }
                columns[place].resize(count, Cell::Null);
                columns[place].push(cell);
                place += 1;
            }
            count += 1;
        }
        columns.iter_mut().for_each(|cells| cells.resize(count, Cell::Null));
        Ok(columns)
    }
}

fn common_type(cells: &[Cell<'_>]) -> ColumnType {
    let types = cells.iter().filter_map(|cell| match cell {
        Cell::Null => None,
        Cell::Boolean(_) => Some(ColumnType::Boolean),
        Cell::Integer(_) => Some(ColumnType::Integer),
        Cell::Float(_) => Some(ColumnType::Float),
        Cell::Text(_) => Some(ColumnType::Text),
    });
    let is_number = |it| matches!(it, ColumnType::Integer | ColumnType::Float);
    let common = |a, b| match a == b {
        true => a,
        false if is_number(a) && is_number(b) => ColumnType::Float,
        false => ColumnType::Text,
    };
    types.reduce(common).unwrap_or_default()
}

pub(super) fn array(cells: &[Cell<'_>], column_type: ColumnType) -> anyhow::Result<ArrayRef> {
    fn collect<'a, T, A: FromIterator<Option<T>>>(
        cells: &[Cell<'a>],
        value: impl Fn(Cell<'a>) -> Option<T>,
    ) -> anyhow::Result<A> {
        let convert = |&cell: &Cell<'a>| match (cell, value(cell)) {
            (Cell::Null, _) => Ok(None),
            (Cell::Text(text), None) if str::from_utf8(text).is_err() => {
                bail!("{:?} is not UTF-8", printable(text))
            }
            (_, None) => bail!("a value has another type than the first ones"),
            (_, value) => Ok(value),
        };
        cells.iter().map(convert).collect()
    }
    Ok(match column_type {
        ColumnType::Boolean => Arc::new(collect::<_, BooleanArray>(cells, |cell| match cell {
            Cell::Boolean(value) => Some(value),
            _ => None,
        })?),
        ColumnType::Integer => Arc::new(collect::<_, Int64Array>(cells, |cell| match cell {
            Cell::Integer(value) => Some(value),
            _ => None,
        })?),
        ColumnType::Float => Arc::new(collect::<_, Float64Array>(cells, |cell| match cell {
            Cell::Integer(value) => Some(value as f64),
            Cell::Float(value) => Some(value),
            _ => None,
        })?),
        ColumnType::Text | ColumnType::Grid => {
            Arc::new(collect::<Cow<'_, str>, StringViewArray>(cells, |cell| match cell {
                Cell::Null => None,
                Cell::Boolean(value) => Some(value.to_string().into()),
                Cell::Integer(value) => Some(value.to_string().into()),
                Cell::Float(value) => Some(value.to_string().into()),
                Cell::Text(text) => str::from_utf8(text).ok().map(Cow::from),
            })?)
        }
    })
}
