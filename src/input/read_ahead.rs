//! Decoding ahead of the cuts, by whichever worker has time.
//!
//! A decoder works in sequence, but an input may have many, as Parquet has one for each row group.
//! Those after the first are run only by workers that would otherwise wait, and within a budget.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once};

use crate::parallel::{Next, POLL, Task};

/// The decoded bytes that may wait, for each thread. A usual row group fits.
const BUDGET: usize = 8 << 20;

/// The decoded bytes that may wait behind a pipe.
const PIPE_BUDGET: usize = 1 << 20;

/// The first decoder is kept this many pieces ahead, so that no other worker has to wait for it.
const LEAD: usize = 2;

/// Gives pieces in order, each with its size in memory.
pub(super) type Decoder<T> = Box<dyn Iterator<Item = io::Result<(T, usize)>> + Send>;

pub(super) type Decoders<T> = Box<dyn Iterator<Item = Decoder<T>> + Send>;

pub(super) struct ReadAhead<T>(Arc<Shared<T>>);

struct Shared<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
}

struct State<T> {
    /// One for each decoder that has started, and whose pieces are not all taken.
    queues: VecDeque<Queue<T>>,
    /// The number of queues before those.
    finished: usize,
    unstarted: Decoders<T>,
    bytes: usize,
    is_abandoned: bool,
}

struct Queue<T> {
    /// `None` while a thread runs it, and after its end.
    decoder: Option<Decoder<T>>,
    ready: VecDeque<io::Result<(T, usize)>>,
    has_ended: bool,
}

impl<T: Send + 'static> ReadAhead<T> {
    pub fn new(unstarted: Decoders<T>) -> Self {
        let state = State {
            queues: VecDeque::new(),
            finished: 0,
            unstarted,
            bytes: 0,
            is_abandoned: false,
        };
        ReadAhead(Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new() }))
    }

    /// For a decoder that reads a pipe. It gets a thread of its own, since a read may never return.
    pub fn on_own_thread(mut decoder: Decoder<T>) -> io::Result<Self> {
        let pieces = ReadAhead::new(Box::new(std::iter::empty()));
        let shared = pieces.0.clone();
        shared.lock().queues.push_back(Queue::new(None));
        std::thread::Builder::new().spawn(move || {
            while let Some(next) = shared.advance(0, decoder) {
                let is_full =
                    |state: &mut State<T>| state.bytes >= PIPE_BUDGET && !state.is_abandoned;
                if shared.changed.wait_while(shared.lock(), is_full).unwrap().is_abandoned {
                    break;
                }
                decoder = next;
            }
        })?;
        Ok(pieces)
    }

    /// The next piece, if it is ready. An error is held back unless the caller `is_starved`, so that
    /// whatever came before it is used first.
    pub fn take(&self, is_starved: bool) -> io::Result<Option<T>> {
        let state = &mut *self.0.lock();
        let Some(queue) = state.front() else {
            return if is_starved {
                Err(io::Error::other("the data ends too soon"))
            } else {
                Ok(None)
            };
        };
        let next = queue.ready.pop_front_if(|next| is_starved || next.is_ok()).transpose()?;
        let Some((piece, bytes)) = next else { return Ok(None) };
        state.bytes -= bytes;
        self.0.changed.notify_all();
        Ok(Some(piece))
    }

    /// Decoding that should come before any other work.
    pub fn urgent_work(&self) -> Option<Task> {
        let state = &mut *self.0.lock();
        let is_behind = rayon::current_num_threads() > 1 && state.front()?.ready.len() < LEAD;
        is_behind.then(|| self.task(state, 0)).flatten()
    }

    /// What a worker can do when no piece is ready.
    pub fn work_or_wait<C>(&self) -> Next<C> {
        let state = &mut *self.0.lock();
        let has_room = state.bytes < BUDGET * rayon::current_num_threads();
        if has_room && state.queues.iter().all(|queue| queue.decoder.is_none()) {
            state.start_another();
        }
        let eligible = if has_room { state.queues.len() } else { 1 };
        if let Some(task) = (0..eligible).find_map(|index| self.task(state, index)) {
            return Next::Work(task);
        }
        let shared = self.0.clone();
        Next::Wait(Box::new(move || {
            let is_busy = |queue: &Queue<T>| {
                queue.ready.is_empty() && queue.decoder.is_none() && !queue.has_ended
            };
            let is_idle = |state: &mut State<T>| state.queues.front().is_some_and(is_busy);
            drop(shared.changed.wait_timeout_while(shared.lock(), POLL, is_idle));
        }))
    }

    /// Decoding one more piece of a queue, unless another thread is at that.
    fn task(&self, state: &mut State<T>, index: usize) -> Option<Task> {
        let (decoder, shared) = (state.queues.get_mut(index)?.decoder.take()?, self.0.clone());
        let number = state.finished + index;
        Some(Box::new(move || {
            if let Some(decoder) = shared.advance(number, decoder) {
                shared.lock().queue(number).decoder = Some(decoder);
            }
        }))
    }
}

impl<T> Drop for ReadAhead<T> {
    fn drop(&mut self) {
        self.0.lock().is_abandoned = true;
        self.0.changed.notify_all();
    }
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap()
    }

    /// Decodes one piece for a queue, and gives the decoder back if it may have more.
    fn advance(&self, number: usize, mut decoder: Decoder<T>) -> Option<Decoder<T>> {
        let next = catch_panic(|| decoder.next().transpose()).transpose();
        let bytes = if let Some(Ok((_, bytes))) = next { Some(bytes) } else { None };
        let state = &mut *self.lock();
        state.bytes += bytes.unwrap_or(0);
        state.queue(number).ready.extend(next);
        state.queue(number).has_ended = bytes.is_none();
        self.changed.notify_all();
        bytes.map(|_| decoder)
    }
}

impl<T> State<T> {
    /// The queue that has, or will have, the next piece.
    fn front(&mut self) -> Option<&mut Queue<T>> {
        while self.queues.pop_front_if(|queue| queue.has_ended && queue.ready.is_empty()).is_some()
        {
            self.finished += 1;
        }
        if self.queues.is_empty() {
            self.start_another();
        }
        self.queues.front_mut()
    }

    fn start_another(&mut self) {
        self.queues.extend(self.unstarted.next().map(|decoder| Queue::new(Some(decoder))));
    }

    fn queue(&mut self, number: usize) -> &mut Queue<T> {
        &mut self.queues[number - self.finished]
    }
}

impl<T> Queue<T> {
    fn new(decoder: Option<Decoder<T>>) -> Self {
        Queue { decoder, ready: VecDeque::new(), has_ended: false }
    }
}

/// A decoder that is not opened until a worker runs it.
pub(super) fn lazily<T: Send + 'static>(
    open: impl FnOnce() -> io::Result<Decoder<T>> + Send + 'static,
) -> Decoder<T> {
    let failing = |error| Box::new(std::iter::once(Err(error))) as Decoder<T>;
    Box::new(std::iter::once_with(open).flat_map(move |decoder| decoder.unwrap_or_else(failing)))
}

/// Turns the panic of a library that meets damaged data into an error, with no message of its own.
pub(super) fn catch_panic<T>(decode: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    thread_local!(static IS_EXPECTED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_EXPECTED.get() {
                usual(info)
            }
        }));
    });
    let before = IS_EXPECTED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(decode));
    IS_EXPECTED.set(before);
    result.unwrap_or_else(|_| Err(io::Error::other("the data is damaged")))
}
