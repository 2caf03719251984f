//! All that follows from one assumption, with the first derivation of each literal.

use std::ops::Range;

use super::literal::{CANDIDATES, Constraint, Id, Literal, Literals, Options, memberships};

/// Which inferences a trace makes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Inference {
    /// Only within the assumption's digit, and otherwise dynamic.
    Nishio,
    /// A constraint gives a true literal only if it had two options at the start.
    Static,
    /// A constraint gives a true literal once all its other options are false.
    Dynamic,
}

#[derive(Clone, Copy)]
pub enum Cause {
    Assumed,
    /// The true node, by index, that makes this one false.
    Rival(u16),
    LastOption(Constraint),
    /// A lemma, by index.
    Lemma(u16),
}

#[derive(Clone, Copy)]
pub struct TraceNode {
    pub literal: Literal,
    pub cause: Cause,
    /// The length of one path from the assumption, which is a lower bound on the number of nodes
    /// that this one rests on, itself included.
    pub depth: u16,
}

/// A pattern or a nested chain that makes candidates false.
pub struct Lemma {
    /// The false nodes that it rests on, in `Trace::premises`.
    premises: Range<usize>,
    /// The complexity of the nested chain, or 0 for a pattern.
    pub complexity: u32,
    pub signature: u64,
}

/// The trace has reached a literal and its opposite.
struct Contradicted;

pub struct Trace {
    /// In order of derivation, from the assumption.
    nodes: Vec<TraceNode>,
    known: Literals,
    /// The node of each candidate that is in `known`.
    indices: [u16; CANDIDATES],
    /// The consequences of the nodes before this one are in the trace.
    followed: usize,
    /// If this is set, the last node is the opposite of an earlier one, and is not in `known`.
    is_contradictory: bool,
    lemmas: Vec<Lemma>,
    premises: Vec<u16>,
}

impl Default for Trace {
    fn default() -> Trace {
        let (nodes, known, lemmas, premises) = Default::default();
        let indices = [0; CANDIDATES];
        Trace { nodes, known, indices, followed: 0, is_contradictory: false, lemmas, premises }
    }
}

impl Trace {
    /// Starts afresh from an assumption, and follows it until it stalls or contradicts itself.
    pub fn assume(&mut self, literal: Literal, options: &Options, inference: Inference) {
        self.nodes.clear();
        self.lemmas.clear();
        self.premises.clear();
        (self.known, self.followed) = (Literals::default(), 0);
        let first = usize::from(inference == Inference::Nishio);
        _ = self.derive(TraceNode { literal, cause: Cause::Assumed, depth: 1 });
        if literal.truth() {
            _ = self.exclude_rivals(0, options, first);
        }
        self.follow(&mut options.clone(), inference);
    }

    /// Adds a lemma's false literals. It is ignored if it has no premise.
    pub fn add_lemma(
        &mut self,
        targets: impl Iterator<Item = Id>,
        premises: impl Iterator<Item = Id>,
        (complexity, signature): (u32, u64),
    ) {
        let start = self.premises.len();
        self.premises.extend(premises.map(|id| self.indices[usize::from(id)]));
        let depths = self.premises[start..].iter().map(|&at| self.nodes[usize::from(at)].depth);
        let Some(depth) = depths.max().map(|deepest| deepest + 1) else { return };
        let cause = Cause::Lemma(self.lemmas.len() as u16);
        self.lemmas.push(Lemma { premises: start..self.premises.len(), complexity, signature });
        // A true candidate has no rivals left, so no lemma can contradict it.
        targets.for_each(|id| {
            _ = self.derive(TraceNode { literal: Literal::new(id, false), cause, depth })
        });
    }

    /// Derives the consequences of the false literals that have not been followed yet. `options`
    /// must already lack those that have. Unless the inference is static, it loses these too.
    pub fn follow(&mut self, options: &mut Options, inference: Inference) {
        self.is_contradictory = self.follow_until_contradiction(options, inference).is_err();
    }

    fn follow_until_contradiction(
        &mut self,
        options: &mut Options,
        inference: Inference,
    ) -> Result<(), Contradicted> {
        let first = usize::from(inference == Inference::Nishio);
        while let Some(&TraceNode { literal, depth, .. }) = self.nodes.get(self.followed) {
            self.followed += 1;
            if literal.truth() {
                continue;
            }
            let start = self.nodes.len();
            for &(constraint, own) in &memberships(literal.id())[first..] {
                let left = options[constraint] & !own;
                if inference != Inference::Static {
                    options[constraint] = left;
                }
                if left & left.wrapping_sub(1) == 0 && left != 0 {
                    let literal = Literal::new(constraint.first(left), true);
                    let cause = Cause::LastOption(constraint);
                    self.derive(TraceNode { literal, cause, depth: depth + 1 })?;
                }
            }
            // True literals are followed at once, ahead of the false ones that are waiting.
            for index in start..self.nodes.len() {
                self.exclude_rivals(index, options, first)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn exclude_rivals(
        &mut self,
        index: usize,
        options: &Options,
        first: usize,
    ) -> Result<(), Contradicted> {
        let TraceNode { literal, depth, .. } = self.nodes[index];
        let (cause, depth) = (Cause::Rival(index as u16), depth + 1);
        for &(constraint, own) in &memberships(literal.id())[first..] {
            for rival in constraint.members(options[constraint] & !own) {
                self.derive(TraceNode { literal: Literal::new(rival, false), cause, depth })?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn derive(&mut self, node: TraceNode) -> Result<(), Contradicted> {
        if self.known.contains(node.literal.opposite()) {
            self.nodes.push(node);
            return Err(Contradicted);
        }
        // It is pushed even if it is not new, since a branch on that would often be mispredicted.
        let (is_new, count) = (self.known.insert(node.literal), self.nodes.len());
        let index = &mut self.indices[usize::from(node.literal.id())];
        *index = std::hint::select_unpredictable(is_new, count as u16, *index);
        self.nodes.push(node);
        self.nodes.truncate(count + usize::from(is_new));
        Ok(())
    }

    pub fn nodes(&self) -> &[TraceNode] {
        &self.nodes
    }

    pub fn known(&self) -> &Literals {
        &self.known
    }

    /// The node of a literal that is known.
    pub fn index_of(&self, literal: Literal) -> usize {
        self.indices[usize::from(literal.id())].into()
    }

    pub fn lemma(&self, index: u16) -> &Lemma {
        &self.lemmas[usize::from(index)]
    }

    /// The true node and the false node of a contradiction.
    pub fn contradiction(&self) -> Option<[usize; 2]> {
        let literal = self.nodes.last().filter(|_| self.is_contradictory)?.literal;
        let (last, earlier) = (self.nodes.len() - 1, self.index_of(literal));
        Some(if literal.truth() { [last, earlier] } else { [earlier, last] })
    }

    /// Visits a node and each that it rests on, once. `start` is what the trace started from.
    #[inline]
    pub fn for_each_ancestor(
        &self,
        index: usize,
        start: &Options,
        mut visit: impl FnMut(&TraceNode),
    ) {
        // A node's parents come before it, so one pass from the highest bit down finds them all.
        let mut pending = [0u64; CANDIDATES / 64 + 1];
        let add = |pending: &mut [u64], at: u16| pending[usize::from(at / 64)] |= 1 << (at % 64);
        add(&mut pending, index as u16);
        for word in (0..=index / 64).rev() {
            while let Some(bit) = pending[word].checked_ilog2() {
                pending[word] ^= 1 << bit;
                let node = &self.nodes[word * 64 + bit as usize];
                visit(node);
                match node.cause {
                    Cause::Assumed => {}
                    Cause::Rival(parent) => add(&mut pending, parent),
                    Cause::LastOption(constraint) => {
                        for id in start.members(constraint).filter(|&id| id != node.literal.id()) {
                            add(&mut pending, self.indices[usize::from(id)]);
                        }
                    }
                    Cause::Lemma(lemma) => {
                        let premises = &self.premises[self.lemma(lemma).premises.clone()];
                        premises.iter().for_each(|&parent| add(&mut pending, parent));
                    }
                }
            }
        }
    }
}
