//! The source of a run that reads: it opens the inputs in turn, and cuts them into chunks.
//!
//! It never waits or decodes itself, since it is behind a lock that workers with unfinished searches
//! need too.

mod cursor;
mod table;
mod text;

use anyhow::{Context, bail, ensure};

use self::cursor::{Attempt, Cursor, Cutter};
use self::table::TableCutter;
use self::text::TextCutter;
use super::container::{Contents, Member};
use super::{Chunk, Input, Inputs};
use crate::parallel::{Monitor, Next, Source};

pub(crate) struct Feed<'a> {
    cursor: Cursor<'a>,
    monitor: &'a Monitor,
    unopened: std::slice::Iter<'a, Input>,
    /// The name of the open archive, and its members that are still to come.
    members: (String, std::vec::IntoIter<Member>),
    open: Option<Box<dyn Cutter>>,
}

impl<'a> Feed<'a> {
    pub fn new(inputs: &'a Inputs, monitor: &'a Monitor) -> Feed<'a> {
        let size = inputs.size();
        let range = inputs.shard.zip(size).map(|(shard, size)| shard.range(size));
        monitor.set_total(range.as_ref().map(|it| it.end - it.start).or(size).unwrap_or(0));
        let (cursor, unopened) = (Cursor::new(inputs, range), inputs.list.iter());
        Feed { cursor, monitor, unopened, members: Default::default(), open: None }
    }

    /// Opens the next input or member, and says whether there was one.
    fn open_next(&mut self) -> anyhow::Result<bool> {
        let hints = &self.cursor.inputs.hints;
        let (name, contents) = if let Some(member) = self.members.1.next() {
            (format!("{}/{}", self.members.0, member.name), Contents::of_member(member, hints))
        } else if let Some(input) = self.unopened.next().filter(|_| self.cursor.has_more()) {
            (input.name(), Contents::open(input, hints))
        } else {
            return Ok(false);
        };
        self.start(name.clone(), contents.context(name.clone())?).context(name).map(|()| true)
    }

    fn start(&mut self, name: String, contents: Contents) -> anyhow::Result<()> {
        let inputs = self.cursor.inputs;
        let is_plain = match &contents {
            Contents::Text(stream) => stream.left().is_some(),
            Contents::Table(_, is_plain) => *is_plain,
            Contents::Archive(_) => false,
        };
        ensure!(
            inputs.shard.is_none() || is_plain && inputs.size().is_some(),
            "--shard needs plain files, Parquet or .npy: not a pipe, an archive or UTF-16"
        );
        let is_last = self.unopened.len() == 0;
        match contents {
            Contents::Text(stream) => {
                self.open = Some(Box::new(TextCutter::new(name, stream, is_last)))
            }
            Contents::Table(table, _) => {
                let cutter = TableCutter::new(name, &*table, &mut self.cursor)?;
                // Progress counts decoded bytes, which are not known for the other inputs.
                self.monitor.set_total(if inputs.list.len() == 1 { cutter.bytes() } else { 0 });
                self.open = Some(Box::new(cutter));
            }
            Contents::Archive(members) => self.members = (name, members.into_iter()),
        }
        if !is_plain {
            self.monitor.set_total(0);
        }
        Ok(())
    }
}

impl Source<anyhow::Error> for Feed<'_> {
    type Chunk = Chunk;

    fn next(&mut self, wanted: usize) -> anyhow::Result<Next<Chunk>> {
        while !self.monitor.cancel.is_set() {
            if let Some(open) = &mut self.open {
                match open.attempt(&mut self.cursor, wanted)? {
                    Attempt::Next(next) => return Ok(next),
                    Attempt::Again => {}
                    Attempt::Close => self.open = None,
                }
            } else if !self.open_next()? {
                let (wanted, found) = (self.cursor.inputs.skip.records, self.cursor.skipped);
                if found < wanted {
                    bail!(
                        "--skip {wanted}: there are only {found} records; continuing needs files, \
                         or a pipe, with the earlier run's records too"
                    );
                }
                break;
            }
        }
        Ok(Next::End)
    }

    fn total(&self) -> Option<u64> {
        self.monitor.total()
    }
}
