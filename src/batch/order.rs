//! Putting finished chunks back in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex};

use super::sink::{Done, Sink};
use super::{Control, Report};

/// The bytes of chunks in flight, for each thread. It lets some 30,000 9x9 puzzles pass a hard one
/// before anybody waits for it.
const WINDOW: usize = 5 << 19;

/// What a chunk weighs besides its text.
const OVERHEAD: usize = 512;

pub(super) struct Order<'a> {
    queue: Mutex<Queue>,
    /// Signalled when a full window gains room.
    room: Condvar,
    sink: Mutex<Sink<'a>>,
    threads: usize,
}

#[derive(Default)]
struct Queue {
    /// The next chunk to be written. While it is being written, it is not in `ready`, so no other
    /// worker starts to write.
    next: u64,
    ready: BTreeMap<u64, (Done, usize)>,
    /// The weight of the chunks that are cut but not yet written.
    load: usize,
    /// Buffers for output, to be used again.
    spare: Vec<Vec<u8>>,
}

impl<'a> Order<'a> {
    pub fn new(sink: Sink<'a>, threads: usize) -> Order<'a> {
        Order { queue: Mutex::default(), room: Condvar::new(), sink: Mutex::new(sink), threads }
    }

    fn is_full(&self, queue: &Queue) -> bool {
        queue.load >= WINDOW * self.threads
    }

    /// Counts a chunk of this many bytes as in flight.
    pub fn admit(&self, bytes: usize) {
        self.queue.lock().unwrap().load += bytes + OVERHEAD;
    }

    pub fn has_room(&self) -> bool {
        !self.is_full(&self.queue.lock().unwrap())
    }

    /// Waits until the window has room, or for a short while.
    pub fn wait(&self) {
        let queue = self.queue.lock().unwrap();
        drop(self.room.wait_timeout_while(queue, Control::POLL, |queue| self.is_full(queue)));
    }

    pub fn buffer(&self) -> Vec<u8> {
        self.queue.lock().unwrap().spare.pop().unwrap_or_default()
    }

    /// Hands in a chunk that was admitted with `bytes`. If it is the next, this thread writes it,
    /// and all that are ready behind it.
    pub fn submit(&self, number: u64, bytes: usize, done: Done) {
        let mut queue = self.queue.lock().unwrap();
        let growth = done.results.text.len().saturating_sub(bytes);
        queue.load += growth;
        queue.ready.insert(number, (done, bytes + growth + OVERHEAD));
        while let next = queue.next
            && let Some((done, weight)) = queue.ready.remove(&next)
        {
            drop(queue);
            let buffer = self.sink.lock().unwrap().write(done);
            queue = self.queue.lock().unwrap();
            if self.is_full(&queue) {
                self.room.notify_all();
            }
            queue.load -= weight;
            queue.next += 1;
            if queue.spare.len() < 8 * self.threads {
                queue.spare.push(buffer);
            }
        }
    }

    pub fn finish(self) -> Report {
        self.sink.into_inner().unwrap().finish()
    }
}
