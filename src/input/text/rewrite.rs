//! Writing a record again: unchanged, or with every grid in it moved by one transform.

use std::borrow::Cow;
use std::ops::Range;

use super::Dialect;
use super::layout::{Layout, csv, json};
use super::line::{position, split_ending};
use crate::grid::symmetry::Transform;
use crate::grid::text::{self, Alphabet, Marked, Spelling, write_marks};
use crate::grid::{Puzzle, Shape};
use crate::input::Role;

/// Below this many cells, a number or an id can read as a grid by chance.
const UNMISTAKABLE: usize = 36;

/// How the fields of a record are set apart, which says how to add one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldSyntax {
    Delimited(u8),
    Words(u8),
    Json,
    /// The record is a drawing or markup.
    None,
}

impl Dialect {
    #[inline]
    pub fn syntax(&self) -> FieldSyntax {
        match &self.layout {
            _ if self.alternates => FieldSyntax::None,
            Layout::Csv(csv) => FieldSyntax::Delimited(csv.delimiter),
            Layout::Lines(lines) => FieldSyntax::Words(lines.separator),
            Layout::JsonLines(_) | Layout::Json(_) => FieldSyntax::Json,
            Layout::Blocks(_) | Layout::Numbers | Layout::Xml(_) => FieldSyntax::None,
        }
    }

    /// A record as it stands, except that one from a JSON document is put on one line.
    #[inline(always)]
    pub fn on_one_line<'a>(&self, record: &'a [u8]) -> Cow<'a, [u8]> {
        if matches!(self.layout, Layout::Json(_)) && record.contains(&self.newline) {
            let lines = record.split(|&byte| byte == self.newline).map(<[u8]>::trim_ascii);
            lines.collect::<Vec<_>>().join(&b' ').into()
        } else {
            record.into()
        }
    }

    /// Appends a record unchanged.
    pub fn copy(&self, record: &[u8], out: &mut Vec<u8>) {
        let text = self.on_one_line(record);
        let (content, ending) = split_ending(&text);
        out.extend_from_slice(content);
        end_line(ending, out);
        if matches!(self.layout, Layout::Blocks(_)) {
            end_line(ending, out);
        }
    }

    /// Appends a record with its grids moved. Each is written as the one that it replaces, and the
    /// text around them stays. Blocks come out bare.
    pub fn rewrite(&self, record: &[u8], moved: Moved<'_>, out: &mut Vec<u8>) {
        let (image, shape) = (moved.image, moved.image.shape);
        match self.layout {
            Layout::Blocks(_) if image.marks.is_some() => {
                write_marks(image, out);
                out.push(b'\n');
            }
            Layout::Blocks(_) => {
                let mut grids = vec![image.givens];
                let (stored, room) = (&mut image.givens.to_vec(), &mut [0; size_of::<Cells>()]);
                if self.alternates
                    && self.read_answer(record, stored).is_ok()
                    && stored.iter().all(|&it| usize::from(it) <= shape.side())
                {
                    grids.extend(moved.grid(stored, Some(Role::Stored), room));
                }
                for grid in grids {
                    for row in grid.chunks(shape.side()) {
                        self.alphabet.encode(row, out);
                        out.push(b'\n');
                    }
                    out.push(b'\n');
                }
            }
            Layout::Numbers => {
                let (side, height, width) = (shape.side(), shape.box_height(), shape.box_width());
                out.extend_from_slice(format!("{side} {height} {width}\n").as_bytes());
                write_integers(image, out);
            }
            _ => {
                let text = self.on_one_line(record);
                let (content, ending) = split_ending(&text);
                self.rewrite_fields(content, moved, out);
                end_line(ending, out);
            }
        }
    }

    fn rewrite_fields(&self, record: &[u8], moved: Moved<'_>, out: &mut Vec<u8>) {
        let mut copied = 0;
        for (place, role) in self.long_fields(record, moved.image.givens.len()) {
            // A grid with a column for each cell overlaps its fields.
            if place.start < copied {
                continue;
            }
            out.extend_from_slice(&record[copied..place.start]);
            let field = &record[place.clone()];
            match role {
                Some(Role::Puzzle) => encode_like(field, moved.image, &self.alphabet, out),
                _ => moved.write(field, &self.unescape(field), role, &self.alphabet, out),
            }
            copied = place.end;
        }
        out.extend_from_slice(&record[copied..]);
    }

    /// In order, the fields that have a role, and the others that have room for so many `cells`.
    fn long_fields(&self, record: &[u8], cells: usize) -> Vec<(Range<usize>, Option<Role>)> {
        let mut places = Vec::new();
        let mut rest = record.len();
        for role in [Role::Puzzle, Role::Stored, Role::Solution] {
            if let Ok(field) = self.field(record, role) {
                places.push((position(record, field), Some(role)));
                rest = rest.saturating_sub(field.len());
            }
            if rest < cells {
                break;
            }
        }
        if rest >= cells {
            let fields: Vec<_> = match self.syntax() {
                FieldSyntax::Delimited(delimiter) => csv::fields(record, delimiter).collect(),
                FieldSyntax::Json => {
                    json::fields(record).into_iter().map(|it| json::content(it.1)).collect()
                }
                FieldSyntax::Words(_) | FieldSyntax::None => runs(record, &self.alphabet).collect(),
            };
            let is_free = |place: &Range<usize>| {
                places.iter().all(|(it, _)| place.end <= it.start || it.end <= place.start)
            };
            let long = fields.into_iter().filter(|field| field.len() >= cells);
            let others: Vec<_> = long.map(|it| position(record, it)).filter(is_free).collect();
            places.extend(others.into_iter().map(|place| (place, None)));
        }
        places.sort_by_key(|(place, _)| place.start);
        places
    }

    fn unescape<'a>(&self, field: &'a [u8]) -> Cow<'a, [u8]> {
        match self.syntax() {
            FieldSyntax::Delimited(_) => csv::unescape(field),
            FieldSyntax::Json => json::unescape(field),
            FieldSyntax::Words(_) | FieldSyntax::None => field.into(),
        }
    }
}

/// A record's puzzle, a transform, and what it makes of that puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Moved<'a> {
    pub puzzle: Puzzle<'a>,
    pub transform: &'a Transform,
    pub image: Puzzle<'a>,
}

/// Room for the cells of any grid.
pub(crate) type Cells = [u8; Shape::MAX_SIDE * Shape::MAX_SIDE];

impl Moved<'_> {
    /// The image of another grid of the record, unless it is likely no grid at all. One that has a
    /// `role` is known to be a grid.
    pub fn grid<'b>(
        self,
        cells: &[u8],
        role: Option<Role>,
        room: &'b mut Cells,
    ) -> Option<&'b [u8]> {
        let image = &mut room[..cells.len()];
        let ones = cells.iter().filter(|&&digit| digit == 1).count();
        // A mask marks cells with 0 and 1, which are no digits to relabel.
        if ones > self.puzzle.shape.side() && cells.iter().all(|&digit| digit <= 1) {
            self.transform.places(cells, image);
            return Some(image);
        }
        let keeps = |(&given, &digit): (&u8, &u8)| given == 0 || given == digit;
        let is_grid = role.is_some()
            || cells.len() >= UNMISTAKABLE
            || !cells.contains(&0)
            || self.puzzle.givens.iter().zip(cells).all(keeps);
        self.transform.cells(cells, image);
        is_grid.then_some(image)
    }

    /// Appends a field with any grid in it moved. `text` is the field without its escapes.
    pub fn write(
        self,
        field: &[u8],
        text: &[u8],
        role: Option<Role>,
        alphabet: &Alphabet,
        out: &mut Vec<u8>,
    ) {
        let (shape, room) = (self.puzzle.shape, &mut [0; size_of::<Cells>()]);
        let cells = &mut [0; size_of::<Cells>()][..shape.cells()];
        if alphabet.try_decode(field, cells) {
            return match self.grid(cells, role, room) {
                Some(image) => encode_like(field, Puzzle::new(shape, image), alphabet, out),
                None => out.extend_from_slice(field),
            };
        }
        let mut copied = 0;
        for run in runs(field, alphabet) {
            // A sentence may put a full stop or stars of emphasis right beside its grid.
            let is_blank = |symbol: &&u8| alphabet.digit(**symbol) == Some(0);
            let bare = &run[run.iter().take_while(is_blank).count()..];
            let bare = &bare[..bare.len() - bare.iter().rev().take_while(is_blank).count()];
            let choices = [run, run.strip_suffix(b".").unwrap_or(run), bare];
            if let Some(symbols) = choices.into_iter().find(|it| alphabet.try_decode(it, cells))
                && let Some(image) = self.grid(cells, role, room)
            {
                let place = position(field, symbols);
                out.extend_from_slice(&field[copied..place.start]);
                encode_like(symbols, Puzzle::new(shape, image), alphabet, out);
                copied = place.end;
            }
        }
        if copied == 0 {
            if text::read(text, alphabet, cells).is_ok() {
                if let Some(image) = self.grid(cells, role, room) {
                    return encode_like(field, Puzzle::new(shape, image), alphabet, out);
                }
            } else if let Some(Ok(marked)) = Marked::read(text, alphabet)
                && let Some(marks) = marked.puzzle().marks.filter(|_| shape == Shape::CLASSIC)
            {
                let mut image = marks.to_vec();
                self.transform.marks(marks, &mut image);
                self.transform.cells(marked.puzzle().givens, cells);
                return write_marks(Puzzle { shape, givens: cells, marks: Some(&image) }, out);
            }
        }
        out.extend_from_slice(&field[copied..]);
    }
}

/// The stretches of `text` that hold only symbols and blanks, and enough of them for a grid.
fn runs<'a>(text: &'a [u8], alphabet: &Alphabet) -> impl Iterator<Item = &'a [u8]> {
    let runs = text.split(|&byte| alphabet.digit(byte).is_none());
    runs.filter(|run| run.len() >= alphabet.side().pow(2))
}

pub(crate) fn end_line(ending: &[u8], out: &mut Vec<u8>) {
    out.extend_from_slice(if ending.is_empty() { b"\n" } else { ending });
}

/// Appends N rows of N integers.
pub(crate) fn write_integers(grid: Puzzle<'_>, out: &mut Vec<u8>) {
    for row in grid.givens.chunks(grid.shape.side()) {
        for &digit in row {
            if digit >= 10 {
                out.push(b'0' + digit / 10);
            }
            out.extend_from_slice(&[b'0' + digit % 10, b' ']);
        }
        out.pop();
        out.push(b'\n');
    }
}

/// Appends a grid, with the brackets, the separator and the blank that the field `model` has.
pub(crate) fn encode_like(model: &[u8], grid: Puzzle<'_>, alphabet: &Alphabet, out: &mut Vec<u8>) {
    let blank_in =
        |symbols: &[u8]| symbols.iter().copied().find(|&it| alphabet.digit(it) == Some(0));
    if grid.marks.is_some() {
        return write_marks(grid, out);
    } else if model.len() == grid.givens.len() && !model.contains(&b',') {
        let (blank, start) = (blank_in(model).unwrap_or(b'.'), out.len());
        alphabet.encode(grid.givens, out);
        return out[start..].iter_mut().for_each(|it| *it = if *it == b'.' { blank } else { *it });
    }
    let typed = Spelling::of(model, alphabet).ok();
    let blank = blank_in(typed.as_ref().map_or(model, |it| &it.symbols)).unwrap_or(b'.');
    let is_list = model.starts_with(b"[");
    let is_numeric = is_list || typed.is_some_and(|it| it.is_numeric);
    let cell = |&digit: &u8| match digit {
        _ if is_numeric => digit.to_string(),
        0 => char::from(blank).into(),
        _ => char::from(alphabet.symbol(digit)).into(),
    };
    let separator =
        [",", ";", "\t", "|", " "].into_iter().find(|it| model.contains(&it.as_bytes()[0]));
    let separator = separator.unwrap_or(if is_numeric { " " } else { "" });
    let join = |cells: &[u8]| cells.iter().map(cell).collect::<Vec<_>>().join(separator);
    let text = if is_list && model[1..].trim_ascii_start().starts_with(b"[") {
        let rows: Vec<_> = grid.givens.chunks(grid.shape.side()).map(join).collect();
        format!("[[{}]]", rows.join(&format!("]{separator}[")))
    } else if is_list {
        format!("[{}]", join(grid.givens))
    } else {
        join(grid.givens)
    };
    out.extend_from_slice(text.as_bytes());
}
