//! The depth-first search.
//!
//! Take every forced option. Then guess: choose an item, and take one of its options. At a dead
//! end, or after a solution, undo the latest guess and reject its option.
//!
//! The guesses that have led to a solution stay in force until both their sides are searched. Below
//! them lies the *barren* subtree, in which nothing has been found. Restarts and clause learning act
//! on that subtree alone, which is why each solution is found exactly once.

use super::branching::{DeadEndWeights, FailureRates};
use super::learning::{Finding, Learner, Literal};
use super::links::{DeadEnd, Links, Mark, NodeId};
use super::pruning::Pruning;
use super::report::{Budget, End, Report, Rules};
use super::schedule::Schedule;

#[derive(Clone, Copy, Debug)]
struct Guess {
    option: NodeId,
    before: Mark,
    /// The share of the run's tree in which the option is rejected.
    other_share: f64,
}

/// What the search does next, in a state where nothing is forced.
enum Move {
    Guess(NodeId),
    Visit,
    Backtrack,
}

/// The state of a search. Only its memory is kept for the next.
#[derive(Clone, Debug, Default)]
pub(super) struct DepthFirst {
    /// The guesses in force, oldest first.
    guesses: Vec<Guess>,
    /// So many of the oldest guesses have led to a solution.
    with_solution: usize,
    /// The share of the run's tree that lies below the present state.
    share: f64,
    /// The number of options that were taken before the latest step.
    taken_before: usize,
    /// `split` reads these after a search.
    pub rates: FailureRates,
    weights: DeadEndWeights,
    /// The literals that the learner may store.
    capacity: usize,
    schedule: Schedule,
    /// Built when it is first needed.
    learner: Option<Box<Learner>>,
    /// The options of the learner's solution that are still to be guessed, last first.
    guide: Vec<usize>,
}

impl DepthFirst {
    /// Searches below the present state of the links, and calls `visit` at each solution.
    pub fn run(
        &mut self,
        links: &mut Links,
        rules: Rules,
        pruning: Pruning,
        mut visit: impl FnMut(&Links),
    ) -> Report {
        self.prepare(links, rules);
        let mut solutions = 0;
        let mut budget = Budget::new(rules);
        let count = |links: &Links| {
            visit(links);
            solutions += 1;
            if solutions == rules.limit { Err(End::Limit) } else { Ok(()) }
        };
        let end = self.search(links, pruning, &mut budget, count).err().unwrap_or(End::Exhausted);
        self.learner = None;
        Report { solutions, guesses: budget.guesses, end }
    }

    fn prepare(&mut self, links: &Links, rules: Rules) {
        self.guesses.clear();
        self.guesses.reserve(links.item_count());
        self.guide.clear();
        self.with_solution = 0;
        self.share = 1.0;
        self.taken_before = 0;
        self.capacity = rules.thresholds.capacity;
        self.schedule = Schedule::new(links, rules.thresholds);
        self.weights.reset(links);
        if !self.schedule.is_hunting() {
            self.rates.reset(links, rules.prior);
        }
    }

    fn search(
        &mut self,
        links: &mut Links,
        mut pruning: Pruning,
        budget: &mut Budget,
        mut visit: impl FnMut(&Links) -> Result<(), End>,
    ) -> Result<(), End> {
        let mut step = links.find_forced();
        loop {
            budget.check_cancel()?;
            let emptied = step.and_then(|()| links.propagate()).err();
            if emptied.is_some() || pruning.rules_out(links) {
                pruning.note_dead_end();
                self.note_dead_end(links, emptied);
            } else {
                match self.choose(links, budget)? {
                    Move::Guess(option) => {
                        budget.spend_guess()?;
                        step = self.guess(links, option);
                        continue;
                    }
                    Move::Visit => {
                        visit(links)?;
                        self.with_solution = self.guesses.len();
                        self.guide.clear();
                        self.schedule.note_solution();
                    }
                    Move::Backtrack => {}
                }
            }
            let Some(guess) = self.guesses.pop() else { return Ok(()) };
            step = self.reject(links, guess);
        }
    }

    #[inline]
    fn note_dead_end(&mut self, links: &Links, emptied: Option<DeadEnd>) {
        if self.schedule.is_hunting() {
            self.weights.note_dead_end(links, emptied, self.taken_before);
        }
        self.schedule.note_dead_end(self.share);
    }

    #[inline]
    fn choose(&mut self, links: &mut Links, budget: &mut Budget) -> Result<Move, End> {
        if !self.schedule.is_hunting() {
            let item = self.rates.tightest_item(links);
            return Ok(item.map_or(Move::Visit, |item| Move::Guess(links.first_option(item))));
        }
        self.hunt(links, budget)
    }

    /// The next move of a hunt, after any turn of the learner and any restart.
    #[inline(never)]
    fn hunt(&mut self, links: &mut Links, budget: &mut Budget) -> Result<Move, End> {
        if self.schedule.review_is_due() && self.guide.is_empty() && !links.is_solved() {
            match self.consult_learner(links, budget)? {
                Finding::NoSolution => {
                    self.guesses.truncate(self.with_solution);
                    return Ok(Move::Backtrack);
                }
                Finding::Solution(options) => {
                    self.guide.extend(options.into_iter().rev());
                    self.restart(links);
                }
                Finding::Unknown if self.schedule.restart_is_due() => self.restart(links),
                Finding::Unknown => self.schedule.go_on(),
            }
        }
        let mut guide = std::iter::from_fn(|| self.guide.pop()).map(|it| links.primary_node(it));
        let option = guide.find(|&it| links.is_possible(it)).or_else(|| self.weights.choose(links));
        Ok(option.map_or(Move::Visit, Move::Guess))
    }

    /// Asks the learner whether the barren subtree has a solution, if the schedule gives it a turn.
    #[cold]
    fn consult_learner(&mut self, links: &Links, budget: &mut Budget) -> Result<Finding, End> {
        let Some(work) = self.schedule.learners_turn(links) else { return Ok(Finding::Unknown) };
        // No guess is in force above the oldest, so the search never goes back past it.
        let facts = self.path_above(links, 0);
        let assumptions = self.path_above(links, self.with_solution);
        let learner =
            self.learner.get_or_insert_with(|| Box::new(Learner::new(links, self.capacity)));
        let before = learner.work();
        learner.add_facts(&facts);
        let finding = learner.solve(&assumptions, work, budget);
        self.schedule.note_learning(learner.work() - before);
        finding
    }

    /// What had been taken and rejected before a guess, or by now if it has not been made.
    fn path_above(&self, links: &Links, guess: usize) -> Vec<Literal> {
        let mark = self.guesses.get(guess).map_or(links.mark(), |guess| guess.before);
        let (taken, rejected) = links.path_to(mark);
        let taken = taken.iter().map(|&node| Literal::taken(links.option_of(node)));
        let rejected = rejected.iter().map(|&node| Literal::ruled_out(links.option_of(node)));
        taken.chain(rejected).collect()
    }

    /// Goes back to the root of the barren subtree.
    fn restart(&mut self, links: &mut Links) {
        if let Some(oldest) = self.guesses.drain(self.with_solution..).next() {
            links.undo(oldest.before);
        }
        self.begin_run(links);
    }

    fn begin_run(&mut self, links: &Links) {
        self.share = 1.0;
        self.schedule.begin_run(links);
        self.weights.begin_run();
    }

    #[inline]
    fn guess(&mut self, links: &mut Links, option: NodeId) -> Result<(), DeadEnd> {
        let item = links.item(option);
        let share = self.share / f64::from(links.primary_sizes()[item as usize]);
        self.guesses.push(Guess { option, before: links.mark(), other_share: self.share - share });
        self.share = share;
        self.taken_before = links.taken().len();
        let step = links.take(option);
        if !self.schedule.is_hunting() {
            self.rates.note_guess(item, step.is_err());
        }
        step
    }

    /// Turns to the other side of a guess that has just been popped.
    #[inline]
    fn reject(&mut self, links: &mut Links, guess: Guess) -> Result<(), DeadEnd> {
        links.undo(guess.before);
        self.share = guess.other_share;
        self.taken_before = links.taken().len();
        if self.guesses.len() < self.with_solution {
            // This is the root of a new barren subtree.
            self.with_solution = self.guesses.len();
            self.schedule.begin_subtree();
            self.begin_run(links);
        }
        links.reject(guess.option)
    }
}
