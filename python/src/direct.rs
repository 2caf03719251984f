//! The direct path, for one 9x9 puzzle or a few: from Python's objects to the search and back, on
//! the calling thread.
//!
//! Each function gives `NotImplemented` for whatever is unusual, faulty or slow, and the general
//! path then takes the call. So nothing here raises, and the GIL is held only briefly.

use std::time::{Duration, Instant};

use ninefold::{Grid, Shape, Verdict};
use numpy::ndarray::ArrayViewD;
use numpy::prelude::*;
use numpy::{Element, PyArray, PyArrayDyn, PyFixedUnicode, PyUntypedArray};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

use crate::VERDICTS;

/// More puzzles than this repay the start of the thread pool and the lanes.
const MOST: usize = 600;

/// So do puzzles that would still take this long, at the pace of those before them.
const PATIENCE: Duration = Duration::from_micros(500);

/// The pace is looked at after every so many puzzles.
const STRIDE: usize = 8;

type Object<'py> = Bound<'py, PyAny>;

#[pyfunction]
pub(crate) fn solve_directly<'py>(puzzles: &Object<'py>) -> Object<'py> {
    answer(puzzles, |few| {
        // In a batch, which of several solutions is found must not depend on the batch's size.
        let limit = if few.is_single { 1 } else { 2 };
        few.solutions(few.each(|_, puzzle| {
            let mut solution = [0; 81];
            match puzzle.search_briefly(limit, Some(&mut solution))? {
                Ok(1) => Some(solution),
                Ok(_) => None,
                Err(_) => Some([0; 81]),
            }
        })?)
    })
}

#[pyfunction]
pub(crate) fn check_directly<'py>(puzzles: &Object<'py>) -> Object<'py> {
    let verdict = |count| if count == 1 { Verdict::Unique } else { Verdict::Multiple };
    let check = |puzzle: &Grid| Some(puzzle.search_briefly(2, None)?.map_or_else(|it| it, verdict));
    answer(puzzles, |few| few.words(few.each(|_, puzzle| check(puzzle))?))
}

#[pyfunction]
pub(crate) fn count_directly<'py>(puzzles: &Object<'py>, limit: u64) -> Object<'py> {
    let count = |puzzle: &Grid| Some(puzzle.search_briefly(limit.max(1), None)?.unwrap_or(0));
    answer(puzzles, |few| few.numbers(few.each(|_, puzzle| count(puzzle))?))
}

#[pyfunction]
pub(crate) fn verify_directly<'py>(puzzles: &Object<'py>, answers: &Object<'py>) -> Object<'py> {
    answer(puzzles, |few| {
        let answers = few.answers(answers)?;
        few.words(few.each(|index, puzzle| Some(puzzle.verify(&answers[index])))?)
    })
}

#[pyfunction]
pub(crate) fn score_directly<'py>(puzzles: &Object<'py>, answers: &Object<'py>) -> Object<'py> {
    let score = |puzzle: &Grid, answer: &Grid| {
        if puzzle.verify(answer) == Verdict::Correct {
            return Some(1.0);
        }
        // `score` then searches just as briefly.
        puzzle.search_briefly(2, None)?.ok()?;
        puzzle.score(answer).ok()
    };
    answer(puzzles, |few| {
        let answers = few.answers(answers)?;
        few.numbers(few.each(|index, puzzle| score(puzzle, &answers[index]))?)
    })
}

fn answer<'py>(
    puzzles: &Object<'py>,
    question: impl FnOnce(&Few<'py>) -> Option<Object<'py>>,
) -> Object<'py> {
    let result = Few::read(puzzles, |text| text.parse().ok()).and_then(|few| question(&few));
    result.unwrap_or_else(|| puzzles.py().NotImplemented().into_bound(puzzles.py()))
}

/// Some 9x9 grids, and what it takes to give results in their kind.
struct Few<'py> {
    py: Python<'py>,
    grids: Vec<Grid>,
    /// Whether results have no batch axis.
    is_single: bool,
    /// The array that they came from, if they were not strings, and the writer of its type.
    array: Option<(Bound<'py, PyUntypedArray>, WriteCells)>,
}

type WriteCells = for<'py> fn(Python<'py>, &[usize], &[u8]) -> Option<Object<'py>>;

impl<'py> Few<'py> {
    /// Reads a string, a list of strings, or a plain array of a common integer type.
    fn read(object: &Object<'py>, parse: impl Fn(&str) -> Option<Grid>) -> Option<Few<'py>> {
        let py = object.py();
        let of_text = |text: &Object<'py>| {
            let grid = parse(text.cast::<PyString>().ok()?.to_str().ok()?)?;
            (grid.shape() == Shape::CLASSIC).then_some(grid)
        };
        if object.is_instance_of::<PyString>() {
            return Some(Few { py, grids: vec![of_text(object)?], is_single: true, array: None });
        }
        if let Ok(list) = object.cast_exact::<PyList>() {
            let mut grids = Vec::with_capacity(Some(list.len()).filter(|&len| len <= MOST)?);
            for text in list {
                grids.push(of_text(&text)?);
            }
            return Some(Few { py, grids, is_single: false, array: None });
        }
        Few::of_array::<u8>(object)
            .or_else(|| Few::of_array::<i64>(object))
            .or_else(|| Few::of_array::<i32>(object))
            .or_else(|| Few::of_array::<i8>(object))
    }

    fn of_array<T>(object: &Object<'py>) -> Option<Few<'py>>
    where
        T: Element + Copy + Default + TryFrom<u8> + TryInto<u8>,
    {
        // A subclass, such as a masked array, may mean something else than its numbers.
        let array = object.cast_exact::<PyArrayDyn<T>>().ok().filter(|it| it.is_c_contiguous())?;
        let is_single = match *array.shape() {
            [81] | [9, 9] => true,
            [1..=MOST, 81] | [1..=MOST, 9, 9] => false,
            _ => return None,
        };
        let grid = |numbers: &[T; 81]| {
            Grid::new(Shape::CLASSIC, &numbers.map(|it| it.try_into().unwrap_or(u8::MAX))).ok()
        };
        let mut grids = Vec::with_capacity(array.len() / 81);
        for numbers in array.to_vec().ok()?.as_chunks().0 {
            grids.push(grid(numbers)?);
        }
        let write: WriteCells = |py, shape, cells| {
            let number = |&digit| T::try_from(digit).unwrap_or_default();
            new_array(py, shape, &cells.iter().map(number).collect::<Vec<_>>())
        };
        let source = Some((array.as_untyped().clone(), write));
        Some(Few { py: object.py(), grids, is_single, array: source })
    }

    /// An answer for each puzzle.
    fn answers(&self, object: &Object<'py>) -> Option<Vec<Grid>> {
        let puzzle = self.grids.first()?;
        let answers = Few::read(object, |text| puzzle.find_answer(text))?;
        let lines_up =
            answers.is_single == self.is_single && answers.grids.len() == self.grids.len();
        lines_up.then_some(answers.grids)
    }

    /// The result for each puzzle, unless one has none or they prove slow.
    fn each<T>(&self, result: impl Fn(usize, &Grid) -> Option<T>) -> Option<Vec<T>> {
        let len = self.grids.len();
        let start = (len > STRIDE).then(Instant::now);
        let mut results = Vec::with_capacity(len);
        for (index, puzzle) in self.grids.iter().enumerate() {
            if index > 0 && index.is_multiple_of(STRIDE) {
                let remaining = start?.elapsed() * (len - index) as u32 / index as u32;
                if remaining > PATIENCE {
                    return None;
                }
            }
            results.push(result(index, puzzle)?);
        }
        Some(results)
    }

    fn words(&self, verdicts: Vec<Verdict>) -> Option<Object<'py>> {
        static WORDS: PyOnceLock<Vec<Py<PyString>>> = PyOnceLock::new();
        let py = self.py;
        if self.array.is_some() {
            let padded = |verdict: Verdict| {
                let mut letters = VERDICTS[verdict as usize].chars();
                PyFixedUnicode::<10>(std::array::from_fn(|_| letters.next().map_or(0, u32::from)))
            };
            return self.vector(&verdicts.into_iter().map(padded).collect::<Vec<_>>());
        }
        let interned = |word: &&str| PyString::intern(py, word).unbind();
        let words = WORDS.get_or_init(py, || VERDICTS.iter().map(interned).collect());
        self.objects(verdicts.into_iter().map(|verdict| &words[verdict as usize]))
    }

    fn numbers<T: Element + IntoPyObject<'py>>(&self, numbers: Vec<T>) -> Option<Object<'py>> {
        if self.array.is_some() { self.vector(&numbers) } else { self.objects(numbers.into_iter()) }
    }

    /// Zeros stand for no solution.
    fn solutions(&self, solutions: Vec<[u8; 81]>) -> Option<Object<'py>> {
        if let Some((array, write)) = &self.array {
            return write(self.py, array.shape(), solutions.as_flattened());
        }
        self.objects(solutions.into_iter().map(|cells| {
            let symbols = cells.map(|digit| b'0' + digit);
            let text = str::from_utf8(&symbols).ok().filter(|_| cells[0] != 0);
            text.map(|text| PyString::new(self.py, text))
        }))
    }

    fn vector<T: Element>(&self, values: &[T]) -> Option<Object<'py>> {
        let shape = [values.len()];
        new_array(self.py, if self.is_single { &[] } else { &shape }, values)
    }

    fn objects(
        &self,
        mut objects: impl ExactSizeIterator<Item: IntoPyObject<'py>>,
    ) -> Option<Object<'py>> {
        if self.is_single {
            objects.next()?.into_bound_py_any(self.py).ok()
        } else {
            PyList::new(self.py, objects).ok().map(Bound::into_any)
        }
    }
}

fn new_array<'py, T: Element>(py: Python<'py>, shape: &[usize], all: &[T]) -> Option<Object<'py>> {
    Some(PyArray::from_array(py, &ArrayViewD::from_shape(shape, all).ok()?).into_any())
}
