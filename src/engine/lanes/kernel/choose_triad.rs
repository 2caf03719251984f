//! The best triad to branch on, in every lane at once.
//!
//! A *chute* is a band or a stack. Where a digit has just two permutations left in a chute, a guess
//! in one triad decides between them, and so between two triads in each box where they differ.
//! Those boxes are *at stake*. docs/lanes.md has an example, and the reasons for the score.

use super::number::{Best, Number};
use super::{Kernel, Vector};
use crate::engine::boxes::{cell_at, three, union};

/// One digit in one box, as one of the box's two chutes sees it.
#[derive(Clone, Copy)]
struct BoxInChute<V> {
    /// The digit has two triads along the chute, or three.
    at_stake: V,
    has_three: V,
    has_first: V,
    /// Among the triads that have a single place, 1 for each along the chute and 2 for each across
    /// it. It is 0 if the box is not at stake.
    score: Number<V, 3>,
}

impl<V: Vector> Kernel<V> {
    /// The label has two bits for the triad, three for the chute, and four for the digit.
    #[inline(always)]
    pub(super) fn choose_triad(&self) -> Best<V, 5, 9> {
        let mut best = Best::new();
        let none = V::none();
        let empty =
            BoxInChute { at_stake: none, has_three: none, has_first: none, score: Number::zero() };
        let mut chutes = [[empty; 3]; 6];
        for digit in 0..9 {
            for band in 0..3 {
                for stack in 0..3 {
                    [chutes[band][stack], chutes[3 + stack][band]] =
                        self.view_box(digit, band, stack);
                }
            }
            let chutes = V::in_register(&mut chutes);
            let mut of_digit = Best::new();
            three!(|band| offer_chute(&mut of_digit, band, &chutes[band]));
            three!(|stack| offer_chute(&mut of_digit, 3 + stack, &chutes[3 + stack]));
            best.offer(V::all(), of_digit.score, of_digit.label.then(Number::<V, 4>::of(digit)));
        }
        best
    }

    /// A box as its band sees it, and as its stack does.
    #[inline(always)]
    fn view_box(&self, digit: usize, band: usize, stack: usize) -> [BoxInChute<V>; 2] {
        let places = three!(|i, j| self.options[digit][cell_at(band, stack, i, j)]);
        let (rows, columns) = (places, three!(|j, i| places[i][j]));
        let single_rows = Number::count(three!(|i| V::exactly_one(rows[i])));
        let single_columns = Number::count(three!(|j| V::exactly_one(columns[j])));
        [
            BoxInChute::new(three!(|i| union(rows[i])), single_rows, single_columns),
            BoxInChute::new(three!(|j| union(columns[j])), single_columns, single_rows),
        ]
    }
}

impl<V: Vector> BoxInChute<V> {
    #[inline(always)]
    fn new(triads: [V; 3], single_along: Number<V, 2>, single_across: Number<V, 2>) -> Self {
        let at_stake = V::majority(triads);
        // This sum has no carry. With two single triads along, the box has two places, and so an
        // even number of single triads across.
        let (Number([one, two]), Number([also_two, four])) = (single_along, single_across);
        BoxInChute {
            at_stake,
            has_three: triads[0] & triads[1] & triads[2],
            has_first: triads[0],
            score: Number([one, two | also_two, four]).only_in(at_stake),
        }
    }
}

/// Offers a chute to the lanes in which no box has three triads. With one permutation it scores 0.
///
/// Two permutations differ in two boxes or three, so the first box is at stake or else the second
/// is. That box has its first triad or else its second. The label's two low bits say which.
#[inline(always)]
fn offer_chute<V: Vector>(best: &mut Best<V, 5, 5>, chute: usize, boxes: &[BoxInChute<V>; 3]) {
    let [first, second, _] = boxes;
    let has_first = V::select(first.at_stake, first.has_first, second.has_first);
    best.offer(
        !union(three!(|k| boxes[k].has_three)),
        Number::total(three!(|k| boxes[k].score)),
        Number([has_first, first.at_stake]).then(Number::<V, 3>::of(chute)),
    );
}
