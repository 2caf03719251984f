//! A fixed piece of arithmetic, timed beside our side to show how fast the machine is just then.
//!
//! Baselines hold its time, so it must never change.

use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};
use wide::u64x2;

/// The first argument that makes the program time the yardstick.
const MARKER: &str = "--yardstick-for-bench";
const LONGEST: Duration = Duration::from_millis(250);

/// The yardstick's steps, and how many of them are taken between two looks at the clock.
const STEPS: u32 = 2_500_000;
const SLICE: u32 = 100_000;

/// The seconds that the yardstick takes, on all of the pool's threads at once.
///
/// A busy system favours short bursts of work. So the yardstick runs for about as long as
/// the run that it is `beside`.
pub(super) fn seconds(pool: &ThreadPool, beside: Duration) -> f64 {
    let times = pool.broadcast(|_| {
        let start = Instant::now();
        let mut slices = 0;
        while slices == 0 || start.elapsed() < beside.min(LONGEST) {
            black_box(work(SLICE));
            slices += 1;
        }
        start.elapsed().as_secs_f64() / f64::from(slices) * f64::from(STEPS / SLICE)
    });
    times.iter().sum::<f64>() / times.len() as f64
}

/// The arguments that make ninefold print the result of [`seconds`].
///
/// The cores of a virtual machine differ in speed from moment to moment. Beside a subject, the
/// yardstick is therefore a process too, which the system places as it does the subject's.
pub(super) fn arguments(threads: usize, beside: Duration) -> Vec<String> {
    vec![MARKER.into(), threads.to_string(), beside.as_micros().to_string()]
}

/// Prints the yardstick's time, if this process was started with those [`arguments`].
pub(super) fn serve() -> Option<io::Result<()>> {
    let mut words = crate::invocation::arguments().into_iter().skip(1);
    words.next().filter(|word| word == MARKER)?;
    let mut number = || words.next()?.to_str()?.parse::<u64>().ok();
    let (threads, beside) = (number()? as usize, Duration::from_micros(number()?));
    let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other);
    Some(pool.and_then(|pool| write!(io::stdout(), "{}", seconds(&pool, beside))))
}

/// Some steps of xorshift. Its chains are independent, so a busy sibling thread slows
/// it as it slows a solver. The vectors are explicit, to leave a new compiler nothing to improve.
#[inline(never)]
fn work(steps: u32) -> [u64x2; 4] {
    let step = |mut chain: u64x2| {
        chain ^= chain << 13u32;
        chain ^= chain >> 7u32;
        chain ^ (chain << 17u32)
    };
    let [mut a, mut b, mut c, mut d] =
        black_box([[1, 2], [3, 4], [5, 6], [7, 8]].map(u64x2::from_array));
    for _ in 0..steps {
        (a, b, c, d) = (step(a), step(b), step(c), step(d));
    }
    [a, b, c, d]
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_work_is_what_saved_baselines_timed() {
        let chains = super::work(super::STEPS).map(|chain| chain.to_array());
        assert_eq!(
            chains.as_flattened().iter().fold(0, |sum, &it| it.wrapping_add(sum)),
            0xf8e3a0452d77ae50
        );
    }
}
