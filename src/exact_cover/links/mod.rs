//! The dancing links: which options are still possible, and how to take that back.
//!
//! Each option has a node for each of its items. The nodes of an option form a ring, which never
//! changes. The nodes of an item form a doubly linked ring through the item's head:
//!
//! ```text
//!   root <-> A <-> B <-> C        the open items: primary, and not covered yet
//!            |     |     |
//!            3 --> 4     |        the option {A, B}
//!            |     |     |
//!            |     5 --> 6        the option {B, C}
//! ```
//!
//! A node that is unlinked keeps its own links, so two stores put it back, provided that nodes go
//! back in the reverse order. Every change is therefore noted on a stack, and [`Links::undo`] is
//! the only way back.
//!
//! Between calls, the list of an item that is not covered holds exactly its possible options.

mod build;

use std::hint::select_unpredictable;

use super::stack::Stack;

/// An index into `nodes`. The head of item `i` is node `i`.
pub(super) type NodeId = u32;
pub(super) type ItemId = u32;

/// Flags in `sizes`. Either lifts an item's size far above the 0 and 1 that call for action.
const COVERED: u32 = 1 << 31;
const SECONDARY: u32 = 1 << 30;

/// The most nodes, heads included, for which sizes stay clear of the flags.
pub(super) const MAX_NODES: usize = SECONDARY as usize - 1;

/// A node's place in its item's list. It is kept apart from the [`Node`], because an array of 8-byte
/// elements is indexed without a multiplication.
#[derive(Clone, Copy, Debug)]
struct Link {
    up: NodeId,
    down: NodeId,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    /// The next node of the same option.
    right: NodeId,
    item: ItemId,
}

#[derive(Clone, Copy, Debug)]
struct Neighbours {
    previous: ItemId,
    next: ItemId,
}

/// An open item has no option left.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeadEnd(pub ItemId);

/// A state to return to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    unlinked: usize,
    covered: usize,
    taken: usize,
    rejected: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Links {
    nodes: Vec<Node>,
    /// The first node of each option.
    starts: Vec<NodeId>,
    /// One for each node.
    lists: Vec<Link>,
    /// The colour of each node, as far as the last that has one.
    colors: Vec<Option<u32>>,
    /// The length of each item's list, and its flags.
    sizes: Vec<u32>,
    /// The number of primary items, which come first.
    primary: usize,
    /// The ring of open items, whose root comes last. A secondary item is a ring of its own.
    open: Vec<Neighbours>,
    /// The nodes that have left their lists.
    unlinked: Stack,
    /// The nodes whose items have been covered.
    covered: Stack,
    /// So many of them have had their items taken out of `open`. That waits until `propagate`
    /// succeeds, since most items are covered on the way to a dead end.
    closed: usize,
    /// A node of each option in the partial solution.
    taken: Stack,
    /// A node of each option that `reject` has ruled out.
    rejected: Stack,
    /// Items that have come down to one option, and that `propagate` has yet to see.
    forced: Stack,
    /// The number of nodes that have been unlinked and put back.
    updates: u64,
}

/// Queries.
impl Links {
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn item_count(&self) -> usize {
        self.sizes.len()
    }

    pub fn option_count(&self) -> usize {
        self.starts.len()
    }

    /// A measure of the time spent so far that does not depend on the machine.
    pub fn updates(&self) -> u64 {
        self.updates
    }

    pub fn is_solved(&self) -> bool {
        self.open_items().next().is_none()
    }

    /// The open items in ascending order, each with its number of options, as of the last
    /// `propagate` or `undo`.
    pub fn open_items(&self) -> impl Iterator<Item = (ItemId, u32)> {
        let root = self.item_count() as ItemId;
        ring(root, |item| self.open[item as usize].next)
            .map(|item| (item, self.sizes[item as usize]))
    }

    /// The number of options of each primary item. It is negative if the item is covered.
    pub fn primary_sizes(&self) -> &[i32] {
        bytemuck::cast_slice(&self.sizes[..self.primary])
    }

    /// The first of the open items with the fewest options. After `propagate` none has under two.
    pub fn smallest_item(&self) -> Option<(ItemId, u32)> {
        let mut best = self.open_items().next()?;
        for (item, size) in self.open_items() {
            if size == 2 {
                return Some((item, size));
            }
            if size < best.1 {
                best = (item, size);
            }
        }
        Some(best)
    }

    /// The nodes in an item's list.
    pub fn options(&self, item: ItemId) -> impl Iterator<Item = NodeId> {
        ring(item, |id| self.link(id).down)
    }

    pub fn nodes_of(&self, option: NodeId) -> impl Iterator<Item = NodeId> {
        ring(option, |id| self.node(id).right).chain([option])
    }

    pub fn item(&self, id: NodeId) -> ItemId {
        self.node(id).item
    }

    /// The number of the option that a node belongs to.
    pub fn option_of(&self, id: NodeId) -> usize {
        self.starts.partition_point(|&start| start <= id) - 1
    }

    /// An option's node in one of its primary items.
    pub fn primary_node(&self, option: usize) -> NodeId {
        let mut id = self.starts[option];
        while self.item(id) as usize >= self.primary {
            id += 1;
        }
        id
    }

    /// Whether an option, given by its node in a primary item, is in the list of an open item.
    pub fn is_possible(&self, option: NodeId) -> bool {
        let (up, item) = (self.link(option).up, self.item(option));
        self.sizes[item as usize] & COVERED == 0 && self.link(up).down == option
    }

    pub fn first_option(&self, item: ItemId) -> NodeId {
        self.link(item).down
    }

    /// A node of each option in the partial solution.
    pub fn taken(&self) -> &[NodeId] {
        self.taken.as_slice()
    }

    pub fn mark(&self) -> Mark {
        Mark {
            unlinked: self.unlinked.len(),
            covered: self.covered.len(),
            taken: self.taken.len(),
            rejected: self.rejected.len(),
        }
    }

    /// The options that had been taken at a mark, and those that had been rejected.
    pub fn path_to(&self, mark: Mark) -> (&[NodeId], &[NodeId]) {
        (&self.taken()[..mark.taken], &self.rejected.as_slice()[..mark.rejected])
    }

    fn node(&self, id: NodeId) -> Node {
        self.nodes[id as usize]
    }

    fn link(&self, id: NodeId) -> Link {
        self.lists[id as usize]
    }

    pub fn color(&self, id: NodeId) -> Option<u32> {
        self.colors.get(id as usize).copied().flatten()
    }
}

/// Changes. After a dead end, the links are fit only for `undo`.
impl Links {
    /// Notes the items that are forced at the start of a search. Later, `unlink` notes them.
    pub fn find_forced(&mut self) -> Result<(), DeadEnd> {
        for (item, &size) in (0..).zip(&self.sizes) {
            if size == 0 {
                return Err(DeadEnd(item));
            }
            self.forced.push_if(size == 1, item);
        }
        Ok(())
    }

    /// Adds an option, given by its node in an open item, to the solution.
    pub fn take(&mut self, option: NodeId) -> Result<(), DeadEnd> {
        self.taken.push(option);
        // Cover all the items first, so that none of them looks like a dead end as it empties.
        let first_covered = self.covered.len();
        let mut id = option;
        loop {
            self.cover(id);
            id = self.node(id).right;
            if id == option {
                break;
            }
        }
        for index in first_covered..self.covered.len() {
            self.hide_conflicting(self.covered.as_slice()[index])?;
        }
        Ok(())
    }

    /// Rules an option out.
    pub fn reject(&mut self, option: NodeId) -> Result<(), DeadEnd> {
        self.rejected.push(option);
        self.unlink(option)?;
        self.hide(option)
    }

    /// Takes the last option of each item that has only one, until every open item has a choice.
    pub fn propagate(&mut self) -> Result<(), DeadEnd> {
        let mut seen = 0;
        while let Some(&item) = self.forced.as_slice().get(seen) {
            seen += 1;
            if self.sizes[item as usize] == 1 {
                self.take(self.first_option(item))?;
            }
        }
        self.forced.clear();
        for &id in &self.covered.as_slice()[self.closed..] {
            let Neighbours { previous, next } = self.open[self.item(id) as usize];
            self.open[previous as usize].next = next;
            self.open[next as usize].previous = previous;
        }
        self.closed = self.covered.len();
        Ok(())
    }

    /// Returns to a state in which nothing was forced, or to the very start.
    pub fn undo(&mut self, mark: Mark) {
        self.updates += (self.unlinked.len() - mark.unlinked) as u64;
        for id in self.unlinked.pop_to(mark.unlinked) {
            let (Link { up, down }, item) = (self.lists[id as usize], self.nodes[id as usize].item);
            self.lists[up as usize].down = id;
            self.lists[down as usize].up = id;
            self.sizes[item as usize] += 1;
        }
        for &id in self.covered.as_slice()[mark.covered..self.closed].iter().rev() {
            let item = self.item(id);
            let Neighbours { previous, next } = self.open[item as usize];
            self.open[previous as usize].next = item;
            self.open[next as usize].previous = item;
        }
        self.closed = mark.covered;
        for id in self.covered.pop_to(mark.covered) {
            self.sizes[self.nodes[id as usize].item as usize] &= !COVERED;
        }
        self.taken.truncate(mark.taken);
        self.rejected.truncate(mark.rejected);
        self.forced.clear();
    }

    /// Covers a node's item, unless an option of the same colour has done so. The item's list is
    /// thus walked only once, and no option is hidden twice.
    #[inline]
    fn cover(&mut self, id: NodeId) {
        let item = self.node(id).item;
        if self.sizes[item as usize] & COVERED == 0 {
            self.sizes[item as usize] |= COVERED;
            self.covered.push(id);
        }
    }

    /// Hides the options that cannot share an item with the node `owner`.
    #[inline]
    fn hide_conflicting(&mut self, owner: NodeId) -> Result<(), DeadEnd> {
        let (item, color) = (self.node(owner).item, self.color(owner));
        // The owner's option can stay where it is, since all its items are covered.
        let after_owner = self.link(owner).down;
        let skip_owner = |id| select_unpredictable(id == owner, after_owner, id);
        let mut other = skip_owner(self.link(item).down);
        while other != item {
            if color.is_none() || color != self.color(other) {
                self.hide(other)?;
            }
            other = skip_owner(self.link(other).down);
        }
        Ok(())
    }

    /// Unlinks the other nodes of an option.
    #[inline(always)]
    fn hide(&mut self, option: NodeId) -> Result<(), DeadEnd> {
        let mut id = self.node(option).right;
        while id != option {
            self.unlink(id)?;
            id = self.node(id).right;
        }
        Ok(())
    }

    #[inline(always)]
    fn unlink(&mut self, id: NodeId) -> Result<(), DeadEnd> {
        let (Link { up, down }, item) = (self.link(id), self.item(id));
        self.lists[up as usize].down = down;
        self.lists[down as usize].up = up;
        self.unlinked.push(id);
        let size = self.sizes[item as usize] - 1;
        self.sizes[item as usize] = size;
        self.forced.push_if(size == 1, item);
        if size == 0 { Err(DeadEnd(item)) } else { Ok(()) }
    }
}

/// The other members of the ring that `start` is in.
fn ring(start: u32, next: impl Fn(u32) -> u32) -> impl Iterator<Item = u32> {
    let mut at = start;
    std::iter::from_fn(move || {
        at = next(at);
        (at != start).then_some(at)
    })
}
