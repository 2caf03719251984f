//! The fast path for objects that differ from a sound one only in plain values.
//!
//! It takes only records that are JSON, and finds in them what the general reader would.

use wide::u8x16;

use super::strict::fold_members;
use crate::input::columns::{MAX_COLUMNS, Role};
use crate::input::rules::is_suspect;
use crate::input::text::line::{position, trim};

/// A sound object without its values.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Template {
    /// All that stands before each value, from the end of the last.
    leads: Vec<Vec<u8>>,
    /// All that follows the last value.
    end: Vec<u8>,
    /// For each role, the index of its value.
    places: [Option<usize>; Role::ALL.len()],
}

impl Template {
    /// That of a record whose roles have these `names`, unless a field could give a variant's rules.
    pub fn of(record: &[u8], names: &[Option<String>; Role::ALL.len()]) -> Option<Template> {
        let mut rest = trim(record);
        let members =
            fold_members(rest, |all: &mut Vec<_>, key, value| all.push((key, value))).ok()?;
        if members.len() > MAX_COLUMNS || members.iter().any(|(key, _)| is_suspect(key)) {
            return None;
        }
        let mut leads = Vec::new();
        for (_, value) in &members {
            let place = position(rest, value);
            leads.push(rest[..place.start].to_vec());
            rest = &rest[place.end..];
        }
        let place = |name: &Option<String>| {
            members.iter().rposition(|(key, _)| Some(*key) == name.as_deref().map(str::as_bytes))
        };
        Some(Template { leads, end: rest.to_vec(), places: names.each_ref().map(place) })
    }

    /// The value for a role, if the record fits.
    #[inline]
    pub fn value<'a>(&self, mut record: &'a [u8], role: Role) -> Option<&'a [u8]> {
        let (place, mut found) = (self.places[role as usize]?, None);
        for (index, lead) in self.leads.iter().enumerate() {
            record = record.strip_prefix(&lead[..])?;
            let value = record.split_off(..plain_length(record)?);
            if index == place {
                found = value;
            }
        }
        found.filter(|_| record == self.end)
    }
}

/// The length of the value with which `text` starts, if that is a constant, a number with no
/// exponent, or a string of printable ASCII with no escape.
#[inline]
fn plain_length(text: &[u8]) -> Option<usize> {
    let digits = |from: usize| text[from..].iter().take_while(|it| it.is_ascii_digit()).count();
    match text {
        [b'"', string @ ..] => {
            let length = plain_characters(string);
            (string.get(length) == Some(&b'"')).then_some(length + 2)
        }
        [b'n', b'u', b'l', b'l', ..] | [b't', b'r', b'u', b'e', ..] => Some(4),
        [b'f', b'a', b'l', b's', b'e', ..] => Some(5),
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] => match (digits(0), &text[digits(0)..]) {
            (whole, [b'.', b'0'..=b'9', ..]) => Some(whole + 1 + digits(whole + 1)),
            (whole, _) => Some(whole),
        },
        _ => None,
    }
}

/// How many of the first bytes are printable ASCII, and neither a quote nor a backslash.
#[inline]
fn plain_characters(text: &[u8]) -> usize {
    let (blocks, rest) = text.as_chunks();
    for (index, &block) in blocks.iter().enumerate() {
        let bytes = u8x16::from_array(block);
        let is = |byte| bytes.simd_eq(u8x16::splat(byte));
        // The top bit of each byte decides, and is set already in those beyond ASCII.
        let stops = (bytes | (bytes - u8x16::splat(b' ')) | is(b'"') | is(b'\\')).to_bitmask();
        if stops != 0 {
            return 16 * index + stops.trailing_zeros() as usize;
        }
    }
    let is_plain = |byte: &&u8| matches!(byte, b' '..=0x7f) && !matches!(byte, b'"' | b'\\');
    16 * blocks.len() + rest.iter().take_while(is_plain).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whatever_fits_is_json_and_has_the_same_value() {
        let sound = br#"{"id": 10, "puzzle": "0123456789.0123456789", "score":7.25,"new":null}"#;
        let template = Template::of(sound, &Role::ALL.map(|_| Some("puzzle".into()))).unwrap();
        let mut fitting = 0;
        for (at, byte) in (0..sound.len()).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
            let mut record = *sound;
            record[at] = byte;
            if let Some(value) = template.value(&record, Role::Puzzle) {
                let parsed: serde_json::Value = serde_json::from_slice(&record).unwrap();
                assert_eq!(
                    parsed["puzzle"],
                    serde_json::from_slice::<serde_json::Value>(value).unwrap()
                );
                fitting += 1;
            }
        }
        assert!(fitting > 21 * 90, "{fitting}");
    }
}
