//! What every kind of table provides.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use super::Dataset;
#[cfg(feature = "parquet")]
use super::arrow::ArrowRows;
use super::npy::NpyRows;
use crate::input::Alphabet;
use crate::input::read_ahead::Decoders;

/// About how many bytes of rows are decoded at a time.
pub(super) const PIECE: usize = 256 << 10;

/// An open file. Columns are numbered from 0, and a list of them is in rising order.
pub(crate) trait Table {
    /// The name of the format.
    fn kind(&self) -> &'static str;

    /// The size of the file.
    fn size(&self) -> u64;

    fn rows(&self) -> u64;

    fn names(&self) -> Vec<String>;

    /// Adds the columns that the file has by being at `path` in a dataset.
    fn locate(&mut self, _dataset: &Dataset, _path: &Path) {}

    /// The columns whose types and sizes allow them to hold grids or cells.
    fn candidates(&self) -> Vec<usize>;

    /// The alphabet that grids are written in, if the format settles it.
    fn alphabet(&self) -> Option<Alphabet> {
        None
    }

    /// About how many bytes these columns take for each row once they are decoded. It is never 0.
    fn row_bytes(&self, columns: &[usize]) -> usize;

    /// These columns with no rows. It fails if one of them cannot be read.
    fn schema(&self, columns: &[usize]) -> io::Result<Arc<Rows>>;

    fn decoders(&self, columns: &[usize], rows: Range<u64>) -> Decoders<Arc<Rows>>;
}

/// Consecutive rows, decoded. A column that was not asked for is empty.
pub(crate) enum Rows {
    Npy(NpyRows),
    #[cfg(feature = "parquet")]
    Arrow(ArrowRows),
}

/// Makes the same call on whichever kind of rows these are.
macro_rules! either {
    ($rows:expr, $it:ident => $call:expr) => {
        match $rows {
            Rows::Npy($it) => $call,
            #[cfg(feature = "parquet")]
            Rows::Arrow($it) => $call,
        }
    };
}

impl Rows {
    pub fn len(&self) -> usize {
        either!(self, rows => rows.len())
    }

    #[cfg(feature = "parquet")]
    pub fn arrow(&self) -> Option<&ArrowRows> {
        if let Rows::Arrow(rows) = self { Some(rows) } else { None }
    }

    /// The number of columns in the whole table.
    pub(super) fn width(&self) -> usize {
        either!(self, rows => rows.width())
    }

    /// About how many bytes a row may take once it is written out.
    pub fn row_size(&self) -> usize {
        either!(self, rows => rows.row_size())
    }

    /// Fills `cells` from a value that is a grid in its plainest form, and says whether it is.
    #[inline]
    pub fn read_plain(
        &self,
        column: usize,
        row: usize,
        alphabet: &Alphabet,
        cells: &mut [u8],
    ) -> bool {
        either!(self, rows => rows.read_plain(column, row, alphabet, cells))
    }

    /// Appends a value as text, or nothing for a null.
    pub fn write_value(&self, column: usize, row: usize, out: &mut Vec<u8>) {
        either!(self, rows => rows.write_value(column, row, out))
    }

    /// Adds the values of some rows to `crc`, in a way that does not depend on how they were split.
    pub(super) fn checksum(&self, range: Range<usize>, crc: &mut crc32fast::Hasher) {
        either!(self, rows => rows.checksum(range, crc))
    }
}

/// Copies numbers that are digits of a grid with this `side`, and says whether all are. Its blanks
/// are all 0, or all -1.
#[inline]
pub(super) fn copy_digits(
    numbers: impl Iterator<Item = i64> + Clone,
    side: usize,
    cells: &mut [u8],
) -> bool {
    // The highest is kept as a byte, so that the loop compiles to vector operations.
    let (mut highest, side) = (0, side as u64);
    for (cell, number) in cells.iter_mut().zip(numbers.clone()) {
        *cell = u8::try_from(number).unwrap_or(u8::MAX);
        highest = highest.max(*cell);
    }
    let mut as_blank = |(cell, number): (&mut u8, i64)| {
        *cell = number.max(0) as u8;
        number == -1 || (1..=side).contains(&(number as u64))
    };
    u64::from(highest) <= side || cells.iter_mut().zip(numbers).all(&mut as_blank)
}

/// A float as `copy_digits` takes it.
#[inline]
pub(super) fn whole(number: f64) -> i64 {
    if number as i64 as f64 == number { number as i64 } else { i64::MAX }
}
