//! An input as a file of text, for work that reads it out of order.

use std::fs::File;
use std::io::{self, BufWriter, Seek, SeekFrom, Write};

use super::{Contents, TextStream};
use crate::input::{Hints, Input, table};
use crate::parallel::Next;

impl Input {
    /// The text as a file that stands at its start. What comes through a pipe or a decoder is
    /// first copied to a temporary file. A table of one column gives a line for each row.
    pub fn seekable(&self) -> io::Result<File> {
        let contents = Contents::open(self, &Hints::default())?;
        if let (Input::File(path), Contents::Text(stream)) = (self, &contents)
            && stream.left().is_some()
        {
            let mut file = File::open(path)?;
            return file.seek(SeekFrom::Start(stream.offset())).map(|_| file);
        }
        let mut copy = BufWriter::new(tempfile::tempfile()?);
        write_text(contents, &mut copy)?;
        let mut copy = copy.into_inner()?;
        copy.rewind().map(|()| copy)
    }
}

fn write_text(contents: Contents, out: &mut dyn Write) -> io::Result<()> {
    match contents {
        Contents::Text(stream) => copy(stream, out),
        Contents::Table(table, _) => table::write_lines(&*table, out),
        Contents::Archive(members) => (members.into_iter()).try_for_each(|member| {
            write_text(Contents::of_member(member, &Hints::default())?, out)
        }),
    }
}

fn copy(mut stream: TextStream, out: &mut dyn Write) -> io::Result<()> {
    loop {
        let (text, ended) = stream.first(usize::MAX);
        out.write_all(text)?;
        if ended {
            return Ok(());
        }
        stream.skip(text.len());
        if let Some(Next::<()>::Work(task) | Next::Wait(task)) = stream.refill()? {
            task();
        }
    }
}
