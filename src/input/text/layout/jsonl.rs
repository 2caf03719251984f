//! A JSON object a line.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::input::text::Fault;
use crate::input::text::field::Role;
use crate::input::text::line::trim;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Jsonl {
    /// The puzzle's key, if it is not one of the usual ones.
    pub key: Option<String>,
}

impl Jsonl {
    /// The text of a value, without the quotes of a string.
    pub fn field<'a>(&self, line: &'a [u8], role: Role) -> Result<&'a [u8], Fault> {
        let object = members(line)?;
        let named = |name: &str| object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
        let member = match (&self.key, role) {
            (Some(key), Role::Puzzle) => object.get_key_value(key).or_else(|| named(key)),
            _ => role.names().into_iter().find_map(named),
        };
        match member.ok_or(Fault::NoField)?.1.get().as_bytes() {
            [b'"', string @ .., b'"'] => Ok(trim(string)),
            other => Ok(other),
        }
    }
}

pub(crate) fn members(line: &[u8]) -> Result<BTreeMap<String, &RawValue>, Fault> {
    serde_json::from_slice(trim(line)).map_err(|_| Fault::Json)
}
