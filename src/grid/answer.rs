//! Finding the answer in a text such as a model's reply.
//!
//! The text is cut into ever smaller parts, and the last part that reads as a grid is the answer.
//! How a grid may be written is left to [`text::read`].

use std::ops::Range;

use super::text::{self, Alphabet, Line, ParseError};

/// Stands in an answer for a number that is no digit of the grid.
const NO_DIGIT: u8 = u8::MAX;

/// Fills `cells` from the last grid outside any `<think>` block, wherever it stands in a line.
/// If there is none, the error says why the text as a whole is no grid.
///
/// A bare list of numbers may leave cells above the highest digit, so the result is only for judging.
#[inline]
pub(crate) fn read_answer(
    text: &[u8],
    alphabet: &Alphabet,
    cells: &mut [u8],
) -> Result<(), ParseError> {
    if alphabet.try_decode(text, cells) { Ok(()) } else { read_reply(text, alphabet, cells) }
}

fn read_reply(text: &[u8], alphabet: &Alphabet, cells: &mut [u8]) -> Result<(), ParseError> {
    let reply = without_thoughts(&String::from_utf8_lossy(text));
    let numbers = bare_numbers(&reply, alphabet.side()).filter(|it| it.len() == cells.len());
    if numbers.is_none() && find_last(&without_markup(&reply), Cut::ALL, alphabet, cells) {
        return Ok(());
    }
    text::read(reply.as_bytes(), alphabet, cells)
        .or_else(|error| numbers.map(|numbers| cells.copy_from_slice(&numbers)).ok_or(error))
}

/// The cells of a text that is only a list of numbers. One that is no digit costs only its cell.
fn bare_numbers(text: &str, side: usize) -> Option<Vec<u8>> {
    let is_separator = |it: char| it.is_whitespace() || "[],;".contains(it);
    let digit = |word: &str| {
        let is_number = || word.parse::<f64>().is_ok();
        text::number(word.as_bytes(), side).or_else(|| is_number().then_some(NO_DIGIT))
    };
    text.split(is_separator).filter(|word| !word.is_empty()).map(digit).collect()
}

/// A reply that was cut short never closes its block, and a prompt may have opened the first one.
fn without_thoughts(text: &str) -> String {
    let mut reply = String::new();
    let mut pieces = text.split("</think>").peekable();
    while let Some(piece) = pieces.next() {
        match piece.split_once("<think>") {
            Some((before, _)) => reply.extend([before, "\n"]),
            None if pieces.peek().is_some() => reply.clear(),
            None => reply.push_str(piece),
        }
    }
    reply
}

/// Takes out what LaTeX, Markdown and JSON put among the rows of a grid.
fn without_markup(text: &str) -> String {
    let text = text.replace(r"\\", "\n").replace(r"\n", "\n").replace(r"\hline", "");
    text.replace(['&', '$', '#', '<', '>', '\\', '\r'], " ")
}

fn find_last(text: &str, cuts: &[Cut], alphabet: &Alphabet, cells: &mut [u8]) -> bool {
    let Some((cut, finer)) = cuts.split_first() else { return false };
    cut.parts(text, alphabet).into_iter().rev().any(|part| {
        // A part that this cut left whole has been tried, unless this is the first cut.
        let is_new = part.len() < text.len() || cuts.len() == Cut::ALL.len();
        part.len() >= cells.len()
            && (is_new && is_grid(part, alphabet, cells) || find_last(part, finer, alphabet, cells))
    })
}

/// Stars, dashes and full stops may be blanks or punctuation, so a part is tried both ways.
fn is_grid(part: &str, alphabet: &Alphabet, cells: &mut [u8]) -> bool {
    // A line of dashes is not an empty grid.
    let mut reads = |part: &str| {
        text::read(part.as_bytes(), alphabet, cells).is_ok() && cells.iter().any(|&it| it != 0)
    };
    if reads(part) {
        return true;
    }
    let unstressed = part.replace("**", "");
    let with_dots = unstressed.trim_matches(|it: char| !it.is_alphanumeric() && it != '.');
    let bare = unstressed.trim_matches(|it: char| !it.is_alphanumeric());
    let mut forms = vec![part, &unstressed, with_dots];
    forms.extend(with_dots.strip_suffix('.'));
    forms.push(bare);
    forms.dedup();
    forms[1..].iter().copied().any(reads)
}

/// Where to cut a text.
#[derive(Clone, Copy)]
enum Cut {
    Fences,
    /// At words that are no cells, except in the rows of a grid, which may have labels.
    ProseOutsideRows,
    /// At all such words, and at colons.
    Prose,
    Paragraphs,
    Lines,
    Spaces,
}

impl Cut {
    const ALL: &[Cut] =
        &[Cut::Fences, Cut::ProseOutsideRows, Cut::Prose, Cut::Paragraphs, Cut::Lines, Cut::Spaces];

    fn parts<'a>(self, text: &'a str, alphabet: &Alphabet) -> Vec<&'a str> {
        match self {
            Cut::Fences => text.split("```").collect(),
            Cut::ProseOutsideRows => {
                let is_row =
                    |line: &str| matches!(Line::of(line.as_bytes(), alphabet), Line::Row(_));
                between_prose(text, alphabet, is_row)
            }
            Cut::Prose => {
                let parts = between_prose(text, alphabet, |_| false);
                parts.into_iter().flat_map(|part| part.split(':')).collect()
            }
            Cut::Paragraphs => text.split("\n\n").flat_map(|it| it.split("\n \n")).collect(),
            Cut::Lines => text.lines().collect(),
            Cut::Spaces => text.split_whitespace().collect(),
        }
    }
}

/// The stretches between the words that are no cells. A line that `is_kept` is not cut.
fn between_prose<'a>(
    text: &'a str,
    alphabet: &Alphabet,
    is_kept: impl Fn(&str) -> bool,
) -> Vec<&'a str> {
    let mut parts = Vec::new();
    let mut part_start = 0;
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let mut words = prose(line, alphabet).peekable();
        if words.peek().is_some() && !is_kept(line) {
            for word in words {
                parts.push(&text[part_start..line_start + word.start]);
                part_start = line_start + word.end;
            }
        }
        line_start += line.len();
    }
    parts.push(&text[part_start..]);
    parts
}

/// The places of the words that are no cells, each with its tail. A letter outside ASCII is a
/// word by itself, since Chinese and Japanese put no space before a number.
fn prose(line: &str, alphabet: &Alphabet) -> impl Iterator<Item = Range<usize>> {
    let is_cells = |word: &[u8]| {
        word.iter().all(u8::is_ascii_digit)
            || alphabet.spells(word)
            || text::number(word, alphabet.side()).is_some()
    };
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at;
            let first = line[start..].chars().next()?;
            let length = line[start..].bytes().take_while(u8::is_ascii_alphanumeric).count();
            at += length.max(first.len_utf8());
            let is_prose = match length {
                0 => first.is_alphabetic(),
                _ => !is_cells(&line.as_bytes()[start..at]),
            };
            if is_prose {
                if length > 0 {
                    at += tail_length(&line[at..]);
                }
                return Some(start..at);
            }
        }
    })
}

/// How much of the text after a word belongs to it: its full stop, or the number in `Answer 2:`.
fn tail_length(rest: &str) -> usize {
    let Some(label) = rest.strip_prefix(' ') else { return rest.starts_with(". ").into() };
    match label.bytes().take_while(u8::is_ascii_digit).count() {
        figures @ 1..=3 if label[figures..].starts_with(':') => figures + 2,
        _ => 0,
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    const PUZZLE: &str =
        "..3.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..7.";
    const RIGHT: &str =
        "534678912672195348198342567859761423426853791713924856961537284287419635345286179";

    fn answer(text: &str, side: usize) -> Option<String> {
        let alphabet = Alphabet::standard(side);
        let mut cells = vec![0; side * side];
        read_answer(text.as_bytes(), &alphabet, &mut cells).ok()?;
        Some(cells.into_iter().map(|digit| char::from(alphabet.symbol(digit))).collect())
    }

    /// A 9x9 grid in each way that a reply may write it.
    fn forms(grid: &str) -> Vec<String> {
        let rows = |between: &str| -> Vec<String> {
            grid.chars().chunks(9).into_iter().map(|mut row| row.join(between)).collect()
        };
        let labelled = (1..).zip(rows(" ")).map(|(n, row)| format!("Row {n}: {row}")).join("\n");
        let table = rows(" | ").iter().map(|row| format!("| {row} |")).join("\n");
        vec![
            grid.into(),
            grid.chars().join(" "),
            rows("").join("\n"),
            rows("").join(r"\n"),
            rows(" ").join("\r\n"),
            rows(" ").chunks(3).map(|band| band.join("\n")).join("\n\n"),
            format!("[[{}]]", rows(", ").join("], [").replace('.', "0")),
            format!("\n{labelled}\n"),
            format!("\n{}\n", table.replace('5', "**5**")),
            format!(
                "\\begin{{array}}{{ccc}}\n{}\n\\end{{array}}",
                rows(" & ").join("\\\\ \\hline\n")
            ),
        ]
    }

    #[test]
    fn the_last_grid_is_found_in_any_form_wherever_it_stands() {
        let replies = [
            "@",
            "Solution: @.",
            "I have it. @ Good luck!",
            "Answer 2: @",
            "<answer>@</answer>",
            "$\\boxed{@}$",
            "**Answer:** **@**",
            "{\"answer\": \"@\"}",
            "答案是@。",
            "% gives @",
            "%\n# final answer: @",
            "```\n%\n```\n```\n@\n```\n\n1. Each row has 1 to 9.",
            "<think>%</think>@<think>%",
            "% is no good.</think>\n@",
        ];
        for (grid, other) in [(RIGHT, PUZZLE), (PUZZLE, RIGHT)] {
            for (form, earlier) in forms(grid).iter().zip(forms(other)) {
                for reply in replies {
                    let text = reply.replace('%', &earlier).replace('@', form);
                    assert_eq!(answer(&text, 9).as_deref(), Some(grid), "{text}");
                }
            }
        }
    }

    #[test]
    fn grids_need_no_words_between_them() {
        for between in [" ", "\n", " -> ", "\n\n"] {
            assert_eq!(answer(&[PUZZLE, RIGHT].join(between), 9).as_deref(), Some(RIGHT));
        }
        let ruled = format!("Solution: {RIGHT}\nDone\n{}", "-".repeat(81));
        assert_eq!(answer(&ruled, 9).as_deref(), Some(RIGHT));
    }

    #[test]
    fn thoughts_and_grids_of_another_length_are_no_answer() {
        for text in [
            format!("<think>\n{RIGHT}\n</think>\nThere is none."),
            format!("<think>\n{RIGHT}"),
            format!("{RIGHT}</think>"),
            format!("Solution: {RIGHT}1"),
            format!("Solution: {RIGHT}{RIGHT}"),
            format!("Solution 5: {}", &RIGHT[1..]),
        ] {
            assert_eq!(answer(&text, 9), None, "{text}");
        }
    }

    #[test]
    fn a_bad_number_in_a_list_costs_its_own_cell() {
        for bad in ["10", "-3", "2.5", "1e9"] {
            let (list, mut cells) =
                (format!("[{bad}, {}]", RIGHT[1..].chars().join(", ")), [0; 81]);
            read_answer(list.as_bytes(), &Alphabet::standard(9), &mut cells).unwrap();
            assert_eq!(cells[..3], [NO_DIGIT, 3, 4], "{bad}");
        }
    }

    #[test]
    fn words_that_an_alphabet_spells_are_no_cells() {
        let grid = "123456789ABCDEFG".repeat(16);
        assert_eq!(answer(&format!("It was a bad {grid} face."), 16), Some(grid));
    }
}
