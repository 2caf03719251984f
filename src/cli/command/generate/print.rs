//! How generated puzzles are written.

use crate::format::{Alphabet, Format};
use crate::job::generate::Generated;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Style {
    /// The puzzle alone, with dots for blanks
    #[default]
    Line,
    /// The puzzle, a comma, and its solution
    Pair,
    /// As pair, under the header `puzzle,solution`
    Csv,
    /// A JSON object a line, with the keys `puzzle` and `solution`
    Jsonl,
}

impl Style {
    pub fn header(self) -> &'static [u8] {
        if self == Style::Csv { b"puzzle,solution\n" } else { b"" }
    }

    /// The pipeline's format that has the same lines, for resuming.
    pub fn counted_as(self) -> Format {
        if self == Style::Csv { Format::Csv } else { Format::Line }
    }

    pub fn print(self, generated: &Generated, alphabet: &Alphabet, out: &mut Vec<u8>) {
        let (before, between, after) = match self {
            Style::Line => ("", None, "\n"),
            Style::Pair | Style::Csv => ("", Some(","), "\n"),
            Style::Jsonl => ("{\"puzzle\":\"", Some("\",\"solution\":\""), "\"}\n"),
        };
        out.extend_from_slice(before.as_bytes());
        alphabet.encode(&generated.puzzle, out);
        if let Some(between) = between {
            out.extend_from_slice(between.as_bytes());
            alphabet.encode(&generated.solution, out);
        }
        out.extend_from_slice(after.as_bytes());
    }
}
