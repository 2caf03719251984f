//! Parquet, through its Arrow reader, with a decoder for each row group.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufReader, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use arrow_array::{ArrayRef, new_empty_array};
use arrow_schema::{DataType, FieldRef, Schema, TimeUnit};
use bytes::Bytes;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, ProjectionMask, parquet_to_arrow_schema};
use parquet::basic::{Compression, ConvertedType, Type as Physical};
use parquet::column::page::{Page, PageReader};
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::reader::{ChunkReader, Length, SerializedPageReader};
use parquet::schema::types::TypePtr;

use super::added::AddedColumn;
use super::arrow::ArrowRows;
use super::rows::PIECE;
use super::{Dataset, Rows, Table};
use crate::input::printable;
use crate::input::read_ahead::{Decoder, Decoders, catch_panic, lazily};
use crate::input::shared_file::SharedFile;

/// A column whose values are larger on average holds images or prose, and is not searched for grids.
const LARGEST_GRID: usize = 16 << 10;

pub(crate) struct Parquet {
    file: SharedFile,
    /// Its schema has the types that the stored columns are decoded as.
    metadata: ArrowReaderMetadata,
    /// All columns, with the types that the file's writer gave them.
    pub stated: Schema,
    /// The columns after the stored ones.
    added: Vec<AddedColumn>,
}

pub(crate) fn open(file: SharedFile) -> io::Result<Box<dyn Table>> {
    Ok(Box::new(Arc::new(Parquet::open(file)?)))
}

fn unreadable(error: impl Display) -> io::Error {
    io::Error::other(format!(
        "cannot read this Parquet file: {}",
        printable(error.to_string().as_bytes())
    ))
}

/// Goes through the fields of a schema, and chooses the types that they are decoded as.
struct DecodedTypes<L> {
    /// The physical type of each field that is still to come and has no children.
    leaves: L,
    has_arrow_schema: bool,
}

impl<L: Iterator<Item = Physical>> DecodedTypes<L> {
    /// `plain` has the type that Parquet alone gives, so there is one kind of list and one of string.
    /// Only the units of time are taken from the `stated` type.
    fn field(&mut self, plain: &FieldRef, stated: &DataType) -> FieldRef {
        use DataType::*;
        let data_type = match (plain.data_type(), stated) {
            (_, Dictionary(_, values)) => return self.field(plain, values),
            (List(item), List(stated) | LargeList(stated) | FixedSizeList(stated, _)) => {
                List(self.field(item, stated.data_type()))
            }
            (List(item), _) => List(self.field(item, item.data_type())),
            (Struct(fields), Struct(stated)) => {
                let pairs = fields.iter().zip(stated);
                Struct(pairs.map(|(field, stated)| self.field(field, stated.data_type())).collect())
            }
            (Map(entries, is_sorted), Map(stated, _)) => {
                Map(self.field(entries, stated.data_type()), *is_sorted)
            }
            (leaf, _) => match (leaf, self.leaves.next()) {
                // Views point into the page or the dictionary, so a shared string is held once.
                (Utf8, _) => Utf8View,
                (Binary, _) => BinaryView,
                // Spark writes microseconds, and in nanoseconds its far dates would overflow.
                (_, Some(Physical::INT96)) if !self.has_arrow_schema => {
                    Timestamp(TimeUnit::Microsecond, None)
                }
                (Int32 | Int64, _) | (_, Some(Physical::INT96)) if stated.is_temporal() => {
                    stated.clone()
                }
                _ => leaf.clone(),
            },
        };
        Arc::new(plain.as_ref().clone().with_data_type(data_type))
    }
}

impl Parquet {
    fn open(file: SharedFile) -> io::Result<Parquet> {
        let options = ArrowReaderOptions::new().with_skip_arrow_metadata(true);
        let plain = ArrowReaderMetadata::load(&file, options).map_err(unreadable)?;
        let pairs = plain.metadata().file_metadata().key_value_metadata();
        // A writer may state types that this reader does not know, and the values are sound without.
        let stated = parquet_to_arrow_schema(plain.parquet_schema(), pairs)
            .unwrap_or_else(|_| Schema::clone(plain.schema()));
        let mut types = DecodedTypes {
            leaves: plain.parquet_schema().columns().iter().map(|leaf| leaf.physical_type()),
            has_arrow_schema: pairs.into_iter().flatten().any(|it| it.key == ARROW_SCHEMA_META_KEY),
        };
        let fields = plain.schema().fields().iter().zip(stated.fields());
        let fields: Vec<_> = fields.map(|(plain, it)| types.field(plain, it.data_type())).collect();
        let options = ArrowReaderOptions::new().with_schema(Arc::new(Schema::new(fields)));
        let metadata =
            ArrowReaderMetadata::try_new(plain.metadata().clone(), options).map_err(unreadable)?;
        let table = Parquet { file, metadata, stated, added: Vec::new() };
        if table.groups().iter().any(|group| !(0..1 << 40).contains(&group.num_rows())) {
            return Err(unreadable("its number of rows is damaged"));
        }
        Ok(table)
    }

    /// The file at `path` in a dataset, if it is sound Parquet. Any other is reported when it is read.
    pub fn at(dataset: &Dataset, path: &Path) -> Option<Parquet> {
        let file = path.is_file().then(|| File::open(path))?.and_then(SharedFile::new).ok()?;
        let mut table = catch_panic(|| Parquet::open(file)).ok()?;
        table.added = AddedColumn::all(&mut table.stated, dataset, path);
        Some(table)
    }

    pub fn has_rows(&self) -> bool {
        rows_in(self.groups()) > 0
    }

    fn stored_columns(&self) -> usize {
        self.metadata.schema().fields().len()
    }

    /// A column as it is decoded.
    pub fn field(&self, column: usize) -> FieldRef {
        self.metadata.schema().fields().get(column).cloned().unwrap_or_else(|| {
            let data_type =
                self.added[column - self.stored_columns()].array(0..0).data_type().clone();
            Arc::new(self.stated.field(column).clone().with_data_type(data_type))
        })
    }

    /// A column's type in the file, unless it is not stored there.
    pub fn parquet_type(&self, column: usize) -> Option<&TypePtr> {
        self.metadata.parquet_schema().root_schema().get_fields().get(column)
    }

    /// Visits the dictionary of each row group, for a column of strings that is not nested.
    pub fn for_each_dictionary(
        &self,
        column: usize,
        mut visit: impl FnMut(Vec<Bytes>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let schema = self.metadata.parquet_schema();
        let leaf = (0..schema.num_columns()).find(|&it| schema.get_column_root_idx(it) == column);
        for (group, leaf) in self.groups().iter().zip(leaf.into_iter().cycle()) {
            let first_page = || {
                let (file, rows) = (Arc::new(self.file.clone()), group.num_rows() as usize);
                SerializedPageReader::new(file, group.column(leaf), rows, None)?.get_next_page()
            };
            if let Some(Page::DictionaryPage { mut buf, .. }) =
                catch_panic(|| first_page().map_err(unreadable))?
            {
                // Each string follows its length.
                let next = || {
                    let end = 4 + u32::from_le_bytes(*buf.first_chunk()?) as usize;
                    (end <= buf.len()).then(|| buf.split_to(end).slice(4..))
                };
                visit(std::iter::from_fn(next).collect())?;
            }
        }
        Ok(())
    }

    fn groups(&self) -> &[RowGroupMetaData] {
        self.metadata.metadata().row_groups()
    }

    /// About how many bytes each column takes in some row groups, once it is decoded.
    fn column_bytes(&self, groups: &[RowGroupMetaData]) -> Vec<u64> {
        let mut bytes = vec![0u64; self.stored_columns()];
        bytes.resize(self.stated.fields().len(), 16 * rows_in(groups));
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

    /// Decodes some `rows` of the row group that starts at row `first` of the file.
    fn decoder(
        self: Arc<Self>,
        (group, first): (usize, u64),
        mut rows: Range<u64>,
        columns: Arc<[usize]>,
    ) -> io::Result<Decoder<Arc<Rows>>> {
        let row_bytes = self.row_bytes_in(&self.groups()[group..=group], &columns);
        let stored = columns.iter().copied().filter(|&column| column < self.stored_columns());
        let mask = ProjectionMask::roots(self.metadata.parquet_schema(), stored);
        let builder = ParquetRecordBatchReaderBuilder::new_with_metadata(
            self.file.clone(),
            self.metadata.clone(),
        );
        let mut builder = builder.with_row_groups(vec![group]).with_projection(mask);
        if rows != (first..first + self.groups()[group].num_rows() as u64) {
            let (offset, count) = (rows.start - first, rows.end - rows.start);
            builder = builder.with_offset(offset as usize).with_limit(count as usize);
        }
        let mut batches =
            builder.with_batch_size((PIECE / row_bytes).max(1)).build().map_err(unreadable)?;
        Ok(Box::new(std::iter::from_fn(move || {
            let batch = (!rows.is_empty()).then(|| batches.next())?.transpose().map_err(unreadable);
            Some(batch.and_then(|batch| {
                // A missing or an extra row would shift all that follow.
                let batch = batch
                    .filter(|it| (1..=rows.end - rows.start).contains(&(it.num_rows() as u64)))
                    .ok_or_else(|| unreadable("a row group has not the rows that it states"))?;
                let decoded = rows.start..rows.start + batch.num_rows() as u64;
                rows.start = decoded.end;
                let piece = self.piece(&columns, batch.columns(), decoded, row_bytes);
                Ok((piece, batch.num_rows() * row_bytes))
            }))
        })))
    }

    /// Some rows of these `columns`. `stored` has those of them that come from the file.
    fn piece(
        self: &Arc<Self>,
        columns: &[usize],
        stored: &[ArrayRef],
        rows: Range<u64>,
        row_bytes: usize,
    ) -> Arc<Rows> {
        let mut arrays = vec![None; self.stated.fields().len()];
        for (index, &column) in columns.iter().enumerate() {
            let added = || self.added[column - self.stored_columns()].array(rows.clone());
            arrays[column] = Some(stored.get(index).cloned().unwrap_or_else(added));
        }
        let len = (rows.end - rows.start) as usize;
        Arc::new(Rows::Arrow(ArrowRows::new(self.clone(), arrays, len, row_bytes)))
    }

    /// Fails if one of these columns cannot be decoded whole.
    fn check_readable(&self, columns: &[usize]) -> io::Result<()> {
        let schema = self.metadata.parquet_schema();
        let is_read =
            |leaf: &usize| columns.binary_search(&schema.get_column_root_idx(*leaf)).is_ok();
        for leaf in (0..schema.num_columns()).filter(is_read) {
            let column = schema.column(leaf);
            // The Arrow reader would drop an interval's months.
            if column.converted_type() == ConvertedType::INTERVAL {
                let name = column.path();
                return Err(unreadable(format!(
                    "the column {name} holds intervals, which cannot be copied"
                )));
            }
            for group in self.groups() {
                let codec = match group.column(leaf).compression() {
                    Compression::BROTLI(_) => "Brotli",
                    Compression::LZO => "LZO",
                    _ => continue,
                };
                return Err(unreadable(format!(
                    "it is compressed with the codec {codec}; write it again with zstd, Snappy, gzip or LZ4"
                )));
            }
        }
        Ok(())
    }
}

/// Whether a column of this type could be a grid, or a cell of one.
pub(crate) fn may_hold_cells(data_type: &DataType) -> bool {
    match data_type {
        DataType::List(item) => may_hold_cells(item.data_type()),
        DataType::Utf8View | DataType::BinaryView | DataType::FixedSizeBinary(_) => true,
        _ => data_type.is_numeric(),
    }
}

fn rows_in(groups: &[RowGroupMetaData]) -> u64 {
    groups.iter().map(|group| group.num_rows() as u64).sum()
}

impl Table for Arc<Parquet> {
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
        self.stated.fields().iter().map(|field| field.name().clone()).collect()
    }

    fn locate(&mut self, dataset: &Dataset, path: &Path) {
        let table = Arc::get_mut(self).expect("no rows are decoded yet");
        table.added = AddedColumn::all(&mut table.stated, dataset, path);
    }

    fn candidates(&self) -> Vec<usize> {
        let (fields, bytes) = (self.metadata.schema().fields(), self.column_bytes(self.groups()));
        let is_small = |column: usize| bytes[column] / self.rows().max(1) <= LARGEST_GRID as u64;
        (0..fields.len())
            .filter(|&it| may_hold_cells(fields[it].data_type()) && is_small(it))
            .collect()
    }

    fn row_bytes(&self, columns: &[usize]) -> usize {
        self.row_bytes_in(self.groups(), columns)
    }

    fn schema(&self, columns: &[usize]) -> io::Result<Arc<Rows>> {
        self.check_readable(columns)?;
        let empty = |&column: &usize| new_empty_array(self.field(column).data_type());
        Ok(self.piece(columns, &columns.iter().map(empty).collect::<Vec<_>>(), 0..0, 1))
    }

    fn decoders(&self, columns: &[usize], rows: Range<u64>) -> Decoders<Arc<Rows>> {
        let (table, columns) = (self.clone(), Arc::<[usize]>::from(columns));
        let mut end = 0;
        Box::new((0..self.groups().len()).filter_map(move |group| {
            let start = end;
            end += table.groups()[group].num_rows() as u64;
            let within = rows.start.clamp(start, end)..rows.end.clamp(start, end);
            let (table, columns) = (table.clone(), columns.clone());
            (!within.is_empty())
                .then(|| lazily(move || table.decoder((group, start), within, columns)))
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
