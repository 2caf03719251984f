//! The reorder window: it puts results back in order, and bounds the memory of those that wait.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};

use super::POLL;

/// The bytes in flight, for each thread. Some 30,000 9x9 puzzles can pass a hard one before a
/// worker has to wait for it.
pub(super) const CAPACITY: usize = 5 << 19;

/// The number of a chunk, and that of a part of its results. Both count from 0.
pub(super) type Position = (u64, u64);

pub(super) struct Waiting<P, E> {
    pub part: Result<P, E>,
    /// The bytes that leave the window with this entry.
    pub bytes: usize,
    pub ends_chunk: bool,
}

pub(super) struct Window<'a, P, E> {
    queue: Mutex<Queue<P, E>>,
    /// Signalled when an entry leaves a full window.
    progress: Condvar,
    capacity: usize,
    sink: &'a (dyn Fn(Result<P, E>) + Sync),
}

struct Queue<P, E> {
    /// The entry that the sink gets next. While the sink has it, it is not in `waiting`, so no
    /// other thread calls the sink.
    next: Position,
    waiting: BTreeMap<Position, Waiting<P, E>>,
    bytes: usize,
}

impl<'a, P, E> Window<'a, P, E> {
    pub fn new(sink: &'a (dyn Fn(Result<P, E>) + Sync), threads: usize) -> Self {
        let queue = Mutex::new(Queue { next: (0, 0), waiting: BTreeMap::new(), bytes: 0 });
        Window { queue, progress: Condvar::new(), capacity: CAPACITY * threads, sink }
    }

    /// Counts bytes as in flight, until an entry takes them out.
    pub fn reserve(&self, bytes: usize) {
        self.queue.lock().unwrap().bytes += bytes;
    }

    /// Whether the window is full, and the sink has yet to get the entry at `position`.
    pub fn blocks(&self, position: Position) -> bool {
        let queue = self.queue.lock().unwrap();
        queue.bytes >= self.capacity && queue.next <= position
    }

    /// Waits for as long as the window `blocks` and the thread `is_idle`, but no longer than `POLL`.
    pub fn wait(&self, position: Position, is_idle: impl Fn() -> bool) {
        let blocks =
            |it: &mut Queue<P, E>| it.bytes >= self.capacity && it.next <= position && is_idle();
        drop(self.progress.wait_timeout_while(self.queue.lock().unwrap(), POLL, blocks));
    }

    /// Adds an entry whose bytes are reserved. If it is the next, this thread passes it to the
    /// sink, and all that are ready behind it.
    pub fn insert(&self, position: Position, entry: Waiting<P, E>) {
        let mut queue = self.queue.lock().unwrap();
        queue.waiting.insert(position, entry);
        while let (chunk, part) = queue.next
            && let Some(entry) = queue.waiting.remove(&(chunk, part))
        {
            drop(queue);
            (self.sink)(entry.part);
            queue = self.queue.lock().unwrap();
            if queue.bytes >= self.capacity {
                self.progress.notify_all();
            }
            queue.bytes -= entry.bytes;
            queue.next = if entry.ends_chunk { (chunk + 1, 0) } else { (chunk, part + 1) };
        }
    }
}
