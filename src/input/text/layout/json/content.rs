//! What a JSON value holds: one record, several, or none.

use super::record::{Keys, fields};
use super::syntax::{children, content, unescape};
use crate::grid::text::{Alphabet, Likeness, judge};
use crate::input::columns::{Role, is_called};
use crate::input::rules::gives_rules;
use crate::input::text::layout::nesting::MAX_DEPTH;
use crate::input::text::line::trim;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holding {
    Record,
    Records,
    Nothing,
}

/// Where a value stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing<'a> {
    Alone,
    InList,
    Under(&'a [u8]),
}

/// Finds the records of a document by the grids that they hold.
#[derive(Clone, Copy)]
pub(crate) struct Finder<'a> {
    pub keys: &'a Keys,
    pub alphabet: &'a Alphabet,
}

impl Finder<'_> {
    /// An element of a list is a record even if it holds no grid, so that it keeps its place. The
    /// value of a key is one only if it holds a grid, or the key is a number or a puzzle's name.
    pub(super) fn content(self, value: &[u8], standing: Standing<'_>) -> Holding {
        let is_expected = match standing {
            Standing::Under(key) if Role::Stored.has_name(&String::from_utf8_lossy(key)) => {
                return Holding::Nothing;
            }
            Standing::Under(key) => self.names_puzzle(key) || key.iter().all(u8::is_ascii_digit),
            _ => true,
        };
        let has_several = match value.first() {
            Some(b'[') => self.list_has_records(value, standing),
            Some(b'{') => self.object_has_records(value, standing),
            _ => false,
        };
        match has_several {
            true => Holding::Records,
            false if is_expected || self.has_grid(value) => Holding::Record,
            false if value.starts_with(b"{") && self.has_named_puzzle(value) => Holding::Record,
            false => Holding::Nothing,
        }
    }

    fn list_has_records(self, list: &[u8], standing: Standing<'_>) -> bool {
        let elements = || children(list).flatten().map(|(_, element)| element);
        if standing == Standing::InList {
            return self.is_collection(list) && !self.is_row(list);
        }
        let are_objects = standing == Standing::Alone && elements().all(|it| it.starts_with(b"{"));
        are_objects || elements().next().is_none() || self.is_collection(list)
    }

    /// Whether a list is a row of a table, with a puzzle among its fields.
    pub(super) fn is_row(self, list: &[u8]) -> bool {
        let fields: Vec<_> = children(list).flatten().map(|(_, field)| field).collect();
        let puzzles = fields.iter().filter(|it| self.likeness(it) >= Likeness::Damaged).count();
        fields.len() > 1
            && (puzzles == 1 || self.keys.in_lists)
            && !fields.iter().any(|field| self.is_collection(field))
    }

    fn object_has_records(self, object: &[u8], standing: Standing<'_>) -> bool {
        if self.has_named_puzzle(object) || self.has_chosen_answer(object) {
            return false;
        }
        let mut fields = fields(object);
        // The rules must stay with their grid, so that the record is refused.
        if self.keys.refuses_rules()
            && fields.iter().any(|(name, it)| gives_rules(name.as_bytes(), content(it)))
        {
            return false;
        }
        fields.retain(|(name, _)| !name.split('.').any(|part| Role::Stored.has_name(part)));
        let (collections, others): (Vec<_>, Vec<_>) =
            fields.iter().partition(|it| self.is_collection(it.1));
        let grids = others.iter().map(|(_, value)| self.likeness(value));
        let grids: Vec<_> = grids.filter(|&it| it != Likeness::Other).collect();
        let puzzles = grids.iter().filter(|&&it| it >= Likeness::Damaged).count();
        let named = others.iter().filter(|(name, _)| self.names_puzzle(name.as_bytes())).count();
        match standing {
            Standing::InList => !collections.is_empty() && puzzles == 0,
            _ => !collections.is_empty() || grids.len() > 1 && puzzles != 1 || named > 1,
        }
    }

    fn has_named_puzzle(self, object: &[u8]) -> bool {
        let is_grid =
            |value: &[u8]| !value.starts_with(b"{") && value != b"[]" && !self.is_collection(value);
        children(object).flatten().any(|(key, value)| self.names_puzzle(key) && is_grid(value))
    }

    /// An object with the key that the user gave for the answer is a record, whatever else it has.
    fn has_chosen_answer(self, object: &[u8]) -> bool {
        let role = Role::Stored as usize;
        let name = self.keys.names[role].as_ref().filter(|_| self.keys.are_chosen[role]);
        let mut members = children(object).flatten();
        name.is_some_and(|name| {
            members.any(|(key, value)| {
                key.eq_ignore_ascii_case(name.as_bytes()) && !self.is_collection(value)
            })
        })
    }

    fn names_puzzle(self, key: &[u8]) -> bool {
        let key = String::from_utf8_lossy(key);
        match &self.keys.names[Role::Puzzle as usize] {
            Some(name) if self.keys.are_chosen[Role::Puzzle as usize] => is_called(&key, name),
            // `"puzzles": 50` is a count.
            _ => Role::Puzzle.has_name(&key) && !key.eq_ignore_ascii_case("puzzles"),
        }
    }

    /// Whether a value has grids inside it, as opposed to being one.
    pub(super) fn is_collection(self, value: &[u8]) -> bool {
        children(value).flatten().any(|(_, child)| self.has_grid(child))
    }

    pub(super) fn has_grid(self, value: &[u8]) -> bool {
        self.best(value, Likeness::Full, MAX_DEPTH) != Likeness::Other
    }

    /// Whether a value is or holds a grid that has blanks or is damaged.
    pub(super) fn has_puzzle(self, value: &[u8]) -> bool {
        self.best(value, Likeness::Damaged, MAX_DEPTH) >= Likeness::Damaged
    }

    /// The surest grid that a value is or holds. The search ends at one that is `enough`.
    fn best(self, value: &[u8], enough: Likeness, depth: usize) -> Likeness {
        let mut best = Likeness::Other;
        if 4 * value.len() >= 3 * self.alphabet.side().pow(2) || value.starts_with(b"{") {
            for (_, child) in children(value).flatten().take_while(|_| depth > 0) {
                best = best.max(self.best(child, enough, depth - 1));
                if best >= enough {
                    break;
                }
            }
        }
        if best == Likeness::Other { self.likeness(value) } else { best }
    }

    fn likeness(self, value: &[u8]) -> Likeness {
        // No grid takes so many bytes for a cell, however deeply it is indented.
        if value.starts_with(b"{") || value.len() > 100 * self.alphabet.side().max(9).pow(2) {
            return Likeness::Other;
        }
        judge(trim(&unescape(content(value))), self.alphabet)
    }
}
