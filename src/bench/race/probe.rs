//! Two puzzles that take no work, which show what a program answers and what its start-up costs.

use super::judge;
use super::key::AnswerKey;
use super::runner::{Entrant, Runner};
use crate::bench::Set;
use crate::engine::Question;
use crate::grid::{Grid, Shape};

pub(super) struct Probes(Set);

impl Probes {
    /// A full grid less one cell, and then less two of its digits, which may change places.
    /// Baselines hold the cost of the first, so it must never change.
    pub fn new(shape: Shape) -> Probes {
        let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
        let digit = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            ((row % height * width + row / height + column) % side + 1) as u8
        };
        let without = |is_blank: &dyn Fn(usize) -> bool| {
            let given = |cell| if is_blank(cell) { 0 } else { digit(cell) };
            Grid::of(shape, &(0..shape.cells()).map(given).collect::<Vec<_>>())
        };
        let grids = [without(&|cell| cell == 0), without(&|cell| digit(cell) <= 2)];
        Probes(Set::from_grids("a grid with one blank", &grids))
    }

    /// The first puzzle alone. Unlike an empty file, it makes a solver set up all that it needs.
    pub fn start_up(&self) -> AnswerKey<'_> {
        AnswerKey::of(&self.0, 0, vec![1])
    }

    /// The question that a program answers, whatever its entry says. A checker that prints the
    /// solution of a unique puzzle shows itself only on the second puzzle, on which others may hang.
    pub fn question_of(&self, program: Entrant<'_>) -> anyhow::Result<Question> {
        let both = (program.on_trial(), AnswerKey::of(&self.0, 0, vec![1, 2]));
        for (entrant, key) in [(program, self.start_up()), both] {
            let output = Runner::new(entrant, &key)?.launch()?.output;
            if judge::question_of(key.shape(), &output) == Question::CHECK {
                return Ok(Question::CHECK);
            }
        }
        Ok(Question::SOLVE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::workload::Workload;
    use crate::engine::{Cancel, Engine};

    #[test]
    fn the_first_is_unique_and_the_second_is_not() {
        for (height, width) in [(2, 2), (2, 3), (3, 2), (3, 3), (1, 5), (5, 5)] {
            let Probes(set) = Probes::new(Shape::new(height, width).unwrap());
            let workload = Workload::new(&set, Engine::Dlx, Question::CHECK, &Cancel::default());
            let key = AnswerKey::new(&workload.unwrap()).unwrap();
            assert_eq!([key.solutions(0), key.solutions(1)], [1, 2], "{height}x{width}");
        }
    }
}
