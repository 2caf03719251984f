//! Writing Parquet.

mod columns;
mod source;

use std::any::Any;
use std::fs::File;

use anyhow::{Context, ensure};
use arrow_array::RecordBatch;
use arrow_schema::{Schema, SchemaRef};
use parquet::arrow::arrow_writer::ArrowWriterOptions;
use parquet::arrow::{ArrowWriter, add_encoded_arrow_schema_to_metadata};
use parquet::basic::{Compression, ZstdLevel};
use parquet::file::properties::WriterProperties;
use parquet::schema::types::SchemaDescriptor;

use self::columns::{Columns, MISMATCH};
use super::printer::Printer;
use super::row::Column;
use crate::input;
use crate::input::table::Rows;
use crate::input::table::arrow::ArrowRows;

/// Rows wait until they have this many bytes. The first such batch decides any types that are open.
const BATCH: usize = 2 << 20;

const GROUP_ROWS: usize = 100_000;
const GROUP_BYTES: usize = 8 << 20;

pub(crate) struct ParquetWriter {
    file: File,
    writer: Option<(ArrowWriter<File>, SchemaRef)>,
    /// Whether the rows are source records, and if so the answer that is added to them, if any.
    source: Option<Option<Column>>,
    columns: Columns,
    waiting: Vec<u8>,
}

impl ParquetWriter {
    pub(super) fn new(file: File, printer: Printer<'_>) -> anyhow::Result<ParquetWriter> {
        let source = printer.prints_source().then(|| printer.added_column());
        let mut columns = Columns::default();
        if source.is_none() {
            columns.declare(printer.columns())?;
        }
        Ok(ParquetWriter { file, writer: None, source, columns, waiting: Vec::new() })
    }

    pub(super) fn write(
        &mut self,
        printed: &[u8],
        file: Option<&input::File>,
        rows: Option<&dyn Rows>,
    ) -> anyhow::Result<()> {
        if let (Some(added), Some(file)) = (self.source.clone(), file) {
            if let Some(rows) = rows.and_then(|it| (it as &dyn Any).downcast_ref::<ArrowRows>()) {
                self.flush()?;
                let batch = source::batch(rows, printed, added.as_ref())?;
                let written =
                    self.put(batch, |schema| source::schemas(&rows.projection, schema).map(Some));
                return written.with_context(|| file.name.clone());
            }
            let declared = self.columns.declare(super::typed_source::columns(&file.dialect, added));
            declared.with_context(|| file.name.clone())?;
        }
        self.waiting.extend_from_slice(printed);
        if self.waiting.len() >= BATCH { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        if self.waiting.is_empty() {
            return Ok(());
        }
        let batch = self.columns.batch(&std::mem::take(&mut self.waiting))?;
        self.put(batch, |_| Ok(None))
    }

    /// The first batch starts the file. `described` may give the schemas that the file is to state.
    fn put(
        &mut self,
        batch: RecordBatch,
        described: impl FnOnce(&Schema) -> anyhow::Result<Option<(Schema, SchemaDescriptor)>>,
    ) -> anyhow::Result<()> {
        let (writer, schema) = match &mut self.writer {
            Some(started) => started,
            None => {
                let writer =
                    start(self.file.try_clone()?, batch.schema(), described(&batch.schema())?)?;
                self.writer.insert((writer, batch.schema()))
            }
        };
        let is_alike = schema.fields().len() == batch.num_columns()
            && (schema.fields().iter().zip(batch.schema_ref().fields())).all(|(first, this)| {
                (first.name(), first.data_type()) == (this.name(), this.data_type())
            });
        ensure!(is_alike, MISMATCH);
        Ok(writer.write(&RecordBatch::try_new(schema.clone(), batch.columns().to_vec())?)?)
    }

    pub(super) fn finish(mut self) -> anyhow::Result<()> {
        self.flush()?;
        if self.writer.is_none() {
            let empty = self.columns.batch(&[])?;
            self.put(empty, |_| Ok(None))?;
        }
        Ok(self.writer.map(|(writer, _)| writer.close()).transpose().map(drop)?)
    }
}

fn start(
    file: File,
    schema: SchemaRef,
    described: Option<(Schema, SchemaDescriptor)>,
) -> anyhow::Result<ArrowWriter<File>> {
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_max_row_group_row_count(Some(GROUP_ROWS))
        .set_max_row_group_bytes(Some(GROUP_BYTES))
        .build();
    // The batches hold strings as views, which the file should not ask its readers for.
    let mut options = ArrowWriterOptions::new().with_skip_arrow_metadata(true);
    if let Some((arrow, parquet)) = described {
        add_encoded_arrow_schema_to_metadata(&arrow, &mut properties);
        options = options.with_parquet_schema(parquet);
    }
    Ok(ArrowWriter::try_new_with_options(file, schema, options.with_properties(properties))?)
}
