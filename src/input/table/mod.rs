//! Tables that are not text: Parquet and .npy.
//!
//! A table has the rules of the CSV that has its columns. A plain grid is copied straight from its
//! column. Any other row is written as a line of that CSV and read as such, and so is a row that a
//! text format prints.

#[cfg(feature = "parquet")]
mod added;
#[cfg(feature = "parquet")]
pub(crate) mod arrow;
#[cfg(feature = "parquet")]
mod arrow_text;
mod columns;
mod npy;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
#[cfg_attr(not(feature = "parquet"), allow(dead_code, reason = "only Parquet has partitions"))]
mod partition;
mod row_range;
mod rows;

pub(crate) use self::columns::Needed;
pub(super) use self::columns::{detect, write_lines};
pub(super) use self::npy::open as open_npy;
#[cfg(feature = "parquet")]
pub(super) use self::parquet::open as open_parquet;
pub(crate) use self::partition::Dataset;
pub(crate) use self::row_range::RowRange;
pub(crate) use self::rows::{Rows, Table};

#[cfg(not(feature = "parquet"))]
pub(super) fn open_parquet(_: super::shared_file::SharedFile) -> std::io::Result<Box<dyn Table>> {
    Err(std::io::Error::other("this is Parquet, which needs a build with the `parquet` feature"))
}
