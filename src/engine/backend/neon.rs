//! Arm NEON: two registers for each vector.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::{Backend, Vector, Words, plain_data, set_operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Neon([uint8x16_t; 2]);

plain_data!([] Neon);

pub(super) fn backend() -> Backend {
    Backend::of::<Neon>("neon")
}

/// Evaluates intrinsics that touch no memory.
macro_rules! neon {
    ($intrinsics:expr) => {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { $intrinsics }
    };
}

set_operators!(
    [] Neon,
    |a, b| neon!([vandq_u8(a[0], b[0]), vandq_u8(a[1], b[1])]),
    neon!([vorrq_u8(a[0], b[0]), vorrq_u8(a[1], b[1])]),
    neon!([veorq_u8(a[0], b[0]), veorq_u8(a[1], b[1])]),
    neon!([vbicq_u8(a[0], b[0]), vbicq_u8(a[1], b[1])]),
);

impl Words for Neon {}

impl Vector for Neon {
    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Neon(self.0.map(|half| neon!(vshlq_n_u8::<BITS>(half))))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Neon(self.0.map(|half| neon!(vshrq_n_u8::<BITS>(half))))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        [
            Neon(neon!([vzip1q_u8(a[0], b[0]), vzip1q_u8(a[1], b[1])])),
            Neon(neon!([vzip2q_u8(a[0], b[0]), vzip2q_u8(a[1], b[1])])),
        ]
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let table = Self::from_halves(table, table).0[0];
        Neon(self.0.map(|half| neon!(vqtbl1q_u8(table, half))))
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        // Give each byte's top bit its own weight, then add each run of eight.
        let weights = Self::from_bytes(std::array::from_fn(|i| 1 << (i % 8)));
        let signs = Neon(self.0.map(|half| neon!(vcltzq_s8(vreinterpretq_s8_u8(half)))));
        let [low, high] = (signs & weights).0;
        let runs =
            neon!([vget_low_u8(low), vget_high_u8(low), vget_low_u8(high), vget_high_u8(high)]);
        u32::from_le_bytes(runs.map(|run| neon!(vaddv_u8(run))))
    }
}
