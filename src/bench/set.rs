//! Named sets of puzzles, held in memory.

use anyhow::{Context, anyhow, ensure};
use sha2::{Digest, Sha256};

use crate::engine::Batch;
use crate::grid::symmetry::{Random, Transform};
use crate::grid::{Grid, Puzzle, Shape};
use crate::input::{Hints, Input, Inputs};
use crate::ops::Puzzles;
use crate::parallel::Monitor;

/// Our own puzzles. Changing one makes every saved baseline of its set useless.
const BUILT_IN: [(&str, &str); 5] = [
    ("easy", include_str!("sets/easy.txt")),
    ("minimal", include_str!("sets/minimal.txt")),
    ("hard", include_str!("sets/hard.txt")),
    ("unsolvable", include_str!("sets/unsolvable.txt")),
    ("multiple", include_str!("sets/multiple.txt")),
];

/// Each built-in puzzle is taken in this many orientations, so that neither a branching rule nor
/// the branch predictor can learn a set by heart.
const ORIENTATIONS: usize = 20;

/// Puzzles of one shape, each with its line in the source.
#[derive(Debug)]
pub(crate) struct Set {
    name: String,
    puzzles: Batch,
    lines: Vec<u64>,
}

impl Set {
    fn new(name: &str, shape: Shape) -> Set {
        Set { name: name.to_owned(), puzzles: Batch::new(shape), lines: Vec::new() }
    }

    fn push(&mut self, line: u64, puzzle: Puzzle<'_>) {
        self.puzzles.push(puzzle);
        self.lines.push(line);
    }

    /// Every record of an input. Figures for a part of it would mislead, so none may be malformed.
    pub fn read(input: &Input, hints: &Hints, monitor: &Monitor) -> anyhow::Result<Set> {
        let inputs =
            Inputs { list: vec![input.clone()], hints: hints.clone(), ..Inputs::default() };
        let mut set = None;
        inputs.for_each(monitor, |record| {
            record.slot().map_err(|fault| anyhow!("{}: {fault}", record.place()))?;
            let puzzle = record.puzzle();
            let set = set.get_or_insert_with(|| Set::new(&input.name(), puzzle.shape));
            ensure!(puzzle.shape == set.shape(), "{}: a set must have one shape", record.place());
            set.push(record.line(), puzzle);
            Ok(())
        })?;
        super::proceed(&monitor.cancel)?;
        set.with_context(|| format!("{} holds no puzzle", input.name()))
    }

    /// The built-in sets, from easy to hard, then those without a unique solution.
    pub fn built_in() -> Vec<Set> {
        let expand = |(name, text): (&str, &str)| {
            let mut set = Set::from_lines(name, &text.repeat(ORIENTATIONS)).shuffled(0);
            set.lines = set.lines[..set.len() / ORIENTATIONS].repeat(ORIENTATIONS);
            set
        };
        BUILT_IN.map(expand).into()
    }

    /// A set from text of our own, with a puzzle on each line.
    pub(super) fn from_lines(name: &str, text: &str) -> Set {
        let grids: Vec<Grid> = text.lines().map(|line| line.parse().expect("a puzzle")).collect();
        Set::from_grids(name, &grids)
    }

    pub(super) fn from_grids(name: &str, grids: &[Grid]) -> Set {
        let mut set = Set::new(name, grids[0].shape());
        (1..).zip(grids).for_each(|(line, grid)| set.push(line, grid.as_puzzle()));
        set
    }

    /// The set with each puzzle turned by a random symmetry of its own.
    pub(super) fn shuffled(&self, seed: u64) -> Set {
        let shape = self.shape();
        let mut set = Set::new(&self.name, shape);
        let (mut givens, mut marks) = (vec![0; shape.cells()], vec![0; shape.cells()]);
        for (index, puzzle) in self.puzzles().enumerate() {
            let transform = Transform::random(shape, &mut Random::new(seed, index as u64));
            transform.cells(puzzle.givens, &mut givens);
            let marks = puzzle.marks.map(|original| {
                transform.marks(original, &mut marks);
                marks.as_slice()
            });
            set.push(self.line(index), Puzzle { shape, givens: &givens, marks });
        }
        set
    }

    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn shape(&self) -> Shape {
        self.puzzles.shape()
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn line(&self, index: usize) -> u64 {
        self.lines[index]
    }

    pub(super) fn puzzle(&self, index: usize) -> Puzzle<'_> {
        self.puzzles.puzzle(index)
    }

    pub(super) fn puzzles(&self) -> impl Iterator<Item = Puzzle<'_>> {
        (0..self.len()).map(|index| self.puzzle(index))
    }

    pub(super) fn in_memory(&self) -> Puzzles<'_> {
        let (cells, marks) = self.puzzles.cells();
        Puzzles { marks, ..Puzzles::new(self.shape(), cells) }
    }

    /// Identifies the puzzles and their order, whatever the file's name or layout. Baselines hold
    /// it, so it must never change.
    pub(super) fn sha256(&self) -> String {
        let mut hash = Sha256::new_with_prefix(self.shape().to_string());
        for puzzle in self.puzzles() {
            hash.update(puzzle.givens);
            puzzle.marks.into_iter().flatten().for_each(|marks| hash.update(marks.to_le_bytes()));
        }
        hash.finalize().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::workload::Workload;
    use crate::engine::{Cancel, Engine, Question};

    #[test]
    fn built_in_sets_are_what_their_names_say() {
        for ((name, text), solutions) in BUILT_IN.into_iter().zip([1, 1, 1, 0, 2]) {
            let set = Set::from_lines(name, text);
            let workload = Workload::new(&set, Engine::Dlx, Question::CHECK, &Cancel::default());
            let outcomes = crate::bench::audit::outcomes(&workload.unwrap()).unwrap();
            assert!(outcomes.iter().all(|outcome| outcome.solutions == solutions), "{name}");
            assert!(set.puzzles().all(|puzzle| puzzle.clash().is_none()), "{name}");
        }
    }

    #[test]
    fn the_digest_follows_the_puzzles_and_the_seed_but_not_the_name() {
        let set = |name| Set::from_lines(name, "1.....2..3.....4\n12..............");
        assert_eq!(set("a").sha256(), set("b").sha256());
        // The SHA-256 of `2x2` and then a byte for each cell.
        let saved = "8a7e4489a556014b6a6f5e4d7281bf22d1665064adad4cbd8abebd5ad163a9ff";
        assert_eq!(set("a").sha256(), saved);
        assert_eq!(set("a").shuffled(1).sha256(), set("a").shuffled(1).sha256());
        assert_ne!(set("a").shuffled(1).sha256(), set("a").shuffled(2).sha256());
    }
}
