//! The fields of a record in JSON. It is an object, a list of fields, or just a grid.

#[cfg(feature = "parquet")]
use std::collections::BTreeMap;

use super::strict::{self, fold_members};
use super::syntax::{children, content, unescape};
use super::template::Template;
use crate::input::columns::{MAX_COLUMNS, Role, is_called};
use crate::input::rules::gives_rules;
use crate::input::text::fault::Fault;
use crate::input::text::line::trim;

/// How deep in a record its fields are looked for.
const MAX_DEPTH: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Keys {
    /// The name of each role's field, in the order of `Role`.
    pub names: [Option<String>; Role::ALL.len()],
    /// For each role: whether the user chose its field, so that no usual name stands in for it.
    pub are_chosen: [bool; Role::ALL.len()],
    /// Whether a record that is a list has fields, which are named by their numbers from 1.
    pub in_lists: bool,
    /// That of the first record, which most others share.
    pub template: Option<Template>,
}

/// What one pass over an object's members shows.
#[derive(Default)]
struct ObjectScan<'a> {
    found: Option<&'a [u8]>,
    has_rules: bool,
    width: usize,
}

impl Keys {
    /// The text of a value, without the quotes of a string.
    #[inline]
    pub fn field<'a>(&self, record: &'a [u8], role: Role) -> Result<&'a [u8], Fault> {
        let record = trim(record);
        match self.template.as_ref().and_then(|template| template.value(record, role)) {
            Some(value) => Ok(trim(content(value))),
            None => self.parse_field(record, role),
        }
    }

    fn parse_field<'a>(&self, record: &'a [u8], role: Role) -> Result<&'a [u8], Fault> {
        let name = self.names[role as usize].as_deref();
        match record {
            [b'{', ..] => {}
            [b'[', ..] if self.in_lists => {
                return strict::check(record).and_then(|()| self.search(record, role));
            }
            _ if role != Role::Puzzle => return Err(Fault::NoField),
            [b'"' | b'\'' | b'[' | b'.' | b'0'..=b'9', ..] => return Ok(trim(content(record))),
            _ => return Err(Fault::Json),
        }
        let refuses_rules = role == Role::Puzzle && self.refuses_rules();
        let ObjectScan { found, has_rules, width } =
            fold_members(record, |it: &mut ObjectScan<'a>, key, value| {
                it.width += 1;
                if Some(key) == name.map(str::as_bytes) {
                    it.found = Some(value);
                } else if refuses_rules {
                    it.has_rules |= gives_rules(key, content(value));
                }
            })?;
        match found {
            _ if has_rules => Err(Fault::Rules),
            _ if width > MAX_COLUMNS => Err(Fault::TooWide),
            Some(value) if !value.starts_with(b"{") => Ok(trim(content(value))),
            _ => self.search(record, role),
        }
    }

    /// Whether a record that gives a variant's rules is refused, as it is unless its grid was chosen.
    pub(super) fn refuses_rules(&self) -> bool {
        !self.are_chosen[Role::Puzzle as usize]
    }

    /// Finds a field that is nested, or is named in another way than in the first records.
    fn search<'a>(&self, record: &'a [u8], role: Role) -> Result<&'a [u8], Fault> {
        let fields = fields(record);
        let name = self.names[role as usize].iter().map(String::as_str);
        let usual = role.names().iter().copied().filter(|_| !self.are_chosen[role as usize]);
        let find = |wanted| fields.iter().find(|(name, _)| is_called(name, wanted));
        name.chain(usual)
            .find_map(find)
            .map(|(_, value)| trim(content(value)))
            .ok_or(Fault::NoField)
    }
}

/// The name and the value of each field. Those of a nested object have names such as `game.puzzle`.
pub(crate) fn fields(record: &[u8]) -> Vec<(String, &[u8])> {
    fn add<'a>(prefix: &str, value: &'a [u8], depth: usize, fields: &mut Vec<(String, &'a [u8])>) {
        for (number, (key, child)) in (1..).zip(children(value).flatten()) {
            let name = match value[0] {
                b'[' => format!("{prefix}{number}"),
                _ => format!(
                    "{prefix}{}",
                    String::from_utf8_lossy(&unescape(&key[..key.len().min(200)]))
                ),
            };
            // The turns of a chat are the puzzle and its answer, and not a record each.
            let is_chat = matches!(key, b"messages" | b"conversations") && child.starts_with(b"[");
            if (child.starts_with(b"{") || is_chat) && depth < MAX_DEPTH {
                add(&format!("{name}."), child, depth + 1, fields);
            } else {
                fields.push((name, child));
            }
        }
    }
    let mut fields = Vec::new();
    add("", record, 1, &mut fields);
    fields
}

/// The keys of a record, if it is a sound object.
pub(crate) fn keys(record: &[u8]) -> Option<Vec<&[u8]>> {
    fold_members(trim(record), |keys: &mut Vec<_>, key, _| keys.push(key)).ok()
}

/// The keys of a record that is known to be sound. There are none unless it is an object.
pub(crate) fn keys_of_sound(record: &[u8]) -> Vec<&[u8]> {
    let object = Some(trim(record)).filter(|it| it.starts_with(b"{"));
    let mut keys = Vec::with_capacity(16);
    keys.extend(children(object.unwrap_or_default()).flatten().map(|(key, _)| key));
    keys
}

/// The values of a record by their keys. There are none unless it is a sound object.
#[cfg(feature = "parquet")]
pub(crate) fn members(record: &[u8]) -> BTreeMap<String, &[u8]> {
    let add = |members: &mut BTreeMap<_, _>, key, value| {
        members.insert(String::from_utf8_lossy(&unescape(key)).into(), value);
    };
    fold_members(trim(record), add).unwrap_or_default()
}

/// A value as the text that it stands for.
pub(super) fn text_of(value: &[u8]) -> Vec<u8> {
    trim(&unescape(content(value))).to_vec()
}
