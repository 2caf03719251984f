//! Types that differ harmlessly between the parts of a dataset, and one that holds both.

use std::sync::Arc;

use anyhow::{Context, bail};
use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type, Int64Type};
use arrow_array::{Array, ArrayRef, Float64Array, Int64Array, ListArray};
use arrow_array::{downcast_integer_array, make_array, new_null_array};
use arrow_schema::{DataType, TimeUnit};

/// A type for the values of both, if there is one.
pub(super) fn common_type(a: &DataType, b: &DataType) -> Option<DataType> {
    use DataType::*;
    let is_number = |it: &DataType| it.is_integer() || matches!(it, Float32 | Float64);
    let finer = |a: &TimeUnit, b: &TimeUnit| if per_second(a) > per_second(b) { *a } else { *b };
    Some(match (a, b) {
        _ if a == b => a.clone(),
        (Null, other) | (other, Null) => other.clone(),
        _ if a.is_integer() && b.is_integer() => Int64,
        _ if is_number(a) && is_number(b) => Float64,
        (Duration(a), Duration(b)) => Duration(finer(a, b)),
        (Timestamp(a, zone), Timestamp(b, other)) if zone.is_some() == other.is_some() => {
            Timestamp(finer(a, b), zone.clone())
        }
        (List(a), List(b)) => {
            let item =
                a.as_ref().clone().with_data_type(common_type(a.data_type(), b.data_type())?);
            List(item.with_nullable(a.is_nullable() || b.is_nullable()).into())
        }
        _ => return None,
    })
}

/// The same values in a [`common_type`]. It fails if one of them would change.
pub(super) fn convert(array: &ArrayRef, to: &DataType) -> anyhow::Result<ArrayRef> {
    use DataType::*;
    Ok(match (array.data_type(), to) {
        (from, _) if from == to => array.clone(),
        (Null, _) => new_null_array(to, array.len()),
        (Float32, _) => {
            Arc::new(array.as_primitive::<Float32Type>().unary::<_, Float64Type>(f64::from))
        }
        (Duration(from), Duration(unit)) | (Timestamp(from, _), Timestamp(unit, _)) => {
            let factor = per_second(unit) / per_second(from);
            let scale = |ticks: i64| ticks.checked_mul(factor).context("a time is too far out");
            let scaled = retyped(array, &Int64)?
                .as_primitive::<Int64Type>()
                .try_unary::<_, Int64Type, _>(scale)?;
            retyped(&scaled, to)?
        }
        (List(_), List(item)) => {
            let (_, offsets, values, nulls) = array.as_list::<i32>().clone().into_parts();
            Arc::new(ListArray::try_new(
                item.clone(),
                offsets,
                convert(&values, item.data_type())?,
                nulls,
            )?)
        }
        (from, _) => {
            let array = array.as_ref();
            let numbers: Vec<Option<i128>> = downcast_integer_array!(
                array => array.iter().map(|it| it.map(i128::from)).collect(),
                _ => bail!("{from} cannot be written as {to}"),
            );
            let fits = |it: &&i128| {
                if *to == Int64 { **it as i64 as i128 == **it } else { **it as f64 as i128 == **it }
            };
            if let Some(number) = numbers.iter().flatten().find(|it| !fits(it)) {
                bail!("{number} does not fit {to}, which the other inputs need");
            }
            match to {
                Int64 => Arc::new(
                    numbers.iter().map(|it| it.map(|it| it as i64)).collect::<Int64Array>(),
                ),
                _ => Arc::new(
                    numbers.iter().map(|it| it.map(|it| it as f64)).collect::<Float64Array>(),
                ),
            }
        }
    })
}

/// The same bits, under another type of the same width.
fn retyped(array: &dyn Array, data_type: &DataType) -> anyhow::Result<ArrayRef> {
    Ok(make_array(array.to_data().into_builder().data_type(data_type.clone()).build()?))
}

fn per_second(unit: &TimeUnit) -> i64 {
    match unit {
        TimeUnit::Second => 1,
        TimeUnit::Millisecond => 1_000,
        TimeUnit::Microsecond => 1_000_000,
        TimeUnit::Nanosecond => 1_000_000_000,
    }
}
