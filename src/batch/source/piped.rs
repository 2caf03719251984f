//! Text that a thread of its own reads or decodes, and passes on as it comes.

use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex};

use super::Text;
use crate::batch::Control;

/// How far the reader may run ahead.
const AHEAD: usize = 512 << 10;

pub(super) struct Piped(Arc<Pipe>);

#[derive(Default)]
struct Pipe {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    text: Vec<u8>,
    /// How the input ended, once it has.
    end: Option<io::Result<()>>,
    /// How many times the reader has delivered.
    arrivals: u64,
    /// Whether nobody wants the rest.
    abandoned: bool,
}

/// A pipe that had nothing new.
pub(in crate::batch) struct Stall {
    pipe: Arc<Pipe>,
    arrivals: u64,
}

impl Stall {
    /// Waits until something arrives, or for a short while.
    pub fn wait(&self) {
        let state = self.pipe.state.lock().unwrap();
        let is_idle = |state: &mut State| state.arrivals == self.arrivals;
        drop(self.pipe.changed.wait_timeout_while(state, Control::POLL, is_idle));
    }
}

impl Piped {
    /// Starts a thread on which `produce` writes the text.
    pub fn start(
        produce: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Piped> {
        let pipe = Arc::<Pipe>::default();
        let piped = Piped(pipe.clone());
        std::thread::Builder::new().spawn(move || {
            // A decoder that panics on a damaged file must not leave the workers waiting.
            let end = catch_unwind(AssertUnwindSafe(|| produce(&mut &*pipe)));
            let end = end.unwrap_or_else(|_| Err(io::Error::other("the data cannot be decoded")));
            pipe.deliver(|state| state.end = Some(end));
        })?;
        Ok(piped)
    }

    /// `rest` and all that has arrived after it, and whether the input ends there.
    pub fn block_after(&self, rest: &[u8]) -> io::Result<Result<(Text, bool), Stall>> {
        let mut state = self.0.state.lock().unwrap();
        if state.text.is_empty() {
            match state.end.take() {
                None => return Ok(Err(Stall { pipe: self.0.clone(), arrivals: state.arrivals })),
                Some(end) => state.end = Some(Ok(end?)),
            }
        }
        let block = [rest, &state.text].concat();
        state.text.clear();
        self.0.changed.notify_all();
        Ok(Ok((Text::whole(block), matches!(state.end, Some(Ok(()))))))
    }
}

impl Drop for Piped {
    fn drop(&mut self) {
        self.0.deliver(|state| state.abandoned = true);
    }
}

impl Write for &Pipe {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let is_ahead = |state: &mut State| state.text.len() >= AHEAD && !state.abandoned;
        if self.changed.wait_while(self.state.lock().unwrap(), is_ahead).unwrap().abandoned {
            return Ok(0);
        }
        let text = &text[..text.len().min(AHEAD)];
        self.deliver(|state| state.text.extend_from_slice(text));
        Ok(text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Pipe {
    fn deliver(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock().unwrap();
        change(&mut state);
        state.arrivals += 1;
        self.changed.notify_all();
    }
}
