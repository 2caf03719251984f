//! The source of a run that reads: it opens the inputs in turn, and cuts them into chunks.
//!
//! It is behind a lock that workers with unfinished searches need too. So it never waits for a pipe,
//! and hands decoding to the workers as tasks. It does open each input and detect its layout.

mod cursor;
mod table;
mod text;

use std::path::Path;

use anyhow::{Context, bail, ensure};

use self::cursor::{Attempt, Cutter, FeedState};
use self::table::TableCutter;
use self::text::TextCutter;
use super::container::{Contents, Member};
use super::table::Dataset;
use super::{Chunk, Input, Inputs, LeftOut};
use crate::parallel::{Monitor, Next, Source};

pub(crate) struct Feed<'a> {
    cursor: FeedState<'a>,
    monitor: &'a Monitor,
    dataset: Dataset,
    unopened: std::slice::Iter<'a, Input>,
    archive: OpenArchive,
    open: Option<Box<dyn Cutter>>,
}

#[derive(Default)]
struct OpenArchive {
    name: String,
    dataset: Dataset,
    unopened: std::vec::IntoIter<Member>,
}

impl<'a> Feed<'a> {
    pub fn new(inputs: &'a Inputs, monitor: &'a Monitor) -> Feed<'a> {
        let size = inputs.size();
        let range = inputs.shard.zip(size).map(|(shard, size)| shard.range(size));
        monitor.set_total(range.as_ref().map(|it| it.end - it.start).or(size).unwrap_or(0));
        Feed {
            cursor: FeedState::new(inputs, range),
            monitor,
            dataset: inputs.dataset(),
            unopened: inputs.list.iter(),
            archive: OpenArchive::default(),
            open: None,
        }
    }

    /// Opens the next input or member, and says whether there was one.
    fn open_next(&mut self) -> anyhow::Result<bool> {
        let hints = &self.cursor.inputs.hints;
        let locate = |contents: &mut Contents, dataset, path: Option<&Path>| {
            if let (Contents::Table(table, _), Some(path)) = (contents, path) {
                table.locate(dataset, path);
            }
        };
        let (name, mut contents);
        if let Some(member) = self.archive.unopened.next() {
            let path = member.name.clone();
            name = format!("{}/{path}", self.archive.name);
            contents = Contents::of_member(member, hints).context(name.clone())?;
            locate(&mut contents, &self.archive.dataset, Some(Path::new(&path)));
        } else if let Some(input) = self.unopened.next().filter(|_| self.cursor.has_more()) {
            name = input.name();
            contents = Contents::open(input, hints).context(name.clone())?;
            locate(&mut contents, &self.dataset, input.path());
        } else {
            return Ok(false);
        }
        self.start(name.clone(), contents).context(name).map(|()| true)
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
                self.open = Some(Box::new(TextCutter::new(name, stream, is_last)));
            }
            Contents::Table(table, _) => {
                if let Some(cutter) = TableCutter::new(name, &*table, &mut self.cursor)? {
                    // Progress counts decoded bytes, which are not known for the other inputs.
                    self.monitor.set_total(if inputs.list.len() == 1 { cutter.bytes() } else { 0 });
                    self.open = Some(Box::new(cutter));
                }
            }
            Contents::Archive(archive) => {
                let first = archive.left_out.first.as_ref().map(|first| format!("{name}/{first}"));
                inputs.left_out.lock().unwrap().add(LeftOut { first, ..archive.left_out });
                let paths: Vec<_> = archive.members.iter().map(|it| Path::new(&it.name)).collect();
                let dataset = Dataset::new(&paths, &[Path::new("")]);
                self.archive = OpenArchive { name, dataset, unopened: archive.members.into_iter() };
            }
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
                let (wanted, found) = (self.cursor.inputs.skip, self.cursor.skipped);
                if found < wanted {
                    bail!(
                        "there are only {found} records, and {wanted} are to be passed over; \
                         continuing needs files, or a pipe, with the earlier run's records too"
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
