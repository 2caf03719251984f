//! One search on many lanes, with the result of a sequential one.
//!
//! A frontier lists, in depth-first order, the nodes still to search, and between them the guesses
//! and solutions that were found ahead of their turn. A round advances the first few nodes. Only
//! what reaches the front is counted, so work beyond a limit or a budget leaves no trace.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::events::Events;
use super::fate::{Fate, Fates};
use super::kernel::{Kernel, LaneSet};
use super::node::Node;
use super::vector::Vector;

/// The lists are stacks: the front is at the end.
#[derive(Default)]
pub(super) struct Frontier {
    steps: Vec<Step>,
    /// One for each step that has a node.
    nodes: Vec<Node>,
    /// The steps whose nodes are in the lanes.
    dealt: Vec<Step>,
    /// The earliest solution found so far.
    pub first_solution: Option<Node>,
}

/// Some events, and then perhaps a node.
#[derive(Clone, Copy)]
struct Step {
    events: Events,
    has_node: bool,
}

impl Step {
    const EMPTY: Step = Step { events: Events::NONE, has_node: false };
    const NODE: Step = Step { events: Events::NONE, has_node: true };
}

impl Frontier {
    /// A frontier of nodes, the first to search last.
    pub fn new(nodes: Vec<Node>) -> Frontier {
        Frontier { steps: vec![Step::NODE; nodes.len()], nodes, ..Frontier::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Takes events that no node comes before.
    #[inline(always)]
    pub fn next_certain(&mut self) -> Option<Events> {
        let first = self.steps.last_mut()?;
        if first.has_node {
            Some(std::mem::replace(&mut first.events, Events::NONE))
                .filter(|&events| events != Events::NONE)
        } else {
            self.steps.pop().map(|step| step.events)
        }
    }

    /// Moves the first nodes into `lanes`, the very first last, and returns how many.
    #[inline(always)]
    pub fn deal<V: Vector>(&mut self, kernel: &mut Kernel<V>, lanes: Range<usize>) -> usize {
        let (steps, nodes) = self.front(lanes.len());
        self.dealt.clear();
        self.dealt.extend_from_slice(&self.steps[steps..]);
        self.steps.truncate(steps);
        let count = self.nodes.len() - nodes;
        for (lane, node) in lanes.zip(&self.nodes[nodes..]) {
            kernel.write(lane, node);
        }
        self.nodes.truncate(nodes);
        count
    }

    /// Where the first `nodes` nodes, or all that there are, begin in the two stacks.
    #[inline(always)]
    fn front(&self, nodes: usize) -> (usize, usize) {
        let (mut start, mut found) = (self.steps.len(), 0);
        while found < nodes.min(self.nodes.len()) {
            start -= 1;
            found += usize::from(self.steps[start].has_node);
        }
        (start, self.nodes.len() - found)
    }

    /// Notes the earliest solution, if it is among the nodes that were dealt to `lanes`.
    #[inline(always)]
    pub fn note_first_solution<V: Vector>(
        &mut self,
        lanes: Range<usize>,
        kernel: &Kernel<V>,
        solved: LaneSet,
    ) {
        let unsolved = self.dealt.iter().rev().take_while(|step| !step.events.has_solution());
        let mut ahead = lanes.rev().take(unsolved.filter(|step| step.has_node).count());
        if let Some(lane) = ahead.find(|&lane| solved.contains(lane)) {
            self.first_solution = Some(kernel.node(lane));
        }
    }

    /// Puts back what became of the nodes that were dealt to `lanes`.
    ///
    /// No processor could predict the verdicts, so no loop here branches on them.
    #[inline(always)]
    pub fn collect<V: Vector>(
        &mut self,
        lanes: Range<usize>,
        kernel: &mut Kernel<V>,
        fates: &Fates,
    ) {
        self.collect_steps(&fates.by_lane[lanes.clone()]);
        let before = |lane: usize| usize::from(fates.offspring_before[lane]);
        let start = self.nodes.len();
        self.nodes.resize(start + before(lanes.end) - before(lanes.start), Node::EMPTY);
        let (nodes, first) = (&mut self.nodes[start..], before(lanes.start));
        // A stuck lane's other branch goes just behind its guess.
        (fates.forked & LaneSet::range(lanes.clone())).for_each(
            #[inline(always)]
            |lane| kernel.fork(lane, &mut nodes[before(lane) - first]),
        );
        (fates.with_offspring & LaneSet::range(lanes)).for_each(
            #[inline(always)]
            |lane| kernel.read(lane, &mut nodes[before(lane + 1) - 1 - first]),
        );
    }

    #[inline(always)]
    fn collect_steps(&mut self, fates: &[Fate]) {
        let first = self.steps.pop().unwrap_or(Step::EMPTY);
        let start = self.steps.len();
        // At worst a step becomes two nodes, and events that no longer fit before them.
        self.steps.resize(start + 3 * self.dealt.len(), Step::NODE);
        let mut front = Front { first, rest: &mut self.steps[start..], len: 0 };
        let mut fates = fates.iter();
        for step in &self.dealt {
            if step.has_node {
                let fate = fates.next().expect("each node had a lane");
                front.prepend_nodes(fate.offspring());
                front.prepend(fate.news());
            }
            front.prepend(step.events);
        }
        let Front { first, len, .. } = front;
        self.steps.truncate(start + len);
        self.steps.push(first);
    }

    /// Cuts off up to `nodes` nodes at the front, with the events before them, as a new frontier.
    pub fn cut(&mut self, nodes: usize) -> Option<Frontier> {
        let (steps, nodes) = self.front(nodes);
        (nodes < self.nodes.len()).then(|| Frontier {
            steps: self.steps.split_off(steps),
            nodes: self.nodes.split_off(nodes),
            ..Frontier::default()
        })
    }

    /// Puts a piece back at the front, preceded by the events that were taken from it.
    pub fn rejoin(&mut self, piece: Frontier, taken: &[Events]) {
        self.steps.extend(piece.steps);
        self.steps.extend(taken.iter().rev().map(|&events| Step { events, has_node: false }));
        self.nodes.extend(piece.nodes);
    }
}

/// A stack of steps that grows into space filled with [`Step::NODE`]. The first is held apart.
struct Front<'a> {
    first: Step,
    rest: &'a mut [Step],
    len: usize,
}

impl Front<'_> {
    /// Adds up to two nodes, with no branch.
    #[inline(always)]
    fn prepend_nodes(&mut self, count: usize) {
        self.rest[self.len] = self.first;
        self.len += count;
        self.first.has_node |= count > 0;
        self.first.events = select_unpredictable(count > 0, Events::NONE, self.first.events);
    }

    #[inline(always)]
    fn prepend(&mut self, events: Events) {
        if let Some(joined) = events.then(self.first.events) {
            self.first.events = joined;
        } else {
            self.rest[self.len] = self.first;
            self.len += 1;
            self.first = Step { events, has_node: false };
        }
    }
}
