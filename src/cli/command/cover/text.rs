//! Knuth's text format for exact-cover problems.
//!
//! A line that starts with `|` is a comment. The first other line names the primary items and,
//! after a `|`, the secondary ones. Each later line is an option, in which `item:c` gives a
//! secondary item the colour `c`. The options may instead be the rows of a matrix, which needs no
//! line of names.

use std::collections::HashMap;
use std::io::{BufRead, Read};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::matrix;
use crate::exact_cover::{OptionError, Problem};

/// The longest line, in MiB. It is generous because one line names all the items.
const MAX_LINE_MIB: usize = 16;

/// A problem, with the words in which it was stated.
pub(super) struct Statement {
    pub problem: Problem,
    /// Each option as a line of text.
    pub options: Vec<String>,
    /// The line numbers of the options that were left out for having no primary item.
    pub dropped: Vec<u64>,
}

/// Reads a problem. An error begins with `source` and the line at fault.
pub(super) fn read(mut input: impl BufRead, source: &str) -> Result<Statement> {
    let mut parser: Option<Parser> = None;
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        let mut bounded = (&mut input).take((MAX_LINE_MIB << 20) as u64 + 1);
        if bounded.read_until(b'\n', &mut line).with_context(|| source.to_owned())? == 0 {
            break;
        }
        let parsed = words(&line).and_then(|words| match &mut parser {
            _ if words.is_empty() => Ok(()),
            Some(parser) => parser.add_line(&words, number),
            None => Parser::with_first_line(&words, number).map(|new| parser = Some(new)),
        });
        parsed.with_context(|| format!("{source}:{number}"))?;
    }
    Ok(parser.with_context(|| format!("{source}: no line names the items"))?.statement)
}

/// The words of a line. A comment has none.
fn words(line: &[u8]) -> Result<Vec<&str>> {
    ensure!(line.len() <= MAX_LINE_MIB << 20, "the line is longer than {MAX_LINE_MIB} MiB");
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    ensure!(!line.contains(&b'\r'), "lines must end with LF or CRLF, not CR alone");
    if line.starts_with(b"|") {
        return Ok(vec![]);
    }
    let text = str::from_utf8(line).ok().context("this is not UTF-8 text")?;
    let words: Vec<_> = text.split_whitespace().collect();
    // Words are echoed in messages and solutions, so they must be safe for a terminal.
    ensure!(!words.iter().any(|word| word.contains(char::is_control)), "this is not plain text");
    Ok(words)
}

struct Parser {
    items: HashMap<String, usize>,
    colors: HashMap<String, u32>,
    /// The first line, until the second shows whether it is the header of a matrix.
    header: Option<String>,
    /// For a matrix: the number of its columns of labels, which is 0 or 1.
    labels: Option<usize>,
    statement: Statement,
}

impl Parser {
    fn with_first_line(words: &[&str], number: u64) -> Result<Parser> {
        let line = words.join(" ");
        let fields = matrix::fields(&line);
        // A first line of 0s and 1s is a row of a matrix, unless it also reads as distinct names of
        // items, as `0 1` does.
        if matrix::entries(&fields).is_some()
            && (fields.len() > 2
                || fields.len() != words.len()
                || line.contains(',')
                || words.first() == words.get(1))
        {
            let mut parser = Parser::with_columns(fields.len(), 0);
            return parser.add_line(words, number).map(|()| parser);
        }
        let line = line.replace('|', " | ");
        let items = Parser::with_items(&line.split_whitespace().collect::<Vec<_>>())?;
        Ok(Parser { header: Some(line), ..items })
    }

    fn with_columns(columns: usize, labels: usize) -> Parser {
        let statement =
            Statement { problem: Problem::new(columns, 0), options: vec![], dropped: vec![] };
        let items = (0..columns).map(|column| (column.to_string(), column)).collect();
        Parser { items, colors: HashMap::new(), header: None, labels: Some(labels), statement }
    }

    fn add_line(&mut self, words: &[&str], number: u64) -> Result<()> {
        let is_option = |parser: &Parser| words.iter().all(|word| parser.items.contains_key(*word));
        if let Some(header) = self.header.take().filter(|_| !is_option(self)) {
            self.take_as_header(&header, &words.join(" "));
        }
        let Some(labels) = self.labels else { return self.add_option(words, number) };
        let (line, width) = (words.join(" "), self.items.len());
        let fields = matrix::fields(&line);
        if fields.is_empty() {
            return Ok(());
        }
        let entries = matrix::entries(&fields[labels..])
            .context("an entry of the matrix is neither 0 nor 1")?;
        ensure!(entries.len() == width, "this row has {} entries, not {width}", entries.len());
        let items: Vec<_> = (0..width).filter(|&item| entries[item]).collect();
        self.add(&items, &[], words, number)
    }

    /// Switches to reading a matrix, if `row` has a 0 or a 1 under each name of `header`.
    fn take_as_header(&mut self, header: &str, row: &str) {
        let (mut names, fields) = (matrix::fields(header), matrix::fields(row));
        names.retain(|&name| name != "|");
        let labels = usize::from(names.first() == Some(&""));
        if names.len() == fields.len()
            && names.len() > 1
            && matrix::entries(&fields[labels..]).is_some()
        {
            if header.contains([',', ';']) {
                *self = Parser::with_columns(names.len() - labels, labels);
            }
            self.labels = Some(labels);
        }
    }

    fn with_items(words: &[&str]) -> Result<Parser> {
        let primary = words.iter().position(|&word| word == "|").unwrap_or(words.len());
        let mut items = HashMap::new();
        for &name in words[..primary].iter().chain(words.iter().skip(primary + 1)) {
            ensure!(name != "|", "the items are divided by `|` more than once");
            ensure!(!name.contains([':', '|']), "the item `{name:.40}` has `:` or `|` in its name");
            let earlier = items.insert(name.to_owned(), items.len());
            ensure!(earlier.is_none(), "the item `{name:.40}` is named twice");
        }
        let problem = Problem::new(primary, items.len() - primary);
        let statement = Statement { problem, options: vec![], dropped: vec![] };
        Ok(Parser { items, colors: HashMap::new(), header: None, labels: None, statement })
    }

    fn add_option(&mut self, words: &[&str], line: u64) -> Result<()> {
        let (mut plain, mut colored) = (vec![], vec![]);
        for word in words {
            match word.split_once(':') {
                None => plain.push(self.item(word)?),
                Some(("", _) | (_, "")) => bail!("`{word:.40}` is not of the form item:colour"),
                Some((name, color)) => colored.push((self.item(name)?, self.color(color))),
            }
        }
        self.add(&plain, &colored, words, line)
    }

    fn add(
        &mut self,
        plain: &[usize],
        colored: &[(usize, u32)],
        words: &[&str],
        line: u64,
    ) -> Result<()> {
        match self.statement.problem.add_colored_option(plain, colored) {
            Ok(_) => self.statement.options.push(words.join(" ") + "\n"),
            Err(OptionError::NoPrimaryItem) => self.statement.dropped.push(line),
            Err(OptionError::RepeatedItem(item)) => {
                bail!("the item `{:.40}` is named twice", self.name(item))
            }
            Err(OptionError::ColoredPrimary(item)) => {
                bail!("the item `{:.40}` is primary, so it cannot have a colour", self.name(item))
            }
            Err(error) => bail!(error),
        }
        Ok(())
    }

    fn item(&self, name: &str) -> Result<usize> {
        self.items.get(name).copied().ok_or_else(|| anyhow!("there is no item `{name:.40}`"))
    }

    fn name(&self, item: usize) -> &str {
        self.items.iter().find(|&(_, &number)| number == item).map_or("", |(name, _)| name)
    }

    fn color(&mut self, name: &str) -> u32 {
        let unused = self.colors.len() as u32;
        *self.colors.entry(name.to_owned()).or_insert(unused)
    }
}
