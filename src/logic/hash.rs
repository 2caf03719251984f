//! The hash function of fingerprints and signatures.

/// Scrambles the bits. The standard library's hashers may change between releases; this must not.
pub(super) fn mix(word: u64) -> u64 {
    let product = u128::from(word ^ 0x5851_f42d_4c95_7f2d) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}
