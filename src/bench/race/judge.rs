//! Reading another solver's output, and deciding whether it is right.
//!
//! A line holds at most one answer. Lines that hold none, such as headers and timings, are skipped.

use super::key::AnswerKey;
use crate::engine::Question;
use crate::grid::{Grid, Shape};

/// A run that failed, or whose answers are wrong.
#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
pub(super) struct Disqualified {
    pub reason: String,
    pub fault: Symptom,
}

/// What the output shows of where a run went wrong, by an index into its [`AnswerKey`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symptom {
    /// This puzzle is the first with a wrong answer.
    Wrong(usize),
    /// The solver exited normally, with too few answers or too many.
    Miscounted { unanswered: Option<usize> },
    /// The solver crashed or was stopped.
    Stopped { unanswered: Option<usize> },
    /// It printed nothing, where all puzzles are unsolvable.
    Silent,
}

#[derive(Debug)]
enum PrintedAnswer {
    Solution(Vec<u8>),
    /// The number of solutions, up to 2.
    Count(u64),
}

/// The question that the output answers: `check` if it calls any puzzle unique or multiple, and
/// otherwise `solve`.
pub(super) fn question_of(shape: Shape, output: &[u8]) -> Question {
    let output = String::from_utf8_lossy(output);
    // A number alone on the first line may be the number of puzzles, so it is skipped.
    let headed = output.trim_end().split_once('\n').filter(|(first, _)| count(first).is_some());
    let lines = headed.map_or(&*output, |(_, rest)| rest).lines();
    let mut answers = lines.filter_map(|line| answer(shape, line));
    if answers.any(|answer| matches!(answer, PrintedAnswer::Count(1..))) {
        Question::CHECK
    } else {
        Question::SOLVE
    }
}

/// Checks the output of a run whose input was `copies` copies of the key's puzzles.
pub(super) fn judge(
    question: Question,
    key: &AnswerKey<'_>,
    copies: usize,
    output: &[u8],
) -> Result<(), Disqualified> {
    let output = String::from_utf8_lossy(output);
    // Solvers have no common way to say "no solution". So for `solve`, only grids count as answers,
    // and one is expected for each puzzle that has a solution.
    let mut answers =
        (output.lines().filter_map(|line| answer(key.shape(), line))).filter(|answer| {
            question == Question::CHECK || matches!(answer, PrintedAnswer::Solution(_))
        });
    let asked: Vec<usize> = (0..key.len())
        .filter(|&index| question == Question::CHECK || key.solutions(index) > 0)
        .collect();
    let expected = asked.len() * copies;
    let (mut given, mut next) = (0, 0);
    for (&index, answer) in asked.iter().cycle().take(expected).zip(&mut answers) {
        let is_right = match answer {
            PrintedAnswer::Count(count) => count == key.solutions(index),
            PrintedAnswer::Solution(cells) => {
                key.puzzle(index).is_solved_by(&cells)
                    && (question == Question::SOLVE || key.solutions(index) == 1)
            }
        };
        if !is_right {
            let reason = format!("a wrong answer for line {}", key.line(index));
            return Err(Disqualified { reason, fault: Symptom::Wrong(index) });
        }
        (given, next) = (given + 1, (index + 1) % key.len());
    }
    given += answers.count();
    let miscounted = Symptom::Miscounted { unanswered: (given < expected).then_some(next) };
    let (reason, fault) = match (output.trim().is_empty(), given == expected) {
        (false, true) => return Ok(()),
        (false, false) => (format!("{given} answers where {expected} were expected"), miscounted),
        (true, true) => ("no output".into(), Symptom::Silent),
        (true, false) => ("no output".into(), miscounted),
    };
    Err(Disqualified { reason, fault })
}

/// The last full grid or status word on the line, or a count that stands alone.
fn answer(shape: Shape, line: &str) -> Option<PrintedAnswer> {
    let in_word = |word: &str| match word {
        "unsolvable" | "invalid" => Some(PrintedAnswer::Count(0)),
        "unique" => Some(PrintedAnswer::Count(1)),
        "multiple" => Some(PrintedAnswer::Count(2)),
        _ if word.len() == shape.cells() => {
            let cells = word.parse::<Grid>().ok()?.cells().to_vec();
            (!cells.contains(&0)).then_some(PrintedAnswer::Solution(cells))
        }
        _ => None,
    };
    let mut words = line.rsplit(|symbol: char| !symbol.is_ascii_alphanumeric());
    words.find_map(in_word).or_else(|| count(line).map(PrintedAnswer::Count))
}

fn count(line: &str) -> Option<u64> {
    // A 4x4 grid in digits would pass for a number.
    let digits = Some(line.trim().trim_end_matches('+')).filter(|digits| digits.len() < 16)?;
    digits.parse().ok().map(|count: u64| count.min(2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::Set;

    const SOLUTION: &str = "1234341221434321";

    /// Judges output for a unique puzzle, an unsolvable one, and one with many solutions.
    fn judged(output: &str) -> (Question, Result<(), String>) {
        let set = Set::from_lines("s", ".234341221434321\n12.....3..4...3.\n1...............");
        let output = output.replace('S', SOLUTION);
        let question = question_of(set.shape(), output.as_bytes());
        let key = AnswerKey::of(&set, 0, vec![1, 0, 2]);
        (question, judge(question, &key, 1, output.as_bytes()).map_err(|it| it.reason))
    }

    #[test]
    fn the_usual_ways_to_answer_are_understood() {
        for output in ["S\nunsolvable\nS", "3\n.234341221434321,S\n1000000000000000,S\nin 3 ms"] {
            assert_eq!(judged(output), (Question::SOLVE, Ok(())), "{output}");
        }
        for output in ["unique\r\nunsolvable\r\nmultiple", "1\n0\n50+", "S\ninvalid\nmultiple"] {
            assert_eq!(judged(output), (Question::CHECK, Ok(())), "{output}");
        }
        assert_eq!(question_of(Shape::CLASSIC, b"1\n"), Question::CHECK);
    }

    #[test]
    fn wrong_missing_and_extra_answers_disqualify() {
        let reason = |output| judged(output).1.unwrap_err();
        assert_eq!(reason("S\n1234234134124123"), "a wrong answer for line 3");
        assert_eq!(reason("unique\nunique\nmultiple"), "a wrong answer for line 2");
        assert_eq!(reason("unique\nunsolvable\nS"), "a wrong answer for line 3");
        assert_eq!(reason("S"), "1 answers where 2 were expected");
        assert_eq!(reason("S\nS\nS"), "3 answers where 2 were expected");
        assert_eq!(reason("\n"), "no output");
    }
}
