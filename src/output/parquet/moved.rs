//! Moving the grids in rows of a Parquet file, each in the type that its column has.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, ListArray, PrimitiveArray};
use arrow_array::{BinaryViewArray, FixedSizeBinaryArray, StringViewArray, downcast_integer_array};
use arrow_schema::DataType;

use crate::grid::text;
use crate::input::table::arrow::ArrowRows;
use crate::input::table::parquet::{Parquet, may_hold_cells};
use crate::input::text::rewrite::{Cells, Moved, encode_like};
use crate::input::{Record, Role};

/// For each column that changes, its new value in some rows of the output. That is text for a column
/// of strings, and otherwise a digit for each number.
#[derive(Default)]
pub(super) struct MovedGrids(BTreeMap<usize, Vec<(usize, NewValue)>>);

enum NewValue {
    Text(Vec<u8>),
    Digits(Vec<u8>),
}

impl MovedGrids {
    /// Moves the grids of one of `rows`, which is `record`, and becomes row `place` of the output.
    pub fn add(
        &mut self,
        rows: &ArrowRows,
        row: usize,
        place: usize,
        record: Record<'_>,
        moved: Moved<'_>,
    ) {
        let (dialect, alphabet) = (record.dialect(), &record.dialect().alphabet);
        let cells = &mut [0; size_of::<Cells>()][..moved.image.givens.len()];
        let room = &mut [0; size_of::<Cells>()];
        let spans =
            [Role::Puzzle, Role::Stored, Role::Solution].map(|it| (it, dialect.columns(it)));
        let mut change = |column, value| self.0.entry(column).or_default().push((place, value));
        let mut next = 0;
        while let Some(Some(array)) = rows.columns.get(next) {
            let own = spans.iter().find_map(|(role, span)| {
                Some((*role, span.clone().filter(|it| it.start == next)?))
            });
            let (role, span) =
                own.map_or((None, next..next + 1), |(role, span)| (Some(role), span));
            let column = std::mem::replace(&mut next, span.end);
            if let Some(old) = rows.string(column, row).filter(|_| span.len() == 1) {
                let mut new = Vec::new();
                match role {
                    Some(Role::Puzzle) => encode_like(old, moved.image, alphabet, &mut new),
                    _ if old.len() < cells.len() => continue,
                    _ => moved.write(old, old, role, alphabet, &mut new),
                }
                change(column, NewValue::Text(new));
                continue;
            }
            let mut read = || {
                if span.len() > 1 {
                    return role.is_some_and(|it| {
                        text::read(&record.field_text(it), alphabet, cells).is_ok()
                    });
                }
                let is_list = matches!(array.data_type(), DataType::List(_))
                    && may_hold_cells(array.data_type());
                is_list
                    && (rows.read_plain(column, row, alphabet, cells) || {
                        let mut listed = Vec::new();
                        rows.write_value(column, row, &mut listed);
                        text::read(&listed, alphabet, cells).is_ok()
                    })
            };
            let image = match role {
                Some(Role::Puzzle) => Some(moved.image.givens),
                _ if read() => moved.grid(cells, role, room),
                _ => None,
            };
            for (column, digits) in
                span.clone().zip(image.into_iter().flat_map(|it| it.chunks(it.len() / span.len())))
            {
                change(column, NewValue::Digits(digits.to_vec()));
            }
        }
    }

    /// Puts the new values into the `columns` that were taken from `table`.
    pub fn apply(self, columns: &mut [ArrayRef], table: &Parquet) -> anyhow::Result<()> {
        for (column, changes) in self.0 {
            let mut texts = vec![None; columns[column].len()];
            let mut numbers = Vec::new();
            for (row, value) in &changes {
                match value {
                    NewValue::Text(text) => texts[*row] = Some(&text[..]),
                    NewValue::Digits(digits) => numbers.push((*row..row + 1, &digits[..])),
                }
            }
            let changed = if numbers.is_empty() {
                with_texts(&columns[column], texts)
            } else {
                with_numbers(&columns[column], numbers)
            };
            let name = || format!("the column {:?}", table.field(column).name());
            columns[column] = changed.with_context(name)?;
        }
        Ok(())
    }
}

fn with_texts(array: &dyn Array, new: Vec<Option<&[u8]>>) -> anyhow::Result<ArrayRef> {
    let new = new.into_iter();
    Ok(match array.data_type() {
        DataType::Utf8View => {
            let texts = new
                .zip(array.as_string_view())
                .map(|(new, old)| new.map(String::from_utf8_lossy).or(old.map(Into::into)));
            Arc::new(texts.collect::<StringViewArray>())
        }
        DataType::BinaryView => Arc::new(
            new.zip(array.as_binary_view())
                .map(|(new, old)| new.or(old))
                .collect::<BinaryViewArray>(),
        ),
        &DataType::FixedSizeBinary(size) => {
            let values = new.zip(array.as_fixed_size_binary()).map(|(new, old)| new.or(old));
            Arc::new(FixedSizeBinaryArray::try_from_sparse_iter_with_size(values, size)?)
        }
        other => bail!("a grid cannot be written as {other}"),
    })
}

/// Puts numbers in the place of some elements, or of all that their lists hold.
fn with_numbers(
    array: &dyn Array,
    changes: Vec<(Range<usize>, &[u8])>,
) -> anyhow::Result<ArrayRef> {
    if let Some(list) = array.as_list_opt::<i32>() {
        let (field, offsets, values, nulls) = list.clone().into_parts();
        let inner = |(rows, numbers): (Range<usize>, _)| {
            (offsets[rows.start] as usize..offsets[rows.end] as usize, numbers)
        };
        let values = with_numbers(&values, changes.into_iter().map(inner).collect())?;
        return Ok(Arc::new(ListArray::try_new(field, offsets, values, nulls)?));
    }
    let mut new = vec![None; array.len()];
    for (elements, numbers) in changes {
        ensure!(
            elements.len() == numbers.len(),
            "a grid that is not an element for each cell cannot be rewritten"
        );
        new[elements].iter_mut().zip(numbers).for_each(|(slot, &number)| *slot = Some(number));
    }
    fn merged<T: ArrowPrimitiveType>(
        old: &PrimitiveArray<T>,
        new: &[Option<u8>],
        cast: fn(u8) -> T::Native,
    ) -> ArrayRef {
        Arc::new(
            new.iter()
                .zip(old)
                .map(|(new, old)| new.map(cast).or(old))
                .collect::<PrimitiveArray<T>>(),
        )
    }
    Ok(downcast_integer_array!(
        array => merged(array, &new, |number| number as _),
        DataType::Float32 => merged(array.as_primitive::<Float32Type>(), &new, f32::from),
        DataType::Float64 => merged(array.as_primitive::<Float64Type>(), &new, f64::from),
        _ => {
            let words: Vec<_> = new.iter().map(|number| number.map(|it| it.to_string())).collect();
            with_texts(array, words.iter().map(|word| word.as_ref().map(String::as_bytes)).collect())?
        }
    ))
}
