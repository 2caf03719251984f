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

/// Strikes the candidates that no way of filling their house uses (Régin's rule), and says whether
/// there was any. It gives `None` if some house cannot be filled at all.
pub(super) fn strike_unmatched(shape: Shape, blanks: &mut [Blank]) -> Option<bool> {
    let mut members = [[0; Shape::MAX_SIDE]; 3 * Shape::MAX_SIDE];
    let mut sizes = [0; 3 * Shape::MAX_SIDE];
    for (index, blank) in blanks.iter().enumerate() {
        for house in blank.houses() {
            members[house][sizes[house]] = index as u16;
            sizes[house] += 1;
        }
    }
    let mut struck = 0;
    for (members, &size) in members.iter().zip(&sizes[..3 * shape.side()]) {
        let mut sets = members.map(|index| blanks[usize::from(index)].candidates);
        keep_matchable(&mut sets[..size])?;
        for (&index, kept) in members[..size].iter().zip(sets) {
            struck |= std::mem::replace(&mut blanks[usize::from(index)].candidates, kept) ^ kept;
        }
    }
    Some(struck != 0)
}

/// Leaves each set the members that it has in some matching, unless there is none. No set may be
/// empty, and there must be no more members than sets.
///
/// A set can swap its member for another only if a cycle of such swaps leads back to its own.
fn keep_matchable(sets: &mut [u32]) -> Option<()> {
    let Matching { owners, taken, .. } = Matching::of(sets)?;
    // For each member, those that its owner could take, their owners in turn, and so on.
    let mut reach = [0; 32];
    bits(taken).for_each(|member| reach[member] = sets[usize::from(owners[member])]);
    for via in bits(taken) {
        let beyond = reach[via];
        reach.iter_mut().for_each(|it| *it |= beyond * (*it >> via & 1));
    }
    for member in bits(taken) {
        // Members on one cycle have the same reach.
        let set = &mut sets[usize::from(owners[member])];
        *set = bits(*set).filter(|&other| reach[other] == reach[member]).map(|it| 1 << it).sum();
    }
    Some(())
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
    Matching::of(sets).is_some()
}

struct Matching<'a> {
    sets: &'a [u32],
    /// The set that each member in `taken` was given to.
    owners: [u8; 32],
    taken: u32,
}

impl Matching<'_> {
    fn of(sets: &[u32]) -> Option<Matching<'_>> {
        let mut matching = Matching { sets, owners: [0; _], taken: 0 };
        (0..sets.len())
            .all(|set| sets[set] == 0 || matching.augment(set, &mut 0))
            .then_some(matching)
    }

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

    #[test]
    fn a_member_is_kept_exactly_when_some_matching_uses_it() {
        let (mut random, mut narrowed) = (Random::new(2, 0), 0);
        for _ in 0..1000 {
            let mut set = || (0..3).fold(0, |set, _| set | 1 << random.below(8));
            let sets: [u32; 8] = std::array::from_fn(|_| set());
            let is_used = |index: usize, member: usize| {
                let mut fixed = sets;
                fixed[index] = 1 << member;
                has_matching(&fixed)
            };
            let used = |index| {
                bits(sets[index]).filter(|&it| is_used(index, it)).map(|it| 1 << it).sum::<u32>()
            };
            let mut kept = sets;
            if keep_matchable(&mut kept).is_some() {
                assert_eq!(kept, std::array::from_fn(used), "{sets:?}");
                narrowed += usize::from(kept != sets);
            }
        }
        assert!(narrowed > 100, "{narrowed}");
    }
}
