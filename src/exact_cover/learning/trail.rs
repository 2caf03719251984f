//! The literals that hold, in the order in which they came to, each with its level and its reason.
//!
//! The rules of exact cover are applied here, and never become clauses:
//! - The rivals of a taken option are ruled out with it, so two rivals are never both taken.
//! - Each primary item counts its options, as in the links.

use super::clauses::ClauseId;
use super::literal::Literal;
use super::matrix::Matrix;
use super::rivals::Rivals;
use crate::exact_cover::links::ItemId;
use crate::exact_cover::stack::Stack;

/// Added to the size of an item whose option is taken, to lift it above the 0 and 1 that call for
/// action.
const COVERED: u32 = 1 << 31;

/// Why a literal holds, or which rule a conflict breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reason {
    /// It is a decision, an assumption or a fact.
    Given,
    /// This option, which is a rival, is taken.
    Rival(u32),
    /// The other options of this item are ruled out.
    Item(ItemId),
    /// The other literals of this clause are false.
    Clause(ClauseId),
}

#[derive(Clone, Debug)]
pub(super) struct Trail {
    /// For each literal, whether it holds. An option is open if neither of its two does.
    holds: Vec<bool>,
    /// For each option that is not open, its level and its reason.
    origins: Vec<(u32, Reason)>,
    literals: Stack<Literal>,
    rivals: Rivals,
    /// Where each level but level 0 begins in `literals`.
    level_starts: Vec<usize>,
    /// For each primary item, the number of its options that are not ruled out.
    sizes: Vec<u32>,
    /// The items that have come down to one option or none, and that `propagate` has yet to see.
    forced: Stack,
    /// The number of entries of the matrix that have been looked at.
    pub work: u64,
}

impl Trail {
    pub fn new(matrix: &Matrix) -> Trail {
        let options = matrix.by_option.len();
        let sizes: Vec<_> =
            (0..matrix.primary).map(|item| matrix.by_item.get(item).len() as u32).collect();
        let mut forced = Stack::default();
        forced.reset(2 * sizes.len());
        for (item, &size) in (0..).zip(&sizes) {
            forced.push_if(size <= 1, item);
        }
        let mut literals = Stack::default();
        literals.reset(options);
        Trail {
            holds: vec![false; 2 * options],
            origins: vec![(0, Reason::Given); options],
            literals,
            rivals: Rivals::new(options),
            level_starts: vec![],
            sizes,
            forced,
            work: 0,
        }
    }

    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.holds[literal.index()]
    }

    /// For each option, whether it is taken and whether it is ruled out.
    pub fn by_option(&self) -> &[[bool; 2]] {
        self.holds.as_chunks().0
    }

    pub fn literals(&self) -> &[Literal] {
        self.literals.as_slice()
    }

    pub fn size(&self, item: ItemId) -> u32 {
        self.sizes[item as usize]
    }

    pub fn forget_rivals(&mut self) {
        self.rivals.clear();
    }

    pub fn level(&self) -> u32 {
        self.level_starts.len() as u32
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> u32 {
        self.origins[literal.option()].0
    }

    #[inline]
    pub fn reason_of(&self, literal: Literal) -> Reason {
        self.origins[literal.option()].1
    }

    pub fn begin_level(&mut self) {
        self.level_starts.push(self.literals.len());
    }

    /// Makes a literal of an open option hold.
    #[inline]
    pub fn assign(&mut self, matrix: &Matrix, literal: Literal, reason: Reason) {
        if literal.is_taken() {
            self.take(matrix, literal.option(), reason);
        } else {
            self.push(literal, reason);
            self.count_out(matrix, self.literals.len() - 1, reason);
        }
    }

    /// Takes the last option of each item that has only one. Fails with an item that has none.
    pub fn propagate(&mut self, matrix: &Matrix) -> Result<(), Reason> {
        let mut seen = 0;
        while let Some(&item) = self.forced.as_slice().get(seen) {
            seen += 1;
            if self.sizes[item as usize] <= 1 {
                let mut options = matrix.by_item.get(item as usize).iter();
                let last = options.find(|it| !self.holds(Literal::ruled_out(it.option as usize)));
                let last = last.ok_or(Reason::Item(item))?;
                self.take(matrix, last.option as usize, Reason::Item(item));
            }
        }
        self.forced.clear();
        Ok(())
    }

    /// Undoes the levels above `level`, which must have been propagated in full.
    pub fn backtrack(&mut self, matrix: &Matrix, level: u32) {
        let Some(start) = self.level_starts.drain(level as usize..).next() else { return };
        for literal in self.literals.pop_to(start) {
            self.holds[literal.index()] = false;
            let change = if literal.is_taken() { COVERED } else { 1 };
            for &item in matrix.primary_items.get(literal.option()) {
                self.sizes[item as usize] = self.sizes[item as usize].wrapping_add(change);
            }
        }
        self.forced.clear();
    }

    fn take(&mut self, matrix: &Matrix, option: usize, reason: Reason) {
        self.push(Literal::taken(option), reason);
        for &item in matrix.primary_items.get(option) {
            self.sizes[item as usize] += COVERED;
        }
        let is_gone =
            |rival| self.holds[Literal::ruled_out(rival).index()] && self.origins[rival].0 == 0;
        let rivals = self.rivals.of(matrix, option, is_gone);
        self.work += rivals.len() as u64;
        let first = self.literals.len();
        let holds = &mut self.holds[..];
        self.literals.extend_if(rivals.iter().map(|&rival| {
            let literal = Literal::ruled_out(rival as usize);
            (!std::mem::replace(&mut holds[literal.index()], true), literal)
        }));
        self.count_out(matrix, first, Reason::Rival(option as u32));
    }

    /// Takes the options that are ruled out from `literals[first]` on off the sizes of their items.
    #[inline(always)]
    fn count_out(&mut self, matrix: &Matrix, first: usize, reason: Reason) {
        let (origin, sizes) = ((self.level(), reason), &mut self.sizes[..]);
        for literal in &self.literals.as_slice()[first..] {
            self.origins[literal.option()] = origin;
            self.forced.extend_if(matrix.primary_items.get(literal.option()).iter().map(|&item| {
                sizes[item as usize] -= 1;
                (sizes[item as usize] <= 1, item)
            }));
        }
    }

    #[inline(always)]
    fn push(&mut self, literal: Literal, reason: Reason) {
        debug_assert!(!self.holds(literal) && !self.holds(!literal));
        self.holds[literal.index()] = true;
        self.origins[literal.option()] = (self.level(), reason);
        self.literals.push(literal);
    }
}
