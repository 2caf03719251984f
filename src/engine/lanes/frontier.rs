//! One search on many lanes, with the result of a sequential one.
//!
//! A frontier lists, in depth-first order, the nodes still to search, and between them the guesses
//! and solutions that were found ahead of their turn. A round advances the first few nodes. Only
//! what reaches the front is counted, so work beyond a limit or a budget leaves no trace.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::LANES;
use super::events::Events;
use super::kernel::{LaneSet, Verdicts};
use super::node::Node;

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
    pub fn deal(&mut self, lanes: &mut [Node]) -> usize {
        let (steps, nodes) = self.front(lanes.len());
        self.dealt.clear();
        self.dealt.extend_from_slice(&self.steps[steps..]);
        self.steps.truncate(steps);
        let count = self.nodes.len() - nodes;
        lanes[..count].copy_from_slice(&self.nodes[nodes..]);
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
    pub fn note_first_solution(&mut self, lanes: Range<usize>, nodes: &[Node], solved: LaneSet) {
        let unsolved = self.dealt.iter().rev().take_while(|step| !step.events.has_solution());
        let mut ahead = lanes.rev().take(unsolved.filter(|step| step.has_node).count());
        if let Some(lane) = ahead.find(|&lane| solved.contains(lane)) {
            self.first_solution = Some(nodes[lane]);
        }
    }

    /// Puts back what became of the nodes that were dealt to `lanes`.
    ///
    /// No processor could predict the verdicts. So each node is pushed twice, and what was too much
    /// is taken back, which needs no branch.
    #[inline(always)]
    pub fn collect(&mut self, lanes: Range<usize>, nodes: &[Node], verdicts: &Verdicts) {
        let ended = verdicts.dead | verdicts.solved | verdicts.twins;
        self.collect_steps(lanes.start, ended, verdicts);
        let (mut forks, mut fork_count) = ([0; LANES], 0);
        (LaneSet::range(lanes) - ended).for_each(
            #[inline(always)]
            |lane| {
                let (len, is_stuck) =
                    (self.nodes.len(), usize::from(verdicts.stuck.contains(lane)));
                self.nodes.extend(std::iter::repeat_n(&nodes[lane], 2));
                self.nodes.truncate(len + 1 + is_stuck);
                forks[fork_count] = len;
                fork_count += is_stuck;
            },
        );
        for &fork in &forks[..fork_count] {
            let (waiting, next) = self.nodes[fork..].split_at_mut(1);
            next[0].guess(&mut waiting[0]);
        }
    }

    #[inline(always)]
    fn collect_steps(&mut self, mut lane: usize, ended: LaneSet, verdicts: &Verdicts) {
        /// For each pair of "is stuck" and "has ended": the nodes that a node becomes.
        const OFFSPRING: [[usize; 2]; 2] = [[1, 0], [2, 0]];
        /// For each pair of "is stuck" and "is solved or twins": what that adds to the search.
        const NEWS: [[Events; 2]; 2] =
            [[Events::NONE, Events::SOLUTION], [Events::GUESS, Events::TWINS]];

        let fruitful = verdicts.solved | verdicts.twins;
        let mut steps = std::mem::take(&mut self.steps);
        let mut first = steps.pop().unwrap_or(Step::EMPTY);
        for step in &self.dealt {
            if step.has_node {
                let is = |set: &LaneSet| usize::from(set.contains(lane));
                let offspring = OFFSPRING[is(&verdicts.stuck)][is(&ended)];
                let len = steps.len();
                steps.extend_from_slice(&[first, Step::NODE]);
                steps.truncate(len + offspring);
                first.has_node |= offspring > 0;
                first.events = select_unpredictable(offspring > 0, Events::NONE, first.events);
                prepend(NEWS[is(&verdicts.stuck)][is(&fruitful)], &mut first, &mut steps);
                lane += 1;
            }
            prepend(step.events, &mut first, &mut steps);
        }
        steps.push(first);
        self.steps = steps;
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

/// Adds events at the front of a list of steps, whose first is held apart.
#[inline(always)]
fn prepend(events: Events, first: &mut Step, rest: &mut Vec<Step>) {
    match events.then(first.events) {
        Some(joined) => first.events = joined,
        None => rest.push(std::mem::replace(first, Step { events, has_node: false })),
    }
}
