//! Whether a record is JSON, as serde_json judges it.

use std::fmt;
use std::ops::Range;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::syntax::{children, content, value_length};
use crate::input::text::fault::Fault;

/// Folds the keys and values of an object, or fails if it is not JSON or Python's spelling of it.
#[inline]
pub(super) fn fold_members<'a, T: Default>(
    object: &'a [u8],
    add: impl Fn(&mut T, &'a [u8], &'a [u8]),
) -> Result<T, Fault> {
    let text = str::from_utf8(object).map_err(|_| Fault::Json)?;
    let (mut parser, mut state) = (serde_json::Deserializer::from_str(text), T::default());
    let parsed = parser.deserialize_map(EachMember(|key, value| add(&mut state, key, value)));
    if parsed.and_then(|()| parser.end()).is_err() {
        if !object.starts_with(b"{") {
            return Err(Fault::Json);
        }
        check(object)?;
        state = T::default();
        children(object).flatten().for_each(|(key, value)| add(&mut state, key, value));
    }
    Ok(state)
}

struct EachMember<F>(F);

impl<'a, F: FnMut(&'a [u8], &'a [u8])> Visitor<'a> for EachMember<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    #[inline]
    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            (self.0)(content(key.get().as_bytes()), value.get().as_bytes());
        }
        Ok(())
    }
}

/// Fails unless a value is JSON, once Python's spellings are replaced.
pub(super) fn check(value: &[u8]) -> Result<(), Fault> {
    let mut json = value.to_vec();
    for place in python_spellings(value) {
        // An empty string is valid as a key and as a value.
        json[place.clone()].fill(b' ');
        json[place][..2].copy_from_slice(b"\"\"");
    }
    let json = str::from_utf8(&json).map_err(|_| Fault::Json)?;
    serde_json::from_str::<IgnoredAny>(json).map(drop).map_err(|_| Fault::Json)
}

/// Where a value has strings in single quotes, and Python's own constants.
fn python_spellings(value: &[u8]) -> impl Iterator<Item = Range<usize>> {
    const CONSTANTS: [&[u8]; 7] =
        [b"NaN", b"nan", b"Infinity", b"-Infinity", b"None", b"True", b"False"];
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + value[at..].iter().position(|it| !b"[]{},: \t\r\n".contains(it))?;
            at = start + value_length(&value[start..])?;
            if value[start] == b'\'' || CONSTANTS.contains(&&value[start..at]) {
                return Some(start..at);
            }
        }
    })
}
