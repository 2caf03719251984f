//! An explanation as JSON. Rows, columns and digits count from 1.

use serde::Serialize;

use super::story::{Scene, Story};
use crate::job::rate::Rating;
use crate::logic::{Board, Candidate, Candidates, Cell, Effect};

/// A row, a column and a digit.
type Triple = [usize; 3];

/// What `--format jsonl` prints. Keys may be added, but none may change.
#[derive(Serialize)]
struct Explanation<'a> {
    line: u64,
    puzzle: Option<&'a str>,
    status: &'static str,
    solution: Option<String>,
    score: Option<f64>,
    level: Option<&'static str>,
    technique: Option<&'static str>,
    scale: u32,
    steps: Vec<Step<'a>>,
}

#[derive(Serialize)]
struct Step<'a> {
    technique: &'static str,
    score: f64,
    text: String,
    details: &'a [String],
    cells: Vec<[usize; 2]>,
    placements: Vec<Triple>,
    eliminations: Vec<Triple>,
}

/// What the page needs besides. This is private between the command and its page.
#[derive(Serialize)]
struct Illustrated<'a> {
    place: &'a str,
    ending: String,
    givens: Vec<Triple>,
    candidates: Vec<Triple>,
    pictures: Vec<Picture>,
    #[serde(flatten)]
    explanation: Explanation<'a>,
}

#[derive(Serialize)]
struct Picture {
    primary: Vec<Triple>,
    secondary: Vec<Triple>,
    /// From, to, and whether the link is strong.
    links: Vec<(Triple, Triple, bool)>,
}

pub(super) fn line(story: &Story<'_>) -> String {
    to_string(&explanation(story)) + "\n"
}

pub(super) fn with_pictures(story: &Story<'_>) -> String {
    let start = story.boards.as_ref().map(|[start, _]| start);
    let of_start = |part: fn(&Board) -> &Candidates| start.map(part).map_or(vec![], triples);
    to_string(&Illustrated {
        place: &story.case.place,
        ending: story.ending(),
        givens: of_start(Board::placed),
        candidates: of_start(Board::candidates),
        pictures: story.scenes.iter().map(picture).collect(),
        explanation: explanation(story),
    })
}

fn explanation<'a>(story: &'a Story<'_>) -> Explanation<'a> {
    let end = story.boards.as_ref().map(|[_, end]| end);
    let digits = |board: &Board| board.values().map(|digit| char::from(b'0' + digit));
    let rating = story.rating.as_ref();
    Explanation {
        line: story.case.line,
        puzzle: story.case.typed.as_deref(),
        status: story.status.word(),
        solution: end.filter(|end| end.is_solved()).map(digits).map(String::from_iter),
        score: rating.map(Rating::score),
        level: rating.map(|rating| rating.level().name()),
        technique: rating.map(Rating::technique),
        scale: Rating::SCALE,
        steps: story.scenes.iter().map(step).collect(),
    }
}

fn step(scene: &Scene) -> Step<'_> {
    let (placements, eliminations) = match &scene.step.effect {
        Effect::Place(placed) => (triples(placed), vec![]),
        Effect::Remove(removed) => (vec![], triples(removed)),
    };
    Step {
        technique: scene.step.technique.name(),
        score: scene.step.score().into(),
        text: scene.sentence(),
        details: &scene.reason.details,
        cells: scene.reason.cells.iter().map(coordinates).collect(),
        placements,
        eliminations,
    }
}

fn picture(Scene { reason, .. }: &Scene) -> Picture {
    Picture {
        primary: triples(&reason.primary),
        secondary: triples(&reason.secondary),
        links: reason.links.iter().map(|it| (triple(it.from), triple(it.to), it.strong)).collect(),
    }
}

fn triples(set: &Candidates) -> Vec<Triple> {
    let mut triples: Vec<_> = set.iter().map(triple).collect();
    triples.sort_unstable();
    triples
}

fn triple(Candidate { cell, digit }: Candidate) -> Triple {
    let [row, column] = coordinates(cell);
    [row, column, digit.value().into()]
}

fn coordinates(cell: Cell) -> [usize; 2] {
    [cell.row() + 1, cell.column() + 1]
}

fn to_string(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these structures are all valid JSON")
}
