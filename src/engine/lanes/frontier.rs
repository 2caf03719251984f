//! One search on many lanes, with the result of a sequential one.
//!
//! A frontier lists, in depth-first order, the nodes still to search, and between them the guesses
//! and solutions that were found ahead of their turn. A round advances the first few nodes. Only
//! what reaches the front is counted, so work beyond a limit or a budget leaves no trace.

use super::kernel::Verdicts;
use super::node::Node;

/// Both lists are stacks: the front is at the end.
#[derive(Default)]
pub(super) struct Frontier {
    steps: Vec<Step>,
    /// One for each `Event::Node`.
    nodes: Vec<Node>,
    /// The steps whose nodes are in the lanes.
    dealt: Vec<Step>,
    /// The earliest solution found so far.
    pub first_solution: Option<Node>,
}

/// An event, and the guesses between it and the one before.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub guesses: u32,
    pub event: Event,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    Node,
    Solution,
    /// The end of a frontier, or of a piece of one.
    Nothing,
}

/// How many steps a deal may pass over for each lane: they are copied again in every round.
const REACH: usize = 8;

impl Frontier {
    /// A frontier of nodes, the first to search last.
    pub fn new(nodes: impl Iterator<Item = Node>) -> Frontier {
        let nodes: Vec<Node> = nodes.collect();
        let mut steps = vec![Step { guesses: 0, event: Event::Node }; nodes.len() + 1];
        steps[0].event = Event::Nothing;
        Frontier { steps, nodes, ..Frontier::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// Takes the next thing that is certain to happen, if the front is not a node without guesses.
    #[inline(always)]
    pub fn next_certain(&mut self) -> Option<Step> {
        match self.steps.last_mut()? {
            Step { event: Event::Node, guesses: 0 } => None,
            Step { event: Event::Node, guesses } => {
                Some(Step { guesses: std::mem::take(guesses), event: Event::Nothing })
            }
            _ => self.steps.pop(),
        }
    }

    /// Moves the first nodes into `lanes`, the very first last, and returns how many.
    #[inline(always)]
    pub fn deal(&mut self, lanes: &mut [Node]) -> usize {
        let (steps, nodes) = self.front(lanes.len(), REACH * lanes.len());
        self.dealt.clear();
        self.dealt.extend_from_slice(&self.steps[steps..]);
        self.steps.truncate(steps);
        let count = self.nodes.len() - nodes;
        lanes[..count].copy_from_slice(&self.nodes[nodes..]);
        self.nodes.truncate(nodes);
        count
    }

    /// Where the first `nodes` nodes begin in the two stacks, looking at `reach` steps at most. The
    /// last step always stays, to receive the guesses of nodes that die.
    #[inline(always)]
    fn front(&self, nodes: usize, reach: usize) -> (usize, usize) {
        let floor = self.steps.len().saturating_sub(reach).max(1);
        let (mut start, mut found) = (self.steps.len(), 0);
        while start > floor && found < nodes {
            start -= 1;
            found += usize::from(self.steps[start].event == Event::Node);
        }
        (start, self.nodes.len() - found)
    }

    /// Puts back what became of the nodes that were dealt to the lanes from `lane` on.
    #[inline(always)]
    pub fn collect(&mut self, mut lane: usize, nodes: &mut [Node], verdicts: &Verdicts) {
        // The lane of the earliest solution among these steps, unless that is an old one.
        let mut earliest = None;
        for &step in &self.dealt {
            if step.event != Event::Node {
                earliest = earliest.filter(|_| step.event != Event::Solution);
                self.steps.push(step);
                continue;
            }
            let node = &mut nodes[lane];
            if verdicts.stuck.contains(lane) {
                node.guess(&mut self.nodes);
                self.nodes.push(*node);
                self.steps.extend([
                    Step { guesses: 0, ..step },
                    Step { guesses: step.guesses + 1, ..step },
                ]);
            } else if verdicts.solved.contains(lane) {
                earliest = Some(lane);
                self.steps.push(Step { event: Event::Solution, ..step });
            } else if verdicts.dead.contains(lane) {
                self.steps.last_mut().expect("the last step is never dealt").guesses +=
                    step.guesses;
            } else {
                self.nodes.push(*node);
                self.steps.push(step);
            }
            lane += 1;
        }
        if let Some(lane) = earliest {
            self.first_solution = Some(nodes[lane]);
        }
    }

    /// Cuts off up to `nodes` nodes at the front, with the steps before them, as a new frontier.
    pub fn cut(&mut self, nodes: usize) -> Option<Frontier> {
        let (steps, nodes) = self.front(nodes, usize::MAX);
        (nodes < self.nodes.len()).then(|| {
            let mut piece = Frontier::new(std::iter::empty());
            piece.steps.extend(self.steps.drain(steps..));
            piece.nodes.extend(self.nodes.drain(nodes..));
            piece
        })
    }

    /// Puts a piece back at the front, preceded by the steps that were taken from it.
    pub fn rejoin(&mut self, piece: Frontier, taken: &[Step]) {
        self.steps.extend(piece.steps.iter().chain(taken.iter().rev()));
        self.nodes.extend(piece.nodes);
    }
}
