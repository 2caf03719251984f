//! Every minimal puzzle whose clues are some of another's.

use std::time::Duration;

use super::clues::Site;
use super::subsets::Subsets;
use crate::engine::{Batch, Cancel, End, Question, ResolvedEngine, Visit};
use crate::grid::Shape;
use crate::ops::queries::Querier;
use crate::ops::{Failure, Item, Listing, Operation, Search, Unsupported};

pub(crate) struct MinimizeAll {
    /// It must count up to two solutions. Its budget holds for each query too.
    pub search: Search,
    pub limit: u64,
}

pub(crate) struct Searches {
    shape: Shape,
    sites: Vec<Site>,
    querier: Querier,
    /// One for each unique puzzle of the batch.
    subsets: Vec<Subsets>,
    /// How many of those were handed out.
    taken: usize,
}

impl Operation for MinimizeAll {
    type State = Option<Searches>;
    type Output<'a> = Listing<'a>;

    /// It takes the queries of many puzzles to fill the lanes.
    const BATCH_TIME: Duration = Duration::from_millis(100);

    fn search(&self) -> Option<Search> {
        Some(self.search)
    }

    fn accept(&self, _: Shape, has_marks: bool) -> Result<(), Unsupported> {
        if has_marks { Err(Unsupported::Marks) } else { Ok(()) }
    }

    fn prepare(&self, state: &mut Self::State, batch: &Batch, cancel: &Cancel) {
        let (shape, Search { engine, question, .. }) = (batch.shape(), self.search);
        let question = Question { max_guesses: question.max_guesses, ..Question::SOLVE };
        let begin = |slot| Subsets::new(batch.puzzle(slot).givens, self.limit);
        *state = ResolvedEngine::new(engine, shape).ok().map(|engine| Searches {
            shape,
            sites: Site::all(shape),
            querier: Querier::new(engine, question, cancel),
            subsets: batch.unique_slots().map(begin).collect(),
            taken: 0,
        });
    }

    fn apply<'a>(
        &'a self,
        state: &'a mut Self::State,
        item: Item<'a>,
    ) -> Result<Listing<'a>, Failure> {
        item.unique_puzzle()?;
        let searches = state.as_mut().expect("the batch was searched");
        searches.taken += 1;
        Ok(Listing::new(move |visit| Ok(searches.list(item.cancel, visit))))
    }
}

impl Searches {
    /// Lists the results of the last search that was handed out. Later ones advance with it.
    fn list(&mut self, cancel: &Cancel, visit: Visit<'_>) -> End {
        let Searches { shape, ref sites, ref mut querier, ref mut subsets, taken } = *self;
        let subsets = &mut subsets[taken - 1..];
        loop {
            while let Some(cells) = subsets[0].take() {
                visit(&cells);
            }
            if let Some(end) = subsets[0].end.or(cancel.is_set().then_some(End::Cancelled)) {
                return end;
            }
            querier.run(subsets, |it, batch| it.ask(shape, sites, batch), Subsets::answer);
        }
    }
}
