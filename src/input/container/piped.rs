//! Text that a thread of its own reads or decodes, and passes on as it comes.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Span;
use crate::parallel::POLL;

/// How many writes the reader may be ahead.
const AHEAD: usize = 8;

/// Some text, or none at the end.
type Delivery = io::Result<Option<Vec<u8>>>;

/// The deliveries, and one that was waited for but is not yet used.
#[derive(Clone)]
pub(crate) struct Piped(Arc<Mutex<(Receiver<Delivery>, Option<Delivery>)>>);

struct Sender(SyncSender<Delivery>);

impl Write for Sender {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        Ok(self.0.send(Ok(Some(text.to_vec()))).map_or(0, |()| text.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Piped {
    /// Starts a thread on which `produce` writes the text.
    pub(super) fn start(
        produce: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send + 'static,
    ) -> io::Result<Piped> {
        let (sender, receiver) = mpsc::sync_channel(AHEAD);
        let work = move || sender.send(produce(&mut Sender(sender.clone())).map(|()| None));
        std::thread::Builder::new().spawn(work)?;
        Ok(Piped(Arc::new(Mutex::new((receiver, None)))))
    }

    /// Waits until something arrives, or for a short while.
    pub fn wait(self) {
        let (receiver, early) = &mut *self.0.lock().unwrap();
        *early = early.take().or_else(|| receive(receiver, POLL));
    }

    /// `rest` and all that has arrived after it, and whether the input ends there. It is `None` if
    /// nothing has arrived.
    pub(super) fn block_after(&self, rest: &[u8]) -> io::Result<Option<(Span, bool)>> {
        let Ok(mut locked) = self.0.try_lock() else { return Ok(None) };
        let ((receiver, early), mut block) = (&mut *locked, rest.to_vec());
        for _ in 0..AHEAD {
            match early.take().or_else(|| receive(receiver, Duration::ZERO)) {
                Some(Ok(Some(text))) => block.extend(text),
                Some(Ok(None)) => return Ok(Some((Span::whole(block), true))),
                Some(Err(error)) if block.len() == rest.len() => return Err(error),
                // The text before an error is used first.
                other => *early = other,
            }
        }
        Ok((block.len() > rest.len()).then(|| (Span::whole(block), false)))
    }
}

fn receive(receiver: &Receiver<Delivery>, patience: Duration) -> Option<Delivery> {
    match receiver.recv_timeout(patience) {
        Err(RecvTimeoutError::Disconnected) => {
            Some(Err(io::Error::other("cannot decode the data")))
        }
        delivery => delivery.ok(),
    }
}
