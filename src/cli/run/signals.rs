//! The signals that ask a run to stop, and ending the process as they ask.

#![allow(unsafe_code)]

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use signal_hook::consts::{SIGINT, SIGTERM};
#[cfg(unix)]
use signal_hook::flag;
use signal_hook::low_level;

use crate::cli::Exit;
use crate::engine::Cancel;

const STOPS: &[(i32, Exit)] = &[
    (SIGINT, Exit::Interrupted),
    (SIGTERM, Exit::Terminated),
    #[cfg(unix)]
    (libc::SIGHUP, Exit::HungUp),
];

/// The last signal that asked the process to stop, or 0.
pub(super) struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// Has each such signal set `cancel`, unless it was inherited as ignored, as under `nohup`.
    pub fn catch(cancel: &Cancel) -> io::Result<Signals> {
        let last = Arc::<AtomicUsize>::default();
        for &(signal, _) in STOPS {
            register(signal, &last, cancel)?;
        }
        // With this caught, a write past the limit on file sizes fails as on a full disk.
        #[cfg(unix)]
        flag::register(libc::SIGXFSZ, Arc::default())?;
        Ok(Signals(last))
    }

    pub fn caught(&self) -> Option<Exit> {
        let last = self.0.load(Relaxed) as i32;
        STOPS.iter().find(|&&(signal, _)| signal == last).map(|&(_, exit)| exit)
    }
}

#[cfg(unix)]
fn register(signal: i32, last: &Arc<AtomicUsize>, cancel: &Cancel) -> io::Result<()> {
    if !is_ignored(signal) {
        flag::register_usize(signal, last.clone(), signal as usize)?;
        flag::register(signal, cancel.flag().clone())?;
    }
    Ok(())
}

/// signal-hook asks the C library for the previous handler in a way that crashes under Wine.
#[cfg(windows)]
fn register(signal: i32, last: &Arc<AtomicUsize>, cancel: &Cancel) -> io::Result<()> {
    use std::sync::Mutex;
    static RUN: Mutex<Option<(Arc<AtomicUsize>, Cancel)>> = Mutex::new(None);

    fn install(signal: i32) {
        // SAFETY: Windows calls the handler on a thread of its own, where it may take a lock.
        unsafe { libc::signal(signal, handle as *const () as libc::sighandler_t) };
    }

    extern "C" fn handle(signal: i32) {
        // A handler serves only once.
        install(signal);
        if let Some((last, cancel)) = &*RUN.lock().unwrap() {
            last.store(signal as usize, Relaxed);
            cancel.set();
        }
    }

    *RUN.lock().unwrap() = Some((last.clone(), cancel.clone()));
    install(signal);
    Ok(())
}

#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: Zeros are a valid `sigaction`, and with no new action the call only fills in the old.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Ends the process. At a terminal, a run that a signal stopped dies of that signal, because only
/// then does a shell stop its loop. Scripts get an exit code.
pub(crate) fn end_process(exit: Exit) -> ! {
    let stop = STOPS.iter().find(|&&(_, stop)| stop == exit);
    if let Some(&(signal, _)) = stop.filter(|_| cfg!(unix) && io::stderr().is_terminal()) {
        let _ = low_level::emulate_default_handler(signal);
    }
    std::process::exit(exit as i32)
}
