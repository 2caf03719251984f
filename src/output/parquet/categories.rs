//! Columns of categories, as pandas and polars write them.
//!
//! A reader takes the categories, and their order, from a column's dictionary page. The `parquet`
//! crate would build that page from the values as they come, so these columns are encoded here.

use std::collections::HashMap;

use anyhow::{bail, ensure};
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef};
use arrow_schema::{DataType, Field};
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;

use crate::input::table::parquet::Parquet;

/// Each row group repeats the categories. More than this many, with no stated order, are ids or
/// names, and are written as any other strings are.
const MAX_UNORDERED: usize = 1 << 15;

#[derive(Clone)]
pub(super) struct Categories {
    names: Vec<Bytes>,
    is_ordered: bool,
}

impl Categories {
    /// Those of a column, if it has any.
    pub fn of(table: &Parquet, column: usize) -> anyhow::Result<Option<Categories>> {
        let stated = table.stated.field(column);
        let is_ordered = stated.dict_is_ordered() == Some(true);
        ensure!(
            is_ordered || !has_ordered(stated),
            "ordered categories inside it cannot be copied"
        );
        // Readers load categories of any other type as plain values.
        let is_text =
            matches!(table.field(column).data_type(), DataType::Utf8View | DataType::BinaryView);
        if !is_text || !matches!(stated.data_type(), DataType::Dictionary(..)) {
            return Ok(None);
        }
        let mut categories = Categories { names: Vec::new(), is_ordered };
        table.for_each_dictionary(column, |names| {
            categories.join(&Categories { names, is_ordered })
        })?;
        Ok(Some(categories))
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn are_kept(&self) -> bool {
        self.is_ordered || self.len() <= MAX_UNORDERED
    }

    pub fn join(&mut self, other: &Categories) -> anyhow::Result<()> {
        let includes = |all: &[Bytes], some: &[Bytes]| {
            let mut all = all.iter();
            some.iter().all(|name| all.any(|it| it == name))
        };
        if !self.are_kept() || includes(&self.names, &other.names) {
            return Ok(());
        }
        if includes(&other.names, &self.names) {
            self.names.clone_from(&other.names);
        } else if self.is_ordered {
            bail!("its categories are ordered, and not alike in all parts");
        } else {
            let known = self.codes();
            let new: Vec<_> =
                other.names.iter().filter(|it| !known.contains_key(&it[..])).cloned().collect();
            self.names.extend(new);
        }
        Ok(())
    }

    fn codes(&self) -> HashMap<&[u8], u32> {
        self.names.iter().map(|name| &name[..]).zip(0..).collect()
    }

    /// A column chunk of one dictionary page and one data page.
    pub fn encode(
        &self,
        array: &ArrayRef,
        column: ColumnDescPtr,
    ) -> anyhow::Result<(Bytes, ColumnCloseResult)> {
        let values = array
            .as_string_view_opt()
            .map_or_else(|| array.as_binary_view().clone(), |it| it.clone().to_binary_view());
        let mut names: Vec<&[u8]> = self.names.iter().map(|name| &name[..]).collect();
        let mut known = self.codes();
        let code = |value| {
            // A writer whose dictionary grew too large has stored the later values without it.
            *known.entry(value).or_insert_with(|| {
                names.push(value);
                names.len() as u32 - 1
            })
        };
        let codes: Vec<_> = values.iter().flatten().map(code).collect();

        let mut data = Vec::new();
        if column.max_def_level() > 0 {
            let levels = bit_packed(
                &(0..array.len()).map(|row| array.is_valid(row).into()).collect::<Vec<_>>(),
                1,
            );
            data.extend((levels.len() as u32).to_le_bytes());
            data.extend(levels);
        }
        let width = names.len().next_power_of_two().ilog2().max(1);
        data.push(width as u8);
        data.extend(bit_packed(&codes, width));
        let with_length = |name: &&[u8]| [&(name.len() as u32).to_le_bytes()[..], name].concat();
        let dictionary: Vec<_> = names.iter().flat_map(with_length).collect();

        let mut chunk = TrackedWrite::new(Vec::new());
        let mut pages = SerializedPageWriter::new(&mut chunk);
        let compress = |bytes: &[u8]| zstd::bulk::compress(bytes, 1).map(Bytes::from);
        let page = Page::DictionaryPage {
            buf: compress(&dictionary)?,
            num_values: names.len() as u32,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        let first = pages.write_page(CompressedPage::new(page, dictionary.len()))?;
        let page = Page::DataPage {
            buf: compress(&data)?,
            num_values: array.len() as u32,
            encoding: Encoding::RLE_DICTIONARY,
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        let second = pages.write_page(CompressedPage::new(page, data.len()))?;
        let chunk = chunk.into_inner()?;
        let metadata = ColumnChunkMetaData::builder(column)
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
            .set_num_values(array.len() as i64)
            .set_total_compressed_size(chunk.len() as i64)
            .set_total_uncompressed_size(
                (first.uncompressed_size + second.uncompressed_size) as i64,
            )
            .set_dictionary_page_offset(Some(0))
            .set_data_page_offset(second.offset as i64)
            .build()?;
        let close = ColumnCloseResult {
            bytes_written: chunk.len() as u64,
            rows_written: array.len() as u64,
            metadata,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok((chunk.into(), close))
    }
}

fn has_ordered(field: &Field) -> bool {
    match field.data_type() {
        DataType::List(item)
        | DataType::LargeList(item)
        | DataType::FixedSizeList(item, _)
        | DataType::Map(item, _) => has_ordered(item),
        DataType::Struct(fields) => fields.iter().any(|field| has_ordered(field)),
        _ => field.dict_is_ordered() == Some(true),
    }
}

/// Numbers of `width` bits in Parquet's hybrid encoding, as bit-packed runs alone.
fn bit_packed(numbers: &[u32], width: u32) -> Vec<u8> {
    let mut out = Vec::new();
    // A run holds groups of eight, and with up to 63 of them its header is one byte.
    for run in numbers.chunks(63 * 8) {
        let groups = run.len().div_ceil(8);
        out.push(2 * groups as u8 + 1);
        let (mut pending, mut bits) = (0u64, 0);
        for &number in run.iter().chain(std::iter::repeat(&0)).take(8 * groups) {
            pending |= u64::from(number) << bits;
            bits += width;
            while bits >= 8 {
                out.push(pending as u8);
                (pending, bits) = (pending >> 8, bits - 8);
            }
        }
    }
    out
}
