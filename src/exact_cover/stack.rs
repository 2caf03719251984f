//! A stack for the innermost loops, which never grows while it is in use.

#[derive(Clone, Debug, Default)]
pub(super) struct Stack {
    slots: Vec<u32>,
    len: usize,
}

impl Stack {
    /// Empties the stack, and makes room for `capacity` values.
    pub fn reset(&mut self, capacity: usize) {
        self.len = 0;
        if self.slots.len() <= capacity {
            self.slots.resize(capacity + 1, 0);
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn as_slice(&self) -> &[u32] {
        &self.slots[..self.len]
    }

    #[inline]
    pub fn push(&mut self, value: u32) {
        self.push_if(true, value);
    }

    /// Always stores, into a spare slot if need be: that is cheaper than a mispredicted branch.
    #[inline]
    pub fn push_if(&mut self, wanted: bool, value: u32) {
        self.slots[self.len] = value;
        self.len += usize::from(wanted);
    }

    /// Pops all but the first `len` values, newest first.
    #[inline]
    pub fn pop_to(&mut self, len: usize) -> impl Iterator<Item = u32> {
        let old_len = std::mem::replace(&mut self.len, len);
        self.slots[len..old_len].iter().rev().copied()
    }

    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}
