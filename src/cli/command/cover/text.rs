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
use crate::input::text::excerpt;

/// The longest line, in MiB. It is generous because one line names all the items.
const MAX_LINE_MIB: usize = 16;

const MAX_WARNINGS: usize = 20;

/// A fault among so many first options suggests another format, and not a slip.
const FIRST_OPTIONS: usize = 3;

/// A problem, with the words in which it was stated.
pub(super) struct Statement {
    pub problem: Problem,
    /// Each option as a line of text.
    pub options: Vec<String>,
    /// What the user should know of it, each with its place.
    pub warnings: Vec<String>,
}

/// Reads a problem. An error begins with `source` and the line at fault.
pub(super) fn read(mut input: impl BufRead, source: &str) -> Result<Statement> {
    let mut parser: Option<Parser> = None;
    let mut first_line = String::new();
    let mut line = Vec::new();
    for number in 1.. {
        line.clear();
        let mut bounded = (&mut input).take((MAX_LINE_MIB << 20) as u64 + 1);
        if bounded.read_until(b'\n', &mut line).with_context(|| source.to_owned())? == 0 {
            break;
        }
        let place = || format!("{source}:{number}");
        let words = words(&line).with_context(place)?;
        if words.is_empty() {
            continue;
        }
        let Some(parser) = &mut parser else {
            first_line = format!("line {number}, `{}`, was taken for the items", excerpt(&line));
            parser = Some(Parser::with_first_line(&words, number).with_context(place)?);
            continue;
        };
        let mut added = parser.add_line(&words, number);
        if parser.labels.is_none() && parser.options.len() < FIRST_OPTIONS {
            added = added.with_context(|| format!("this is not in Knuth's format; {first_line}"));
        }
        added.with_context(place)?;
    }
    let parser = parser.with_context(|| format!("{source}: no line names the items"))?;
    ensure!(
        parser.labels.is_some() || parser.options.len() + parser.dropped.len() > 0,
        "{source}: this is not in Knuth's format; {first_line}, and no option follows"
    );
    Ok(Statement {
        warnings: parser.warnings(source),
        problem: parser.problem,
        options: parser.options,
    })
}

/// The words of a line. A comment has none.
fn words(line: &[u8]) -> Result<Vec<&str>> {
    ensure!(line.len() <= MAX_LINE_MIB << 20, "the line is longer than {MAX_LINE_MIB} MiB");
    let line = line.trim_ascii();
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

/// Whether a word is as `2|a` or `1:2|a`.
fn has_multiplicity(word: &str) -> bool {
    word.split_once('|').is_some_and(|(bounds, name)| {
        !name.is_empty() && bounds.split(':').all(|bound| bound.parse::<u64>().is_ok())
    })
}

struct Parser {
    items: HashMap<String, usize>,
    colors: HashMap<String, u32>,
    /// The first line, until the second shows whether it is the header of a matrix.
    header: Option<String>,
    /// For a matrix: the number of its columns of labels, which is 0 or 1.
    labels: Option<usize>,
    problem: Problem,
    options: Vec<String>,
    /// For each primary item, whether some option has it.
    has_option: Vec<bool>,
    /// The line numbers of the options that were left out for having no primary item.
    dropped: Vec<u64>,
}

impl Parser {
    fn new(items: HashMap<String, usize>, primary: usize) -> Parser {
        Parser {
            problem: Problem::new(primary, items.len() - primary),
            items,
            colors: HashMap::new(),
            header: None,
            labels: None,
            options: Vec::new(),
            has_option: vec![false; primary],
            dropped: Vec::new(),
        }
    }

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
        if let Some(word) = words.iter().find(|word| has_multiplicity(word)) {
            bail!(
                "`{}` is an item with one of Knuth's multiplicities, which are not supported; \
                 if the bar divides the items, put spaces around it",
                excerpt(word.as_bytes())
            );
        }
        let line = line.replace('|', " | ");
        let items = Parser::with_items(&line.split_whitespace().collect::<Vec<_>>());
        let items = items.context("in Knuth's format, this line names the items")?;
        Ok(Parser { header: Some(line), ..items })
    }

    fn with_columns(columns: usize, labels: usize) -> Parser {
        let items = (0..columns).map(|column| (column.to_string(), column)).collect();
        Parser { labels: Some(labels), ..Parser::new(items, columns) }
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
            ensure!(
                !name.contains([':', '|']),
                "the item `{}` has `:` or `|` in its name",
                excerpt(name.as_bytes())
            );
            let earlier = items.insert(name.to_owned(), items.len());
            ensure!(earlier.is_none(), "the item `{}` is named twice", excerpt(name.as_bytes()));
        }
        Ok(Parser::new(items, primary))
    }

    fn add_option(&mut self, words: &[&str], line: u64) -> Result<()> {
        let (mut plain, mut colored) = (vec![], vec![]);
        for word in words {
            match word.split_once(':') {
                None => plain.push(self.item(word)?),
                Some(("", _) | (_, "")) => {
                    bail!("`{}` is not of the form item:colour", excerpt(word.as_bytes()))
                }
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
        match self.problem.add_colored_option(plain, colored) {
            Ok(_) => {
                self.options.push(words.join(" ") + "\n");
                for &item in plain {
                    self.has_option.get_mut(item).into_iter().for_each(|has| *has = true);
                }
            }
            Err(OptionError::NoPrimaryItem) => self.dropped.push(line),
            Err(OptionError::RepeatedItem(item)) => {
                bail!("the item `{}` is named twice", self.name(item))
            }
            Err(OptionError::ColoredPrimary(item)) => {
                bail!("the item `{}` is primary, so it cannot have a colour", self.name(item))
            }
            Err(error) => bail!(error),
        }
        Ok(())
    }

    fn item(&self, name: &str) -> Result<usize> {
        self.items
            .get(name)
            .copied()
            .ok_or_else(|| anyhow!("there is no item `{}`", excerpt(name.as_bytes())))
    }

    fn name(&self, item: usize) -> String {
        let named = self.items.iter().find(|&(_, &number)| number == item);
        named.map(|(name, _)| excerpt(name.as_bytes())).unwrap_or_default()
    }

    fn warnings(&self, source: &str) -> Vec<String> {
        let dropped =
            |line| format!("{source}:{line}: warning: dropped an option that has no primary item");
        let mut warnings: Vec<_> = self.dropped.iter().take(MAX_WARNINGS).map(dropped).collect();
        if self.dropped.len() > MAX_WARNINGS {
            warnings.push(format!(
                "{source}: warning: dropped {} such options in all",
                self.dropped.len()
            ));
        }
        if let Some(item) = self.has_option.iter().position(|has| !has) {
            warnings.push(format!(
                "{source}: no option has the item `{}`, so there is no solution",
                self.name(item)
            ));
        }
        warnings
    }

    fn color(&mut self, name: &str) -> u32 {
        let unused = self.colors.len() as u32;
        *self.colors.entry(name.to_owned()).or_insert(unused)
    }
}
