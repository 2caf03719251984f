//! What a JSON value holds: one record, several, or none.

use super::record::{Keys, fields, text_of};
use super::syntax::children;
use crate::grid::text::{self, Alphabet, Marked, is_scientific, resembles_grid};
use crate::input::columns::{Role, is_called};
use crate::input::text::layout::nesting::MAX_DEPTH;

/// The kinds of grid, of which the later is more surely a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Full,
    /// With blanks, or damaged.
    Puzzle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Record,
    Records,
    Nothing,
}

/// Where a value stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing<'a> {
    Alone,
    InList,
    Under(&'a [u8]),
}

#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub keys: &'a Keys,
    pub alphabet: &'a Alphabet,
}

impl Judge<'_> {
    /// An element of a list is a record even if it holds no grid, so that it keeps its place. The
    /// value of a key is one only if it holds a grid, or the key is a number or a puzzle's name.
    pub fn content(self, value: &[u8], standing: Standing<'_>) -> Content {
        let is_expected = match standing {
            Standing::Under(key) if Role::Stored.has_name(&String::from_utf8_lossy(key)) => {
                return Content::Nothing;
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
            true => Content::Records,
            false if is_expected || self.best(value, Kind::Full).is_some() => Content::Record,
            false if value.starts_with(b"{") && self.has_named_puzzle(value) => Content::Record,
            false => Content::Nothing,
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
    pub fn is_row(self, list: &[u8]) -> bool {
        let fields: Vec<_> = children(list).flatten().map(|(_, field)| field).collect();
        let puzzles = fields.iter().filter(|it| self.kind(it) == Some(Kind::Puzzle)).count();
        fields.len() > 1
            && (puzzles == 1 || self.keys.in_lists)
            && !fields.iter().any(|field| self.is_collection(field))
    }

    fn object_has_records(self, object: &[u8], standing: Standing<'_>) -> bool {
        if self.has_named_puzzle(object) || self.has_chosen_answer(object) {
            return false;
        }
        let mut fields = fields(object);
        fields.retain(|(name, _)| !name.split('.').any(|part| Role::Stored.has_name(part)));
        let (collections, others): (Vec<_>, Vec<_>) =
            fields.iter().partition(|it| self.is_collection(it.1));
        let grids: Vec<_> = others.iter().filter_map(|(_, value)| self.kind(value)).collect();
        let puzzles = grids.iter().filter(|&&kind| kind == Kind::Puzzle).count();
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
    pub fn is_collection(self, value: &[u8]) -> bool {
        children(value).flatten().any(|(_, child)| self.best(child, Kind::Full).is_some())
    }

    /// The surest kind of grid that a value is or holds. The search ends at one that is `enough`.
    pub(super) fn best(self, value: &[u8], enough: Kind) -> Option<Kind> {
        self.best_within(value, enough, MAX_DEPTH)
    }

    fn best_within(self, value: &[u8], enough: Kind, depth: usize) -> Option<Kind> {
        let mut best = None;
        if 4 * value.len() >= 3 * self.alphabet.side().pow(2) || value.starts_with(b"{") {
            for (_, child) in children(value).flatten().take_while(|_| depth > 0) {
                best = best.max(self.best_within(child, enough, depth - 1));
                if best >= Some(enough) {
                    break;
                }
            }
        }
        best.or_else(|| self.kind(value))
    }

    /// The kind of grid that a value is, if it is one.
    fn kind(self, value: &[u8]) -> Option<Kind> {
        let cells = self.alphabet.side().pow(2);
        if value.starts_with(b"{") || value.len() > 100 * cells.max(81) {
            return None;
        } else if 4 * value.len() < 3 * cells {
            return is_scientific(super::syntax::content(value)).then_some(Kind::Puzzle);
        }
        let (text, mut cells) = (text_of(value), vec![0; cells]);
        if text::read(&text, self.alphabet, &mut cells).is_ok() {
            return Some(if cells.contains(&0) { Kind::Puzzle } else { Kind::Full });
        }
        let is_marked = || {
            self.alphabet.is_decimal() && matches!(Marked::read(&text, self.alphabet), Some(Ok(_)))
        };
        (resembles_grid(&text, self.alphabet) || is_marked()).then_some(Kind::Puzzle)
    }
}
