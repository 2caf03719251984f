//! The loop that every thread runs.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use super::chunk_size::ChunkSize;
use super::window::{Position, Waiting, Window};
use super::{Backlog, CHUNK_OUTPUT, CHUNK_TIME, MAX_CHUNK, Monitor, Next, Source};
use crate::engine::Cancel;

/// What a chunk weighs in the window besides its own bytes.
const OVERHEAD: usize = 512;

/// Comes after every entry of the window.
const LAST: Position = (u64::MAX, 0);

/// One thread's means of turning chunks into parts of the results.
pub(crate) trait Worker<Chunk, E> {
    type Part: Send;

    fn chunk_size(&self) -> ChunkSize {
        ChunkSize::new(CHUNK_TIME, MAX_CHUNK, CHUNK_OUTPUT)
    }

    /// Starts on a chunk. A worker may hold several, and must finish them in order. An error takes
    /// the place of the oldest that it holds, and ends the run there.
    fn take(&mut self, chunk: Chunk, outlet: &mut Outlet<'_, Self::Part, E>) -> Result<(), E>;

    /// Finishes every chunk that it holds.
    fn drain(&mut self, _outlet: &mut Outlet<'_, Self::Part, E>) {}
}

/// Where a worker sends the results of the oldest chunk that it holds.
///
/// A cancelled worker may send what it has and leave the chunk unfinished. The results end there.
pub(crate) struct Outlet<'a, P, E> {
    window: &'a Window<'a, P, E>,
    backlog: &'a Backlog,
    is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// The number and the size of each unfinished chunk, oldest first.
    held: VecDeque<(u64, usize)>,
    /// The parts and the bytes that the oldest has sent.
    sent: (u64, usize),
    /// The bytes of output for each byte of the last finished chunk.
    expansion: f64,
    /// Whether a chunk was cut short, so that no later part may be sent under its number.
    is_closed: bool,
}

impl<P, E> Outlet<'_, P, E> {
    /// Sends a part that more will follow, and waits if too much is waiting already.
    pub fn send(&mut self, part: P, bytes: usize) {
        let Some(position) = self.insert(Ok(part), bytes, false) else { return };
        while self.window.blocks(position) && !self.is_stopped() {
            self.work_or_wait(position);
        }
    }

    /// Sends the chunk's last part. Unless the chunk `is_whole`, the results end with it.
    pub fn finish(&mut self, part: P, bytes: usize, is_whole: bool) {
        self.insert(Ok(part), bytes, is_whole);
        self.is_closed |= !is_whole;
    }

    /// Whether the run was cancelled or has failed.
    pub fn is_stopped(&self) -> bool {
        (self.is_stopped)()
    }

    fn work_or_wait(&self, position: Position) {
        if !self.backlog.run_one() {
            self.window.wait(position, || self.backlog.is_empty());
        }
    }

    fn insert(&mut self, part: Result<P, E>, output: usize, ends_chunk: bool) -> Option<Position> {
        let &(number, input) = self.held.front().filter(|_| !self.is_closed)?;
        let position = (number, self.sent.0);
        self.sent = (self.sent.0 + 1, self.sent.1 + output);
        // The output of a finished chunk takes the place of its input.
        let reserved = if ends_chunk { input } else { 0 };
        let bytes = reserved.max(output + OVERHEAD);
        self.window.reserve(bytes - reserved);
        if ends_chunk {
            self.expansion = std::mem::take(&mut self.sent).1 as f64 / input.max(1) as f64;
            self.held.pop_front();
        }
        self.window.insert(position, Waiting { part, bytes, ends_chunk });
        Some(position)
    }

    fn fail(&mut self, error: E) {
        self.insert(Err(error), 0, false);
        self.is_closed = true;
    }
}

/// Takes every chunk of `source` through a worker, on the threads of the current rayon pool, and
/// passes the parts, and any error in its place, to `sink` in order.
///
/// The sink must give back an error that it gets, and its first error ends the run. If the run is
/// cancelled, this returns soon, and the sink has had some first part of the results. A worker's
/// panic cancels the run, and is passed on to the caller.
pub(crate) fn run<S: Source<E>, W: Worker<S::Chunk, E>, E: Send>(
    source: S,
    new_worker: impl Fn() -> W + Sync,
    monitor: &Monitor,
    mut sink: impl FnMut(Result<W::Part, E>) -> Result<(), E> + Send,
) -> Result<(), E> {
    run_on_pool(Box::new(source), &|| Box::new(new_worker()), monitor, &mut sink)
}

type AnySource<'a, C, E> = Box<dyn Source<E, Chunk = C> + 'a>;
type AnyWorker<'a, C, P, E> = Box<dyn Worker<C, E, Part = P> + 'a>;

/// It takes trait objects, so that it is not compiled again for every operation.
fn run_on_pool<'a, C, P: Send, E: Send>(
    source: AnySource<'_, C, E>,
    new_worker: &(dyn Fn() -> AnyWorker<'a, C, P, E> + Sync),
    monitor: &Monitor,
    sink: &mut (dyn FnMut(Result<P, E>) -> Result<(), E> + Send),
) -> Result<(), E> {
    thread_local!(static IS_WORKING: Cell<bool> = const { Cell::new(false) });

    /// Marks the thread for as long as it runs a worker.
    struct Working<'a> {
        was_working: bool,
        cancel: &'a Cancel,
    }
    impl Drop for Working<'_> {
        fn drop(&mut self) {
            IS_WORKING.set(self.was_working);
            // The other workers must not wait for the chunks of one that has panicked.
            if std::thread::panicking() {
                self.cancel.set();
            }
        }
    }

    let threads = rayon::current_num_threads();
    let end = Mutex::new((sink, Ok(())));
    let failed = AtomicBool::new(false);
    let deliver = |part| {
        if let (sink, result @ Ok(())) = &mut *end.lock().unwrap() {
            let delivered = monitor.sink_time.time(|| sink(part));
            *result = delivered.inspect_err(|_| failed.store(true, Relaxed));
        }
    };
    let source = Mutex::new(Some((source, 0)));
    let window = Window::new(&deliver, threads);
    let is_stopped = || monitor.cancel.is_set() || failed.load(Relaxed);
    let start_worker = || {
        let _working = Working { was_working: IS_WORKING.replace(true), cancel: &monitor.cancel };
        let outlet = Outlet {
            window: &window,
            backlog: &monitor.backlog,
            is_stopped: &is_stopped,
            held: VecDeque::new(),
            sent: (0, 0),
            expansion: 1.0,
            is_closed: false,
        };
        work(&source, new_worker(), outlet, monitor);
    };
    rayon::scope(|scope| {
        for _ in 1..threads {
            // A worker that waits for lent work may be handed this job. Running it there would
            // deadlock, with the inner worker waiting for a chunk that the outer one holds.
            scope.spawn(|_| {
                if !IS_WORKING.get() {
                    start_worker();
                }
            });
        }
        start_worker();
    });
    end.into_inner().unwrap().1
}

/// `source` comes with the number of its next chunk, and is `None` once it has failed.
///
/// The worker is drained before any wait or slow task, since the chunk that all are waiting for may
/// be its own.
fn work<C, P: Send, E: Send>(
    source: &Mutex<Option<(AnySource<'_, C, E>, u64)>>,
    mut worker: AnyWorker<'_, C, P, E>,
    mut outlet: Outlet<'_, P, E>,
    monitor: &Monitor,
) {
    let mut size = worker.chunk_size();
    let threads = rayon::current_num_threads() as u64;
    while !outlet.is_stopped() && !outlet.is_closed {
        if !outlet.backlog.is_empty() || outlet.window.blocks(LAST) {
            worker.drain(&mut outlet);
            outlet.work_or_wait(LAST);
            continue;
        }
        let mut locked = source.lock().unwrap();
        let Some((open, number)) = &mut *locked else { break };
        let next = monitor.source_time.time(|| open.next(size.bytes));
        let (total, chunk_number) = (open.total(), *number);
        match next {
            Ok(Next::Chunk(..)) => *number += 1,
            Err(_) => *locked = None,
            Ok(_) => {}
        }
        drop(locked);
        match next {
            Ok(Next::Chunk(chunk, bytes)) => {
                let started = Instant::now();
                outlet.held.push_back((chunk_number, bytes));
                outlet.window.reserve(bytes);
                if let Err(error) = worker.take(chunk, &mut outlet) {
                    return outlet.fail(error);
                }
                size.observe(bytes, started.elapsed(), outlet.expansion);
                // Stop at 1/threads of the input, or one worker buffers the whole of a small file.
                let held: u64 = outlet.held.iter().map(|&(_, bytes)| bytes as u64).sum();
                if threads > 1 && total.is_some_and(|total| held >= total / threads) {
                    worker.drain(&mut outlet);
                }
            }
            Ok(Next::Work(task)) => task(),
            Ok(Next::Wait(wait)) => {
                worker.drain(&mut outlet);
                wait();
            }
            Ok(Next::End) => break,
            Err(error) => {
                worker.drain(&mut outlet);
                outlet.held.push_back((chunk_number, 0));
                return outlet.fail(error);
            }
        }
    }
    worker.drain(&mut outlet);
}
