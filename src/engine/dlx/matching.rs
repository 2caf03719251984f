//! Perfect matchings, which any solution must contain.
//!
//! A solution pairs the blanks of a house with the digits that it lacks. It also pairs the rows
//! that lack a digit with the columns that do, and either with the boxes. If some k on one side
//! have fewer than k partners left, there is no solution, but a search may try every way of
//! seating all but one of them before it finds that out.

use super::houses::{Blank, HouseSets};
use crate::grid::{HouseKind, Shape, bits};

/// Whether the blanks of each house can all have different digits.
pub(super) fn houses_can_be_filled(shape: Shape, blanks: &[Blank]) -> bool {
    let mut candidates = [[0; Shape::MAX_SIDE]; 3 * Shape::MAX_SIDE];
    let mut sizes: HouseSets = [0; _];
    for blank in blanks {
        for house in blank.houses() {
            candidates[house][sizes[house] as usize] = blank.candidates;
            sizes[house] += 1;
        }
    }
    (0..3 * shape.side()).all(|house| has_matching(&candidates[house][..sizes[house] as usize]))
}

/// Whether the places of each digit can pair off the houses of any two kinds.
pub(super) fn digits_can_be_placed(shape: Shape, blanks: &[Blank]) -> bool {
    use HouseKind::{Box, Column, Row};
    [[Row, Column], [Row, Box], [Column, Box]].into_iter().all(|kinds| {
        let mut partners = [[0; Shape::MAX_SIDE]; Shape::MAX_SIDE];
        for blank in blanks {
            let [house, partner] = kinds.map(|kind| blank.house(kind) % shape.side());
            bits(blank.candidates).for_each(|digit| partners[digit][house] |= 1 << partner);
        }
        partners[..shape.side()].iter().all(|partners| has_matching(partners))
    })
}

/// Whether each of the sets that are not empty can be given a member of its own.
fn has_matching(sets: &[u32]) -> bool {
    let mut matching = Matching { sets, owners: [0; _], taken: 0 };
    (0..sets.len()).all(|set| sets[set] == 0 || matching.augment(set, &mut 0))
}

struct Matching<'a> {
    sets: &'a [u32],
    /// The set that each member in `taken` was given to.
    owners: [u8; 32],
    taken: u32,
}

impl Matching<'_> {
    /// Gives a set a free member, or else one whose owner can be given another, as in Kuhn's
    /// algorithm. Members that were `tried` already lead nowhere new.
    fn augment(&mut self, set: usize, tried: &mut u32) -> bool {
        let member = bits(self.sets[set] & !self.taken).next().or_else(|| {
            let untried = self.sets[set] & !*tried;
            *tried |= untried;
            bits(untried).find(|&member| self.augment(self.owners[member].into(), tried))
        });
        if let Some(member) = member {
            self.owners[member] = set as u8;
            self.taken |= 1 << member;
        }
        member.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::symmetry::Random;

    #[test]
    fn a_matching_exists_exactly_when_halls_condition_holds() {
        let (mut random, mut seen) = (Random::new(1, 0), [0; 2]);
        for _ in 0..2000 {
            let mut set = || (0..3).fold(0, |set, _| set | 1 << random.below(8));
            let sets: [u32; 8] = std::array::from_fn(|_| set());
            let has_enough = |some: u32| {
                bits(some).fold(0, |union, index| union | sets[index]).count_ones()
                    >= some.count_ones()
            };
            let expected = (0..1 << sets.len()).all(has_enough);
            assert_eq!(has_matching(&sets), expected, "{sets:?}");
            seen[usize::from(expected)] += 1;
        }
        assert!(seen.iter().all(|&cases| cases > 300), "{seen:?}");
    }
}
