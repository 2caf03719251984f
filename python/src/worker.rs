//! Running work on a pool of threads, without the GIL, while the calling thread watches for Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cells::value_error;

const POLL: Duration = Duration::from_millis(50);

/// The result of `work`, which must return soon after its flag is set. That happens when a
/// signal's handler has raised an exception.
pub(crate) fn run<T: Send, E: ToString + Send>(
    py: Python<'_>,
    threads: Option<usize>,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<T, E> + Send,
) -> PyResult<T> {
    let (pool, cancel) = (pool(py, threads)?, Arc::<AtomicBool>::default());
    let result = py.detach(|| {
        pool.in_place_scope(|scope| {
            let ((sender, receiver), watched) = (mpsc::channel(), cancel.clone());
            scope.spawn(move |_| drop(sender.send(work(watched))));
            wait(&receiver).inspect_err(|_| cancel.store(true, Relaxed))
        })
    });
    result?.map_err(value_error)
}

fn wait<T>(receiver: &Receiver<T>) -> PyResult<T> {
    loop {
        match receiver.recv_timeout(POLL) {
            // Python runs its handlers only when the main thread asks it to.
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            // With no result the work has panicked, and the scope passes that on.
            result => return result.map_err(|error| PyRuntimeError::new_err(error.to_string())),
        }
    }
}

/// A pool of this process. Threads do not survive a fork, so a child would wait for ever on the
/// pool of its parent, or on rayon's global one. Holding the GIL keeps a fork out of the locked part.
fn pool(_: Python<'_>, threads: Option<usize>) -> PyResult<Arc<ThreadPool>> {
    struct LastPool {
        process: u32,
        threads: Option<usize>,
        pool: Arc<ThreadPool>,
    }
    static LAST: Mutex<Option<LastPool>> = Mutex::new(None);
    let (process, mut last) = (std::process::id(), LAST.lock().expect("nothing panics under it"));
    // Dropping a parent's pool would wake threads that are not there, through locks they may hold.
    std::mem::forget(last.take_if(|last| last.process != process));
    if let Some(last) = last.as_ref().filter(|last| last.threads == threads) {
        return Ok(last.pool.clone());
    }
    // To rayon, 0 is its default. Threads beyond the processors would only get in the way.
    let processors = || std::thread::available_parallelism().map_or(1, usize::from);
    let count = threads.map_or(0, |threads| threads.min(processors()));
    let pool = ThreadPoolBuilder::new().num_threads(count).build();
    let pool = Arc::new(pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?);
    Ok(last.insert(LastPool { process, threads, pool }).pool.clone())
}
