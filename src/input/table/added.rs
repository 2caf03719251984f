//! The columns of a Parquet table that its file does not store: a pandas range index, and those in
//! the names of its folders.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array, StringViewArray};
use arrow_schema::{DataType, Field, Schema};
use serde_json::{Value as Json, json};

use super::partition::{Dataset, PartitionValue};

pub(super) enum AddedColumn {
    Index { start: i64, step: i64 },
    Partition(PartitionValue),
}

impl AddedColumn {
    /// The columns of the file at `path`. Their fields are added to its `schema`.
    pub fn all(schema: &mut Schema, dataset: &Dataset, path: &Path) -> Vec<AddedColumn> {
        let index = range_index(schema, dataset);
        let partition = dataset.partition(path).map(|(key, it)| (key, AddedColumn::Partition(it)));
        let mut fields = schema.fields().to_vec();
        let mut columns = Vec::new();
        for (name, column) in index.into_iter().chain(partition) {
            // Some writers store the columns of a partition in the file too.
            if fields.iter().all(|field| *field.name() != name) {
                let is_text = matches!(column, AddedColumn::Partition(PartitionValue::Text(_)));
                let data_type = if is_text { DataType::Utf8 } else { DataType::Int64 };
                fields.push(Field::new(name, data_type, true).into());
                columns.push(column);
            }
        }
        schema.fields = fields.into();
        columns
    }

    /// The values in some rows of the file.
    pub fn array(&self, rows: Range<u64>) -> ArrayRef {
        match self {
            &AddedColumn::Index { start, step } => {
                let label = |row| start.wrapping_add(step.wrapping_mul(row as i64));
                Arc::new(Int64Array::from_iter_values(rows.map(label)))
            }
            AddedColumn::Partition(PartitionValue::Integer(value)) => {
                Arc::new(rows.map(|_| *value).collect::<Int64Array>())
            }
            AddedColumn::Partition(PartitionValue::Text(value)) => {
                Arc::new(rows.map(|_| value.as_deref()).collect::<StringViewArray>())
            }
        }
    }
}

/// pandas stores a range index as its bounds, which are wrong once a row is dropped or repeated. This
/// makes the metadata name a column instead, and gives that column.
///
/// An index with no name is left alone if it only numbers the rows: from 0, or within one of several
/// files.
fn range_index(schema: &mut Schema, dataset: &Dataset) -> Option<(String, AddedColumn)> {
    let mut pandas: Json = schema.metadata.get("pandas")?.parse().ok()?;
    let [index] = &pandas.get("index_columns")?.as_array()?[..] else { return None };
    let (start, step) = (index.get("start")?.as_i64()?, index.get("step")?.as_i64()?);
    let name = index.get("name")?.clone();
    if name.is_null() && ((start, step) == (0, 1) || !dataset.has_one_file) {
        return None;
    }
    let is_free = |name: &&str| schema.column_with_name(name).is_none();
    let field_name = name.as_str().filter(is_free).unwrap_or("__index_level_0__").to_owned();
    pandas["index_columns"] = json!([field_name]);
    pandas.get_mut("columns")?.as_array_mut()?.push(json!({
        "name": name,
        "field_name": field_name,
        "pandas_type": "int64",
        "numpy_type": "int64",
        "metadata": null,
    }));
    schema.metadata.insert("pandas", pandas.to_string());
    Some((field_name, AddedColumn::Index { start, step }))
}
