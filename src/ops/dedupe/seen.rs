//! An exact set of puzzles, in little memory.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use crate::grid::Puzzle;

/// Puzzles packed end to end, with a hash table of where each one starts. A hash only finds
/// candidates: it is the packed puzzles that are compared.
#[derive(Default)]
pub(super) struct Seen {
    keys: Vec<u8>,
    starts: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

impl Seen {
    pub fn contains(&self, key: &[u8]) -> bool {
        let is_key = |&start: &usize| first_key(&self.keys[start..]) == key;
        !self.starts.is_empty() && self.starts.find(self.hasher.hash_one(key), is_key).is_some()
    }

    /// Adds a key, and says whether it is new.
    pub fn insert(&mut self, key: &[u8]) -> bool {
        let Seen { keys, starts, hasher } = self;
        let key_at = |&start: &usize| first_key(&keys[start..]);
        let rehash = |start: &usize| hasher.hash_one(key_at(start));
        match starts.entry(hasher.hash_one(key), |start| key_at(start) == key, rehash) {
            Entry::Occupied(_) => false,
            Entry::Vacant(entry) => {
                entry.insert(keys.len());
                keys.extend_from_slice(key);
                true
            }
        }
    }
}

/// Appends a key that no other puzzle has: its length, the shape, and then for each cell its marks,
/// or a bit for "blank" and any digit. A 9x9 puzzle takes 15 bytes, and half a byte for each clue.
pub(super) fn pack(puzzle: Puzzle<'_>, out: &mut Vec<u8>) {
    let (start, side) = (out.len(), puzzle.shape.side() as u32);
    let kind = puzzle.shape.box_height() as u8 * 2 + u8::from(puzzle.marks.is_some());
    out.extend([0, 0, kind, side as u8]);
    let digit_bits = side.next_power_of_two().ilog2();
    let (mut pending, mut bits) = (0u64, 0);
    for (cell, &digit) in puzzle.givens.iter().enumerate() {
        let (code, width) = match (puzzle.marks, digit) {
            (Some(_), _) => (puzzle.candidates(cell), side),
            (None, 0) => (0, 1),
            (None, _) => (u32::from(digit) * 2 - 1, digit_bits + 1),
        };
        (pending, bits) = (pending | u64::from(code) << bits, bits + width);
        if bits >= 32 {
            out.extend((pending as u32).to_le_bytes());
            (pending, bits) = (pending >> 32, bits - 32);
        }
    }
    out.extend_from_slice(&pending.to_le_bytes()[..bits.div_ceil(8) as usize]);
    let length = (out.len() - start) as u16;
    out[start..start + 2].copy_from_slice(&length.to_le_bytes());
}

/// Each of some keys that lie end to end.
pub(super) fn split(mut keys: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        (!keys.is_empty()).then(|| keys.split_off(..first_key(keys).len()))?
    })
}

/// The key with which `keys` begins.
fn first_key(keys: &[u8]) -> &[u8] {
    &keys[..u16::from_le_bytes([keys[0], keys[1]]).into()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Shape;

    fn key(puzzle: Puzzle<'_>) -> Vec<u8> {
        let mut key = vec![];
        pack(puzzle, &mut key);
        key
    }

    #[test]
    fn a_change_of_one_cell_or_of_the_shape_makes_a_new_key() {
        let mut seen = Seen::default();
        for shape in ["1x1", "2x2", "1x4", "2x3", "3x2", "3x3", "4x4", "5x5"] {
            let shape: Shape = shape.parse().unwrap();
            for (cell, digit) in (0..shape.cells()).zip((1..=shape.side() as u8).cycle()) {
                let mut cells = vec![0; shape.cells()];
                cells[cell] = digit;
                let key = key(Puzzle::new(shape, &cells));
                assert!(!seen.contains(&key) && seen.insert(&key), "{shape} {cell}");
                assert!(seen.contains(&key) && !seen.insert(&key), "{shape} {cell}");
            }
        }
    }

    #[test]
    fn every_pencil_mark_counts() {
        let mut seen = Seen::default();
        for mark in 0..729 {
            let mut marks = [0o777; 81];
            marks[mark / 9] ^= 1 << (mark % 9);
            let puzzle = Puzzle { shape: Shape::CLASSIC, givens: &[0; 81], marks: Some(&marks) };
            assert!(seen.insert(&key(puzzle)));
        }
    }
}
