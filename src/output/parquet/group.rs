//! Settling the columns of a Parquet file, and encoding its row groups.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, ensure};
use arrow_array::cast::AsArray;
use arrow_array::{ArrayRef, BinaryArray};
use arrow_schema::{DataType, FieldRef, Schema};
use bytes::Bytes;
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves,
};
use parquet::arrow::{ArrowSchemaConverter, add_encoded_arrow_schema_to_metadata};
use parquet::basic::{Compression, ZstdLevel};
use parquet::column::writer::ColumnCloseResult;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::types::{ColumnDescPtr, Type};
use rayon::prelude::*;

use super::batch::{ArrowBatch, concat};
use super::members::{self, MemberValues};
use super::table_schema::{TableColumn, TableSchema};
use crate::input::MAX_COLUMNS;
use crate::output::encoder::TimedFile;
use crate::output::schema::UniqueNames;
use crate::output::{ResultColumn, ValueType};

pub(super) struct GroupEncoder {
    /// Those that the source declares, then those of its members, and then the results.
    columns: Vec<TableColumn>,
    /// If the source is printed: the number of columns that it declares, and that of each member.
    source: Option<(usize, HashMap<String, usize>)>,
    /// For each column, the leaves of the Parquet schema that store it.
    leaves: Vec<Vec<ColumnDescPtr>>,
    writers: ArrowRowGroupWriterFactory,
}

/// One leaf of a row group.
pub(super) enum EncodedColumn {
    Arrow(ArrowColumnChunk),
    Categories(Bytes, ColumnCloseResult),
}

impl EncodedColumn {
    pub fn append_to(
        self,
        group: &mut SerializedRowGroupWriter<'_, TimedFile>,
    ) -> parquet::errors::Result<()> {
        match self {
            EncodedColumn::Arrow(chunk) => chunk.append_to_row_group(group),
            EncodedColumn::Categories(bytes, close) => group.append_column(&bytes, close),
        }
    }
}

/// What a column of a group is made from.
enum ColumnData<'a> {
    Pieces(Vec<ArrayRef>),
    Members(MemberValues<'a>),
}

impl GroupEncoder {
    /// Starts a file that has the columns of `source`, if that is printed, and then the `results`.
    pub fn start(
        file: TimedFile,
        source: Option<TableSchema>,
        results: &[ResultColumn],
        first_group: &[ArrowBatch],
    ) -> anyhow::Result<(SerializedFileWriter<TimedFile>, Arc<GroupEncoder>)> {
        let prints_source = source.is_some();
        let TableSchema { mut columns, metadata, .. } = source.unwrap_or_default();
        let declared = columns.len();
        ensure!(
            declared <= MAX_COLUMNS,
            "there are more than {MAX_COLUMNS} columns, which is the limit"
        );
        let mut places = HashMap::new();
        if prints_source {
            let objects =
                first_group.iter().flat_map(|it| it.columns[declared].as_binary::<i32>()).flatten();
            columns.extend(members::columns(objects, declared)?);
            // A table must have a column, even if no record has named one.
            if columns.is_empty() {
                columns.push(TableColumn::new("puzzle", DataType::Utf8));
            }
            places.extend(columns[declared..].iter().map(|it| it.field.name().clone()).zip(0..));
        }
        let mut names = UniqueNames::after(columns.iter().map(|column| column.field.name()));
        columns.extend(
            results
                .iter()
                .map(|it| TableColumn::new(&names.claim(it.name), data_type(it.value_type))),
        );

        let mut properties =
            WriterProperties::builder().set_compression(Compression::ZSTD(ZstdLevel::default()));
        // Grids and line numbers seldom repeat, so a dictionary of them would only be given up.
        for (column, result) in columns.iter().rev().zip(results.iter().rev()) {
            if result.value_type == ValueType::Grid || matches!(result.name, "line" | "puzzle") {
                properties = properties
                    .set_column_dictionary_enabled(column.field.name().as_str().into(), false);
            }
        }
        let pandas = metadata.as_ref().and_then(|metadata| metadata.get("pandas"));
        properties = properties.set_key_value_metadata(
            pandas.map(|it| vec![KeyValue::new("pandas".into(), it.clone())]),
        );
        let mut properties = properties.build();
        if let Some(metadata) = metadata {
            let stated =
                Schema::new_with_metadata(columns.iter().map(stated).collect::<Vec<_>>(), metadata);
            add_encoded_arrow_schema_to_metadata(&stated, &mut properties);
        }
        let arrow =
            Schema::new(columns.iter().map(|column| column.field.clone()).collect::<Vec<_>>());
        let converted = ArrowSchemaConverter::new().convert(&arrow)?;
        let types = columns.iter().zip(converted.root_schema().get_fields());
        let types =
            types.map(|(column, converted)| column.parquet.as_ref().unwrap_or(converted).clone());
        let root = Type::group_type_builder("schema").with_fields(types.collect()).build()?;
        let writer = SerializedFileWriter::new(file, root.into(), properties.into())?;

        let mut leaves = vec![Vec::new(); columns.len()];
        for (index, leaf) in writer.schema_descr().columns().iter().enumerate() {
            leaves[writer.schema_descr().get_column_root_idx(index)].push(leaf.clone());
        }
        let writers = ArrowRowGroupWriterFactory::try_new(&writer, arrow.into())?;
        let source = prints_source.then_some((declared, places));
        Ok((writer, Arc::new(GroupEncoder { columns, source, leaves, writers })))
    }

    pub fn encode(&self, group: Vec<ArrowBatch>) -> anyhow::Result<Vec<EncodedColumn>> {
        let rows = group.iter().map(ArrowBatch::len).sum();
        let mut pieces = vec![Vec::new(); group[0].columns.len()];
        for batch in group {
            pieces.iter_mut().zip(batch.columns).for_each(|(pieces, piece)| pieces.push(piece));
        }
        let objects: BinaryArray;
        let mut data: Vec<_>;
        if let Some((declared, places)) = &self.source {
            objects = concat(&pieces.remove(*declared))?.as_binary().clone();
            data = pieces.into_iter().map(ColumnData::Pieces).collect();
            data.splice(
                declared..declared,
                members::split(&objects, places)?.into_iter().map(ColumnData::Members),
            );
        } else {
            data = pieces.into_iter().map(ColumnData::Pieces).collect();
        }
        let mut writers = self.writers.create_column_writers(0)?.into_iter();
        let with_writers = |(column, data): (usize, _)| {
            (column, data, writers.by_ref().take(self.leaves[column].len()).collect::<Vec<_>>())
        };
        let work: Vec<_> = data.into_iter().enumerate().map(with_writers).collect();
        // Threads that have no chunks left share the columns of the last groups.
        let encoded = work.into_par_iter().with_max_len(1).map(|(column, data, writers)| {
            let name = || format!("the column {:?}", self.columns[column].field.name());
            self.encode_column(column, data, rows, writers).with_context(name)
        });
        let encoded: Vec<_> = encoded.collect();
        Ok(encoded.into_iter().collect::<anyhow::Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn encode_column(
        &self,
        column: usize,
        data: ColumnData<'_>,
        rows: usize,
        writers: Vec<ArrowColumnWriter>,
    ) -> anyhow::Result<Vec<EncodedColumn>> {
        let TableColumn { field, categories, .. } = &self.columns[column];
        // A writer ends its pages by the pieces that it is given, so it gets the whole column at once.
        let array = match data {
            ColumnData::Pieces(pieces) => concat(&pieces)?,
            ColumnData::Members(values) => members::array(&values, rows, field.data_type())?,
        };
        if let Some(categories) = categories.as_ref().filter(|it| it.are_kept()) {
            let (bytes, close) = categories.encode(&array, self.leaves[column][0].clone())?;
            return Ok(vec![EncodedColumn::Categories(bytes, close)]);
        }
        let encode = |(mut writer, leaf): (ArrowColumnWriter, _)| {
            writer.write(&leaf)?;
            Ok(EncodedColumn::Arrow(writer.close()?))
        };
        writers.into_iter().zip(compute_leaves(field, &array)?).map(encode).collect()
    }
}

fn data_type(value_type: ValueType) -> DataType {
    match value_type {
        ValueType::Text | ValueType::Status | ValueType::Grid => DataType::Utf8,
        ValueType::Integer | ValueType::Count => DataType::Int64,
        ValueType::Float => DataType::Float64,
        ValueType::Boolean => DataType::Boolean,
    }
}

/// The categories of several inputs may be too many for the codes that the first one stated.
fn stated(column: &TableColumn) -> FieldRef {
    let count = column.categories.as_ref().map_or(0, |categories| categories.len());
    match column.stated.data_type() {
        DataType::Dictionary(code, values)
            if code.primitive_width().is_some_and(|it| it < 4 && count >= 1 << (8 * it - 1)) =>
        {
            let wider = DataType::Dictionary(DataType::Int32.into(), values.clone());
            Arc::new(column.stated.as_ref().clone().with_data_type(wider))
        }
        _ => column.stated.clone(),
    }
}
