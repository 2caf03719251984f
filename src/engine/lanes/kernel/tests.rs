//! The kernel against the rules that it stands for.

use super::{Kernel, Node, Vector};
use crate::engine::lanes::{backend::Portable, vector::LANES};
use crate::engine::tests::random_puzzles;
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

/// Runs rounds until no lane moves, and notes what each lane holds when it is first judged.
fn by_kernel<V: Vector>(puzzles: &[Grid], max_moving: usize) -> Vec<Rest> {
    let mut kernel = Kernel::<V>::new();
    for (lane, puzzle) in puzzles.iter().enumerate() {
        kernel.write(lane, &Node::root::<V>(puzzle.as_puzzle()));
    }
    let mut rests = vec![None; LANES];
    while rests.contains(&None) {
        let verdicts = kernel.round(max_moving);
        verdicts.dead.for_each(|lane| _ = rests[lane].get_or_insert(None));
        (verdicts.solved | verdicts.stuck).for_each(|lane| {
            let Node(bytes) = kernel.node(lane);
            let nine = |cell: usize| u32::from(bytes[Node::NINES + cell / 8] >> (cell % 8) & 1);
            let cells: Vec<_> = (0..81).map(|c| u32::from(bytes[c]) | nine(c) << 8).collect();
            assert_eq!(verdicts.solved.contains(lane), cells.iter().all(|it| it.is_power_of_two()));
            rests[lane].get_or_insert(Some(cells));
        });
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
