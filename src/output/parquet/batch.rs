//! Some rows of the output, as Arrow columns.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, ListArray, MapArray, StructArray, UInt32Array};
use arrow_schema::DataType;

use crate::input::File;
use crate::input::table::parquet::Parquet;

pub(crate) struct ArrowBatch {
    /// If the source is printed, its columns come first, and then one of [members](super::members).
    /// The command's results come last.
    pub(super) columns: Vec<ArrayRef>,
    /// For each row, the size of the rows up to and with it. A row's size depends on its own data
    /// alone, so that groups end in the same places on any run.
    pub(super) ends: Vec<usize>,
    pub(super) source: Option<BatchSource>,
}

/// The input whose columns a batch has.
pub(super) struct BatchSource {
    pub file: Arc<File>,
    pub table: Option<Arc<Parquet>>,
}

impl ArrowBatch {
    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn size(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    /// Takes off the rows that start within the first `size` bytes.
    pub(super) fn split_off_first(&mut self, size: usize) -> ArrowBatch {
        let count = self.ends.partition_point(|&end| end < size) + 1;
        if count >= self.len() {
            let (columns, ends) =
                (std::mem::take(&mut self.columns), std::mem::take(&mut self.ends));
            return ArrowBatch { columns, ends, source: None };
        }
        let ends: Vec<_> = self.ends.drain(..count).collect();
        self.ends.iter_mut().for_each(|end| *end -= ends[count - 1]);
        let columns = self.columns.iter().map(|column| column.slice(0, count)).collect();
        self.columns.iter_mut().for_each(|it| *it = it.slice(count, it.len() - count));
        ArrowBatch { columns, ends, source: None }
    }

    pub(super) fn join(batches: &[ArrowBatch]) -> anyhow::Result<ArrowBatch> {
        let width = batches.first().map_or(0, |batch| batch.columns.len());
        let column = |index: usize| {
            concat(&batches.iter().map(|it| it.columns[index].clone()).collect::<Vec<_>>())
        };
        let mut ends = Vec::new();
        for batch in batches {
            let before = ends.last().copied().unwrap_or(0);
            ends.extend(batch.ends.iter().map(|end| before + end));
        }
        Ok(ArrowBatch {
            columns: (0..width).map(column).collect::<anyhow::Result<_>>()?,
            ends,
            source: None,
        })
    }

    /// As [`Printed::remove`](crate::output::Printed::remove).
    pub fn remove(&mut self, stretches: &[Range<usize>]) -> anyhow::Result<()> {
        let (mut kept, mut ends) = (Vec::new(), Vec::new());
        let (mut stretches, mut start) = (stretches.iter().peekable(), 0);
        for (row, &end) in (0..).zip(&self.ends) {
            while stretches.next_if(|stretch| stretch.end <= start).is_some() {}
            if !stretches.peek().is_some_and(|stretch| stretch.contains(&start)) {
                kept.push(row);
                ends.push(ends.last().unwrap_or(&0) + end - start);
            }
            start = end;
        }
        self.columns = take(&self.columns, kept)?;
        self.ends = ends;
        Ok(())
    }
}

pub(super) fn concat(arrays: &[ArrayRef]) -> anyhow::Result<ArrayRef> {
    Ok(arrow_select::concat::concat(&arrays.iter().map(AsRef::as_ref).collect::<Vec<_>>())?)
}

/// Copies some rows of each column.
pub(super) fn take(columns: &[ArrayRef], rows: Vec<u32>) -> anyhow::Result<Vec<ArrayRef>> {
    let taken = arrow_select::take::take_arrays(columns, &UInt32Array::from(rows), None)?;
    Ok(taken.iter().map(with_own_strings).collect())
}

/// A view would keep the whole page that it points into, however few of that page's rows are kept.
fn with_own_strings(array: &ArrayRef) -> ArrayRef {
    match array.data_type() {
        DataType::Utf8View => Arc::new(array.as_string_view().gc()),
        DataType::BinaryView => Arc::new(array.as_binary_view().gc()),
        DataType::List(_) => {
            let (field, offsets, values, nulls) = array.as_list::<i32>().clone().into_parts();
            Arc::new(ListArray::new(field, offsets, with_own_strings(&values), nulls))
        }
        DataType::Struct(_) => {
            let (fields, columns, nulls) = array.as_struct().clone().into_parts();
            Arc::new(StructArray::new(
                fields,
                columns.iter().map(with_own_strings).collect(),
                nulls,
            ))
        }
        DataType::Map(..) => {
            let (field, offsets, entries, nulls, is_sorted) = array.as_map().clone().into_parts();
            let entries = with_own_strings(&(Arc::new(entries) as ArrayRef)).as_struct().clone();
            Arc::new(MapArray::new(field, offsets, entries, nulls, is_sorted))
        }
        _ => array.clone(),
    }
}
