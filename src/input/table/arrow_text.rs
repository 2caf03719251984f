//! Arrow values as text, in the forms of the `parquet` crate's own rows.

use std::io::Write;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::*;
use arrow_array::{Array, downcast_integer_array};
use arrow_schema::{DataType, TimeUnit};
use parquet::record::Field;

/// Dates further from 1970 have no text, and are written as numbers.
const MAX_DAYS: u64 = 90_000_000;

/// The value, if it is a string or bytes.
#[inline]
pub(super) fn bytes(array: &dyn Array, row: usize) -> Option<&[u8]> {
    match array.data_type() {
        DataType::Utf8View => Some(array.as_string_view().value(row).as_bytes()),
        DataType::BinaryView => Some(array.as_binary_view().value(row)),
        DataType::FixedSizeBinary(_) => Some(array.as_fixed_size_binary().value(row)),
        _ => None,
    }
}

/// Appends the value of a column, which is not null.
pub(super) fn write(array: &dyn Array, row: usize, is_int96: bool, out: &mut Vec<u8>) {
    if let Some(text) = bytes(array, row) {
        out.extend_from_slice(text);
    } else if let Some(times) =
        array.as_primitive_opt::<TimestampNanosecondType>().filter(|_| is_int96)
    {
        display(Field::TimestampMillis(times.value(row).div_euclid(1_000_000)), out);
    } else if *array.data_type() != DataType::Null {
        write_elements(array, row..row + 1, out);
    }
}

/// Appends values with commas between them.
fn write_elements(array: &dyn Array, rows: Range<usize>, out: &mut Vec<u8>) {
    let mut each = |write: &dyn Fn(usize, &mut Vec<u8>)| {
        let nulls = array.logical_nulls();
        for row in rows.clone() {
            out.extend_from_slice(if row > rows.start { b", " } else { b"" });
            if nulls.as_ref().is_some_and(|it| it.is_null(row)) {
                out.extend(b"null")
            } else {
                write(row, out)
            }
        }
    };
    downcast_integer_array!(
        array => each(&|row, out| out.extend_from_slice(itoa::Buffer::new().format(array.value(row)).as_bytes())),
        _ => each(&|row, out| write_element(array, row, out)),
    )
}

fn write_element(array: &dyn Array, row: usize, out: &mut Vec<u8>) {
    let span = |offsets: &[i32]| offsets[row] as usize..offsets[row + 1] as usize;
    match array.data_type() {
        DataType::Utf8View => {
            display(format_args!("\"{}\"", array.as_string_view().value(row)), out)
        }
        DataType::List(_) => {
            out.push(b'[');
            write_elements(
                array.as_list::<i32>().values(),
                span(array.as_list::<i32>().offsets()),
                out,
            );
            out.push(b']');
        }
        DataType::Struct(fields) => write_braced(0..fields.len(), out, |index, out| {
            display(format_args!("{}: ", fields[index].name()), out);
            write_elements(array.as_struct().column(index), row..row + 1, out);
        }),
        DataType::Map(..) => write_braced(span(array.as_map().offsets()), out, |entry, out| {
            write_elements(array.as_map().keys(), entry..entry + 1, out);
            out.extend(b" -> ");
            write_elements(array.as_map().values(), entry..entry + 1, out);
        }),
        DataType::Decimal128(..) => {
            display(array.as_primitive::<Decimal128Type>().value_as_string(row), out)
        }
        DataType::Decimal256(..) => {
            display(array.as_primitive::<Decimal256Type>().value_as_string(row), out)
        }
        _ => match bytes(array, row) {
            Some(bytes) => display(format_args!("{bytes:?}"), out),
            None => display(scalar(array, row), out),
        },
    }
}

fn write_braced(items: Range<usize>, out: &mut Vec<u8>, write: impl Fn(usize, &mut Vec<u8>)) {
    out.push(b'{');
    for item in items.clone() {
        out.extend_from_slice(if item > items.start { b", " } else { b"" });
        write(item, out);
    }
    out.push(b'}');
}

fn scalar(array: &dyn Array, row: usize) -> Field {
    macro_rules! value {
        ($type:ty) => {
            array.as_primitive::<$type>().value(row)
        };
    }
    let date =
        |ticks: i64, per_day: u64, field: fn(i64) -> Field| match ticks.unsigned_abs() / per_day {
            0..MAX_DAYS => field(ticks),
            _ => Field::Long(ticks),
        };
    match array.data_type() {
        DataType::Boolean => Field::Bool(array.as_boolean().value(row)),
        DataType::Float16 => Field::Float16(value!(Float16Type)),
        DataType::Float32 => Field::Float(value!(Float32Type)),
        DataType::Float64 => Field::Double(value!(Float64Type)),
        DataType::Date32 => date(value!(Date32Type).into(), 1, |days| Field::Date(days as i32)),
        DataType::Time32(_) => Field::TimeMillis(value!(Time32MillisecondType)),
        DataType::Time64(TimeUnit::Microsecond) => Field::TimeMicros(value!(Time64MicrosecondType)),
        DataType::Time64(_) => Field::Long(value!(Time64NanosecondType)),
        DataType::Timestamp(TimeUnit::Millisecond, _) => {
            date(value!(TimestampMillisecondType), 86_400_000, Field::TimestampMillis)
        }
        DataType::Timestamp(TimeUnit::Microsecond, _) => {
            date(value!(TimestampMicrosecondType), 86_400_000_000, Field::TimestampMicros)
        }
        DataType::Timestamp(..) => Field::Long(value!(TimestampNanosecondType)),
        other => unreachable!("Parquet has no {other}, and intervals are refused"),
    }
}

fn display(value: impl std::fmt::Display, out: &mut Vec<u8>) {
    write!(out, "{value}").expect("a vector takes all that is written to it");
}
