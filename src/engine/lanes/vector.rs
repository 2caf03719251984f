//! The few vector operations that the engine is written in.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

/// The number of searches that advance together. Every back end has the same.
pub(super) const LANES: usize = 256;

/// 256 bits: one for each lane, or 32 bytes. `a - b` is the set difference, `a & !b`.
///
/// Functions and closures that handle a vector must be `#[inline(always)]` all the way up to
/// [`Vector::enabled`]: whatever is left out of line is compiled without the instruction set, and
/// is still right but many times slower.
pub(super) trait Vector:
    Copy
    + Send
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Sub<Output = Self>
{
    /// Runs `work`, an `#[inline(always)]` closure, in a function compiled for the instruction set.
    #[inline(never)]
    fn enabled<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    fn from_bytes(bytes: [u8; 32]) -> Self;

    fn bytes(&self) -> &[u8; 32];

    fn bytes_mut(&mut self) -> &mut [u8; 32];

    #[inline(always)]
    fn from_halves(low: &[u8; 16], high: &[u8; 16]) -> Self {
        let mut bytes = [0; 32];
        bytes[..16].copy_from_slice(low);
        bytes[16..].copy_from_slice(high);
        Self::from_bytes(bytes)
    }

    /// Shifts each byte, none of whose bits may leave it.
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

    /// Hints that `byte` will be needed soon, though not before a round has passed.
    #[inline(always)]
    fn prefetch(_byte: &u8) {}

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

/// Implements the four set operators for a vector type.
macro_rules! set_operators {
    ($vector:ty, |$a:ident, $b:ident| $and:expr, $or:expr, $xor:expr, $difference:expr $(,)?) => {
        set_operators!(@ $vector, BitAnd, bitand, $a, $b, $and);
        set_operators!(@ $vector, BitOr, bitor, $a, $b, $or);
        set_operators!(@ $vector, BitXor, bitxor, $a, $b, $xor);
        set_operators!(@ $vector, Sub, sub, $a, $b, $difference);
    };
    (@ $vector:ty, $operator:ident, $method:ident, $a:ident, $b:ident, $body:expr) => {
        impl std::ops::$operator for $vector {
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

/// Implements the conversions to and from bytes, for a vector type whose one field is plain data.
macro_rules! bytes_of_field {
    () => {
        #[inline(always)]
        fn from_bytes(bytes: [u8; 32]) -> Self {
            Self(bytemuck::cast(bytes))
        }

        #[inline(always)]
        fn bytes(&self) -> &[u8; 32] {
            bytemuck::cast_ref(&self.0)
        }

        #[inline(always)]
        fn bytes_mut(&mut self) -> &mut [u8; 32] {
            bytemuck::cast_mut(&mut self.0)
        }
    };
}
pub(super) use bytes_of_field;
