//! Writing Parquet.
//!
//! Each worker builds an [`ArrowBatch`] of its results. The writer gathers batches into row groups,
//! which end at rows that the data alone decides, and has the workers encode them.

mod batch;
mod builder;
mod categories;
mod convert;
mod group;
mod members;
mod moved;
mod table_schema;

use std::sync::Arc;

use anyhow::Context;
use parquet::file::writer::SerializedFileWriter;

pub(super) use self::batch::ArrowBatch;
use self::batch::BatchSource;
pub(super) use self::builder::BatchBuilder;
use self::group::{EncodedColumn, GroupEncoder};
use self::table_schema::TableSchema;
use super::encoder::TimedFile;
use super::{Printer, ResultColumn};
use crate::input::table::parquet::Parquet;
use crate::input::{File, Input, Inputs};
use crate::parallel::{Backlog, InOrder};

/// A row group ends with the row that takes it to this size in memory.
const GROUP_BYTES: usize = 10 << 20;

/// No row counts for less than this, so a group has at most 50,000.
const LEAST_ROW_BYTES: usize = GROUP_BYTES.div_ceil(50_000);

/// So many batches of a group are joined into one, since small ones take more memory than their rows.
const JOINED_BATCHES: usize = 1024;

pub(super) struct ParquetWriter {
    file: TimedFile,
    /// The source's columns, once any input has shown them.
    source: Option<TableSchema>,
    /// The last input that was found to fit them.
    last_input: Option<Arc<File>>,
    results: Vec<ResultColumn>,
    prints_source: bool,
    /// The group that is being filled, its size, and how many of its batches are joined ones.
    group: Vec<ArrowBatch>,
    group_size: usize,
    joined: usize,
    /// The first group settles the columns, and starts the file.
    started: Option<(SerializedFileWriter<TimedFile>, Arc<GroupEncoder>)>,
    encoded: InOrder<anyhow::Result<Vec<EncodedColumn>>>,
}

impl ParquetWriter {
    pub fn new(
        file: TimedFile,
        printer: &Printer,
        inputs: &Inputs,
        backlog: Arc<Backlog>,
    ) -> anyhow::Result<ParquetWriter> {
        let prints_source = printer.prints_source();
        Ok(ParquetWriter {
            file,
            source: if prints_source { joined_schema(inputs)? } else { None },
            last_input: None,
            results: printer.columns.clone(),
            prints_source,
            group: Vec::new(),
            group_size: 0,
            joined: 0,
            started: None,
            encoded: InOrder::new(backlog),
        })
    }

    pub fn write(&mut self, mut batch: ArrowBatch) -> anyhow::Result<()> {
        // A part with no rows adds no value, so its columns count only if no other input has any.
        if let Some(source) =
            batch.source.take().filter(|_| batch.len() > 0 || self.source.is_none())
        {
            self.fit(&mut batch, &source).with_context(|| source.file.name.clone())?;
        }
        while batch.len() > 0 {
            let first = batch.split_off_first(GROUP_BYTES - self.group_size);
            self.group_size += first.size();
            self.group.push(first);
            if self.group_size >= GROUP_BYTES {
                self.end_group()?;
            } else if self.group.len() - self.joined == JOINED_BATCHES {
                let small = self.group.split_off(self.joined);
                self.group.push(ArrowBatch::join(&small)?);
                self.joined += 1;
            }
        }
        while let Some(columns) = self.encoded.ready() {
            self.write_group(columns?)?;
        }
        Ok(())
    }

    /// Gives the source's columns in a batch the order and the types that they have in the output.
    fn fit(&mut self, batch: &mut ArrowBatch, source: &BatchSource) -> anyhow::Result<()> {
        if !self.last_input.as_ref().is_some_and(|last| Arc::ptr_eq(last, &source.file)) {
            let own = match &source.table {
                Some(table) => TableSchema::of_parquet(table)?,
                None => TableSchema::of_text(&source.file.dialect),
            };
            match &mut self.source {
                Some(schema) => schema.admit(&own)?,
                None => self.source = Some(own),
            }
            self.last_input = Some(source.file.clone());
        }
        self.source.iter().try_for_each(|schema| schema.fit(&mut batch.columns))
    }

    fn end_group(&mut self) -> anyhow::Result<()> {
        let group = std::mem::take(&mut self.group);
        (self.group_size, self.joined) = (0, 0);
        let (_, encoder) = match &self.started {
            Some(started) => started,
            None => {
                let source = self.prints_source.then(|| self.source.clone().unwrap_or_default());
                let started =
                    GroupEncoder::start(self.file.clone(), source, &self.results, &group)?;
                self.started.insert(started)
            }
        };
        if !group.is_empty() {
            let encoder = encoder.clone();
            self.encoded.start(move || encoder.encode(group));
        }
        Ok(())
    }

    fn write_group(&mut self, columns: Vec<EncodedColumn>) -> anyhow::Result<()> {
        let (writer, _) = self.started.as_mut().expect("a group was ended");
        let mut group = writer.next_row_group()?;
        columns.into_iter().try_for_each(|column| column.append_to(&mut group))?;
        Ok(group.close().map(drop)?)
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.end_group()?;
        while let Some(columns) = self.encoded.wait() {
            self.write_group(columns?)?;
        }
        let (writer, _) = self.started.expect("a group was ended");
        Ok(writer.close().map(drop)?)
    }
}

/// The columns that hold those of every Parquet input. The parts of a dataset may differ in their
/// types, and the output cannot change its own once it has begun.
fn joined_schema(inputs: &Inputs) -> anyhow::Result<Option<TableSchema>> {
    let dataset = inputs.dataset();
    let mut joined: Option<TableSchema> = None;
    for input in &inputs.list {
        let Input::File(path) = input else { continue };
        // A part with no rows adds no value, whatever its columns are.
        let Some(table) = Parquet::at(&dataset, path).filter(Parquet::has_rows) else { continue };
        let own = TableSchema::of_parquet(&table).with_context(|| input.name())?;
        match &mut joined {
            Some(joined) => joined.join(&own).with_context(|| input.name())?,
            None => joined = Some(own),
        }
    }
    Ok(joined)
}
