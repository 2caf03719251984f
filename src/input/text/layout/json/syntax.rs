//! Finding JSON values in place.
//!
//! This only finds where values end, also in Python's spelling, in NumPy's lists without commas and
//! in a document that is cut short, into none of which serde_json can look.

use std::borrow::Cow;

use memchr::memchr2;

use crate::input::text::fault::Fault;

#[inline]
pub(super) fn is_between_values(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == b','
}

/// The length of the value with which `text` starts, unless it runs on to the end.
#[inline]
pub(super) fn value_length(text: &[u8]) -> Option<usize> {
    match *text.first()? {
        b'"' | b'\'' => string_length(text),
        b'[' | b'{' => nested_length(text),
        _ => {
            let ends = |byte: &u8| is_between_values(byte) || b":[]{}".contains(byte);
            text[1..].iter().position(ends).map(|length| length + 1)
        }
    }
}

#[inline]
fn string_length(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr2(text[0], b'\\', text.get(at..)?)?;
        if text[at] != b'\\' {
            return Some(at + 1);
        }
        at += 2;
    }
}

fn nested_length(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0usize);
    loop {
        match *text.get(at)? {
            b'"' | b'\'' => at += string_length(&text[at..])? - 1,
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 1 => return Some(at + 1),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

/// The key with which `text` starts, and the length of all that comes before its value.
#[inline]
pub(super) fn key(text: &[u8]) -> Option<(&[u8], usize)> {
    let key = &text[..value_length(text)?];
    let value = text[key.len()..].trim_ascii_start().strip_prefix(b":")?.trim_ascii_start();
    Some((content(key), text.len() - value.len()))
}

/// The members of an object, or the elements of a list with empty keys. If `value` is cut short, so
/// is the last of them. Where the syntax breaks, there is one error and no more.
#[inline]
pub(super) fn children(value: &[u8]) -> impl Iterator<Item = Result<(&[u8], &[u8]), Fault>> {
    let is_object = value.starts_with(b"{");
    let mut rest = value.get(1..).filter(|_| is_object || value.starts_with(b"["));
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let text = &text[text.iter().take_while(|byte| is_between_values(byte)).count()..];
        match text {
            [b'}'] if is_object => return None,
            [b']'] if !is_object => return None,
            [] | [b'}' | b']', ..] => return Some(Err(Fault::Json)),
            _ => {}
        }
        let member = if is_object { key(text) } else { Some((&text[..0], 0)) };
        let Some((key, start)) = member else { return Some(Err(Fault::Json)) };
        let text = &text[start..];
        let (child, after) = text.split_at(value_length(text).unwrap_or(text.len()));
        rest = Some(after);
        Some(Ok((key, child)))
    })
}

/// A value without the quotes of a string.
#[inline]
pub(crate) fn content(value: &[u8]) -> &[u8] {
    match value {
        [b'"', string @ .., b'"'] | [b'\'', string @ .., b'\''] => string,
        _ => value,
    }
}

/// The content of a string with its escapes undone.
#[inline]
pub(crate) fn unescape(content: &[u8]) -> Cow<'_, [u8]> {
    let parse = |_| serde_json::from_slice::<String>(&[b"\"", content, b"\""].concat()).ok();
    memchr::memchr(b'\\', content)
        .and_then(parse)
        .map_or(content.into(), |it| it.into_bytes().into())
}

/// The length of the `const puzzles =` with which a program's source may start a value.
pub(super) fn assignment_length(text: &[u8]) -> Option<usize> {
    let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b" _.$".contains(byte);
    let length = text.iter().take(100).take_while(is_name).count();
    let value = text[length..].strip_prefix(b"=").filter(|_| text[0].is_ascii_alphabetic())?;
    matches!(value, [b'[' | b'{', ..] | [b' ', b'[' | b'{', ..]).then_some(length + 1)
}
