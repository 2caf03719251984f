//! One search on many lanes, with the result of a sequential one.
//!
//! A frontier lists, in depth-first order, the nodes still to search, and between them the guesses
//! and solutions that were found out of that order. A round advances the first few nodes. Only
//! what reaches the front is counted, so work beyond a limit or a budget leaves no trace.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::events::Events;
use super::kernel::{Kernel, LaneSet, Pace, Verdicts};
use super::lane_result::LaneResults;
use super::node::Node;
use crate::engine::vector::{LANES, Vector};

/// The pace of a round with so many nodes of frontiers. It leaves fewer moving than a stream does,
/// and none waiting, since such a node is copied out of its lane and back, and holds up its search.
pub(super) fn pace(nodes: usize) -> Pace {
    Pace { max_moving: nodes / 8, max_waiting: 0 }
}

/// The lists are stacks: the front is at the end.
#[derive(Default)]
pub(super) struct Frontier {
    entries: Vec<Entry>,
    /// One for each entry that has a node.
    nodes: Vec<Node>,
    /// The entries whose nodes are in the lanes.
    loaded: Vec<Entry>,
    /// One for each solution among the events, for as long as the search keeps its solutions.
    pub solutions: Vec<Node>,
}

/// Some events, and then perhaps a node.
#[derive(Clone, Copy)]
struct Entry {
    events: Events,
    has_node: bool,
}

impl Entry {
    const EMPTY: Entry = Entry { events: Events::NONE, has_node: false };
    const NODE: Entry = Entry { events: Events::NONE, has_node: true };
}

impl Frontier {
    /// A frontier of `nodes`, the first to search last, in this frontier's memory.
    pub fn restarted(mut self, nodes: impl IntoIterator<Item = Node>) -> Frontier {
        self.nodes.clear();
        self.nodes.extend(nodes);
        self.entries.clear();
        self.entries.resize(self.nodes.len(), Entry::NODE);
        self.solutions.clear();
        self
    }

    /// Whether its memory is little enough to be kept for another search.
    pub fn is_small(&self) -> bool {
        self.nodes.capacity() + self.solutions.capacity() <= 4 * LANES
    }

    pub fn nodes(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Takes events that no node comes before.
    #[inline(always)]
    pub fn next_certain(&mut self) -> Option<Events> {
        let first = self.entries.last_mut()?;
        if first.has_node {
            Some(std::mem::replace(&mut first.events, Events::NONE))
                .filter(|&events| events != Events::NONE)
        } else {
            self.entries.pop().map(|entry| entry.events)
        }
    }

    /// Moves the first nodes into `lanes`, the very first last, and returns how many.
    #[inline(always)]
    pub fn load<V: Vector>(&mut self, kernel: &mut Kernel<V>, lanes: Range<usize>) -> usize {
        let (entries, nodes) = self.front(lanes.len());
        self.loaded.clear();
        self.loaded.extend_from_slice(&self.entries[entries..]);
        self.entries.truncate(entries);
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
        let (mut start, mut found) = (self.entries.len(), 0);
        while found < nodes.min(self.nodes.len()) {
            start -= 1;
            found += usize::from(self.entries[start].has_node);
        }
        (start, self.nodes.len() - found)
    }

    /// Adds the solutions among the nodes that were loaded into `lanes`, each in its place among
    /// those that were found before.
    #[inline(always)]
    pub fn note_solutions<V: Vector>(
        &mut self,
        mut lanes: Range<usize>,
        kernel: &mut Kernel<V>,
        Verdicts { solved, twins, .. }: &Verdicts,
    ) {
        let own = LaneSet::range(lanes.clone());
        let mut new = (*solved & own).len() + 2 * (*twins & own).len();
        let (mut end, mut entries) = (self.solutions.len(), self.loaded.iter().rev());
        self.solutions.resize(end + new, Node::EMPTY);
        // From the front, the older solutions move up to make room.
        while new > 0
            && let Some(entry) = entries.next()
        {
            let start = end - entry.events.solutions();
            if start < end {
                self.solutions.copy_within(start..end, start + new);
            }
            end = start;
            match entry.has_node.then(|| lanes.next_back()).flatten() {
                Some(lane) if solved.contains(lane) => {
                    new -= 1;
                    kernel.read(lane, &mut self.solutions[end + new]);
                }
                Some(lane) if twins.contains(lane) => {
                    new -= 2;
                    let [second, first] =
                        self.solutions[end + new..].first_chunk_mut().expect("there is room");
                    kernel.read_twins(lane, [first, second]);
                }
                _ => {}
            }
        }
    }

    /// Puts back what became of the nodes that were loaded into `lanes`.
    ///
    /// No processor could predict the verdicts, so no loop here branches on them.
    #[inline(always)]
    pub fn collect<V: Vector>(
        &mut self,
        lanes: Range<usize>,
        kernel: &mut Kernel<V>,
        results: &LaneResults,
    ) {
        self.collect_entries(lanes.clone(), results);
        let before = |lane: usize| usize::from(results.children_before[lane]);
        let start = self.nodes.len();
        self.nodes.resize(start + before(lanes.end) - before(lanes.start), Node::EMPTY);
        let (nodes, first) = (&mut self.nodes[start..], before(lanes.start));
        // A lane's children are the other side of each guess in turn, and then its own node.
        let mut forks = [0u8; LANES];
        for (guess, guessing) in results.guesses {
            (guessing & LaneSet::range(lanes.clone())).for_each(
                #[inline(always)]
                |lane| {
                    let child = before(lane) + usize::from(forks[lane]);
                    kernel.fork(lane, guess, &mut nodes[child - first]);
                    forks[lane] += 1;
                },
            );
        }
        (results.with_children & LaneSet::range(lanes)).for_each(
            #[inline(always)]
            |lane| kernel.read(lane, &mut nodes[before(lane + 1) - 1 - first]),
        );
    }

    #[inline(always)]
    fn collect_entries(&mut self, mut lanes: Range<usize>, results: &LaneResults) {
        let first = self.entries.pop().unwrap_or(Entry::EMPTY);
        let start = self.entries.len();
        // At worst an entry becomes four nodes, and events that no longer fit before them.
        self.entries.resize(start + 6 * self.loaded.len(), Entry::NODE);
        let mut front = Front { first, rest: &mut self.entries[start..], len: 0 };
        for entry in &self.loaded {
            if entry.has_node {
                let lane = lanes.next().expect("each node had a lane");
                front.prepend_nodes(results.children[lane].into());
                front.prepend(results.events[lane]);
            }
            front.prepend(entry.events);
        }
        let Front { first, len, .. } = front;
        self.entries.truncate(start + len);
        self.entries.push(first);
    }

    /// Cuts off up to `nodes` nodes at the front, with the events before them, as a new frontier.
    pub fn cut(&mut self, nodes: usize) -> Option<Frontier> {
        let (entries, nodes) = self.front(nodes);
        (nodes < self.nodes.len()).then(|| Frontier {
            entries: self.entries.split_off(entries),
            nodes: self.nodes.split_off(nodes),
            ..Frontier::default()
        })
    }

    /// Puts a piece back at the front, preceded by the events that were taken from it.
    pub fn rejoin(&mut self, piece: Frontier, taken: &[Events]) {
        self.entries.extend(piece.entries);
        self.entries.extend(taken.iter().rev().map(|&events| Entry { events, has_node: false }));
        self.nodes.extend(piece.nodes);
    }
}

/// A stack of entries that grows into space filled with [`Entry::NODE`]. The first is held apart.
struct Front<'a> {
    first: Entry,
    rest: &'a mut [Entry],
    len: usize,
}

impl Front<'_> {
    /// Adds nodes, with no branch.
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
            self.first = Entry { events, has_node: false };
        }
    }
}
