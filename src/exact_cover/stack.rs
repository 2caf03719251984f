//! A stack for the innermost loops, which never grows while it is in use.

#[derive(Clone, Debug, Default)]
pub(super) struct Stack<T = u32> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Stack<T> {
    /// Empties the stack, and makes room for `capacity` values.
    pub fn reset(&mut self, capacity: usize) {
        self.len = 0;
        if self.slots.len() <= capacity {
            self.slots.resize(capacity + 1, T::default());
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn as_slice(&self) -> &[T] {
        &self.slots[..self.len]
    }

    #[inline]
    pub fn push(&mut self, value: T) {
        self.push_if(true, value);
    }

    /// Always stores, into a spare slot if need be: that is cheaper than a mispredicted branch.
    #[inline]
    pub fn push_if(&mut self, wanted: bool, value: T) {
        self.slots[self.len] = value;
        self.len += usize::from(wanted);
    }

    /// As `push_if` for each, with the length kept in a register.
    #[inline(always)]
    pub fn extend_if(&mut self, values: impl Iterator<Item = (bool, T)>) {
        let (slots, mut len) = (&mut self.slots[..], self.len);
        for (wanted, value) in values {
            slots[len] = value;
            len += usize::from(wanted);
        }
        self.len = len;
    }

    /// Pops all but the first `len` values, newest first.
    #[inline]
    pub fn pop_to(&mut self, len: usize) -> impl Iterator<Item = T> {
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
