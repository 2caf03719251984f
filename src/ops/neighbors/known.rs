//! The solutions of a base that its queries have found, indexed by the clues that they contain.

use std::hash::BuildHasher;

use hashbrown::HashSet;

use super::bases::Clue;

/// The most memory that the index takes. Solutions that do not fit are used once, and not kept.
const MAX_BYTES: usize = 256 << 10;

/// The most words for a clue. More would save a few queries, but cost more in cache misses.
const MAX_WORDS: usize = 16;

#[derive(Default)]
pub(super) struct KnownSolutions {
    /// The hashes of all solutions so far.
    seen: HashSet<u64>,
    side: usize,
    /// For each clue in turn, the set of the solutions that contain it, in `words` words.
    holders: Vec<u64>,
    words: usize,
}

impl KnownSolutions {
    /// One that keeps solutions for [`Self::with_both`]. The default only tells which are new.
    pub fn indexed(cells: usize) -> KnownSolutions {
        let side = cells.isqrt();
        let words = (MAX_BYTES / 8 / (cells * side)).min(MAX_WORDS);
        KnownSolutions { seen: HashSet::new(), side, holders: vec![0; cells * side * words], words }
    }

    /// Returns whether the solution is new. A collision of hashes would only hide a solution, which
    /// costs a query and changes no result.
    pub fn insert(&mut self, solution: &[u8]) -> bool {
        let number = self.seen.len();
        let is_new = self.seen.insert(self.seen.hasher().hash_one(solution));
        if is_new && number < 64 * self.words {
            for clue in solution.iter().copied().enumerate() {
                let word = self.start(clue) + number / 64;
                self.holders[word] |= 1 << (number % 64);
            }
        }
        is_new
    }

    /// How many of the kept solutions contain both clues, counted up to two.
    #[inline]
    pub fn with_both(&self, clues: [Clue; 2]) -> usize {
        let used = self.seen.len().div_ceil(64).min(self.words);
        let [a, b] = clues.map(|clue| &self.holders[self.start(clue)..][..used]);
        let mut count = 0;
        for (a, b) in a.iter().zip(b) {
            let both = a & b;
            count += usize::from(both != 0) + usize::from(both & both.wrapping_sub(1) != 0);
            if count >= 2 {
                return 2;
            }
        }
        count
    }

    #[inline]
    fn start(&self, (cell, digit): Clue) -> usize {
        (cell * self.side + usize::from(digit - 1)) * self.words
    }
}
