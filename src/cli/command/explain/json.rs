//! An explanation as JSON. Rows, columns and digits count from 1.

use serde::Serialize;

use super::record::ExplainedRecord;
use crate::logic::{Board, Candidates, Cell};
use crate::ops::explain::{ExplainedStep, Step, triple, triples};
use crate::ops::rate::Rating;
use crate::output::puzzle_as_typed;

/// A row, a column and a digit.
type Triple = [u8; 3];

/// What `--format jsonl` prints. Keys may be added, but none may change.
#[derive(Serialize)]
struct RecordJson<'a> {
    line: u64,
    puzzle: Option<String>,
    status: &'static str,
    solution: Option<String>,
    score: Option<f64>,
    level: Option<&'static str>,
    technique: Option<&'static str>,
    scale: u32,
    steps: Vec<StepJson<'a>>,
}

#[derive(Serialize)]
struct StepJson<'a> {
    technique: &'static str,
    score: f64,
    text: String,
    details: &'a [String],
    cells: Vec<[usize; 2]>,
    placements: Vec<Triple>,
    eliminations: Vec<Triple>,
}

/// A record's JSON with the extra fields that the page of `--html` draws from. Only that page reads
/// it, so it may change.
#[derive(Serialize)]
struct Illustrated<'a> {
    place: String,
    ending: String,
    givens: Vec<Triple>,
    candidates: Vec<Triple>,
    pictures: Vec<Picture>,
    #[serde(flatten)]
    explanation: RecordJson<'a>,
}

#[derive(Serialize)]
struct Picture {
    primary: Vec<Triple>,
    secondary: Vec<Triple>,
    /// From, to, and whether the link is strong.
    links: Vec<(Triple, Triple, bool)>,
}

pub(super) fn line(of: &ExplainedRecord<'_>) -> String {
    to_string(&explanation(of)) + "\n"
}

pub(super) fn with_pictures(of: &ExplainedRecord<'_>) -> String {
    let start = of.explanation.map(|it| &it.start);
    let of_start = |part: fn(&Board) -> &Candidates| start.map(part).map_or(vec![], triples);
    to_string(&Illustrated {
        place: of.record.place(),
        ending: of.ending(),
        givens: of_start(Board::placed),
        candidates: of_start(Board::candidates),
        pictures: of.steps().iter().map(picture).collect(),
        explanation: explanation(of),
    })
}

fn explanation<'a>(of: &'a ExplainedRecord<'_>) -> RecordJson<'a> {
    let end = of.explanation.map(|it| &it.end);
    let digits = |board: &Board| board.values().map(|digit| of.record.symbol(digit));
    let rating = of.explanation.and_then(|it| it.rating.as_ref());
    RecordJson {
        line: of.record.line(),
        puzzle: of.record.slot().ok().map(|_| puzzle_as_typed(of.record)),
        status: of.verdict.word(),
        solution: end.filter(|end| end.is_solved()).map(digits).map(String::from_iter),
        score: rating.map(Rating::score),
        level: rating.map(|rating| rating.level().name()),
        technique: rating.map(Rating::technique),
        scale: Rating::SCALE,
        steps: of.steps().iter().map(step).collect(),
    }
}

fn step(explained: &ExplainedStep) -> StepJson<'_> {
    let Step { technique, placements, eliminations, text } = explained.to_step();
    StepJson {
        technique,
        score: explained.step.score().into(),
        text,
        details: &explained.reason.details,
        cells: explained.reason.cells.iter().map(coordinates).collect(),
        placements,
        eliminations,
    }
}

fn picture(ExplainedStep { reason, .. }: &ExplainedStep) -> Picture {
    Picture {
        primary: triples(&reason.primary),
        secondary: triples(&reason.secondary),
        links: reason.links.iter().map(|it| (triple(it.from), triple(it.to), it.strong)).collect(),
    }
}

fn coordinates(cell: Cell) -> [usize; 2] {
    [cell.row() + 1, cell.column() + 1]
}

fn to_string(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these structures are all valid JSON")
}
