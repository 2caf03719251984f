//! Copying the rows of a Parquet file, with their types and values intact.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, BinaryViewArray, FixedSizeBinaryArray, ListArray,
};
use arrow_array::{
    PrimitiveArray, RecordBatch, StringViewArray, UInt32Array, downcast_integer_array,
};
use arrow_schema::{DataType, Field, Schema};
use parquet::arrow::{ArrowSchemaConverter, parquet_to_arrow_schema};
use parquet::schema::types::{SchemaDescriptor, Type};

use super::columns;
use crate::input::table::arrow::{ArrowRows, Projection};
use crate::output::row::{Cell, Column, next_cell};
use crate::output::source::unused_name;

/// The new text of one column in some rows.
type Changes<'a> = Vec<(usize, &'a [u8])>;

/// The rows that `printed` asks for. Each is the number of a row, then the number and the new text
/// of each column that changes, and then the answer if one is `added`.
pub(super) fn batch(
    rows: &ArrowRows,
    mut printed: &[u8],
    added: Option<&Column>,
) -> anyhow::Result<RecordBatch> {
    let (mut taken, mut changes, mut answers) =
        (Vec::new(), BTreeMap::<usize, Changes<'_>>::new(), Vec::new());
    while let Some((_, Cell::Integer(row))) = next_cell(&mut printed) {
        let cells: Vec<_> = std::iter::from_fn(|| Some(next_cell(&mut printed)?.1)).collect();
        let (pairs, answer) = cells.as_chunks();
        for pair in pairs {
            if let &[Cell::Integer(column), Cell::Text(text)] = pair {
                changes.entry(column as usize).or_default().push((taken.len(), text));
            }
        }
        answers.extend_from_slice(answer);
        taken.push(row as u32);
    }
    let mut arrays =
        arrow_select::take::take_arrays(rows.batch.columns(), &UInt32Array::from(taken), None)?;
    let mut fields = rows.batch.schema().fields().to_vec();
    for (column, changes) in changes {
        let name = fields[column].name();
        arrays[column] =
            changed(&arrays[column], &changes).with_context(|| format!("the column {name:?}"))?;
    }
    if let Some((name, column_type)) = added {
        let names: Vec<_> = fields.iter().map(|field| field.name().as_bytes()).collect();
        let array = columns::array(&answers, *column_type)?;
        fields.push(Field::new(unused_name(name, &names), array.data_type().clone(), true).into());
        arrays.push(array);
    }
    Ok(RecordBatch::try_new(Arc::new(Schema::new(fields)), arrays)?)
}

/// The Arrow and Parquet schemas that the source states, with any column that `written` adds.
pub(super) fn schemas(
    source: &Projection,
    written: &Schema,
) -> anyhow::Result<(Schema, SchemaDescriptor)> {
    let (file, converted) =
        (source.file.file_metadata(), ArrowSchemaConverter::new().convert(written)?);
    let mut types = converted.root_schema().get_fields().to_vec();
    // The conversion loses annotations such as UUID and JSON. The writer takes only its own layout
    // of nested columns, and no INT96.
    for (column, original) in file.schema().get_fields().iter().enumerate() {
        if original.is_primitive() && types[column].is_primitive() && !source.is_int96(column) {
            types[column] = original.clone();
        }
    }
    let parquet = SchemaDescriptor::new(
        Type::group_type_builder("schema").with_fields(types).build()?.into(),
    );
    let stated = parquet_to_arrow_schema(file.schema_descr(), file.key_value_metadata())?;
    let whole = parquet_to_arrow_schema(&parquet, None)?;
    let fields = stated.fields().iter().chain(whole.fields().iter().skip(stated.fields().len()));
    Ok((
        Schema::new_with_metadata(fields.cloned().collect::<Vec<_>>(), stated.metadata().clone()),
        parquet,
    ))
}

fn changed(array: &dyn Array, changes: &Changes<'_>) -> anyhow::Result<ArrayRef> {
    if array.data_type().is_numeric() || array.as_list_opt::<i32>().is_some() {
        let numbers = |text: &[u8]| {
            let words = text.split(|byte| !byte.is_ascii_digit()).filter(|word| !word.is_empty());
            words
                .map(|word| word.iter().fold(0, |number, digit| 10 * number + digit - b'0'))
                .collect()
        };
        return with_numbers(
            array,
            changes.iter().map(|&(row, text)| (row..row + 1, numbers(text))).collect(),
        );
    }
    let mut texts = vec![None; array.len()];
    changes.iter().for_each(|&(row, text)| texts[row] = Some(text));
    with_texts(array, texts)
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
    changes: Vec<(Range<usize>, Vec<u8>)>,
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
        new[elements].iter_mut().zip(numbers).for_each(|(slot, number)| *slot = Some(number));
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
