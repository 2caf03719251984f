//! Running work on all cores, without the GIL, while the calling thread watches for Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use ninefold::Error;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const POLL: Duration = Duration::from_millis(50);

/// The result of `work`, which must return soon after its flag is set. That happens when a
/// signal's handler has raised an exception.
pub(crate) fn run<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (pool, cancel) = (pool(py)?, Arc::<AtomicBool>::default());
    let result = py.detach(|| {
        pool.in_place_scope(|scope| {
            let ((sender, receiver), watched) = (mpsc::channel(), cancel.clone());
            scope.spawn(move |_| drop(sender.send(work(watched))));
            wait(&receiver).inspect_err(|_| cancel.store(true, Relaxed))
        })
    });
    result?.map_err(|error| PyValueError::new_err(error.to_string()))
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

/// This process's pool. Threads do not survive a fork, so a child would wait for ever on the pool
/// of its parent, or on rayon's global one. Holding the GIL keeps a fork out of the locked part.
fn pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut known = POOL.lock().expect("nothing panics under the lock");
    match *known {
        Some((process, pool)) if process == std::process::id() => Ok(pool),
        _ => {
            let pool = ThreadPoolBuilder::new().build();
            let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
            Ok(known.insert((std::process::id(), Box::leak(Box::new(pool)))).1)
        }
    }
}
