//! Which column holds the puzzle and which its answer, in a table of any format.
//!
//! A name beats content. With no name, the puzzle is the grid that has blanks, and a full grid is
//! the puzzle only when nothing else could be.

use super::hints::{Column, DetectError, Hints};
use super::recognizer::{Recognizer, most_common};
use super::rules::gives_rules;
use super::text::excerpt;
use crate::grid::text::MARKS;

/// The most columns or keys that a record may have.
pub(crate) const MAX_COLUMNS: usize = 2000;

pub(super) fn check_width(columns: usize) -> Result<(), DetectError> {
    if columns > MAX_COLUMNS { Err(DetectError::TooWide) } else { Ok(()) }
}

/// What a column is used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Puzzle,
    /// The answer that is stored beside the puzzle.
    Stored,
    /// Text that the command asked for.
    Label,
    /// Another grid that may be a solution, to compare the stored answer with.
    Solution,
}

impl Role {
    pub const ALL: [Role; 4] = [Role::Puzzle, Role::Stored, Role::Label, Role::Solution];

    /// The usual names of such a column, in order of preference.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Role::Puzzle => &["puzzle", "quizzes", "question", "puzzles", "quiz", "questions"],
            Role::Stored => &["solution", "solutions", "answer", "answers"],
            Role::Label | Role::Solution => &[],
        }
    }

    pub fn has_name(self, name: &str) -> bool {
        self.names().iter().any(|usual| is_called(name, usual))
    }

    /// The column that the user chose for it.
    pub fn chosen(self, hints: &Hints) -> Option<&Column> {
        [&hints.column, &hints.answer_column, &hints.label_column, &None][self as usize].as_ref()
    }
}

/// Whether a column is called `wanted`, in any case. The key of a nested object, such as
/// `game.puzzle`, also goes by its last part.
pub(super) fn is_called(name: &str, wanted: &str) -> bool {
    let last = name.rsplit('.').next().unwrap_or(name);
    name.eq_ignore_ascii_case(wanted) || last.eq_ignore_ascii_case(wanted)
}

/// The columns that are used, counted from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Columns {
    /// The names of all columns, if they have any.
    pub names: Vec<String>,
    pub puzzle: usize,
    pub stored: Option<usize>,
    pub label: Option<usize>,
    pub solution: Option<usize>,
    /// The other columns that hold grids.
    pub unused: Vec<usize>,
}

/// What the sampled values of a column are.
#[derive(Clone, Copy, Default)]
struct ColumnTally {
    with_blanks: usize,
    /// Grids of candidates, which often stand beside the puzzle that they come from.
    candidates: usize,
    full: usize,
    damaged: usize,
}

impl Columns {
    /// Chooses by the `names` of the columns, which may be none, and by the text of some `rows`.
    /// Gives `None` if no column could be the puzzle.
    pub fn choose(
        names: Vec<String>,
        rows: &[Vec<impl AsRef<[u8]>>],
        recognizer: &Recognizer<'_>,
    ) -> Result<Option<Columns>, DetectError> {
        let mut columns = Columns { names, ..Columns::default() };
        if recognizer.hints.column.is_none() {
            columns.check_rules(rows)?;
        }
        let tallies = tally(rows, columns.names.len(), recognizer);
        let [puzzle, stored, label, _] =
            Role::ALL.map(|role| columns.find(role.chosen(recognizer.hints)));
        let (puzzle, stored, label) = (puzzle?, stored?, label?);
        if let Some(beyond) = stored.max(label).filter(|&column| column >= tallies.len()) {
            return Err(DetectError::NoSuchNumber(beyond + 1));
        }
        let puzzle = match puzzle {
            Some(_) => puzzle,
            None => columns.find_puzzle(&tallies, stored)?,
        };
        let Some(puzzle) = puzzle else { return Ok(None) };
        if stored == Some(puzzle) {
            return Err(DetectError::SameColumn(columns.describe(puzzle)));
        }
        let has_grids =
            |it: &usize| tallies[*it].with_blanks + tallies[*it].full + tallies[*it].damaged > 0;
        columns.unused = (0..tallies.len()).filter(|&it| it != puzzle).filter(has_grids).collect();
        let is_readable = |it: &usize| tallies[*it].with_blanks + tallies[*it].full > 0;
        let stored = stored
            .or_else(|| columns.named(Role::Stored).find(|&column| column != puzzle))
            .or_else(|| columns.unused.iter().copied().find(is_readable))
            .or(columns.unused.first().copied());
        columns.unused.retain(|&column| Some(column) != stored);
        let solution =
            (columns.named(Role::Stored).find(|it| columns.unused.binary_search(it).is_ok()))
                .or_else(|| columns.unused.iter().copied().find(|&it| tallies[it].full > 0));
        Ok(Some(Columns { puzzle, stored, label, solution, ..columns }))
    }

    pub fn of(&self, role: Role) -> Option<usize> {
        [Some(self.puzzle), self.stored, self.label, self.solution][role as usize]
    }

    /// A column's name, or else its number, safe to print.
    pub fn describe(&self, column: usize) -> String {
        match self.names.get(column).filter(|name| !name.is_empty()) {
            Some(name) => excerpt(name.as_bytes()),
            None => (column + 1).to_string(),
        }
    }

    /// Fails if a column gives the rules of a variant.
    fn check_rules(&self, rows: &[Vec<impl AsRef<[u8]>>]) -> Result<(), DetectError> {
        for (column, name) in self.names.iter().map(String::as_bytes).enumerate() {
            let mut values = rows.iter().filter_map(|row| row.get(column));
            if values.any(|value| gives_rules(name, value.as_ref())) {
                return Err(DetectError::Rules(self.describe(column)));
            }
        }
        Ok(())
    }

    fn find(&self, column: Option<&Column>) -> Result<Option<usize>, DetectError> {
        let name = match column {
            Some(Column::Name(name)) => name,
            Some(Column::Index(index)) => return Ok(Some(*index)),
            None => return Ok(None),
        };
        let find = |is_meant: &dyn Fn(&str) -> bool| self.names.iter().position(|it| is_meant(it));
        let found = find(&|it| it == name)
            .or_else(|| find(&|it| it.eq_ignore_ascii_case(name)))
            .or_else(|| find(&|it| is_called(it, name)));
        let found = found.ok_or_else(|| DetectError::NoColumn(name.clone()))?;
        self.only_one_called(found).map(Some)
    }

    /// The columns that have the usual names of a role, the best first.
    fn named(&self, role: Role) -> impl Iterator<Item = usize> {
        let called = move |wanted: &str| {
            let mut found: Vec<_> =
                (0..self.names.len()).filter(|&it| is_called(&self.names[it], wanted)).collect();
            found.sort_by_key(|&column| self.names[column].len());
            found
        };
        role.names().iter().copied().flat_map(called)
    }

    fn only_one_called(&self, column: usize) -> Result<usize, DetectError> {
        let is_same = |other: &usize| self.names[*other].eq_ignore_ascii_case(&self.names[column]);
        match (column + 1..self.names.len()).find(is_same) {
            Some(other) => {
                Err(DetectError::Columns((column + 1).to_string(), (other + 1).to_string()))
            }
            None => Ok(column),
        }
    }

    fn find_puzzle(
        &self,
        tallies: &[ColumnTally],
        stored: Option<usize>,
    ) -> Result<Option<usize>, DetectError> {
        let named: Vec<_> = self.named(Role::Puzzle).collect();
        let readable = named.iter().find(|&&column| tallies[column].with_blanks > 0);
        if let Some(&column) = readable.or(named.first()) {
            return self.only_one_called(column).map(Some);
        }
        let is_answer = |column: &usize| {
            let parts = self.names.get(*column).into_iter().flat_map(|name| name.split('.'));
            Some(*column) == stored || parts.into_iter().any(|part| Role::Stored.has_name(part))
        };
        let (answers, others): (Vec<_>, Vec<_>) = (0..tallies.len()).partition(is_answer);
        // A stray value makes no column of puzzles, so each needs half as many as the best has.
        let best = |count: &dyn Fn(ColumnTally) -> usize, rival: usize| {
            let most = others.iter().map(|&it| count(tallies[it])).max().unwrap_or(0);
            let is_near = |it: &usize| 2 * count(tallies[*it]) > most && 2 * most >= rival;
            (others.iter().copied().filter(is_near).collect::<Vec<_>>(), most)
        };
        let (damaged, rival) = best(&|it| if it.damaged > it.full { it.damaged } else { 0 }, 0);
        let (with_blanks, _) = best(&|it| it.with_blanks, rival);
        // With no names, a second grid with blanks is an answer, as `--format pair` writes it.
        if with_blanks.len() > if self.names.is_empty() { 2 } else { 1 } {
            return Err(DetectError::Columns(
                self.describe(with_blanks[0]),
                self.describe(with_blanks[1]),
            ));
        }
        let found =
            [with_blanks, best(&|it| it.candidates, rival).0, damaged, best(&|it| it.full, 0).0]
                .concat()
                .first()
                .copied();
        match answers.iter().find(|&&it| tallies[it].with_blanks + tallies[it].full > 0) {
            Some(&column) if found.is_none() => {
                Err(DetectError::OnlyAnswers(self.describe(column)))
            }
            _ => Ok(found),
        }
    }
}

fn tally(
    rows: &[Vec<impl AsRef<[u8]>>],
    width: usize,
    recognizer: &Recognizer<'_>,
) -> Vec<ColumnTally> {
    let recognize =
        |row: &Vec<_>| row.iter().map(|it| recognizer.grid(AsRef::as_ref(it))).collect();
    let grids: Vec<Vec<_>> = rows.iter().map(recognize).collect();
    // A smaller grid beside a larger one is a hash or a date.
    let largest = grids.iter().filter_map(|row| row.iter().flatten().map(|grid| grid.side).max());
    let side = most_common(largest).unwrap_or(recognizer.usual_side());
    let mut tallies =
        vec![ColumnTally::default(); rows.iter().map(Vec::len).fold(width, usize::max)];
    for (row, grids) in rows.iter().zip(grids) {
        for ((value, grid), tally) in row.iter().zip(grids).zip(&mut tallies) {
            match grid.filter(|grid| grid.side == side) {
                Some(grid) if grid.has_marks && value.as_ref().len() != MARKS => {
                    tally.candidates += 1
                }
                Some(grid) if grid.has_blanks => tally.with_blanks += 1,
                Some(_) => tally.full += 1,
                None => tally.damaged += usize::from(recognizer.is_damaged(value.as_ref(), side)),
            }
        }
    }
    tallies
}

#[cfg(test)]
mod tests {
    use super::*;

    const OPEN: &str = "1.....2..3.....4";
    const FULL: &str = "1243342143122134";

    fn choose(names: &str, row: &[&str]) -> Result<Option<(usize, Option<usize>)>, DetectError> {
        let names = names.split_whitespace().map(String::from).collect();
        let columns =
            Columns::choose(names, &[row.to_vec()], &Recognizer::new(&Hints::default())?)?;
        Ok(columns.map(|it| (it.puzzle, it.stored)))
    }

    #[test]
    fn a_name_beats_content() {
        assert_eq!(choose("grid Puzzle", &[OPEN, "7"]), Ok(Some((1, Some(0)))));
        assert_eq!(choose("answer grid", &[OPEN, FULL]), Ok(Some((1, Some(0)))));
        assert_eq!(
            choose("id solution", &["7", FULL]),
            Err(DetectError::OnlyAnswers("solution".into()))
        );
    }

    #[test]
    fn candidates_are_the_puzzle_only_without_a_plain_one() {
        let (open, full, candidates) = (".".repeat(81), "1".repeat(81), "12 ".repeat(81));
        assert_eq!(choose("a b", &[&candidates, &open]), Ok(Some((1, None))));
        assert_eq!(choose("a b", &[&full, &candidates]), Ok(Some((1, Some(0)))));
    }

    #[test]
    fn a_full_grid_is_the_puzzle_only_when_nothing_else_could_be() {
        for puzzle in [OPEN, &OPEN[1..], "1.00000E+15", &OPEN.replace('.', "o")] {
            assert_eq!(choose("", &[FULL, "7", puzzle]), Ok(Some((2, Some(0)))), "{puzzle}");
        }
        assert_eq!(choose("a b", &["7", FULL]), Ok(Some((1, None))));
        assert_eq!(choose("a b", &["7", "none"]), Ok(None));
    }
}
