//! Laying the links out, before any search.

use super::{ItemId, Link, Links, Neighbours, Node, NodeId, SECONDARY};

impl Links {
    /// Starts again with no options, and keeps the memory.
    pub fn reset(&mut self, primary: u32, secondary: u32) {
        let root = primary + secondary;
        self.nodes.clear();
        self.nodes.extend((0..root).map(|item| Node { right: item, item }));
        self.starts.clear();
        self.lists.clear();
        self.lists.extend((0..root).map(|item| Link { up: item, down: item }));
        self.primary = primary as usize;
        self.colors.clear();
        self.sizes.clear();
        self.sizes.resize(primary as usize, 0);
        self.sizes.resize(root as usize, SECONDARY);
        self.open.clear();
        self.open.extend((0..=root).map(|item| Neighbours { previous: item, next: item }));
        let mut previous = root;
        for next in (0..primary).chain([root]) {
            self.open[previous as usize].next = next;
            self.open[next as usize].previous = previous;
            previous = next;
        }
        for stack in [&mut self.unlinked, &mut self.covered, &mut self.taken, &mut self.rejected] {
            stack.clear();
        }
        self.closed = 0;
    }

    /// Adds an option at the foot of its items' lists, and returns its first node.
    #[inline]
    pub fn add_option(&mut self, items: impl IntoIterator<Item = ItemId>) -> NodeId {
        let first = self.nodes.len() as NodeId;
        let mut id = first;
        for item in items {
            let up = std::mem::replace(&mut self.lists[item as usize].up, id);
            self.lists[up as usize].down = id;
            self.lists.push(Link { up, down: item });
            self.nodes.push(Node { right: id + 1, item });
            self.sizes[item as usize] += 1;
            id += 1;
        }
        self.nodes[id as usize - 1].right = first;
        self.starts.push(first);
        first
    }

    /// Colours a node that comes after all those that are coloured so far.
    pub fn set_color(&mut self, node: NodeId, color: u32) {
        self.colors.resize(node as usize, None);
        self.colors.push(Some(color));
    }

    /// Makes all the room that a search can need. Nothing may be left to undo.
    pub fn make_room(&mut self) {
        self.unlinked.reset(self.nodes.len());
        self.rejected.reset(self.starts.len());
        for stack in [&mut self.covered, &mut self.taken, &mut self.forced] {
            stack.reset(self.sizes.len());
        }
    }
}
