//! The few vector operations that the engine is written in.

use std::ops::{BitAnd, BitOr, BitXor, Not, Sub};

/// The number of searches that advance together. Every back end has the same.
pub(super) const LANES: usize = 256;

/// The truth tables of three inputs, from which [`Vector::fused`] is told what to compute.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

/// 256 bits: one for each lane, or 32 bytes. `a - b` is the set difference, `a & !b`.
///
/// Functions and closures that handle a vector must be `#[inline(always)]` all the way up to
/// [`Vector::enabled`]: whatever is left out of line is compiled without the instruction set, and
/// is still right but many times slower.
pub(super) trait Vector:
    bytemuck::Pod
    + Send
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
    + Not<Output = Self>
{
    /// Runs `work`, an `#[inline(always)]` closure, in a function compiled for the instruction set.
    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    /// The same for a stage of the kernel. Only in a stage is [`Vector::fused`] a single
    /// instruction, and so are the functions of three inputs below, which call it.
    #[inline(always)]
    fn stage<R>(work: impl FnOnce() -> R) -> R {
        Self::enabled(work)
    }

    #[inline(always)]
    fn from_bytes(bytes: [u8; 32]) -> Self {
        bytemuck::cast(bytes)
    }

    #[inline(always)]
    fn bytes(&self) -> &[u8; 32] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    fn from_halves(low: &[u8; 16], high: &[u8; 16]) -> Self {
        let mut bytes = [0; 32];
        bytes[..16].copy_from_slice(low);
        bytes[16..].copy_from_slice(high);
        Self::from_bytes(bytes)
    }

    /// Shifts each byte. The bits that enter a byte are zero if none leave any, or else unspecified.
    fn shift_left<const BITS: i32>(self) -> Self;

    /// Shifts each byte. The bits that enter a byte are unspecified.
    fn shift_right<const BITS: i32>(self) -> Self;

    /// Takes bytes from the two vectors in turn, within each half: the first eight of each make the
    /// first result, and the last eight the second.
    fn interleave(self, other: Self) -> [Self; 2];

    /// Replaces each byte, which must be below 16, with that entry of `table`.
    fn look_up(self, table: &[u8; 16]) -> Self;

    /// The top bit of each byte.
    fn top_bits(self) -> u32;

    /// Returns `reference`, in a register of its own if that makes for faster loads and stores.
    #[inline(always)]
    fn in_register<T>(reference: &mut T) -> &mut T {
        reference
    }

    /// The function of three inputs with this truth table, if one instruction computes it.
    #[inline(always)]
    fn fused<const TABLE: i32>(_inputs: [Self; 3]) -> Option<Self> {
        None
    }

    /// The bits of `set` where `mask` is set, and those of `clear` elsewhere.
    #[inline(always)]
    fn select(mask: Self, set: Self, clear: Self) -> Self {
        Self::fused::<{ A & B | !A & C }>([mask, set, clear])
            .unwrap_or(clear ^ ((set ^ clear) & mask))
    }

    /// The bits that are set in two or three of the inputs.
    #[inline(always)]
    fn majority([a, b, c]: [Self; 3]) -> Self {
        Self::fused::<{ A & B | (A | B) & C }>([a, b, c]).unwrap_or((a & b) | ((a | b) & c))
    }

    /// The bits that are set in just one of the inputs.
    #[inline(always)]
    fn exactly_one([a, b, c]: [Self; 3]) -> Self {
        Self::fused::<{ ((A | B) ^ C) & !(A & B) }>([a, b, c]).unwrap_or(((a | b) ^ c) - (a & b))
    }

    /// The sum of three bits, and its carry.
    #[inline(always)]
    fn full_add([a, b, c]: [Self; 3]) -> [Self; 2] {
        let carry = Self::fused::<{ A & B | (A | B) & C }>([a, b, c]);
        [
            Self::fused::<{ A ^ B ^ C }>([a, b, c]).unwrap_or(a ^ b ^ c),
            carry.unwrap_or((a & b) | ((a ^ b) & c)),
        ]
    }

    /// The borrow of `a - b - c`.
    #[inline(always)]
    fn borrow([a, b, c]: [Self; 3]) -> Self {
        Self::fused::<{ B & !A | C & !(A ^ B) }>([a, b, c]).unwrap_or((b - a) | (c - (a ^ b)))
    }

    /// Exchanges the bits of `low` that are in `mask` with the bits of `high` that lie `BITS` above.
    #[inline(always)]
    fn swap_bits<const BITS: i32>([high, low]: [Self; 2], mask: Self) -> [Self; 2] {
        let down = high.shift_right::<BITS>();
        let difference = (down ^ low) & mask;
        [
            Self::fused::<{ B & C | !B & A }>([low.shift_left::<BITS>(), mask, high])
                .unwrap_or(high ^ difference.shift_left::<BITS>()),
            Self::fused::<{ B & A | !B & C }>([down, mask, low]).unwrap_or(low ^ difference),
        ]
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::from_bytes([byte; 32])
    }

    #[inline(always)]
    fn none() -> Self {
        Self::splat(0)
    }

    #[inline(always)]
    fn all() -> Self {
        Self::splat(!0)
    }
}

/// Implements the set operators for a vector type.
macro_rules! set_operators {
    ([$($generics:tt)*] $vector:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr, $difference:expr $(,)?) => {
        set_operators!(@ [$($generics)*] $vector, BitAnd, bitand, $a, $b, $and);
        set_operators!(@ [$($generics)*] $vector, BitOr, bitor, $a, $b, $or);
        set_operators!(@ [$($generics)*] $vector, BitXor, bitxor, $a, $b, $xor);
        set_operators!(@ [$($generics)*] $vector, Sub, sub, $a, $b, $difference);

        impl<$($generics)*> std::ops::Not for $vector {
            type Output = Self;

            #[inline(always)]
            fn not(self) -> Self {
                Self(bytemuck::cast([!0u8; 32])) - self
            }
        }
    };
    (@ [$($generics:tt)*] $vector:ty, $operator:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl<$($generics)*> std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            #[allow(clippy::suspicious_arithmetic_impl, reason = "`-` is the set difference")]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($body)
            }
        }
    };
}
pub(super) use set_operators;

/// Declares that a vector type is plain data.
macro_rules! plain_data {
    ([$($generics:tt)*] $vector:ty) => {
        // SAFETY: the type wraps 32 bytes of integers, with no padding.
        #[allow(unsafe_code)]
        unsafe impl<$($generics)*> bytemuck::Zeroable for $vector {}
        // SAFETY: likewise.
        #[allow(unsafe_code)]
        unsafe impl<$($generics)*> bytemuck::Pod for $vector {}
    };
}
pub(super) use plain_data;

/// Runs a stage in a function of its own, so that the compiler allots registers to it alone.
macro_rules! stage {
    ($work:expr) => {
        V::stage(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use stage;
