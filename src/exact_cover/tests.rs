use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::schedule::Thresholds;
use super::*;

/// The items of an option, each with its colour if it has one.
type Entries = Vec<(usize, Option<u32>)>;

#[derive(Clone, Debug)]
struct Sample {
    primary: usize,
    secondary: usize,
    options: Vec<Entries>,
}

impl Sample {
    fn problem(&self) -> Problem {
        let mut problem = Problem::new(self.primary, self.secondary);
        self.options.iter().for_each(|option| add(&mut problem, option));
        problem
    }

    /// Tries every subset of the options against the definition, but for those that have a clash.
    fn brute_force(&self) -> Vec<Vec<usize>> {
        let mut subsets = vec![vec![]];
        for option in 0..self.options.len() {
            let with = subsets.iter().map(|chosen| [chosen, &[option][..]].concat());
            let with: Vec<_> = with.filter(|chosen| self.has_no_clash(chosen)).collect();
            subsets.extend(with);
        }
        subsets.retain(|chosen| (0..self.primary).all(|item| self.uses(chosen, item).len() == 1));
        sorted(subsets)
    }

    fn has_no_clash(&self, chosen: &[usize]) -> bool {
        let agree = |uses: Vec<Option<u32>>| {
            uses.len() <= 1 || uses.iter().all(|it| it.is_some() && *it == uses[0])
        };
        (0..self.primary + self.secondary).all(|item| agree(self.uses(chosen, item)))
    }

    /// The colour that each of the chosen options gives an item, if it has the item.
    fn uses(&self, chosen: &[usize], item: usize) -> Vec<Option<u32>> {
        let entries = chosen.iter().flat_map(|&option| &self.options[option]);
        entries.filter(|entry| entry.0 == item).map(|entry| entry.1).collect()
    }
}

fn add(problem: &mut Problem, option: &Entries) {
    let plain: Vec<_> = option.iter().filter(|entry| entry.1.is_none()).map(|e| e.0).collect();
    let colored: Vec<_> = option.iter().filter_map(|&(item, color)| Some((item, color?))).collect();
    problem.add_colored_option(&plain, &colored).unwrap();
}

fn samples() -> impl Strategy<Value = Sample> {
    samples_of(1..=5, 1..=2, 0..=11)
}

/// Large enough to have dead ends below several guesses.
fn tangled_samples() -> impl Strategy<Value = Sample> {
    samples_of(8..=10, 2..=3, 24..=36)
}

fn samples_of(
    primary: RangeInclusive<usize>,
    primary_in_option: RangeInclusive<usize>,
    options: RangeInclusive<usize>,
) -> impl Strategy<Value = Sample> {
    (primary, 0..=3usize).prop_flat_map(move |(primary, secondary)| {
        let size = *primary_in_option.start()..=primary.min(*primary_in_option.end());
        let primaries = prop::collection::btree_set(0..primary, size);
        let uses = prop::option::of(prop::option::weighted(0.8, 0..2u32));
        let option = (primaries, prop::collection::vec(uses, secondary))
            .prop_map(move |(primaries, uses)| {
                let secondaries = (primary..).zip(uses).filter_map(|(item, c)| Some((item, c?)));
                primaries.into_iter().map(|item| (item, None)).chain(secondaries).collect()
            })
            .prop_shuffle();
        let options = prop::collection::vec(option, options.clone());
        options.prop_map(move |options| Sample { primary, secondary, options })
    })
}

/// A search that turns to the learner at every dead end, with a store of so many literals.
fn learning_at_once(problem: &mut Problem, capacity: usize) -> Search<'_> {
    let mut search = problem.search();
    search.rules.thresholds = Thresholds { hunt: 0, learn: 0, review: 1, capacity };
    search
}

fn solutions(search: Search<'_>) -> (Vec<Vec<usize>>, Report) {
    let mut found = vec![];
    let report = search.for_each(|options| found.push(options.to_vec()));
    assert_eq!(report.solutions, found.len() as u64);
    (found, report)
}

fn sorted(mut solutions: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    solutions.sort();
    solutions
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_solutions_are_those_of_brute_force(sample in samples()) {
        let (mut problem, expected) = (sample.problem(), sample.brute_force());
        for restarts in [false, true] {
            let (found, report) = solutions(problem.search().restarts(restarts));
            prop_assert_eq!(&sorted(found), &expected);
            prop_assert_eq!(report.end, End::Exhausted);
        }
    }

    #[test]
    fn learning_from_the_first_dead_end_keeps_the_solutions(sample in tangled_samples(), capacity in 0..40usize) {
        let mut problem = sample.problem();
        let (found, report) = solutions(learning_at_once(&mut problem, capacity));
        prop_assert_eq!(sorted(found), sample.brute_force());
        prop_assert_eq!(report.end, End::Exhausted);
    }

    #[test]
    fn a_stopped_search_is_the_start_of_a_full_one(sample in samples(), bound in 0..4u64) {
        let mut problem = sample.problem();
        let (all, full) = solutions(problem.search());
        let (found, report) = solutions(problem.search().limit(bound));
        prop_assert_eq!(&found, &all[..all.len().min(bound as usize)]);
        prop_assert_eq!(report.end == End::Limit, full.solutions >= bound);
        let (found, report) = solutions(problem.search().max_guesses(bound));
        prop_assert!(all.starts_with(&found));
        prop_assert_eq!(report.guesses, full.guesses.min(bound));
        prop_assert_eq!(report.end == End::GaveUp, full.guesses > bound);
    }

    #[test]
    fn a_used_problem_is_as_good_as_new(earlier in samples(), sample in samples()) {
        let mut problem = earlier.problem();
        problem.search().limit(1).count();
        problem.reset(sample.primary, sample.secondary);
        for option in &sample.options {
            problem.search().limit(1).restarts(true).count();
            add(&mut problem, option);
        }
        prop_assert_eq!(solutions(problem.search()), solutions(sample.problem().search()));
    }

    #[test]
    fn the_parts_add_up_to_the_whole(sample in samples(), parts in 1..20usize) {
        let mut problem = sample.problem();
        let (mut all, mut guesses) = (vec![], 0);
        let above = problem.split(parts, &mut |part| {
            let (found, report) = solutions(part);
            all.extend(found);
            guesses += report.guesses;
            std::ops::ControlFlow::Continue(())
        });
        let (expected, whole) = solutions(problem.search());
        prop_assert_eq!(all, expected);
        prop_assert_eq!(above.continue_value().unwrap() + guesses, whole.guesses);
    }
}

/// Each `n` of `1..=pairs` stands twice in a row of slots, with `n` slots between. The `spare`
/// items come last, and have no options yet.
fn langford(pairs: usize, spare: usize) -> Problem {
    let mut problem = Problem::new(3 * pairs + spare, 0);
    for n in 1..=pairs {
        for slot in pairs..3 * pairs - n - 1 {
            problem.add_option(&[n - 1, slot, slot + n + 1]).unwrap();
        }
    }
    problem
}

/// The random samples are too small for a restart ever to be due.
#[test]
fn restarts_neither_lose_nor_repeat_a_solution() {
    for (pairs, count) in [(7, 52), (8, 300), (9, 0)] {
        let mut problem = langford(pairs, 0);
        let (found, report) = solutions(problem.search().restarts(true));
        assert_eq!(report.solutions, count);
        assert_eq!(problem.search().restarts(true).count(), report, "it must be repeatable");
        assert_eq!(sorted(found), sorted(solutions(problem.search()).0));
    }
}

#[test]
fn learning_neither_loses_nor_repeats_a_solution_and_keeps_to_a_budget() {
    for (pairs, count, capacity) in [(7, 52, 30), (8, 300, 300), (9, 0, 1 << 20)] {
        let mut problem = langford(pairs, 0);
        let (found, report) = solutions(learning_at_once(&mut problem, capacity));
        assert_eq!(report.solutions, count);
        assert_eq!(sorted(found), sorted(solutions(problem.search()).0));
        let half = learning_at_once(&mut problem, capacity).max_guesses(report.guesses / 2).count();
        assert_eq!((half.guesses, half.end), (report.guesses / 2, End::GaveUp));
    }
}

/// Under each option of `outer` lies one quick solution, and then a long search that finds none.
#[test]
fn a_restart_keeps_the_guesses_that_have_led_to_a_solution() {
    let (mut problem, outer, inner) = (langford(9, 2), 27, 28);
    let everything_but_outer: Vec<_> = (0..outer).chain([inner]).collect();
    let options = [&[outer], &[outer], &everything_but_outer[..], &[inner]];
    let [first, second, quick, _] = options.map(|option| problem.add_option(option).unwrap());
    let (found, _) = solutions(problem.search().restarts(true).limit(3));
    assert_eq!(sorted(found), [[first, quick], [second, quick]]);
}

#[test]
fn with_no_primary_item_the_empty_set_is_the_solution() {
    assert_eq!(solutions(Problem::new(0, 2).search()).0, [[0usize; 0]]);
}

#[test]
fn a_faulty_option_is_refused_and_leaves_no_trace() {
    let mut problem = Problem::new(2, 1);
    assert_eq!(problem.add_option(&[0, 3]), Err(OptionError::UnknownItem(3)));
    assert_eq!(problem.add_option(&[1, 0, 1]), Err(OptionError::RepeatedItem(1)));
    assert_eq!(problem.add_option(&[2]), Err(OptionError::NoPrimaryItem));
    assert_eq!(problem.add_option(&[]), Err(OptionError::NoPrimaryItem));
    assert_eq!(problem.add_colored_option(&[0], &[(1, 7)]), Err(OptionError::ColoredPrimary(1)));
    assert_eq!(problem.add_colored_option(&[0, 2], &[(2, 7)]), Err(OptionError::RepeatedItem(2)));
    assert_eq!(problem.add_option(&[1, 0]), Ok(0));
    assert_eq!(solutions(problem.search()).0, [[0]]);
}

#[test]
fn a_search_stops_when_its_flag_is_set() {
    let flag = AtomicBool::new(false);
    let set = |_: &[usize]| flag.store(true, std::sync::atomic::Ordering::Relaxed);
    let report = langford(8, 0).search().cancel_on(&flag).for_each(set);
    assert_eq!((report.solutions, report.end), (1, End::Cancelled));
}
