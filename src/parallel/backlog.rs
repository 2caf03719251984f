//! Work that the sink hands back to the workers, such as compressing a block of the output.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};

use crate::engine::pool_threads;

/// Tasks that any thread may run. Workers take them before they take another chunk.
#[derive(Default)]
pub(crate) struct Backlog {
    tasks: Mutex<VecDeque<Box<dyn FnOnce() + Send>>>,
    /// The number of tasks, which can be read without the lock.
    len: AtomicUsize,
    /// The jobs that were given to the pool, and that no thread has begun.
    unstarted_jobs: AtomicUsize,
}

impl Backlog {
    pub(super) fn is_empty(&self) -> bool {
        self.len.load(Relaxed) == 0
    }

    /// Runs the oldest task, and says whether there was one.
    pub(super) fn run_one(&self) -> bool {
        let Some(task) = self.tasks.lock().unwrap().pop_front() else { return false };
        self.len.fetch_sub(1, Relaxed);
        task();
        true
    }

    fn push(self: &Arc<Self>, task: impl FnOnce() + Send + 'static) {
        self.len.fetch_add(1, Relaxed);
        self.tasks.lock().unwrap().push_back(Box::new(task));
        // A thread whose worker has run out of chunks is reached only through the pool.
        if self.unstarted_jobs.load(Relaxed) + 1 < pool_threads() {
            self.unstarted_jobs.fetch_add(1, Relaxed);
            let backlog = self.clone();
            rayon::spawn(move || {
                backlog.unstarted_jobs.fetch_sub(1, Relaxed);
                while backlog.run_one() {}
            });
        }
    }
}

/// The results of tasks, in the order in which the tasks were started.
pub(crate) struct InOrder<T> {
    backlog: Arc<Backlog>,
    results: VecDeque<Receiver<T>>,
}

impl<T: Send + 'static> InOrder<T> {
    pub fn new(backlog: Arc<Backlog>) -> InOrder<T> {
        InOrder { backlog, results: VecDeque::new() }
    }

    pub fn start(&mut self, task: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = mpsc::sync_channel(1);
        self.results.push_back(receiver);
        self.backlog.push(move || drop(sender.send(task())));
    }

    /// The oldest result, if it is ready. So that memory stays bounded, this waits for it once
    /// there are more tasks than the threads can be at.
    pub fn ready(&mut self) -> Option<T> {
        if self.results.len() > 2 * pool_threads() {
            return self.wait();
        }
        let result = self.results.front()?.try_recv().ok()?;
        self.results.pop_front();
        Some(result)
    }

    /// The oldest result, if any is to come. This thread runs tasks while it waits.
    pub fn wait(&mut self) -> Option<T> {
        let oldest = self.results.pop_front()?;
        loop {
            if let Ok(result) = oldest.try_recv() {
                return Some(result);
            }
            if !self.backlog.run_one() {
                return Some(oldest.recv().expect("a task ends with a result, unless it panics"));
            }
        }
    }
}
