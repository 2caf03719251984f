//! Counting and comparing in every lane at once.

use super::Vector;

/// A number of `BITS` bits in each lane, least significant plane first.
#[derive(Clone, Copy)]
pub(super) struct Number<V, const BITS: usize>(pub [V; BITS]);

impl<V: Vector, const BITS: usize> Number<V, BITS> {
    #[inline(always)]
    pub fn zero() -> Self {
        Number([V::none(); BITS])
    }

    /// The same number in every lane.
    #[inline(always)]
    pub fn of(value: usize) -> Self {
        let mut number = Self::zero();
        for bit in 0..BITS {
            number.0[bit] = V::splat(((value >> bit & 1) as u8).wrapping_neg());
        }
        number
    }

    /// Zero outside `lanes`.
    #[inline(always)]
    pub fn only_in(mut self, lanes: V) -> Self {
        for bit in 0..BITS {
            self.0[bit] = self.0[bit] & lanes;
        }
        self
    }

    /// These bits, and above them those of `high`.
    #[inline(always)]
    pub fn then<const OTHER: usize, const WIDTH: usize>(
        self,
        high: Number<V, OTHER>,
    ) -> Number<V, WIDTH> {
        let mut joined = Number::zero();
        for bit in 0..WIDTH {
            joined.0[bit] = if bit < BITS { self.0[bit] } else { high.bit(bit - BITS) };
        }
        joined
    }

    /// The low bits and the high ones.
    #[inline(always)]
    pub fn split<const LOW: usize, const HIGH: usize>(self) -> (Number<V, LOW>, Number<V, HIGH>) {
        let (mut low, mut high) = (Number::zero(), Number::zero());
        for bit in 0..BITS {
            *if bit < LOW { &mut low.0[bit] } else { &mut high.0[bit - LOW] } = self.0[bit];
        }
        (low, high)
    }

    /// The sum, which must fit in `WIDTH` bits.
    #[inline(always)]
    pub fn plus<const OTHER: usize, const WIDTH: usize>(
        self,
        other: Number<V, OTHER>,
    ) -> Number<V, WIDTH> {
        let (mut sum, mut carry) = (Number::zero(), V::none());
        for bit in 0..WIDTH {
            Number([sum.0[bit], carry]) = Number::count([self.bit(bit), other.bit(bit), carry]);
        }
        sum
    }

    /// The sum of three numbers, which must fit.
    #[inline(always)]
    pub fn total<const EACH: usize>([a, b, c]: [Number<V, EACH>; 3]) -> Self {
        let (mut sums, mut carries) = (Number::<V, EACH>::zero(), Self::zero());
        for bit in 0..EACH {
            Number([sums.0[bit], carries.0[bit + 1]]) =
                Number::count([a.0[bit], b.0[bit], c.0[bit]]);
        }
        sums.plus(carries)
    }

    #[inline(always)]
    fn bit(&self, bit: usize) -> V {
        if bit < BITS { self.0[bit] } else { V::none() }
    }

    /// The lanes in which the number is `value`.
    #[inline(always)]
    pub fn equals(self, value: usize) -> V {
        let mut lanes = V::all();
        for bit in 0..BITS {
            lanes = if value >> bit & 1 == 1 { lanes & self.0[bit] } else { lanes - self.0[bit] };
        }
        lanes
    }

    /// The lanes in which the number is less than `other`.
    #[inline(always)]
    pub fn is_below(self, other: Self) -> V {
        let mut below = V::none();
        for bit in 0..BITS {
            below = V::borrow([self.0[bit], other.0[bit], below]);
        }
        below
    }

    /// The lanes in which the number is at least `value`.
    #[inline(always)]
    pub fn reaches(self, value: usize) -> V {
        !self.is_below(Number::of(value))
    }

    /// Becomes `other` in `lanes`.
    #[inline(always)]
    pub fn replace_in(&mut self, lanes: V, other: Self) {
        for bit in 0..BITS {
            self.0[bit] = V::select(lanes, other.0[bit], self.0[bit]);
        }
    }
}

impl<V: Vector> Number<V, 2> {
    /// How many of three planes are set: a full adder.
    #[inline(always)]
    pub fn count(planes: [V; 3]) -> Self {
        Number(V::full_add(planes))
    }
}

/// The highest score that each lane has been offered, and the label that came with it.
#[derive(Clone, Copy)]
pub(super) struct Best<V, const SCORE: usize, const LABEL: usize> {
    pub score: Number<V, SCORE>,
    pub label: Number<V, LABEL>,
}

impl<V: Vector, const SCORE: usize, const LABEL: usize> Best<V, SCORE, LABEL> {
    #[inline(always)]
    pub fn new() -> Self {
        Best { score: Number::zero(), label: Number::zero() }
    }

    /// Makes an offer to `lanes`. A tie goes to the later offer.
    #[inline(always)]
    pub fn offer(&mut self, lanes: V, score: Number<V, SCORE>, label: Number<V, LABEL>) {
        let wins = lanes - score.is_below(self.score);
        self.score.replace_in(wins, score);
        self.label.replace_in(wins, label);
    }
}
