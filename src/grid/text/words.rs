//! The words and symbols of a text, among the decoration that sets them apart.

use std::borrow::Cow;

/// Whether a byte only sets cells apart.
#[inline]
pub(super) fn is_decoration(byte: u8) -> bool {
    const IS_DECORATION: &[bool; 256] = &{
        // The last is the mark with which DOS ends a file.
        let (mut table, mut rest) = ([false; 256], b" \t\r\n\x0c|!:,;/[]{}()\"'`\x1a".as_slice());
        while let [byte, others @ ..] = rest {
            (table[*byte as usize], rest) = (true, others);
        }
        table
    };
    IS_DECORATION[usize::from(byte)]
}

/// `text` with ASCII in place of the frames, spaces, dots and digits that typesetting uses.
pub(super) fn simplify(text: &[u8]) -> Cow<'_, [u8]> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut simple = String::new();
    for chunk in text.utf8_chunks() {
        simple.extend(chunk.valid().chars().filter_map(|symbol| match symbol {
            '\u{200b}' | '\u{feff}' => None,
            '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' => Some('='),
            '\u{2500}'..='\u{257f}' | '¦' => Some('|'),
            '·' | '•' | '∙' | '⋅' | '□' | '．' => Some('.'),
            '–' | '—' | '−' => Some('-'),
            '‘' | '’' | '“' | '”' => Some('"'),
            '０'..='９' => char::from_digit(symbol as u32 - '０' as u32, 10),
            _ if symbol.is_whitespace() && !symbol.is_ascii() => Some(' '),
            _ => Some(symbol),
        }));
        // Old code pages draw their frames with bytes that are not UTF-8.
        simple.extend(chunk.invalid().iter().map(|_| '|'));
    }
    Cow::Owned(simple.into_bytes())
}

/// A line without the program around its brackets, as in `board = [[5, 3, 0],  # the top row` or
/// `x = array2d(1..9, 1..9, [`.
pub(super) fn without_code(line: &[u8]) -> &[u8] {
    let is_opening = |byte: &u8| matches!(byte, b'[' | b'{');
    let first = line.iter().position(is_opening).unwrap_or(line.len());
    let starts_value = |&at: &usize| match line[..at].trim_ascii_end() {
        [.., b'=' | b'('] => true,
        [call @ .., b','] => at == first && call.contains(&b'('),
        _ => false,
    };
    let start = (first..line.len()).filter(|&at| is_opening(&line[at])).find(starts_value);
    let line = &line[start.unwrap_or(0)..];
    match line.iter().rposition(|byte| matches!(byte, b']' | b'}')) {
        Some(end) if line[end..].iter().any(|byte| b"=#/".contains(byte)) => &line[..=end],
        _ => line,
    }
}

/// The stretches of `text` between its decoration. Quotes or brackets around nothing are a word too.
pub(super) fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut at = 0;
    std::iter::from_fn(move || {
        while is_decoration(*text.get(at)?) {
            at += 1;
            if (at == 1 || is_decoration(text[at - 2]))
                && let Some(length) = empty_pair(&text[at - 1..])
            {
                at += length - 1;
                return Some(&text[at - length..at]);
            }
        }
        let length = text[at..].iter().position(|&byte| is_decoration(byte));
        let word = &text[at..length.map_or(text.len(), |length| at + length)];
        at += word.len();
        Some(word)
    })
}

/// The length of the empty quotes or brackets with which `text` starts.
#[inline]
fn empty_pair(text: &[u8]) -> Option<usize> {
    let length = match text {
        [b'"', b'"', ..] | [b'\'', b'\'', ..] => 2,
        [b'"', b' ', b'"', ..] | [b'\'', b' ', b'\'', ..] | [b'[', b' ', b']', ..] => 3,
        _ => return None,
    };
    text.get(length).is_none_or(|&next| is_decoration(next)).then_some(length)
}

/// The characters of `text` that are not decoration.
pub(super) fn symbols(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let continues = |_: &u8, next: &u8| next & 0xc0 == 0x80;
    text.chunk_by(continues).filter(|symbol| !is_decoration(symbol[0]))
}

/// The digit that a word of several characters stands for, or 0 for a blank.
pub(crate) fn number(word: &[u8], side: usize) -> Option<u8> {
    const NOTHING: [&[u8]; 5] = [b"null", b"none", b"nan", b"na", b"nil"];
    let value = match *word {
        [] | [b'"' | b'\'' | b'[', ..] | [b'.', b'.'] | [b'-', b'-'] | [b'_', b'_'] => 0.0,
        [ones @ b'0'..=b'9'] => f32::from(ones - b'0'),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => f32::from(10 * (tens - b'0') + ones - b'0'),
        _ if is_minus_one(word) => 0.0,
        [b'0'..=b'9', b'.', ..] | [b'1'..=b'9', b'0'..=b'9', b'.', ..] => real(word)?,
        _ => NOTHING.iter().any(|it| it.eq_ignore_ascii_case(word)).then_some(0.0)?,
    };
    (value.fract() == 0.0 && value <= side as f32).then_some(value as u8)
}

pub(super) fn is_minus_one(word: &[u8]) -> bool {
    word == b"-1" || word.starts_with(b"-1.") && real(word) == Some(-1.0)
}

fn real(word: &[u8]) -> Option<f32> {
    str::from_utf8(word).ok()?.parse().ok()
}

/// Whether `text` is a number such as `4.30021E+78`.
pub(crate) fn is_scientific(text: &[u8]) -> bool {
    let Some(at) = text.iter().position(|byte| matches!(byte, b'E' | b'e')) else { return false };
    let (mantissa, exponent) = (&text[..at], &text[at + 1..]);
    matches!(mantissa, [b'1'..=b'9'] | [b'1'..=b'9', b'.' | b',', ..])
        && mantissa.iter().skip(2).all(u8::is_ascii_digit)
        && matches!(exponent, [b'+', b'1'..=b'9', ..] | [b'1'..=b'9', _])
        && exponent[1..].iter().all(u8::is_ascii_digit)
}

/// The text of each cell, in a stretch that writes all its cells and should have `wanted` of them.
///
/// A cell is a word if the words or the separators are too many for groups of cells, and otherwise
/// a symbol. The count that would fit does not decide it,
/// or `-1 2 3` would pass for four cells.
pub(super) fn cells(text: &[u8], wanted: usize, side: usize) -> Vec<&[u8]> {
    let mut cells = Vec::with_capacity(wanted);
    cells.extend(words(text));
    let is_cell = |word: &&[u8]| word.len() == 1 || number(word, side).is_some();
    let has_places = || text.iter().filter(|byte| b",;\t".contains(byte)).count() + 1 >= wanted;
    if cells.len() != wanted
        && (2 * cells.len() <= wanted && !has_places() || !cells.iter().all(is_cell))
    {
        cells.clear();
        cells.extend(symbols(text));
    }
    cells
}

/// The digits of a cell that lists its candidates, as a set. Forums flag cells with marks and
/// letters, and .sdx puts a `u` before a digit that the player placed.
pub(super) fn candidates(word: &[u8]) -> Option<u32> {
    let is_flag = |byte: &&u8| byte.is_ascii_alphabetic() || b"*#^@&%-+~$=<>".contains(byte);
    let add = |set: u32, &byte: &u8| {
        let digit = 1 << b"123456789".iter().position(|&it| it == byte)?;
        (set & digit == 0).then_some(set | digit)
    };
    let digits = || word.iter().filter(|byte| !is_flag(byte));
    let set = digits().try_fold(0, add)?;
    // Nine symbols out of order are a row of a grid, whose blanks may look like flags.
    let is_row = word.len() >= 9 && !digits().is_sorted();
    let flags = word.len() - set.count_ones() as usize;
    (set != 0 && flags <= 2 && !is_row && !is_minus_one(word)).then_some(set)
}
