//! AVX2: one register for each vector.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Backend, Vector, bytes_of_field, set_operators};

/// Private, so that the only code which runs on it is the engine that [`backend`] hands out.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

pub(super) fn backend() -> Option<Backend> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    supported.then(|| Backend::of::<Avx2>("avx2"))
}

/// Evaluates intrinsics that touch no memory.
macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: `backend` has seen that the processor has these instructions.
        unsafe { $intrinsics }
    };
}

set_operators!(
    Avx2,
    |a, b| avx2!(_mm256_and_si256(a, b)),
    avx2!(_mm256_or_si256(a, b)),
    avx2!(_mm256_xor_si256(a, b)),
    avx2!(_mm256_andnot_si256(b, a)),
);

impl Vector for Avx2 {
    #[inline(always)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn run<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        avx2!(run(work))
    }

    bytes_of_field!();

    #[inline(always)]
    fn from_halves(low: &[u8; 16], high: &[u8; 16]) -> Self {
        // SAFETY: each reference is good for the 16 unaligned bytes that are read from it.
        Avx2(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) })
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Avx2(avx2!(_mm256_slli_epi16::<BITS>(self.0)))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Avx2(avx2!(_mm256_srli_epi16::<BITS>(self.0)))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        avx2!([Avx2(_mm256_unpacklo_epi8(a, b)), Avx2(_mm256_unpackhi_epi8(a, b))])
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let table = Self::from_halves(table, table);
        Avx2(avx2!(_mm256_shuffle_epi8(table.0, self.0)))
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        avx2!(_mm256_movemask_epi8(self.0)) as u32
    }

    #[inline(always)]
    fn prefetch(byte: &u8) {
        // SAFETY: a prefetch changes nothing that a program can see.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(byte).cast()) }
    }
}
