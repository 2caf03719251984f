//! Pipes, archives and UTF-16, which a thread of their own reads and decodes.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::{Arc, Condvar, Mutex};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Text;
use crate::batch::Control;

/// How far the reader may run ahead.
const AHEAD: usize = 512 << 10;
const READ: usize = 128 << 10;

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
    pub fn start<R: Read>(
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) -> io::Result<Piped> {
        let pipe = Arc::<Pipe>::default();
        let piped = Piped(pipe.clone());
        std::thread::Builder::new().spawn(move || {
            let end = open().and_then(|raw| pipe.fill(raw));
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

impl Pipe {
    fn fill(&self, raw: impl Read) -> io::Result<()> {
        let (plain, archive) = decompress(raw)?;
        let mut text =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(plain);
        let mut buffer = vec![0; READ];
        loop {
            match (text.read(&mut buffer), archive) {
                (Ok(0), _) => return Ok(()),
                (Ok(read), _) => {
                    self.deliver(|state| state.text.extend_from_slice(&buffer[..read]))
                }
                (Err(error), _) if error.kind() == ErrorKind::Interrupted => {}
                (Err(error), None) => return Err(error),
                (Err(error), Some(kind)) => {
                    return Err(io::Error::other(format!(
                        "the {kind} data is cut off or damaged: {error}"
                    )));
                }
            }
            let is_ahead = |state: &mut State| state.text.len() >= AHEAD && !state.abandoned;
            if self.changed.wait_while(self.state.lock().unwrap(), is_ahead).unwrap().abandoned {
                return Ok(());
            }
        }
    }

    fn deliver(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock().unwrap();
        change(&mut state);
        state.arrivals += 1;
        self.changed.notify_all();
    }
}

fn archive_kind(start: &[u8]) -> Option<&'static str> {
    match start {
        [0x1f, 0x8b, ..] => Some("gzip"),
        // The second is a skippable frame, with which pzstd begins.
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some("zstd"),
        _ => None,
    }
}

/// Whether a file that starts so is an archive or UTF-16.
pub(super) fn needs_decoding(start: &[u8]) -> bool {
    archive_kind(start).is_some() || matches!(start, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// The content of an archive, with the archive's kind, or else the same bytes.
fn decompress<'a>(
    mut raw: impl Read + 'a,
) -> io::Result<(Box<dyn Read + 'a>, Option<&'static str>)> {
    let mut start = Vec::new();
    (&mut raw).take(4).read_to_end(&mut start)?;
    let kind = archive_kind(&start);
    let raw = Cursor::new(start).chain(raw);
    let plain: Box<dyn Read> = match kind {
        Some("gzip") => Box::new(flate2::read::MultiGzDecoder::new(raw)),
        Some(_) => Box::new(zstd::Decoder::new(raw)?),
        None => Box::new(raw),
    };
    Ok((plain, kind))
}
