//! Arrow values as text. The `arrow-cast` crate would do this too, but takes long to build.

use std::io::Write;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::temporal_conversions::{as_date, as_datetime, as_duration, as_time};
use arrow_array::types::*;
use arrow_array::{Array, downcast_integer_array, downcast_temporal_array};
use arrow_array::{ArrowPrimitiveType, PrimitiveArray};
use arrow_schema::{DataType, TimeUnit};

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
pub(super) fn write(array: &dyn Array, row: usize, out: &mut Vec<u8>) {
    if let Some(text) = bytes(array, row) {
        out.extend_from_slice(text);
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
        DataType::Boolean => display(array.as_boolean().value(row), out),
        DataType::Float16 => {
            display(format_args!("{:?}", array.as_primitive::<Float16Type>().value(row)), out)
        }
        DataType::Float32 => {
            display(format_args!("{:?}", array.as_primitive::<Float32Type>().value(row)), out)
        }
        DataType::Float64 => {
            display(format_args!("{:?}", array.as_primitive::<Float64Type>().value(row)), out)
        }
        DataType::Duration(TimeUnit::Second) => {
            write_time(array.as_primitive::<DurationSecondType>(), row, out)
        }
        DataType::Duration(TimeUnit::Millisecond) => {
            write_time(array.as_primitive::<DurationMillisecondType>(), row, out)
        }
        DataType::Duration(TimeUnit::Microsecond) => {
            write_time(array.as_primitive::<DurationMicrosecondType>(), row, out)
        }
        DataType::Duration(TimeUnit::Nanosecond) => {
            write_time(array.as_primitive::<DurationNanosecondType>(), row, out)
        }
        _ => downcast_temporal_array!(
            array => write_time(array, row, out),
            _ => display(format_args!("{:?}", bytes(array, row).unwrap_or_default()), out),
        ),
    }
}

/// A date, a time or a duration. One that is too far from 1970 to have a text is a number.
fn write_time<T: ArrowPrimitiveType<Native: Into<i64>>>(
    array: &PrimitiveArray<T>,
    row: usize,
    out: &mut Vec<u8>,
) {
    let ticks = array.value(row).into();
    let clock = |unit: &TimeUnit| match unit {
        TimeUnit::Second => "%T",
        TimeUnit::Millisecond => "%T%.3f",
        TimeUnit::Microsecond => "%T%.6f",
        TimeUnit::Nanosecond => "%T%.9f",
    };
    let written = match array.data_type() {
        DataType::Timestamp(unit, zone) => as_datetime::<T>(ticks).map(|it| {
            let offset = if zone.is_some() { " +00:00" } else { "" };
            display(format_args!("{} {}{offset}", it.date(), it.format(clock(unit))), out);
        }),
        DataType::Time32(unit) | DataType::Time64(unit) => {
            as_time::<T>(ticks).map(|it| display(it.format(clock(unit)), out))
        }
        DataType::Duration(_) => as_duration::<T>(ticks).map(|it| display(it, out)),
        _ => as_date::<T>(ticks).map(|it| display(it, out)),
    };
    written.unwrap_or_else(|| display(ticks, out));
}

fn write_braced(items: Range<usize>, out: &mut Vec<u8>, write: impl Fn(usize, &mut Vec<u8>)) {
    out.push(b'{');
    for item in items.clone() {
        out.extend_from_slice(if item > items.start { b", " } else { b"" });
        write(item, out);
    }
    out.push(b'}');
}

fn display(value: impl std::fmt::Display, out: &mut Vec<u8>) {
    write!(out, "{value}").expect("a vector takes all that is written to it");
}
