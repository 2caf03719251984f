//! AVX2 and AVX-512: one 256-bit register for each vector.
//!
//! AVX-512 adds an instruction for any function of three inputs, and doubles the registers. Its
//! wider registers go unused, since planes of 512 bits would not fit the first-level cache.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{Backend, Vector, Words, plain_data, set_operators};
use crate::engine::words::rotated;

/// Private, so that the only code which runs on it is what [`avx2`] and [`avx512`] hand out.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Ymm<const AVX512: bool>(__m256i);

plain_data!([const AVX512: bool] Ymm<AVX512>);

pub(super) fn avx2() -> Option<Backend> {
    let supported = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt");
    supported.then(|| Backend::of::<Ymm<false>>("avx2"))
}

pub(super) fn avx512() -> Option<Backend> {
    let supported = avx2().is_some()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512vl");
    supported.then(|| Backend::of::<Ymm<true>>("avx512"))
}

/// Evaluates intrinsics that touch no memory.
macro_rules! x86 {
    ($intrinsics:expr) => {
        // SAFETY: `avx2` or `avx512` has seen that the processor has these instructions.
        unsafe { $intrinsics }
    };
}

set_operators!(
    [const AVX512: bool] Ymm<AVX512>,
    |a, b| x86!(_mm256_and_si256(a, b)),
    x86!(_mm256_or_si256(a, b)),
    x86!(_mm256_xor_si256(a, b)),
    x86!(_mm256_andnot_si256(b, a)),
);

impl<const AVX512: bool> Vector for Ymm<AVX512> {
    #[inline(always)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            // This aligns the stack frame. Otherwise spilled vectors may straddle cache lines.
            std::hint::black_box(_mm256_setzero_si256());
            work()
        }
        x86!(with_avx2(work))
    }

    /// Only the stages get AVX-512. Given it, the compiler copies memory through 512-bit
    /// registers, and a single such copy lowers the clock of some processors for a long while.
    #[inline(always)]
    fn stage<R>(work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512vl")]
        fn with_avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        if AVX512 { x86!(with_avx512(work)) } else { Self::enabled(work) }
    }

    #[inline(always)]
    fn fused<const TABLE: i32>([a, b, c]: [Self; 3]) -> Option<Self> {
        if AVX512 {
            Some(Ymm(x86!(_mm256_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0))))
        } else {
            None
        }
    }

    #[inline(always)]
    fn from_halves(low: &[u8; 16], high: &[u8; 16]) -> Self {
        // SAFETY: each reference is good for the 16 unaligned bytes that are read from it.
        Ymm(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) })
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        Ymm(x86!(_mm256_slli_epi16::<BITS>(self.0)))
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        Ymm(x86!(_mm256_srli_epi16::<BITS>(self.0)))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = (self.0, other.0);
        x86!([Ymm(_mm256_unpacklo_epi8(a, b)), Ymm(_mm256_unpackhi_epi8(a, b))])
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 16]) -> Self {
        let table = Self::from_halves(table, table);
        Ymm(x86!(_mm256_shuffle_epi8(table.0, self.0)))
    }

    /// In a loop the compiler would address planes by a base and an index. On Intel processors, an
    /// instruction with such an operand is issued as two.
    #[inline(always)]
    fn in_register<T>(reference: &mut T) -> &mut T {
        let mut pointer = std::ptr::from_mut(reference);
        // SAFETY: the assembly is empty, so the pointer is still that of `reference`.
        unsafe {
            std::arch::asm!("/* {} */", inout(reg) pointer, options(nostack, preserves_flags));
            &mut *pointer
        }
    }

    #[inline(always)]
    fn top_bits(self) -> u32 {
        x86!(_mm256_movemask_epi8(self.0)) as u32
    }
}

impl<const AVX512: bool> Words for Ymm<AVX512> {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Ymm(x86!(_mm256_add_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Ymm(x86!(_mm256_min_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Ymm(x86!(_mm256_max_epu16(self.0, other.0)))
    }

    #[inline(always)]
    fn shift_up<const BITS: i32>(self) -> Self {
        Ymm(x86!(_mm256_slli_epi16::<BITS>(self.0)))
    }

    #[inline(always)]
    fn equals(self, other: Self) -> Self {
        Ymm(x86!(_mm256_cmpeq_epi16(self.0, other.0)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        x86!(_mm256_testz_si256(self.0, self.0)) == 0
    }

    /// There is an instruction only for the least of eight words.
    #[inline(always)]
    fn greatest(self) -> u16 {
        let [low, high]: [__m128i; 2] = bytemuck::cast(!self);
        !x86!(_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu16(low, high)))) as u16
    }

    #[inline(always)]
    fn thirds<const FIRST: usize>(self) -> Self {
        let sources = const {
            // A source with its top bit set gives 0.
            let (mut sources, mut word) = ([!0; 32], 0);
            while word < 16 {
                if word % 4 < 3 {
                    sources[2 * word] = (word % 8 / 4 * 8 + FIRST + word % 4 * 3) as u8;
                }
                word += 1;
            }
            sources
        };
        Ymm(x86!(_mm256_shuffle_epi8(self.0, Self::from_bytes(sources).0)))
    }

    #[inline(always)]
    fn rotate_left<const STEPS: usize>(self) -> Self {
        let sources = const {
            let (mut sources, mut byte) = ([0; 32], 0);
            while byte < 32 {
                sources[byte] =
                    (byte % 16 / 8 * 8 + rotated(byte / 2 % 4, STEPS) * 2 + byte % 2) as u8;
                byte += 1;
            }
            sources
        };
        Ymm(x86!(_mm256_shuffle_epi8(self.0, Self::from_bytes(sources).0)))
    }

    #[inline(always)]
    fn rotate_up<const STEPS: usize>(self) -> Self {
        Ymm(match STEPS {
            1 => x86!(_mm256_permute4x64_epi64::<0b11_00_10_01>(self.0)),
            _ => x86!(_mm256_permute4x64_epi64::<0b11_01_00_10>(self.0)),
        })
    }
}
