//! The kernel against the rules that it stands for.

use std::array::from_fn;
use std::collections::BTreeSet;

use super::{Guess, Kernel, LaneSet, Node, Pace, Vector};
use crate::engine::tests::random_puzzles;
use crate::engine::{backend::Portable, boxes::cell_at, vector::LANES};
use crate::grid::{Grid, Shape};

/// The candidates of each cell, or nothing for a contradiction.
type Rest = Option<Vec<u32>>;

/// Applies singles and locked candidates, one house at a time, until none is left.
fn by_hand(puzzle: &Grid) -> Rest {
    let mut cells: Vec<u32> = (0..81).map(|cell| puzzle.as_puzzle().candidates(cell)).collect();
    let houses_of = |cell| Shape::CLASSIC.houses_of(cell).map(|h| h.kind as usize * 9 + h.index);
    let house = |house| (0..81).filter(|&cell| houses_of(cell).contains(&house)).collect();
    let houses: Vec<Vec<usize>> = (0..27).map(house).collect();
    loop {
        let before = cells.clone();
        for (house, digit) in houses.iter().flat_map(|it| (0..9).map(move |bit| (it, 1 << bit))) {
            let mut places: Vec<_> =
                house.iter().copied().filter(|&c| cells[c] & digit != 0).collect();
            if let Some(&single) = places.iter().find(|&&cell| cells[cell] == digit) {
                places = vec![single];
            }
            if let [only] = places[..] {
                cells[only] = digit;
            }
            for other in houses_of(*places.first()?).map(|index| &houses[index]) {
                if places.iter().all(|cell| other.contains(cell)) {
                    other.iter().filter(|c| !places.contains(c)).for_each(|&c| cells[c] &= !digit);
                }
            }
        }
        if cells == before {
            return Some(cells).filter(|cells| !cells.contains(&0));
        }
    }
}

fn loaded<V: Vector>(puzzles: &[Grid]) -> Kernel<V> {
    let mut kernel = Kernel::new();
    for (lane, puzzle) in puzzles.iter().enumerate() {
        kernel.write(lane, &Node::root::<V>(puzzle.as_puzzle()));
    }
    kernel
}

fn candidates(Node(bytes): &Node) -> Vec<u32> {
    let nine = |cell: usize| u32::from(bytes[Node::NINES + cell / 8] >> (cell % 8) & 1);
    (0..81).map(|cell| u32::from(bytes[cell]) | nine(cell) << 8).collect()
}

/// A node's options, as cells with digits.
fn options(node: &Node) -> BTreeSet<(usize, usize)> {
    let cells = candidates(node);
    let all = (0..81).flat_map(|cell| (0..9).map(move |digit| (cell, digit)));
    all.filter(|&(cell, digit)| cells[cell] >> digit & 1 == 1).collect()
}

/// Runs rounds until no lane moves, and notes what each lane holds when it is first judged.
fn by_kernel<V: Vector>(puzzles: &[Grid], max_moving: usize) -> Vec<Rest> {
    let mut kernel = loaded::<V>(puzzles);
    let mut rests = vec![None; LANES];
    while rests.contains(&None) {
        let verdicts = kernel.round(Pace { max_moving, max_waiting: max_moving });
        verdicts.dead.for_each(|lane| _ = rests[lane].get_or_insert(None));
        verdicts.guesses().iter().fold(verdicts.solved, |all, guess| all | guess.1).for_each(
            |lane| {
                let cells = candidates(&kernel.node(lane));
                assert_eq!(
                    verdicts.solved.contains(lane),
                    cells.iter().all(|it| it.is_power_of_two())
                );
                rests[lane].get_or_insert(Some(cells));
            },
        );
    }
    rests.into_iter().flatten().collect()
}

#[test]
fn a_lane_is_judged_where_the_rules_end_however_long_the_rounds() {
    for (seed, clues) in [(1, 22), (2, 30), (3, 38)] {
        let puzzles = random_puzzles(seed, LANES as u64, clues);
        let expected: Vec<_> = puzzles.iter().map(by_hand).collect();
        assert!(expected.contains(&None) && expected.iter().any(Option::is_some));
        for max_moving in [0, LANES / 3, LANES] {
            assert_eq!(by_kernel::<Portable>(&puzzles, max_moving), expected, "{max_moving}");
        }
    }
}

const TO_THE_END: Pace = Pace { max_moving: 0, max_waiting: 0 };

/// Every solution has exactly one option of an item, so it is on exactly one side of such a guess.
#[test]
fn a_guess_shares_out_the_options_of_one_item() {
    let mut kernel = loaded::<Portable>(&random_puzzles(9, LANES as u64, 24));
    let (mut made, mut rest) = ([0; 4], Node::EMPTY);
    for _ in 0..6 {
        for (kind, (guess, lanes)) in kernel.round(TO_THE_END).guesses().into_iter().enumerate() {
            lanes.for_each(|lane| {
                let before = options(&kernel.node(lane));
                kernel.fork(lane, guess, &mut rest);
                let sides = [options(&kernel.node(lane)), options(&rest)];
                assert_eq!(&sides[0] | &sides[1], before);
                assert!(!sides.contains(&before));

                let shared_out = &sides[0] ^ &sides[1];
                let item = |&(cell, digit): &(usize, usize)| match guess {
                    Guess::Cell(_) => (cell, 0),
                    Guess::Triad => (Shape::CLASSIC.houses_of(cell)[2].index, digit),
                };
                let its_item = item(shared_out.first().unwrap());
                assert!(before.iter().filter(|option| item(option) == its_item).eq(&shared_out));
                made[kind] += 1;
            });
        }
    }
    assert!(made.iter().all(|&guesses| guesses > 50), "{made:?}");
}

/// The score of a digit in a band or a stack, or 0 unless it has two permutations there.
fn score_by_hand(cells: &[u32], digit: usize, chute: usize) -> usize {
    let mut score = 0;
    for its_box in 0..3 {
        let places = |along: usize, across: usize| {
            let cell = match chute {
                0..3 => cell_at(chute, its_box, along, across),
                _ => cell_at(its_box, chute - 3, across, along),
            };
            cells[cell] >> digit & 1
        };
        let along: [u32; 3] = from_fn(|i| (0..3).map(|j| places(i, j)).sum());
        let across: [u32; 3] = from_fn(|j| (0..3).map(|i| places(i, j)).sum());
        let with = |triads: [u32; 3], places| triads.iter().filter(|&&it| it == places).count();
        match with(along, 0) {
            0 => return 0,
            1 => score += with(along, 1) + 2 * with(across, 1),
            _ => {}
        }
    }
    score
}

#[test]
fn the_best_triad_has_the_highest_score() {
    let mut kernel = loaded::<Portable>(&random_puzzles(10, LANES as u64, 28));
    let verdicts = kernel.round(TO_THE_END);
    let nodes: Vec<_> = (0..LANES).map(|lane| candidates(&kernel.node(lane))).collect();
    kernel.turn_to_planes();
    let best = kernel.choose_triad();
    assert!(verdicts.triad.len() > 20);
    verdicts.triad.for_each(|lane| {
        let score = |digit, chute| score_by_hand(&nodes[lane], digit, chute);
        let number = |planes: &[Portable]| {
            let bits = planes.iter().map(|&plane| LaneSet::of(plane).contains(lane));
            bits.rfold(0, |high, bit| 2 * high + usize::from(bit))
        };
        let (chute, digit) = (number(&best.label.0[2..5]), number(&best.label.0[5..]));
        let highest = (0..54).map(|index| score(index / 6, index % 6)).max().unwrap();
        assert_eq!((number(&best.score.0), score(digit, chute)), (highest, highest));
    });
}
