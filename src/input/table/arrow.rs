//! Decoded rows of a Parquet file, and the grids in them.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, RecordBatch, downcast_integer_array};
use arrow_schema::DataType;
use parquet::basic::Type as Physical;
use parquet::file::metadata::ParquetMetaData;

use super::rows::{copy_digits, whole};
use super::{Rows, arrow_text};
use crate::input::Alphabet;

/// The columns of a file that are decoded.
pub(crate) struct Projection {
    pub file: Arc<ParquetMetaData>,
    pub(super) columns: Vec<usize>,
    /// For each column of the file, its place in a batch.
    places: Vec<Option<usize>>,
}

impl Projection {
    pub(super) fn new(file: Arc<ParquetMetaData>, columns: &[usize]) -> Projection {
        let width = file.file_metadata().schema().get_fields().len();
        let places = (0..width).map(|column| columns.binary_search(&column).ok()).collect();
        Projection { file, columns: columns.to_vec(), places }
    }

    /// Whether a column has the old type of timestamp that Spark writes.
    pub fn is_int96(&self, column: usize) -> bool {
        let field = &self.file.file_metadata().schema().get_fields()[column];
        field.is_primitive() && field.get_physical_type() == Physical::INT96
    }
}

pub(crate) struct ArrowRows {
    pub batch: RecordBatch,
    pub projection: Arc<Projection>,
    longest: usize,
}

impl ArrowRows {
    pub(super) fn new(batch: RecordBatch, projection: Arc<Projection>) -> ArrowRows {
        let longest = batch.columns().iter().map(|column| longest(column)).sum();
        ArrowRows { batch, projection, longest }
    }

    /// A column, if it is decoded and has a value in this row.
    #[inline]
    fn filled(&self, column: usize, row: usize) -> Option<&dyn Array> {
        let array = self.batch.column((*self.projection.places.get(column)?)?);
        array.is_valid(row).then_some(&**array)
    }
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

impl Rows for ArrowRows {
    fn len(&self) -> usize {
        self.batch.num_rows()
    }

    fn width(&self) -> usize {
        self.projection.places.len()
    }

    fn is_typed(&self) -> bool {
        true
    }

    fn longest(&self) -> usize {
        self.longest
    }

    fn read_plain(&self, column: usize, row: usize, alphabet: &Alphabet, cells: &mut [u8]) -> bool {
        self.filled(column, row).is_some_and(|array| match arrow_text::bytes(array, row) {
            Some(text) => alphabet.try_decode(text, cells),
            None => read_list(array, row..row + 1, alphabet.side(), cells),
        })
    }

    fn write_value(&self, column: usize, row: usize, out: &mut Vec<u8>) {
        if let Some(array) = self.filled(column, row) {
            arrow_text::write(array, row, self.projection.is_int96(column), out);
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
