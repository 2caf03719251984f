//! One thread's engine, and the second engine that checks it.

use anyhow::ensure;

use super::Search;
use super::complaints::MAX_COMPLAINTS;
use super::reply::Results;
use crate::engine::{Cancel, Engine, Question, Setup, Stream};
use crate::format::{Record, Records};
use crate::grid::Shape;
use crate::job::cross_check::{BACKTRACK_BUDGET, Comparison, CrossCheck};

pub(super) struct Searcher {
    pub setup: Setup,
    pub stream: Box<dyn Stream>,
    second: Option<Second>,
}

struct Second {
    setup: Setup,
    check: CrossCheck,
    every: u64,
}

impl Searcher {
    pub fn new(search: Search, shape: Shape, cancel: &Cancel) -> anyhow::Result<Searcher> {
        let setup = Setup::new(search.engine, shape)?;
        let Some(opinion) = search.cross_check else {
            return Ok(Searcher {
                setup,
                stream: setup.start(search.question, cancel),
                second: None,
            });
        };
        let question = CrossCheck::question(search.question);
        let budget = if opinion.engine == Engine::Backtrack {
            BACKTRACK_BUDGET
        } else {
            question.max_guesses
        };
        let second = Setup::new(opinion.engine, shape)?;
        ensure!(
            second.name() != setup.name(),
            "{} cannot cross-check itself; name another engine with --cross-check=ENGINE",
            setup.name()
        );
        let check =
            CrossCheck::new(second.start(Question { max_guesses: budget, ..question }, cancel));
        let second = Some(Second { setup: second, check, every: opinion.every.get() });
        Ok(Searcher { setup, stream: setup.start(question, cancel), second })
    }

    /// Asks the second engine, if there is one, about its share of some searched records.
    pub fn cross_check(&mut self, records: &Records<'_>, results: &mut Results) {
        let Some(second) = &mut self.second else { return };
        let is_due = |record: &Record<'_>| record.index().is_multiple_of(second.every);
        let due = records.iter().filter(is_due).filter_map(|it| Some((it, it.slot().ok()?)));
        let (due, slots): (Vec<_>, Vec<_>) = due.unzip();
        for (record, comparison) in due.into_iter().zip(second.check.compare(records.batch, &slots))
        {
            match comparison {
                Comparison::Agreed => results.totals.agreed += 1,
                Comparison::GaveUp => results.totals.unconfirmed += 1,
                Comparison::Disagreed(opinions) => {
                    results.totals.disagreed += 1;
                    if results.disagreements.len() < MAX_COMPLAINTS {
                        results.disagreements.push(format!(
                            "{}: the engines disagree\n  puzzle: {}\n  {}: {}\n  {}: {}",
                            record.place(),
                            record.puzzle_as_typed(),
                            self.setup.name(),
                            opinions[0],
                            second.setup.name(),
                            opinions[1],
                        ));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU64;
    use std::sync::OnceLock;

    use super::*;
    use crate::batch::SecondOpinion;
    use crate::engine::Batch;
    use crate::format::{Hints, Origin, detect};
    use crate::job::cross_check::tests::{Careless, UNIQUE, stream};

    #[test]
    fn a_disagreement_shows_the_puzzle_and_both_answers() {
        let text = UNIQUE.as_bytes();
        let dialect = &detect(text, true, &Hints::default()).unwrap().unwrap().dialect;
        let (mut entries, mut batch) = (Vec::new(), Batch::new(dialect.shape));
        dialect.read(text, &mut entries, &mut batch);

        let cross_check = Some(SecondOpinion { engine: Engine::Backtrack, every: NonZeroU64::MIN });
        let search = Search { engine: Engine::Dlx, question: Question::CHECK, cross_check };
        let mut searcher = Searcher::new(search, dialect.shape, &Cancel::default()).unwrap();
        let wrong = Careless(stream(Engine::Backtrack, Question::CHECK));
        searcher.second.as_mut().unwrap().check = CrossCheck::new(Box::new(wrong));
        searcher.stream.run(&mut batch);

        let (origin, mut results) = (&OnceLock::from(Origin::default()), Results::default());
        let records =
            Records { name: "file", dialect, text, entries: &entries, batch: &batch, origin };
        searcher.cross_check(&records, &mut results);
        assert_eq!((results.totals.agreed, results.totals.disagreed), (0, 1));
        let expected = format!(
            "file:1: the engines disagree\n  puzzle: {UNIQUE}\n  \
             dlx: 1 solution, 1243342143122134\n  \
             backtrack: at least 2 solutions, 1243342143122134"
        );
        assert_eq!(results.disagreements, [expected]);
    }
}
