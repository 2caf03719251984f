//! The columns that no header declares: the keys of JSON records, and fields past the end of a header.
//!
//! A batch holds them as one JSON object for each row. The first rows decide which columns there
//! are, and their types.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};
use arrow_array::{ArrayRef, BinaryArray, BooleanArray, Float64Array, Int64Array, StringArray};
use arrow_schema::DataType;

use super::table_schema::TableColumn;
use crate::input::text::layout::json;
use crate::input::{MAX_COLUMNS, printable};

/// So many bytes of the first objects decide the columns.
const SAMPLE: usize = 2 << 20;

/// A float holds every integer up to this.
const EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

/// The JSON text of one key's values, each with its row.
pub(super) type MemberValues<'a> = Vec<(usize, &'a [u8])>;

enum Scalar<'a> {
    Null,
    Boolean(bool),
    Integer(i64),
    Float(f64),
    /// Also a list, an object, or a number that would lose digits, as its JSON text.
    Text(Cow<'a, str>),
}

impl Scalar<'_> {
    fn of(text: &[u8]) -> anyhow::Result<Scalar<'_>> {
        let text = str::from_utf8(text)
            .ok()
            .with_context(|| format!("{:?} is not UTF-8, which Parquet needs", printable(text)))?;
        let is_float =
            text.contains(['.', 'e', 'E']) || text == "NaN" || text.ends_with("Infinity");
        let number = match is_float {
            true => text.parse().ok().map(Scalar::Float),
            false => text.parse().ok().map(Scalar::Integer),
        };
        Ok(match text {
            "null" => Scalar::Null,
            "true" | "false" => Scalar::Boolean(text == "true"),
            _ if text.starts_with(['"', '\'']) => {
                match json::unescape(json::content(text.as_bytes())) {
                    Cow::Borrowed(content) => Scalar::Text(String::from_utf8_lossy(content)),
                    Cow::Owned(content) => Scalar::Text(String::from_utf8(content)?.into()),
                }
            }
            _ => number.unwrap_or(Scalar::Text(text.into())),
        })
    }

    /// The value as a float, if that is exact.
    fn float(&self) -> Option<f64> {
        match *self {
            Scalar::Integer(number) => (number.unsigned_abs() <= EXACT).then_some(number as f64),
            Scalar::Float(number) => Some(number),
            _ => None,
        }
    }
}

/// The columns that the first `objects` call for, after so many that are `declared`.
pub(super) fn columns<'a>(
    objects: impl Iterator<Item = &'a [u8]>,
    declared: usize,
) -> anyhow::Result<Vec<TableColumn>> {
    let mut places = HashMap::new();
    let mut found: Vec<(String, Vec<Scalar<'_>>)> = Vec::new();
    let mut seen = 0;
    for object in objects {
        for (key, value) in json::members(object) {
            let place = *places.entry(key.clone()).or_insert(found.len());
            if place == found.len() {
                ensure!(
                    declared + place < MAX_COLUMNS,
                    "the records have more than {MAX_COLUMNS} different fields, which is the limit for a table"
                );
                found.push((key, Vec::new()));
            }
            found[place].1.push(Scalar::of(value)?);
        }
        seen += object.len();
        if seen >= SAMPLE {
            break;
        }
    }
    Ok(found.iter().map(|(name, values)| TableColumn::new(name, narrowest_type(values))).collect())
}

fn narrowest_type(values: &[Scalar<'_>]) -> DataType {
    let filled = || values.iter().filter(|value| !matches!(value, Scalar::Null));
    if filled().next().is_none() {
        DataType::Utf8
    } else if filled().all(|value| matches!(value, Scalar::Boolean(_))) {
        DataType::Boolean
    } else if filled().all(|value| matches!(value, Scalar::Integer(_))) {
        DataType::Int64
    } else if filled().all(|value| value.float().is_some()) {
        DataType::Float64
    } else {
        DataType::Utf8
    }
}

/// The values of each key in a group's `objects`. `places` has the number of each key's column.
pub(super) fn split<'a>(
    objects: &'a BinaryArray,
    places: &HashMap<String, usize>,
) -> anyhow::Result<Vec<MemberValues<'a>>> {
    let mut columns = vec![Vec::new(); places.len()];
    for (row, object) in objects.iter().enumerate() {
        for (key, value) in object.into_iter().flat_map(json::members) {
            let Some(&place) = places.get(&key) else {
                bail!(
                    "a record has a field {:?} that the first ones have not",
                    printable(key.as_bytes())
                );
            };
            columns[place].push((row, value));
        }
    }
    Ok(columns)
}

/// A column of so many `rows`, with a null where there is no value.
pub(super) fn array(
    values: &MemberValues<'_>,
    rows: usize,
    data_type: &DataType,
) -> anyhow::Result<ArrayRef> {
    fn collect<'a, T, A: FromIterator<Option<T>>>(
        values: &MemberValues<'a>,
        rows: usize,
        convert: impl Fn(Scalar<'a>, &'a [u8]) -> Option<T>,
    ) -> anyhow::Result<A> {
        let mut values = values.iter().peekable();
        let value = |row| {
            let Some(&(_, text)) = values.next_if(|(at, _)| *at == row) else { return Ok(None) };
            match Scalar::of(text)? {
                Scalar::Null => Ok(None),
                value => convert(value, text)
                    .context("a value has another type than the first ones")
                    .map(Some),
            }
        };
        (0..rows).map(value).collect()
    }
    Ok(match data_type {
        DataType::Boolean => {
            Arc::new(collect::<_, BooleanArray>(values, rows, |value, _| match value {
                Scalar::Boolean(value) => Some(value),
                _ => None,
            })?)
        }
        DataType::Int64 => {
            Arc::new(collect::<_, Int64Array>(values, rows, |value, _| match value {
                Scalar::Integer(value) => Some(value),
                _ => None,
            })?)
        }
        DataType::Float64 => {
            Arc::new(collect::<_, Float64Array>(values, rows, |value, _| value.float())?)
        }
        _ => Arc::new(collect::<_, StringArray>(values, rows, |value, text| match value {
            Scalar::Text(value) => Some(value),
            _ => Some(String::from_utf8_lossy(text)),
        })?),
    })
}
