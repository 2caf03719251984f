//! XML, in which the puzzles are an attribute of one kind of element, or its text.

use std::borrow::Cow;

use memchr::memchr;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::nesting::{Nesting, Open};
use super::{Layout, Piece};
use crate::input::columns::{Columns, Role};
use crate::input::text::fault::Fault;
use crate::input::text::line::{position, trim};
use crate::input::text::sample::{Finding, TextSample, Undecided, as_table};

/// How many elements vote. Many that describe a pack may come before its first puzzle.
const ELEMENTS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Xml {
    /// The puzzle's field, which is named `game.data` for an attribute and `game` for the text.
    pub name: String,
    /// The length of a puzzle, if its field was chosen by content. Other elements may then hold more.
    length: Option<usize>,
}

/// Whether a text starts with a tag or a declaration.
pub(in crate::input::text) fn opens(text: &[u8]) -> bool {
    matches!(text, [b'<', next, ..] if next.is_ascii_alphabetic() || b"?!".contains(next))
}

/// Chooses among the attributes and the texts of the first elements, as among columns.
pub(in crate::input::text) fn find(sample: &TextSample<'_>) -> Finding {
    let (mut rest, recognizer) = (sample.content(), &sample.recognizer);
    if !opens(rest) {
        return Ok(None);
    } else if !sample.complete {
        return Err(Undecided::Wait);
    }
    let nodes = std::iter::from_fn(|| {
        rest = &rest[memchr(b'<', rest)?..];
        XmlNode::read(rest).inspect(|node| rest = &rest[node.bytes..])
    });
    let owned = |node: XmlNode<'_>| -> Vec<_> {
        node.fields().into_iter().map(|(name, it)| (name, unescape(it).into_owned())).collect()
    };
    let (names, rows) =
        as_table(nodes.map(owned).filter(|fields| !fields.is_empty()).take(ELEMENTS))?;
    let Some(columns) = Columns::choose(names, &rows, recognizer)? else { return Ok(None) };
    let Some(name) = columns.names.get(columns.puzzle).cloned() else { return Ok(None) };
    let puzzles = rows.iter().filter_map(|row| row.get(columns.puzzle).map(Vec::as_slice));
    let is_named = Role::Puzzle.has_name(&name) || recognizer.hints.column.is_some();
    let grid = puzzles.clone().find_map(|text| recognizer.grid(text));
    let length = grid.filter(|_| !is_named).map(|grid| grid.side.pow(2));
    let layout = Layout::Xml(Xml { name, length });
    sample.conclude((layout, None), None, puzzles, recognizer.usual_side()).map(Some)
}

/// A value with its references replaced. In CDATA an `&` is no reference, and stays.
pub(crate) fn unescape(value: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(value).map(quick_xml::escape::unescape) {
        Ok(Ok(Cow::Owned(text))) => trim(text.as_bytes()).to_vec().into(),
        _ => value.into(),
    }
}

/// A tag, a comment or a declaration, with the text that follows it.
struct XmlNode<'a> {
    event: Event<'a>,
    text: &'a [u8],
    /// Whether its element has more after this node.
    is_left_open: bool,
    bytes: usize,
}

impl<'a> XmlNode<'a> {
    /// The node with which `text` starts, unless it is cut short.
    fn read(text: &'a [u8]) -> Option<XmlNode<'a>> {
        let (event, mut bytes) = next_event(text)?;
        let (mut content, mut is_left_open) = (&text[..0], matches!(event, Event::Start(_)));
        while is_left_open {
            let rest = &text[bytes..];
            let (before, (next, length)) =
                memchr(b'<', rest).and_then(|at| Some((at, next_event(&rest[at..])?)))?;
            content = if content.is_empty() { trim(&rest[..before]) } else { content };
            match next {
                Event::CData(_) => {
                    content = trim(&rest[before + "<![CDATA[".len()..before + length - "]]>".len()])
                }
                Event::End(_) => is_left_open = false,
                _ if content.is_empty() => break,
                _ => {
                    return Some(XmlNode {
                        event,
                        text: content,
                        is_left_open,
                        bytes: bytes + before,
                    });
                }
            }
            bytes += before + length;
        }
        Some(XmlNode { event, text: content, is_left_open, bytes })
    }

    fn tag(&self) -> Option<&BytesStart<'a>> {
        if let Event::Start(tag) | Event::Empty(tag) = &self.event { Some(tag) } else { None }
    }

    /// The name and the value of each attribute, and of the text if there is any.
    fn fields(&self) -> Vec<(String, &[u8])> {
        let Some(tag) = self.tag() else { return vec![] };
        let element = tag.name().into_inner();
        let attributes = tag
            .html_attributes()
            .with_checks(false)
            .map_while(Result::ok)
            .filter_map(|it| {
                let Cow::Borrowed(value) = it.value else { return None };
                Some((format!("{element}.{}", it.key.into_inner()), value.as_bytes()))
            })
            .collect::<Vec<_>>();
        attributes
            .into_iter()
            .chain((!self.text.is_empty()).then(|| (element.to_string(), self.text)))
            .collect()
    }
}

/// The event with which `text` starts, and its length.
fn next_event(text: &[u8]) -> Option<(Event<'_>, usize)> {
    let mut reader = Reader::from_reader(text);
    reader.config_mut().allow_unmatched_ends = true;
    let event = reader.read_event().ok()?;
    Some((event, reader.buffer_position() as usize))
}

impl Xml {
    /// Every element of the puzzles' kind is a record, so that one with no puzzle keeps its place.
    pub fn piece(
        &self,
        text: &[u8],
        newline: u8,
        ended: bool,
        nesting: &mut Nesting,
    ) -> Option<Piece> {
        let piece = |bytes: usize| Piece::of(&text[..bytes], newline);
        let space = text.len() - text.trim_ascii_start().len();
        if space > 0 {
            return Some(piece(space).syntax());
        } else if *text.first()? != b'<' {
            return memchr(b'<', text).or(ended.then_some(text.len())).map(piece);
        }
        let Some(node) = XmlNode::read(text) else {
            return ended.then(|| piece(text.len()).record());
        };
        match node.event {
            Event::End(_) => drop(nesting.open.pop()),
            _ if node.is_left_open && nesting.open.len() < 1000 => {
                nesting.open.push(Open::default())
            }
            _ => {}
        }
        let is_chosen = |tag: &BytesStart<'_>| {
            let rest = self.name.strip_prefix(tag.name().into_inner()).map(str::as_bytes);
            matches!(rest, Some([] | [b'.', ..]))
        };
        Some(match node.tag() {
            Some(tag) if is_chosen(tag) => piece(node.bytes).record(),
            _ if node.fields().iter().any(|field| self.is_other_puzzle(field)) => {
                piece(node.bytes).record()
            }
            _ if node.fields().is_empty() => piece(node.bytes).syntax(),
            _ => piece(node.bytes),
        })
    }

    fn is_other_puzzle(&self, (name, value): &(String, &[u8])) -> bool {
        Some(value.len()) == self.length
            && value.iter().any(|symbol| b".0".contains(symbol))
            && !value.contains(&b' ')
            && !name.split('.').any(|part| Role::Stored.has_name(part))
    }

    pub fn puzzle<'a>(&self, record: &'a [u8]) -> Result<&'a [u8], Fault> {
        // A record whose element goes on has no end tag, and a node needs to see one.
        let closed = [record, b"</>"].concat();
        let node = XmlNode::read(&closed).ok_or(Fault::NoField)?;
        let fields = node.fields();
        let found = fields.iter().find(|(name, _)| *name == self.name);
        let &(_, value) = found
            .or_else(|| fields.iter().find(|it| self.is_other_puzzle(it)))
            .ok_or(Fault::NoField)?;
        let place =
            Some(value).filter(|it| !it.is_empty()).map_or(0..0, |it| position(&closed, it));
        record.get(place).ok_or(Fault::NoField)
    }
}
