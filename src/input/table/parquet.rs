//! Parquet, through its Arrow reader, with a decoder for each row group.

use std::fmt::Display;
use std::io::{self, BufReader, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, FieldRef, Schema};
use bytes::Bytes;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
};
use parquet::basic::{ConvertedType, Type as Physical};
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{ChunkReader, Length};

use super::arrow::{ArrowRows, Projection};
use super::rows::PIECE;
use super::{Rows, Table};
use crate::input::printable;
use crate::input::read_ahead::{Decoder, Decoders, lazily};
use crate::input::shared_file::SharedFile;

/// A column whose values are larger on average holds images or prose, and is not searched for grids.
const LARGEST_GRID: usize = 16 << 10;

#[derive(Clone)]
struct Parquet {
    file: SharedFile,
    metadata: ArrowReaderMetadata,
}

pub(crate) fn open(file: SharedFile) -> io::Result<Box<dyn Table>> {
    // With the writer's Arrow types set aside, there is one type of list and one of string.
    let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
    let plain = ArrowReaderMetadata::load(&file, options).map_err(unreadable)?;
    let schema = Schema::new(plain.schema().fields().iter().map(with_views).collect::<Vec<_>>());
    let options = ArrowReaderOptions::new().with_schema(Arc::new(schema));
    let metadata =
        ArrowReaderMetadata::try_new(plain.metadata().clone(), options).map_err(unreadable)?;
    if metadata
        .metadata()
        .row_groups()
        .iter()
        .any(|group| !(0..1 << 40).contains(&group.num_rows()))
    {
        return Err(unreadable("its number of rows is damaged"));
    }
    Ok(Box::new(Parquet { file, metadata }))
}

fn unreadable(error: impl Display) -> io::Error {
    io::Error::other(format!(
        "cannot read this Parquet file: {}",
        printable(error.to_string().as_bytes())
    ))
}

/// Views point into the page or the dictionary, so a string that many rows share is held once.
fn with_views(field: &FieldRef) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::Utf8 => DataType::Utf8View,
        DataType::Binary => DataType::BinaryView,
        DataType::List(item) => DataType::List(with_views(item)),
        DataType::Struct(fields) => DataType::Struct(fields.iter().map(with_views).collect()),
        DataType::Map(entries, is_sorted) => DataType::Map(with_views(entries), *is_sorted),
        _ => return field.clone(),
    };
    Arc::new(field.as_ref().clone().with_data_type(data_type))
}

impl Parquet {
    fn groups(&self) -> &[RowGroupMetaData] {
        self.metadata.metadata().row_groups()
    }

    /// About how many bytes each column takes in some row groups, once it is decoded.
    fn column_bytes(&self, groups: &[RowGroupMetaData]) -> Vec<u64> {
        let mut bytes = vec![0u64; self.metadata.schema().fields().len()];
        for (leaf, chunk) in groups.iter().flat_map(|group| group.columns().iter().enumerate()) {
            // Run lengths and dictionaries make values smaller in the file than in memory.
            let value = match chunk.column_type() {
                Physical::BYTE_ARRAY => 16,
                Physical::FIXED_LEN_BYTE_ARRAY => chunk.column_descr().type_length().into(),
                _ if matches!(
                    chunk.column_descr().converted_type(),
                    ConvertedType::UINT_8 | ConvertedType::INT_8
                ) =>
                {
                    1
                }
                _ => 8,
            };
            let decoded = chunk.uncompressed_size().max(chunk.num_values().saturating_mul(value));
            let total = &mut bytes[self.metadata.parquet_schema().get_column_root_idx(leaf)];
            *total = total.saturating_add(decoded.max(0) as u64);
        }
        bytes
    }

    fn row_bytes_in(&self, groups: &[RowGroupMetaData], columns: &[usize]) -> usize {
        let bytes = self.column_bytes(groups);
        let total = columns.iter().fold(0u64, |total, &column| total.saturating_add(bytes[column]));
        (total / rows_in(groups).max(1)).clamp(1, u32::MAX.into()) as usize
    }

    fn projection(&self, columns: &[usize]) -> Arc<Projection> {
        Arc::new(Projection::new(self.metadata.metadata().clone(), columns))
    }

    fn decoder(
        &self,
        group: usize,
        rows: Range<u64>,
        projection: Arc<Projection>,
    ) -> io::Result<Decoder<Arc<dyn Rows>>> {
        let row_bytes = self.row_bytes_in(&self.groups()[group..=group], &projection.columns);
        let mask =
            ProjectionMask::roots(self.metadata.parquet_schema(), projection.columns.clone());
        let mut left = (rows.end - rows.start) as usize;
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(
            self.file.clone(),
            self.metadata.clone(),
        );
        let mut builder = builder.with_row_groups(vec![group]).with_projection(mask);
        if rows != (0..self.groups()[group].num_rows() as u64) {
            builder = builder.with_offset(rows.start as usize).with_limit(left);
        }
        let mut batches =
            builder.with_batch_size((PIECE / row_bytes).max(1)).build().map_err(unreadable)?;
        Ok(Box::new(std::iter::from_fn(move || {
            let batch = (left > 0).then(|| batches.next())?.transpose().map_err(unreadable);
            Some(batch.and_then(|batch| {
                // A missing or an extra row would shift all that follow.
                let batch = batch.filter(|it| (1..=left).contains(&it.num_rows()));
                let batch = batch
                    .ok_or_else(|| unreadable("a row group has not the rows that it states"))?;
                left -= batch.num_rows();
                let bytes = batch.num_rows() * row_bytes;
                Ok((Arc::new(ArrowRows::new(batch, projection.clone())) as _, bytes))
            }))
        })))
    }
}

fn rows_in(groups: &[RowGroupMetaData]) -> u64 {
    groups.iter().map(|group| group.num_rows() as u64).sum()
}

impl Table for Parquet {
    fn kind(&self) -> &'static str {
        "Parquet"
    }

    fn size(&self) -> u64 {
        self.file.size
    }

    fn rows(&self) -> u64 {
        rows_in(self.groups())
    }

    fn names(&self) -> Vec<String> {
        self.metadata.schema().fields().iter().map(|field| field.name().clone()).collect()
    }

    fn candidates(&self) -> Vec<usize> {
        fn may_hold_cells(data_type: &DataType) -> bool {
            match data_type {
                DataType::List(item) => may_hold_cells(item.data_type()),
                DataType::Utf8View | DataType::BinaryView | DataType::FixedSizeBinary(_) => true,
                _ => data_type.is_numeric(),
            }
        }
        let (fields, bytes) = (self.metadata.schema().fields(), self.column_bytes(self.groups()));
        let is_small = |column: usize| bytes[column] / self.rows().max(1) <= LARGEST_GRID as u64;
        (0..fields.len())
            .filter(|&it| may_hold_cells(fields[it].data_type()) && is_small(it))
            .collect()
    }

    fn row_bytes(&self, columns: &[usize]) -> usize {
        self.row_bytes_in(self.groups(), columns)
    }

    fn schema(&self, columns: &[usize]) -> io::Result<Arc<dyn Rows>> {
        let parquet = self.metadata.parquet_schema();
        for (leaf, column) in parquet.columns().iter().enumerate() {
            // The Arrow reader would drop an interval's months.
            if column.converted_type() == ConvertedType::INTERVAL
                && columns.binary_search(&parquet.get_column_root_idx(leaf)).is_ok()
            {
                return Err(unreadable(format!(
                    "the column {} holds intervals, which cannot be copied",
                    column.path()
                )));
            }
        }
        let schema = self.metadata.schema().project(columns).map_err(unreadable)?;
        Ok(Arc::new(ArrowRows::new(
            RecordBatch::new_empty(Arc::new(schema)),
            self.projection(columns),
        )))
    }

    fn decoders(&self, columns: &[usize], rows: Range<u64>) -> Decoders<Arc<dyn Rows>> {
        let (table, projection, mut end) = (self.clone(), self.projection(columns), 0);
        Box::new((0..self.groups().len()).filter_map(move |group| {
            let start = end;
            end += table.groups()[group].num_rows() as u64;
            let within = rows.start.clamp(start, end) - start..rows.end.clamp(start, end) - start;
            let (table, projection) = (table.clone(), projection.clone());
            (!within.is_empty()).then(|| lazily(move || table.decoder(group, within, projection)))
        }))
    }
}

impl Length for SharedFile {
    fn len(&self) -> u64 {
        self.size
    }
}

impl ChunkReader for SharedFile {
    type T = BufReader<SharedFile>;

    fn get_read(&self, start: u64) -> parquet::errors::Result<Self::T> {
        let mut file = self.clone();
        file.seek(SeekFrom::Start(start))?;
        Ok(BufReader::new(file))
    }

    fn get_bytes(&self, start: u64, length: usize) -> parquet::errors::Result<Bytes> {
        Ok(self.bytes_at(start, length)?.into())
    }
}
