//! Decoded rows of a Parquet file, and the grids in them.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, ArrayRef, downcast_integer_array, downcast_primitive_array};
use arrow_schema::DataType;

use super::arrow_text;
use super::parquet::Parquet;
use super::rows::{copy_digits, whole};
use crate::input::Alphabet;

pub(crate) struct ArrowRows {
    pub table: Arc<Parquet>,
    /// Each column of the table, if it is decoded.
    pub columns: Vec<Option<ArrayRef>>,
    len: usize,
    row_size: usize,
}

/// The most bytes of strings that one element of `array` may have.
fn longest(array: &dyn Array) -> usize {
    let most =
        |offsets: &[i32]| offsets.windows(2).map(|it| (it[1] - it[0]) as usize).max().unwrap_or(0);
    match array.data_type() {
        DataType::Utf8View => array.as_string_view().lengths().max().unwrap_or(0) as usize,
        DataType::BinaryView => array.as_binary_view().lengths().max().unwrap_or(0) as usize,
        DataType::List(_) => {
            most(array.as_list::<i32>().offsets()) * longest(array.as_list::<i32>().values())
        }
        DataType::Map(..) => most(array.as_map().offsets()) * longest(array.as_map().entries()),
        DataType::Struct(_) => array.as_struct().columns().iter().map(|it| longest(it)).sum(),
        _ => 0,
    }
}

impl ArrowRows {
    /// `row_bytes` is the mean size of a row, which counts a string that many rows share once.
    pub(super) fn new(
        table: Arc<Parquet>,
        columns: Vec<Option<ArrayRef>>,
        len: usize,
        row_bytes: usize,
    ) -> ArrowRows {
        let longest: usize = columns.iter().flatten().map(|column| longest(column)).sum();
        ArrowRows { table, columns, len, row_size: row_bytes.max(longest) }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub(super) fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn row_size(&self) -> usize {
        self.row_size
    }

    /// A column, if it is decoded and has a value in this row.
    #[inline]
    fn filled(&self, column: usize, row: usize) -> Option<&dyn Array> {
        self.columns.get(column)?.as_deref().filter(|array| array.is_valid(row))
    }

    /// The value, if it is a string or bytes.
    #[inline]
    pub fn string(&self, column: usize, row: usize) -> Option<&[u8]> {
        arrow_text::bytes(self.filled(column, row)?, row)
    }

    pub fn read_plain(
        &self,
        column: usize,
        row: usize,
        alphabet: &Alphabet,
        cells: &mut [u8],
    ) -> bool {
        self.filled(column, row).is_some_and(|array| match arrow_text::bytes(array, row) {
            Some(text) => alphabet.try_decode(text, cells),
            None => read_list(array, row..row + 1, alphabet.side(), cells),
        })
    }

    pub fn write_value(&self, column: usize, row: usize, out: &mut Vec<u8>) {
        if let Some(array) = self.filled(column, row) {
            arrow_text::write(array, row, out);
        }
    }

    pub(super) fn checksum(&self, rows: Range<usize>, crc: &mut crc32fast::Hasher) {
        let mut bytes = Vec::with_capacity(rows.len() * self.row_size);
        for row in rows {
            for array in self.columns.iter().flatten() {
                write_raw(array, row..row + 1, &mut bytes);
            }
        }
        crc.update(&bytes);
    }
}

/// Appends some elements as they lie in memory, each string and list after its length.
fn write_raw(array: &dyn Array, elements: Range<usize>, out: &mut Vec<u8>) {
    if array.nulls().is_none_or(|nulls| elements.clone().all(|it| nulls.is_valid(it))) {
        downcast_primitive_array!(
            array => return out.extend_from_slice(array.values().slice(elements.start, elements.len()).inner()),
            _ => {}
        );
    }
    for element in elements {
        let mut write_list = |offsets: &[i32], values: &dyn Array| {
            out.extend((offsets[element + 1] - offsets[element]).to_le_bytes());
            write_raw(values, offsets[element] as usize..offsets[element + 1] as usize, out);
        };
        match array.data_type() {
            data_type if array.is_null(element) || data_type.is_null() => out.push(u8::MAX),
            DataType::List(_) => {
                write_list(array.as_list::<i32>().offsets(), array.as_list::<i32>().values())
            }
            DataType::Map(..) => write_list(array.as_map().offsets(), array.as_map().entries()),
            DataType::Struct(_) => {
                array
                    .as_struct()
                    .columns()
                    .iter()
                    .for_each(|it| write_raw(it, element..element + 1, out));
            }
            DataType::Boolean => out.push(array.as_boolean().value(element).into()),
            data_type if data_type.is_primitive() => write_raw(array, element..element + 1, out),
            _ => {
                let bytes = arrow_text::bytes(array, element).unwrap_or_default();
                out.extend((bytes.len() as u32).to_le_bytes());
                out.extend_from_slice(bytes);
            }
        }
    }
}

/// Reads some `elements` that are a flat list of numbers, a list of equally long rows, or the
/// numbers themselves.
fn read_list(array: &dyn Array, elements: Range<usize>, side: usize, cells: &mut [u8]) -> bool {
    if array.nulls().is_some_and(|nulls| elements.clone().any(|it| nulls.is_null(it))) {
        return false;
    }
    if let Some(list) = array.as_list_opt::<i32>() {
        let offsets = &list.offsets()[elements.start..=elements.end];
        let is_regular =
            elements.len() == 1 || offsets.windows(2).all(|it| it[1] - it[0] == side as i32);
        let inner = offsets[0] as usize..offsets[elements.len()] as usize;
        return is_regular && read_list(list.values(), inner, side, cells);
    }
    elements.len() == cells.len()
        && downcast_integer_array!(
            array => {
                let integer = |&it| i128::from(it).min(i64::MAX.into()) as i64;
                copy_digits(array.values()[elements].iter().map(integer), side, cells)
            }
            DataType::Float32 => {
                let numbers = array.as_primitive::<Float32Type>().values()[elements].iter();
                copy_digits(numbers.map(|&it| whole(it.into())), side, cells)
            }
            DataType::Float64 => {
                let numbers = array.as_primitive::<Float64Type>().values()[elements].iter();
                copy_digits(numbers.map(|&it| whole(it)), side, cells)
            }
            _ => false,
        )
}
