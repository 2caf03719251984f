use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use super::window::CAPACITY;
use super::*;
use crate::engine::Cancel;

const THREADS: usize = 4;

/// Holds each index until the next comes, as an engine does, and sends as many parts for it as
/// `parts` says. Each index and each part weighs a chunk's most.
struct Lagging<'a>(Option<u64>, &'a (dyn Fn(u64) -> u64 + Sync), &'a AtomicU64);

impl Worker<Range<u64>, u64> for Lagging<'_> {
    type Part = u64;

    fn take(&mut self, chunk: Range<u64>, out: &mut Outlet<'_, u64, u64>) -> Result<(), u64> {
        self.drain(out);
        self.0 = Some(chunk.start);
        Ok(())
    }

    fn drain(&mut self, outlet: &mut Outlet<'_, u64, u64>) {
        let Some(index) = self.0.take() else { return };
        for _ in 1..self.1(index) {
            self.2.fetch_add(1, SeqCst);
            outlet.send(index, MAX_CHUNK);
        }
        self.2.fetch_add(1, SeqCst);
        outlet.finish(index, MAX_CHUNK, true);
    }
}

/// The parts that reached a sink that fails at `bad`, the most that waited, and the result.
fn drive(
    len: u64,
    bad: u64,
    cancel: &Cancel,
    parts: impl Fn(u64) -> u64 + Sync,
) -> (Vec<u64>, u64, Result<(), u64>) {
    let (sent, mut seen, mut most) = (AtomicU64::new(0), Vec::new(), 0);
    let sink = |index: Result<u64, u64>| {
        let index = index?;
        most = most.max(sent.load(SeqCst) - seen.len() as u64);
        (index != bad).then(|| seen.push(index)).ok_or(bad)
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
    let source = Indices::new(0..len, MAX_CHUNK, 1, |range| range);
    let monitor = &Monitor::new(cancel);
    let result = pool.install(|| run(source, || Lagging(None, &parts, &sent), monitor, sink));
    (seen, most, result)
}

#[test]
fn parts_keep_their_order_and_few_wait_behind_a_slow_chunk() {
    for copies in [1, 300] {
        let parts = |index| {
            std::thread::sleep(Duration::from_millis(if index == 3 { 100 } else { 0 }));
            copies
        };
        let (seen, most, result) = drive(1000, u64::MAX, &Cancel::default(), parts);
        assert!(result.is_ok() && seen.into_iter().eq((0..1000 * copies).map(|it| it / copies)));
        assert!(most as usize <= THREADS * (CAPACITY / MAX_CHUNK + 2), "{most} parts waited");
    }
}

#[test]
fn an_error_ends_an_endless_run_in_its_place() {
    let (seen, _, result) = drive(u64::MAX, 500, &Cancel::default(), |_| 1);
    assert_eq!((seen, result), ((0..500).collect(), Err(500)));
}

#[test]
fn a_cancelled_run_gives_its_first_parts() {
    let cancel = Cancel::default();
    let parts = |index| (index == 500).then(|| cancel.set()).map_or(1, |()| 1);
    let (seen, _, result) = drive(u64::MAX, u64::MAX, &cancel, parts);
    assert!(result.is_ok() && seen.len() > 500 && seen.iter().copied().eq(0..seen.len() as u64));
}

#[test]
#[should_panic(expected = "chunk 500")]
fn a_panic_stops_the_other_workers_and_reaches_the_caller() {
    let parts = |index| if index == 500 { panic!("chunk {index}") } else { 1 };
    let _ = drive(u64::MAX, u64::MAX, &Cancel::default(), parts);
}

#[test]
fn tasks_are_shared_out_and_their_results_keep_their_order() {
    let monitor = &Monitor::default();
    let mut tasks = InOrder::new(monitor.backlog.clone());
    let mut results = Vec::new();
    let sink = |index: Result<u64, u64>| {
        let index = index?;
        tasks.start(move || {
            std::thread::sleep(Duration::from_millis(index % 3));
            (index, rayon::current_thread_index())
        });
        results.extend(std::iter::from_fn(|| tasks.ready()));
        assert!(index as usize - results.len().min(index as usize) <= 2 * THREADS);
        Ok(())
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
    let (source, sent) = (Indices::new(0..200, MAX_CHUNK, 1, |range| range), AtomicU64::new(0));
    pool.install(|| run(source, || Lagging(None, &|_| 1, &sent), monitor, sink)).unwrap();
    results.extend(std::iter::from_fn(|| tasks.wait()));
    assert!(results.iter().map(|result| result.0).eq(0..200));
    assert!(results.iter().any(|result| result.1 != results[0].1));
}
