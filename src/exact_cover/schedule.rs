//! When a search hunts, when it restarts, and how much work clause learning gets.
//!
//! All of it follows from counts of dead ends and of updates, so no clock or machine can change
//! the course of a search.

use super::links::Links;

/// The most work that clause learning gets for each update of the links. The rest goes to the
/// search, which is often the quicker to find a solution.
const MOST_LEARNING: f64 = 64.0;

/// The counts at which a search changes its ways.
#[derive(Clone, Copy, Debug)]
pub(super) struct Thresholds {
    /// The dead ends for each solution at which a search starts to hunt.
    pub hunt: u64,
    /// Those at which a hunt starts to share its time with clause learning.
    pub learn: u64,
    /// The dead ends that every run may meet before it is reviewed.
    pub review: u64,
    /// The literals that the learnt clauses may have between them.
    pub capacity: usize,
}

impl Default for Thresholds {
    fn default() -> Self {
        Thresholds { hunt: 5000, learn: 10_000, review: 100, capacity: 1 << 22 }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    thresholds: Thresholds,
    dead_ends: u64,
    solutions: u64,
    /// The dead ends from which the search hunts, unless it finds another solution first.
    hunt_from: u64,
    /// The updates of the links before the search.
    first_update: u64,
    /// The work of clause learning: in all, and on the present barren subtree.
    learning: u64,
    learning_in_subtree: u64,
    run: Run,
}

/// The search since the last restart or solution.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    dead_ends: u64,
    next_review: u64,
    first_update: u64,
    /// The share of its tree that it has ruled out.
    progress: f64,
}

impl Schedule {
    pub fn new(links: &Links, thresholds: Thresholds) -> Schedule {
        let mut schedule = Schedule {
            thresholds,
            hunt_from: thresholds.hunt,
            first_update: links.updates(),
            ..Schedule::default()
        };
        schedule.begin_run(links);
        schedule
    }

    pub fn begin_subtree(&mut self) {
        self.learning_in_subtree = 0;
    }

    /// The shortest run grows slowly, so that some run finishes however bad the estimates are.
    pub fn begin_run(&mut self, links: &Links) {
        let next_review = self.thresholds.review + self.dead_ends / 1024;
        self.run = Run { next_review, first_update: links.updates(), ..Run::default() };
    }

    /// Notes a dead end that rules out `share` of the run's tree.
    #[inline]
    pub fn note_dead_end(&mut self, share: f64) {
        self.dead_ends += 1;
        self.run.dead_ends += 1;
        self.run.progress += share;
    }

    #[inline]
    pub fn note_solution(&mut self) {
        self.solutions += 1;
        self.hunt_from = self.hunt_from.saturating_add(self.thresholds.hunt);
    }

    pub fn note_learning(&mut self, work: u64) {
        self.learning += work;
        self.learning_in_subtree += work;
    }

    /// Whether solutions are so rare that finding one matters more than the size of the tree.
    #[inline]
    pub fn is_hunting(&self) -> bool {
        self.dead_ends >= self.hunt_from
    }

    #[inline]
    pub fn review_is_due(&self) -> bool {
        self.run.dead_ends >= self.run.next_review
    }

    pub fn go_on(&mut self) {
        self.run.next_review = self.run.dead_ends + 1 + self.thresholds.review / 4;
    }

    /// Whether the run, at its pace so far, would need over twice the dead ends of the whole search.
    pub fn restart_is_due(&self) -> bool {
        self.run.dead_ends as f64 > self.run.progress * 2.0 * self.dead_ends as f64
    }

    /// The work that clause learning may do now, if that is enough to be worth a turn.
    ///
    /// Its share grows with the dead ends for each solution. It never gets more than the run
    /// expects to need, so where it is of no use, it at most doubles the time.
    pub fn learners_turn(&self, links: &Links) -> Option<u64> {
        let Thresholds { learn, .. } = self.thresholds;
        if learn == 0 {
            return Some(1 + self.learning_in_subtree);
        }
        let stubbornness = self.dead_ends as f64 / (learn * (self.solutions + 1)) as f64;
        let searched = (links.updates() - self.first_update) as f64;
        let earned = searched * stubbornness.powi(2).min(MOST_LEARNING) - self.learning as f64;
        let left =
            (links.updates() - self.run.first_update) as f64 * (1.0 / self.run.progress - 1.0);
        let work = earned.min(left - self.learning_in_subtree as f64) as u64;
        let least = self.learning_in_subtree / 4 + 10 * links.node_count() as u64;
        (stubbornness >= 1.0 && work > least).then_some(work)
    }
}
