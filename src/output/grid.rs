//! The formats that draw a grid over several lines.

use super::{Answer, Value, text};
use crate::grid::{Puzzle, Shape};
use crate::input::Alphabet;

const GAP: &[u8] = b"    ";

/// A drawing of one or two empty grids, side by side. To draw a grid, its symbols are written into
/// a copy.
pub(super) struct Frame {
    shape: Shape,
    grids: usize,
    text: Vec<u8>,
    /// Where each cell of the left grid stands.
    places: Vec<u16>,
    /// The width of one grid.
    width: usize,
}

impl Frame {
    fn new(shape: Shape, grids: usize) -> Frame {
        let (height, width) = (shape.box_height(), shape.box_width());
        let rule = format!("+{}", "-".repeat(2 * width + 1)).repeat(height) + "+";
        let row = format!("|{} ", " .".repeat(width)).repeat(height) + "|";
        let line = |line: &str| [vec![line.as_bytes(); grids].join(GAP), vec![b'\n']].concat();
        let mut text = line(&rule);
        let mut places = Vec::new();
        for number in 1..=shape.side() {
            places.extend(row.match_indices('.').map(|(place, _)| (text.len() + place) as u16));
            text.extend(line(&row));
            if number % height == 0 {
                text.extend(line(&rule));
            }
        }
        text.push(b'\n');
        Frame { shape, grids, text, places, width: rule.len() }
    }

    /// The frame for so many grids of a shape. `kept` saves making it again for each record.
    fn of(shape: Shape, grids: usize, kept: &mut Vec<Frame>) -> &Frame {
        let found = kept.iter().position(|it| (it.shape, it.grids) == (shape, grids));
        let index = found.unwrap_or_else(|| {
            kept.push(Frame::new(shape, grids));
            kept.len() - 1
        });
        &kept[index]
    }

    fn draw(&self, grids: &[&[u8]], alphabet: &Alphabet, out: &mut Vec<u8>) {
        let start = out.len();
        out.extend_from_slice(&self.text);
        for (index, cells) in grids.iter().enumerate() {
            let drawing = &mut out[start + index * (self.width + GAP.len())..];
            for (&place, &digit) in self.places.iter().zip(*cells) {
                drawing[usize::from(place)] = alphabet.symbol(digit);
            }
        }
    }
}

/// The puzzle and, beside it, the answer if there is one to show.
pub(super) fn drawn(
    Puzzle { shape, givens, .. }: Puzzle<'_>,
    answer: Option<Answer<'_>>,
    alphabet: &Alphabet,
    frames: &mut Vec<Frame>,
    out: &mut Vec<u8>,
) {
    if let Some(Answer { value: Value::Grid(cells), .. }) = answer {
        return Frame::of(shape, 2, frames).draw(&[givens, cells], alphabet, out);
    }
    let (frame, start) = (Frame::of(shape, 1, frames), out.len());
    frame.draw(&[givens], alphabet, out);
    if let Some(answer) = answer {
        // The words go at the end of the first line.
        let end = out.len();
        out.extend_from_slice(GAP);
        text::answer(answer, alphabet, out);
        let added = out.len() - end;
        out[start + frame.width..].rotate_right(added);
    }
}
