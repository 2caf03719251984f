//! One exhaustive search in parts, whose output is the same on any number of threads.
//!
//! Every worker cuts its own copy of the problem into the same parts, and searches those that it
//! claims. Each part has a channel of its own, and the writer empties the channels in order. They
//! are all bounded, so workers wait for a slow reader and memory stays flat.

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex};
use std::thread;

use super::printer::Printer;
use crate::exact_cover::{End, Problem, Report};

/// Parts differ greatly in size, so it takes many of them to share the work evenly. Their number
/// shapes the search, so it must not depend on the threads.
const PARTS: usize = 512;
/// How far the workers may run ahead of the writer.
const PARTS_AHEAD_FOR_EACH_THREAD: usize = 16;
const MESSAGES_AHEAD_FOR_EACH_PART: usize = 16;

enum Message {
    /// Whole solutions.
    Text(Vec<u8>),
    Done(Report),
}

/// Hands out the parts in order, and queues their channels for the writer in that order.
struct Claims {
    next: usize,
    queue: SyncSender<Receiver<Message>>,
}

impl Claims {
    /// The next part and its channel, unless the writer has stopped.
    fn claim(&mut self) -> Option<(usize, SyncSender<Message>)> {
        let (sender, receiver) = sync_channel(MESSAGES_AHEAD_FOR_EACH_PART);
        self.queue.send(receiver).ok()?;
        self.next += 1;
        Some((self.next - 1, sender))
    }
}

pub(super) fn search(
    problem: &Problem,
    printer: &Printer<'_>,
    threads: usize,
    out: &mut dyn Write,
) -> io::Result<Report> {
    let (queue, parts) = sync_channel(threads * PARTS_AHEAD_FOR_EACH_THREAD);
    // The queue closes when the last worker drops its share of this.
    let claims = Arc::new(Mutex::new(Claims { next: 0, queue }));
    thread::scope(|scope| {
        for claims in std::iter::repeat_n(claims, threads) {
            let work = move || work(problem.clone(), printer, &claims);
            thread::Builder::new()
                .spawn_scoped(scope, work)
                .inspect_err(|_| printer.cancel.set())?;
        }
        write_in_order(parts, out).inspect_err(|_| printer.cancel.set())
    })
}

fn work(mut problem: Problem, printer: &Printer<'_>, claims: &Mutex<Claims>) {
    let claim = || claims.lock().ok()?.claim();
    let mut claimed = claim();
    let mut passed = 0;
    let whole = problem.split(PARTS, &mut |part| {
        if let Some((_, sender)) = claimed.take_if(|(index, _)| *index == passed) {
            let send = |text| sender.send(Message::Text(text)).map_err(io::Error::other);
            if let Ok(report) = printer.run(part, send) {
                sender.send(Message::Done(report)).ok();
            }
            drop(sender);
            claimed = claim();
        }
        passed += 1;
        if claimed.is_some() { Continue(()) } else { Break(()) }
    });
    // The guesses that split the tree belong to no part. They are reported once, by the worker that
    // claims the index after the last part.
    if let (Continue(guesses), Some((_, sender))) = (whole, claimed.filter(|c| c.0 == passed)) {
        sender.send(Message::Done(Report { solutions: 0, guesses, end: End::Exhausted })).ok();
    }
}

fn write_in_order(parts: Receiver<Receiver<Message>>, out: &mut dyn Write) -> io::Result<Report> {
    let mut total = Report { solutions: 0, guesses: 0, end: End::Exhausted };
    for message in parts.into_iter().flatten() {
        match message {
            Message::Text(text) => out.write_all(&text)?,
            Message::Done(Report { solutions, guesses, end }) => {
                total.solutions += solutions;
                total.guesses += guesses;
                if end != End::Exhausted {
                    return Ok(Report { end, ..total });
                }
            }
        }
    }
    Ok(total)
}
