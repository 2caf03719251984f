//! Seeded random numbers that are the same in every release and on every machine.
//!
//! ChaCha is a fixed algorithm, but libraries change how they turn its words into ranges and
//! shuffles, so both are done here.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// One of the independent streams of a seed.
#[derive(Clone, Debug)]
pub(crate) struct Random(ChaCha8Rng);

impl Random {
    /// The stream for item `index`. Items never share one, so they can be made in any order.
    #[inline]
    pub fn new(seed: u64, index: u64) -> Random {
        Random::branch(seed, index, 0)
    }

    /// One of many streams for item `index`.
    #[inline]
    pub fn branch(seed: u64, index: u64, branch: u64) -> Random {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&branch.to_le_bytes());
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_stream(index);
        Random(chacha)
    }

    /// A seed for each `label`, unrelated to `seed` and to those of other labels.
    pub fn derive_seed(seed: u64, label: u64) -> u64 {
        Random::branch(seed, label, u64::MAX).0.next_u64()
    }

    /// A number from 0 to `bound - 1`, each exactly as likely, by Lemire's multiplication method.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let product = u64::from(self.0.next_u32()) * u64::from(bound);
            let fraction = product as u32;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// The index of one of the bits of `set`, which is not empty, each exactly as likely.
    #[inline]
    pub fn member(&mut self, set: u32) -> usize {
        let skipped = self.below(set.count_ones() as usize);
        (0..skipped).fold(set, |set, _| set & (set - 1)).trailing_zeros() as usize
    }

    /// Puts `items` in a uniformly random order.
    #[inline(always)]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_the_published_chacha8() {
        let mut bytes = [0; 8];
        Random::new(0, 0).0.fill_bytes(&mut bytes);
        assert_eq!(bytes, [0x3e, 0x00, 0xef, 0x2f, 0x89, 0x5f, 0x40, 0xd6]);
    }

    #[test]
    fn a_large_range_has_no_bias() {
        // Without rejection, half of the draws would be multiples of 3.
        let mut random = Random::new(1, 0);
        let multiples = (0..9000).filter(|_| random.below(3 << 30).is_multiple_of(3)).count();
        assert!((2800..3200).contains(&multiples), "{multiples}");
    }
}
