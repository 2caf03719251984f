//! Counting and comparing in every lane at once.

use super::Vector;

/// The lanes in which at least one, and at least two, of some planes are set.
#[derive(Clone, Copy)]
pub(super) struct AtLeast<V> {
    pub once: V,
    pub twice: V,
}

impl<V: Vector> AtLeast<V> {
    #[inline(always)]
    pub fn of_three([a, b, c]: [V; 3]) -> Self {
        AtLeast { once: a | b | c, twice: V::majority([a, b, c]) }
    }

    #[inline(always)]
    pub fn of_nine(planes: [[V; 3]; 3]) -> Self {
        let [a, b, c] =
            [Self::of_three(planes[0]), Self::of_three(planes[1]), Self::of_three(planes[2])];
        let across = Self::of_three([a.once, b.once, c.once]);
        AtLeast { once: across.once, twice: across.twice | a.twice | b.twice | c.twice }
    }
}

/// A number of `BITS` bits in each lane, least significant plane first.
#[derive(Clone, Copy)]
pub(super) struct Number<V, const BITS: usize>(pub [V; BITS]);

impl<V: Vector, const BITS: usize> Number<V, BITS> {
    #[inline(always)]
    pub fn zero() -> Self {
        Number([V::none(); BITS])
    }

    /// The sum, which must fit in `WIDTH` bits.
    #[inline(always)]
    pub fn plus<const OTHER: usize, const WIDTH: usize>(
        self,
        other: Number<V, OTHER>,
    ) -> Number<V, WIDTH> {
        let (mut sum, mut carry) = (Number::zero(), V::none());
        for bit in 0..WIDTH {
            [sum.0[bit], carry] = V::full_add([self.bit(bit), other.bit(bit), carry]);
        }
        sum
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

    /// Becomes `other` in those of `lanes` where that is greater, and returns those lanes.
    #[inline(always)]
    pub fn raise_to(&mut self, other: Self, lanes: V) -> V {
        let mut greater = V::none();
        for bit in 0..BITS {
            greater = (other.0[bit] - self.0[bit]) | (greater - (other.0[bit] ^ self.0[bit]));
        }
        greater = greater & lanes;
        for bit in 0..BITS {
            self.0[bit] = V::select(greater, other.0[bit], self.0[bit]);
        }
        greater
    }
}

impl<V: Vector> Number<V, 2> {
    /// How many of three planes are set.
    #[inline(always)]
    pub fn count([a, b, c]: [V; 3]) -> Self {
        Number(V::full_add([a, b, c]))
    }
}

impl<V: Vector> Number<V, 4> {
    /// Which one of nine planes is set.
    #[inline(always)]
    pub fn position(p: [V; 9]) -> Self {
        Number([
            p[1] | p[3] | p[5] | p[7],
            p[2] | p[3] | p[6] | p[7],
            p[4] | p[5] | p[6] | p[7],
            p[8],
        ])
    }

    #[inline(always)]
    pub fn times_eight(self) -> Number<V, 7> {
        let Number([a, b, c, d]) = self;
        Number([V::none(), V::none(), V::none(), a, b, c, d])
    }
}
