//! However lanes and threads are shared out, a puzzle gets the result of one sequential search.

use super::counts::HAND_OVER;
use super::kernel::{Kernel, Pace};
use super::node::Node;
use crate::engine::backend::{Backend, Portable, backends};
use crate::engine::tests::{batch_of, random_puzzles};
use crate::engine::{Batch, Cancel, End, Outcome, Question};
use crate::grid::Grid;

type Results = Vec<(Outcome, Option<Vec<u8>>)>;

fn results(batch: &Batch) -> Results {
    let result = |(index, &outcome): (usize, &Outcome)| {
        (outcome, (outcome.solutions > 0).then(|| batch.solution(index).to_vec()))
    };
    batch.outcomes().iter().enumerate().map(result).collect()
}

/// Never drains, so each puzzle keeps to one lane: the sequential search.
fn on_one_lane_each(backend: Backend, question: Question, puzzles: &[Grid]) -> Results {
    let filler = vec!["1".repeat(81).parse().unwrap(); 1024];
    let mut stream = (backend.start)(question, Cancel::default());
    stream.feed(batch_of(puzzles));
    loop {
        match stream.finished() {
            Some(batch) => return results(&batch),
            None => stream.feed(batch_of(&filler)),
        }
    }
}

/// Drains after every `group` puzzles, so that they share all the lanes.
fn drained_in_groups(
    backend: Backend,
    question: Question,
    puzzles: &[Grid],
    group: usize,
) -> Results {
    let mut stream = (backend.start)(question, Cancel::default());
    let search = |group| {
        let mut batch = batch_of(group);
        stream.run(&mut batch);
        results(&batch)
    };
    puzzles.chunks(group).flat_map(search).collect()
}

fn fastest() -> Backend {
    backends().next().unwrap()
}

fn question(limit: u64, max_guesses: u64) -> Question {
    Question { limit, max_guesses, kept: 1 }
}

#[test]
fn sharing_lanes_changes_nothing() {
    let puzzles = random_puzzles(5, 24, 26);
    for question in
        [question(1, u64::MAX), question(2, 9), question(90, u64::MAX), question(90, 70)]
    {
        let expected = on_one_lane_each(fastest(), question, &puzzles);
        assert!(
            expected.iter().any(|(outcome, _)| outcome.end == End::Limit || outcome.guesses == 70)
        );
        for group in [1, 5, 24] {
            assert_eq!(drained_in_groups(fastest(), question, &puzzles, group), expected);
        }
    }
}

#[test]
fn twins_count_alike_whether_or_not_they_are_written_out() {
    let (puzzles, question) = (random_puzzles(8, 200, 34), question(400, u64::MAX));
    let expected = on_one_lane_each(fastest(), question, &puzzles);
    assert!(expected.iter().map(|(outcome, _)| outcome.solutions).sum::<u64>() > 5_000);
    assert_eq!(drained_in_groups(fastest(), question, &puzzles, 20), expected);

    let mut batch = batch_of(&[&puzzles[..], &puzzles, &puzzles].concat());
    (fastest().start)(Question::count(400), Cancel::default()).run(&mut batch);
    assert!(
        batch.outcomes().iter().zip(&expected).all(|(outcome, searched)| *outcome == searched.0)
    );
}

/// The first solutions and the guesses before the last of them, by a search that guesses in twins
/// as in any other node.
fn with_no_shortcut(puzzle: &Grid, limit: usize) -> (Vec<Vec<u8>>, u64) {
    let (mut kernel, mut solutions, mut guesses) = (Box::new(Kernel::<Portable>::new()), vec![], 0);
    let mut stack = vec![Node::root::<Portable>(batch_of(std::slice::from_ref(puzzle)).puzzle(0))];
    while let Some(node) = stack.pop().filter(|_| solutions.len() < limit) {
        kernel.write(0, &node);
        let verdicts = kernel.round(Pace { max_moving: 0, max_waiting: 0 });
        if verdicts.solved.contains(0) {
            solutions.push(vec![0; 81]);
            kernel.node(0).write_solution::<Portable>(solutions.last_mut().unwrap());
        } else if !verdicts.dead.contains(0) {
            for (guess, _) in verdicts.guesses().into_iter().filter(|it| it.1.contains(0)) {
                stack.push(Node::EMPTY);
                kernel.fork(0, guess, stack.last_mut().unwrap());
                guesses += 1;
            }
            stack.push(kernel.node(0));
        }
    }
    (solutions, guesses)
}

#[test]
fn twins_give_what_a_search_of_them_would() {
    const LIMIT: usize = 15;
    let puzzles = random_puzzles(8, 200, 34);
    let expected: Vec<_> = puzzles.iter().map(|it| with_no_shortcut(it, LIMIT)).collect();
    assert!(expected.iter().map(|(solutions, _)| solutions.len()).sum::<usize>() > 1_000);
    let question = Question { kept: LIMIT as u64, ..Question::count(LIMIT as u64) };
    // One copy is drained at once. Of many copies, the first ones keep to a lane each.
    for (backend, copies) in backends().flat_map(|it| [(it, 1), (it, 8)]) {
        let mut batch = batch_of(&vec![&puzzles[..]; copies].concat());
        (backend.start)(question, Cancel::default()).run(&mut batch);
        for (slot, outcome) in batch.outcomes().iter().enumerate() {
            let found = (batch.solutions(slot).map(<[u8]>::to_vec).collect(), outcome.guesses);
            assert_eq!(found, expected[slot % puzzles.len()], "{backend:?}");
        }
    }
}

#[test]
fn back_ends_agree() {
    let (puzzles, question) = (random_puzzles(6, 600, 30), question(5, u64::MAX));
    let expected = on_one_lane_each(fastest(), question, &puzzles);
    for backend in backends() {
        assert_eq!(drained_in_groups(backend, question, &puzzles, 600), expected, "{backend:?}");
    }
}

#[test]
fn sharing_threads_changes_nothing() {
    let puzzle =
        ["98.7..6..75..4......3..8.7.5....7.3...94.........2.1............................."
            .parse()
            .unwrap()];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for question in [question(120_000, u64::MAX), question(u64::MAX, 90_000)] {
        let search = || drained_in_groups(fastest(), question, &puzzle, 1);
        let alone = search();
        assert!(alone[0].0.solutions > 2 * super::drain::WORTH_LENDING, "{alone:?}");
        assert_eq!(pool.install(search), alone);
    }
}

#[test]
fn a_stubborn_puzzle_goes_to_dancing_links() {
    // Unsolvable, for a reason that branching on cells does not find in millions of guesses.
    let puzzle =
        [".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
            .parse()
            .unwrap()];
    let search = |budget| drained_in_groups(fastest(), question(2, budget), &puzzle, 1)[0].0;
    let outcome = search(u64::MAX);
    assert_eq!((outcome.solutions, outcome.end), (0, End::Exhausted));
    assert!((HAND_OVER..2 * HAND_OVER).contains(&outcome.guesses), "{outcome:?}");
    assert_eq!(search(HAND_OVER), Outcome { solutions: 0, guesses: HAND_OVER, end: End::GaveUp });
}

#[test]
fn batches_come_back_in_order() {
    let mut stream = (fastest().start)(Question::CHECK, Cancel::default());
    let sizes = [300, 0, 1, 700, 2];
    sizes.iter().for_each(|&size| stream.feed(batch_of(&random_puzzles(7, size, 28))));
    stream.drain();
    let batches: Vec<_> = std::iter::from_fn(|| stream.finished()).collect();
    assert_eq!(batches.iter().map(|batch| batch.len() as u64).collect::<Vec<_>>(), sizes);
    assert!(batches.iter().flat_map(Batch::outcomes).all(|outcome| outcome.end != End::Cancelled));
}
