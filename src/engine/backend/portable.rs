//! Plain Rust, for any processor. It also says what each operation means.

use std::array::from_fn;

use super::{Backend, Vector, Words, plain_data, set_operators};

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(in super::super) struct Portable([u64; 4]);

plain_data!([] Portable);

pub(super) fn backend() -> Backend {
    Backend::of::<Portable>("portable")
}

set_operators!(
    [] Portable,
    |a, b| from_fn(|i| a[i] & b[i]),
    from_fn(|i| a[i] | b[i]),
    from_fn(|i| a[i] ^ b[i]),
    from_fn(|i| a[i] & !b[i]),
);

impl Words for Portable {}

impl Vector for Portable {
    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Portable(self.0.map(|word| word << BITS))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Portable(self.0.map(|word| word >> BITS))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let sources = [self.bytes(), other.bytes()];
        let from = |start| from_fn(|i| sources[i % 2][i / 16 * 16 + start + i % 16 / 2]);
        [Self::from_bytes(from(0)), Self::from_bytes(from(8))]
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        Self::from_bytes(self.bytes().map(|byte| table[usize::from(byte % 16)]))
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        self.bytes().iter().rfold(0, |bits, byte| bits << 1 | u32::from(byte >> 7))
    }
}
